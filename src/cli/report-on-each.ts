import type { Report, ReportBlock } from '../report/model/report.js';
import type { Scenario, ScenarioOptions } from '../scenario/scenario.js';
import { privateAssignments } from '../scenario/standalone/omitted.js';
import type { Session } from './session.js';

/** Builds one scenario's report, and any blocks to print after it. */
type ScenarioReporter = (
  scenario: Scenario,
  privateValues: readonly string[],
) => Promise<{ report: Report; footer?: readonly ReportBlock[] }>;

/** Writes a separate report for each scenario. If `isWatching`, it does so again whenever a file changes. */
export async function reportOnEach(
  session: Session,
  isWatching: boolean,
  buildReport: ScenarioReporter,
): Promise<void> {
  async function reportAll(selection?: ScenarioOptions): Promise<void> {
    const scenarios = session.load(selection);
    const folders = scenarios.map((scenario) => session.folderFor(scenario));
    const json: unknown[] = [];
    for (const [index, scenario] of scenarios.entries()) {
      const privateValues = privateAssignments(scenario, session.flags.set ?? []);
      const { report, footer = [] } = await buildReport(scenario, privateValues);
      if (index > 0) session.print([{ text: '' }]);
      await session.publish({ ...report, privateValues }, folders[index], [scenario]);
      session.print(footer);
      json.push(report.json);
    }
    session.printJson(json.flat());
  }

  await (isWatching ? (await import('./watch.js')).watch(session, reportAll) : reportAll());
}
