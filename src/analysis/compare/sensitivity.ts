/** One-at-a-time sensitivity analysis: changes each ruling or order in turn, and measures the effect on one metric. */

import type { Tactics } from '../../engine/setup/fight-setup.js';
import { sideName } from '../../scenario/encounter.js';
import { formatOrders } from '../../scenario/encounters/tactics.js';
import { InputError } from '../../scenario/input-error.js';
import type { Metric } from '../../scenario/metrics.js';
import { parseOverride } from '../../scenario/resolve/overrides.js';
import type { Matchup, Scenario } from '../../scenario/scenario.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Estimate } from '../../stats/intervals.js';
import { mapInTurn, sumOf } from '../../stats/lists.js';
import { READERS } from '../../systems/all-readers.js';
import { chooseMetric } from '../metrics/choose-metric.js';
import { difference, NO_DIFFERENCE, playIdentically } from '../metrics/differences.js';
import { metricRatio } from '../metrics/ratios.js';
import type { Difference } from '../metrics/result.js';
import { estimateOf } from '../metrics/summary.js';
import { alternativeOrders, withOrder } from './alternative-orders.js';

/** The matchup with one ruling or one order changed. */
export interface Alternative {
  kind: 'ruling' | 'tactics';
  /** The name of the rule switch, or of the side whose orders change. */
  setting: string;
  choice: string;
  order?: Partial<Tactics>;
  matchup: Matchup;
}

/** A matchup and the alternatives to try on it. `refusals` explains each alternative that could not be loaded. */
interface SensitivityPlan {
  matchup: Matchup;
  alternatives: Alternative[];
  refusals: string[];
}

export interface Sensitivity {
  matchup: Matchup;
  metric: Metric;
  asWritten: Estimate | undefined;
  timeoutRate: number;
  /** Sorted by the size of the difference, largest first. */
  swings: AlternativeResult[];
}

interface AlternativeResult extends Alternative {
  figure: Estimate | undefined;
  difference: Difference | undefined;
  timeoutRate: number;
}

const alternativeTactics = (matchup: Matchup): Alternative[] =>
  [0, 1]
    .flatMap((side) =>
      alternativeOrders(matchup.encounter, side).map((order) => ({
        kind: 'tactics' as const,
        setting: sideName(matchup.encounter, side),
        choice: order.target ?? formatOrders(order),
        order,
        matchup: { ...matchup, encounter: withOrder(matchup.encounter, side, order) },
      })),
    )
    .filter((alternative) => !playIdentically(matchup, alternative.matchup));

export function planSensitivity(
  scenario: Scenario,
  matchup: Matchup,
  asked: { rulings?: boolean; tactics?: boolean },
): SensitivityPlan {
  const { system, variant, switches } = matchup;
  const alternatives = asked.tactics ? alternativeTactics(matchup) : [];
  const refusals: string[] = [];
  for (const [setting, { values }] of asked.rulings ? Object.entries(READERS[system].switches) : []) {
    for (const choice of values.filter((value) => value !== switches[setting])) {
      try {
        const [flipped] = scenario.matchupsWith(variant, [parseOverride(`rules.${system}.${setting}`, choice)], system);
        alternatives.push({ kind: 'ruling', setting, choice, matchup: flipped });
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        refusals.push(`${setting}: ${choice} was not tried, since then ${error.problems[0].message}`);
      }
    }
  }
  return { matchup, alternatives, refusals };
}

export async function measureSensitivity(
  simulator: Simulator,
  plans: readonly SensitivityPlan[],
  metricName?: string,
): Promise<Sensitivity[]> {
  const metrics = plans.map(({ matchup }) => chooseMetric(matchup.encounter, metricName));
  const comparisons = sumOf(plans, ({ alternatives }) => alternatives.length);
  return mapInTurn(plans, async ({ matchup, alternatives }, index) => {
    const matchups = [matchup, ...alternatives.map((alternative) => alternative.matchup)];
    const [base, ...others] = await simulator.map(matchups, async (variation) => {
      const tallies = await simulator.simulate(variation, matchup.runs);
      const ratio = metricRatio(tallies, chooseMetric(variation.encounter, metricName));
      return { ratio, timeoutRate: tallies.timeoutRate };
    });
    const swings = alternatives.map((alternative, index): AlternativeResult => {
      const { ratio, timeoutRate } = others[index];
      const change = playIdentically(matchup, alternative.matchup)
        ? NO_DIFFERENCE
        : difference(base.ratio, ratio, comparisons);
      return { ...alternative, figure: estimateOf(ratio), difference: change, timeoutRate };
    });
    swings.sort((a, b) => Math.abs(b.difference?.value ?? 0) - Math.abs(a.difference?.value ?? 0));
    const { ratio, timeoutRate } = base;
    return { matchup, metric: metrics[index], asWritten: estimateOf(ratio), timeoutRate, swings };
  });
}
