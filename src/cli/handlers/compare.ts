import { compareMatchups } from '../../analysis/compare/compare.js';
import { comparePlayLevels, type PlayComparison } from '../../analysis/compare/play-levels.js';
import { measureSensitivity, planSensitivity } from '../../analysis/compare/sensitivity.js';
import { compareReport } from '../../report/compare/compare.js';
import { pairingsReport } from '../../report/compare/pairings.js';
import { sensitivityReport } from '../../report/compare/sensitivity.js';
import type { Report } from '../../report/model/report.js';
import { allMatchups } from '../../scenario/all-matchups.js';
import { InputError } from '../../scenario/input-error.js';
import { sumOf } from '../../stats/sum-of.js';
import type { ParsedArgs } from '../args/flags.js';
import type { flags } from '../commands/compare.js';
import type { Session } from '../session.js';

/** `--play` simulates nine pairings of play levels. They differ far more than sampling error, so few runs suffice. */
const RUNS_PER_PAIRING = 10_000;

type ScenarioMatchups = ReturnType<typeof allMatchups>;
type Comparer = (session: Session, all: ScenarioMatchups, args: ParsedArgs<typeof flags>) => Promise<Report>;

const selectedOf = (session: Session, all: ScenarioMatchups): ScenarioMatchups =>
  all.filter(({ matchup }) => session.isSelected(matchup));

const compareByPlay: Comparer = async (session, all, args) => {
  if (args.rulings || args.tactics || args.metric !== undefined)
    throw new InputError('--play has a table of its own: give it without --rulings, --tactics and --metric');
  const selected = selectedOf(session, all);
  const results: PlayComparison[] = [];
  for (const { matchup } of selected) {
    const runs = Math.min(matchup.runs, session.maxRuns(RUNS_PER_PAIRING));
    results.push(await session.withProgress(0, () => comparePlayLevels(session.pool, { ...matchup, runs })));
  }
  return pairingsReport(results, (matchup, fight, { party, foes }) => {
    const { scenario } = selected[results.findIndex((result) => result.matchup === matchup)];
    return session.replayCommand(scenario, matchup, fight, ['--play', `${party},${foes}`]);
  });
};

const compareByAssumption: Comparer = async (session, all, args) => {
  const plans = selectedOf(session, all).map(({ scenario, matchup }) => planSensitivity(scenario, matchup, args));
  const fights = sumOf(plans, ({ matchup, alternatives }) => matchup.runs * (alternatives.length + 1));
  const results = await session.withProgress(fights, () => measureSensitivity(session.pool, plans, args.metric));
  return sensitivityReport(
    results,
    plans.flatMap(({ refusals }) => refusals),
  );
};

const compareSideBySide: Comparer = async (session, all, args) => {
  const matchups = all.map(({ matchup }) => matchup);
  return compareReport(
    await session.withProgress(matchups.length * matchups[0].runs, () =>
      compareMatchups(session.pool, matchups, args.metric),
    ),
  );
};

export async function handle(session: Session, args: ParsedArgs<typeof flags>): Promise<void> {
  const scenarios = session.load();
  const all = allMatchups(scenarios);
  const folder = session.folderFor(scenarios[0]);
  const comparer = args.play ? compareByPlay : args.rulings || args.tactics ? compareByAssumption : compareSideBySide;
  const report = await comparer(session, all, args);
  await session.publishWithJson(report, folder, scenarios);
}
