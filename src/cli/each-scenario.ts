import type { Block, Report } from '../report/report.js';
import type { Scenario, Selection } from '../scenario/scenario.js';
import { privateAssignments } from '../scenario/standalone/left-out.js';
import type { Session } from './session.js';

/** A report, and what to print after it. */
type Reporter = (
  scenario: Scenario,
  privateValues: readonly string[],
) => Promise<{ report: Report; afterwards?: readonly Block[] }>;

/** Gives each scenario a report of its own; if `isWatching`, again on each save. */
export async function reportOnEach(session: Session, isWatching: boolean, reportOn: Reporter): Promise<void> {
  async function once(selection?: Selection): Promise<void> {
    const scenarios = session.load(selection);
    const folders = scenarios.map((scenario) => session.folderFor(scenario));
    const json: unknown[] = [];
    for (const [index, scenario] of scenarios.entries()) {
      const privateValues = privateAssignments(scenario, session.flags.set ?? []);
      const { report, afterwards = [] } = await reportOn(scenario, privateValues);
      if (index > 0) session.print([{ text: '' }]);
      await session.publish({ ...report, privateValues }, folders[index], [scenario]);
      session.print(afterwards);
      json.push(report.json);
    }
    session.printJson(json.flat());
  }

  await (isWatching ? (await import('./watch.js')).watch(session, once) : once());
}
