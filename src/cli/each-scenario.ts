import type { Block, Report } from '../report/report.js';
import type { Scenario, Selection } from '../scenario/scenario.js';
import type { Session } from './session.js';

/** A report, and what to print after it. */
type Reporter = (scenario: Scenario) => Promise<{ report: Report; afterwards?: readonly Block[] }>;

/** Gives each scenario a report of its own; if `isWatching`, again on each save. */
export async function reportOnEach(session: Session, isWatching: boolean, reportOn: Reporter): Promise<void> {
  async function once(selection?: Selection): Promise<void> {
    const scenarios = session.load(selection);
    const folders = scenarios.map((scenario) => session.folderFor(scenario));
    const json: unknown[] = [];
    for (const [index, scenario] of scenarios.entries()) {
      const { report, afterwards = [] } = await reportOn(scenario);
      if (index > 0) session.print([{ text: '' }]);
      await session.publish(report, folders[index], [scenario]);
      session.print(afterwards);
      json.push(report.json);
    }
    session.printJson(json.flat());
  }

  await (isWatching ? (await import('./watch.js')).watch(session, once) : once());
}
