import type { Block, Report } from '../report/report.js';
import { firstFew, listed } from '../report/words.js';
import type { Scenario, Selection } from '../scenario/scenario.js';
import type { Session } from './session.js';

/** A report, and what to print after it. */
type Reporter = (scenario: Scenario) => Promise<{ report: Report; afterwards?: readonly Block[] }>;

/** Advice, and no warning: an older file is as right as it ever was. */
function upgradeNote(scenarios: readonly Scenario[]): Block[] {
  const older = scenarios.filter(({ cases }) => cases.some(({ hasOldDefaults }) => hasOldDefaults));
  if (older.length === 0) return [];
  const files = listed(
    firstFew(
      older.map(({ file }) => file),
      3,
    ),
  );
  return [
    {
      text: `For sides that pick their own targets and ground, put "version: 2" at the top of ${files}. The odds will move.`,
    },
  ];
}

/** Gives each scenario a report of its own; if `isWatching`, again on each save. */
export async function reportOnEach(session: Session, isWatching: boolean, reportOn: Reporter): Promise<void> {
  let hasAdvised = false;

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
    if (!hasAdvised) session.print(upgradeNote(scenarios));
    hasAdvised = true;
    session.printJson(json.flat());
  }

  await (isWatching ? (await import('./watch.js')).watch(session, once) : once());
}
