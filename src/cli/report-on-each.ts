import { type Content, GAP } from '../report/model/build.js';
import type { Report } from '../report/model/report.js';
import type { Scenario, ScenarioOptions } from '../scenario/scenario.js';
import { privateAssignments } from '../scenario/standalone/omitted.js';
import type { Session } from './session.js';

/** Builds one scenario's report, its JSON, and anything to print after it. */
type ScenarioReporter = (
  scenario: Scenario,
  privateValues: readonly string[],
) => Promise<{ report: Report; json: unknown[]; footer?: Content }>;

/** Writes a separate report for each scenario. If `isWatching`, it does so again whenever a file changes. */
export async function reportOnEach(
  session: Session,
  isWatching: boolean,
  buildReport: ScenarioReporter,
): Promise<void> {
  async function reportAll(selection?: ScenarioOptions): Promise<void> {
    const scenarios = session.load(selection);
    const jobs = scenarios.map((scenario) => {
      const privateValues = privateAssignments(scenario, session.flags.set ?? []);
      return { scenario, privateValues, publish: session.publisherFor([scenario], { privateValues }) };
    });
    const allJson: unknown[][] = [];
    for (const { scenario, privateValues, publish } of jobs) {
      const { report, json, footer } = await buildReport(scenario, privateValues);
      if (allJson.length > 0) session.print(GAP);
      await publish(report);
      session.print(footer);
      allJson.push(json);
    }
    session.printJson(allJson.flat());
  }

  await (isWatching ? (await import('./watch.js')).watch(session, reportAll) : reportAll());
}
