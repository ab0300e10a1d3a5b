import { allMatchups } from '../../scenario/all-matchups.js';
import { InputError } from '../../scenario/input-error.js';
import type { Scenario } from '../../scenario/scenario.js';
import type { Simulator } from '../../simulate/simulator.js';
import { mapInTurn, sumOf } from '../../stats/lists.js';
import { compareMatchups } from './compare.js';
import { comparePlayLevels } from './play-levels.js';
import { assumptionResults, compareResult, playResults } from './result.js';
import { measureSensitivity, planSensitivity } from './sensitivity.js';

/** `--play` simulates nine pairings of play levels. They differ far more than sampling error, so few runs suffice. */
const RUNS_PER_PAIRING = 10_000;

interface CompareOptions {
  play?: boolean;
  rulings?: boolean;
  tactics?: boolean;
  metric?: string;
}

const focusedMatchups = (scenarios: readonly Scenario[]) =>
  allMatchups(scenarios).filter(({ scenario, matchup }) => scenario.isInFocus(matchup));

async function compareByPlay(simulator: Simulator, scenarios: readonly Scenario[], options: CompareOptions) {
  if (options.rulings || options.tactics || options.metric !== undefined)
    throw new InputError('--play has a table of its own: give it without --rulings, --tactics and --metric');
  const comparisons = await mapInTurn(focusedMatchups(scenarios), async ({ scenario, matchup }) => {
    const runs = Math.min(matchup.runs, scenario.maxRuns(RUNS_PER_PAIRING));
    return { scenario, ...(await comparePlayLevels(simulator, { ...matchup, runs })) };
  });
  return { kind: 'play' as const, result: playResults(comparisons), comparisons };
}

async function compareByAssumption(simulator: Simulator, scenarios: readonly Scenario[], options: CompareOptions) {
  const plans = focusedMatchups(scenarios).map(({ scenario, matchup }) => planSensitivity(scenario, matchup, options));
  simulator.expectFights(sumOf(plans, ({ matchup, alternatives }) => matchup.runs * (alternatives.length + 1)));
  const sensitivities = await measureSensitivity(simulator, plans, options.metric);
  const refusals = plans.flatMap((plan) => plan.refusals);
  return { kind: 'assumptions' as const, result: assumptionResults(sensitivities), sensitivities, refusals };
}

export async function compareSideBySide(
  simulator: Simulator,
  scenarios: readonly Scenario[],
  { metric }: CompareOptions,
) {
  const matchups = allMatchups(scenarios).map(({ matchup }) => matchup);
  simulator.expectFights(matchups.length * matchups[0].runs);
  const comparison = await compareMatchups(simulator, matchups, metric);
  return { kind: 'side_by_side' as const, result: compareResult(comparison), comparison };
}

/** Compares play levels, or rulings and orders, or by default the matchups with each other. */
export function analyseCompare(simulator: Simulator, scenarios: readonly Scenario[], options: CompareOptions) {
  if (options.play) return compareByPlay(simulator, scenarios, options);
  if (options.rulings || options.tactics) return compareByAssumption(simulator, scenarios, options);
  return compareSideBySide(simulator, scenarios, options);
}
