import { compareCases } from '../../analysis/compare/compare.js';
import { measureRange, type PlayRange } from '../../analysis/compare/pairings.js';
import { measureSensitivity, planTrial } from '../../analysis/compare/sensitivity.js';
import { compareReport } from '../../report/compare/compare.js';
import { pairingsReport } from '../../report/compare/pairings.js';
import { sensitivityReport } from '../../report/compare/sensitivity.js';
import type { Report } from '../../report/report.js';
import { InputError } from '../../scenario/input-error.js';
import { casesOfAll } from '../../scenario/many-scenarios.js';
import type { Case, Scenario } from '../../scenario/scenario.js';
import type { flags } from '../commands/compare.js';
import type { Given } from '../flags.js';
import type { Session } from '../session.js';

/** Unless `--runs` says otherwise. There are nine pairings, and play moves them far more than the dice do. */
const RUNS_OF_A_PAIRING = 10_000;

export async function handle(session: Session, given: Given<typeof flags>): Promise<void> {
  const { pool } = session;
  const scenarios = session.load();
  const all = casesOfAll(scenarios);
  const folder = session.folderFor(scenarios[0]);
  let report: Report;
  if (given.play) {
    if (given.rulings || given.tactics || given.metric !== undefined)
      throw new InputError('--play has a table of its own: give it without --rulings, --tactics and --metric');
    const chosen = all.filter(({ played }) => session.isChosen(played));
    const origins = new Map<Case, Scenario>();
    const results: PlayRange[] = [];
    for (const { scenario, played } of chosen) {
      const runs = given.runs === undefined ? Math.min(played.runs, RUNS_OF_A_PAIRING) : played.runs;
      const result = await session.during(0, () => measureRange(pool, { ...played, runs }));
      origins.set(result.played, scenario);
      results.push(result);
    }
    report = pairingsReport(results, (played, fight, { party, foes }) =>
      session.replayCommand(origins.get(played) ?? scenarios[0], played, fight, ['--play', `${party},${foes}`]),
    );
  } else if (given.rulings || given.tactics) {
    const trials = all
      .filter(({ played }) => session.isChosen(played))
      .map(({ scenario, played }) => planTrial(scenario, played, given));
    const fights = trials.reduce((sum, { played, alternatives }) => sum + played.runs * (alternatives.length + 1), 0);
    const results = await session.during(fights, () => measureSensitivity(pool, trials, given.metric));
    report = sensitivityReport(
      results,
      trials.flatMap(({ refusals }) => refusals),
    );
  } else {
    const cases = all.map(({ played }) => played);
    report = compareReport(
      await session.during(cases.length * cases[0].runs, () => compareCases(pool, cases, given.metric)),
    );
  }
  await session.publish(report, folder, scenarios);
  session.printJson(report.json);
}
