import { compareMatchups } from '../../analysis/compare/compare.js';
import { comparePlayLevels } from '../../analysis/compare/play-levels.js';
import { measureSensitivity, planSensitivity } from '../../analysis/compare/sensitivity.js';
import { compareReport } from '../../report/compare/compare.js';
import { assumptionsJson, compareJson, playJson } from '../../report/compare/json.js';
import { pairingsReport } from '../../report/compare/pairings.js';
import { sensitivityReport } from '../../report/compare/sensitivity.js';
import { allMatchups } from '../../scenario/all-matchups.js';
import { InputError } from '../../scenario/input-error.js';
import { sumOf } from '../../stats/lists.js';
import type { ParsedArgs } from '../args/flags.js';
import type { flags } from '../commands/compare.js';
import type { Publisher, Session } from '../session.js';

/** `--play` simulates nine pairings of play levels. They differ far more than sampling error, so few runs suffice. */
const RUNS_PER_PAIRING = 10_000;

type ScenarioMatchups = ReturnType<typeof allMatchups>;
type Comparer = (
  session: Session,
  all: ScenarioMatchups,
  args: ParsedArgs<typeof flags>,
  publish: Publisher,
) => Promise<void>;

const compareByPlay: Comparer = async (session, all, args, publish) => {
  if (args.rulings || args.tactics || args.metric !== undefined)
    throw new InputError('--play has a table of its own: give it without --rulings, --tactics and --metric');
  const selected = all.filter(({ matchup }) => session.isSelected(matchup));
  const results = await session.mapWithProgress(0, selected, ({ matchup }) =>
    comparePlayLevels(session.pool, { ...matchup, runs: Math.min(matchup.runs, session.maxRuns(RUNS_PER_PAIRING)) }),
  );
  const report = pairingsReport(results, (matchup, fight, extraArgs) => {
    const { scenario } = selected[results.findIndex((result) => result.matchup === matchup)];
    return session.replayCommand(scenario, matchup, fight, extraArgs);
  });
  await publish(report, playJson(results));
};

const compareByAssumption: Comparer = async (session, all, args, publish) => {
  const selected = all.filter(({ matchup }) => session.isSelected(matchup));
  const plans = selected.map(({ scenario, matchup }) => planSensitivity(scenario, matchup, args));
  const fights = sumOf(plans, ({ matchup, alternatives }) => matchup.runs * (alternatives.length + 1));
  const results = await session.withProgress(fights, () => measureSensitivity(session.pool, plans, args.metric));
  const refusals = plans.flatMap((plan) => plan.refusals);
  await publish(sensitivityReport(results, refusals), assumptionsJson(results));
};

const compareSideBySide: Comparer = async (session, all, args, publish) => {
  const matchups = all.map(({ matchup }) => matchup);
  const fights = matchups.length * matchups[0].runs;
  const comparison = await session.withProgress(fights, () => compareMatchups(session.pool, matchups, args.metric));
  await publish(compareReport(comparison), compareJson(comparison));
};

export async function handle(session: Session, args: ParsedArgs<typeof flags>): Promise<void> {
  const scenarios = session.load();
  const comparer = args.play ? compareByPlay : args.rulings || args.tactics ? compareByAssumption : compareSideBySide;
  await comparer(session, allMatchups(scenarios), args, session.publisherFor(scenarios));
}
