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
import { mapSequentially, sumOf } from '../../stats/lists.js';
import { READERS } from '../../systems/all-readers.js';
import { chooseMetric } from '../metrics/choose-metric.js';
import { matchupDifference, playIdentically } from '../metrics/differences.js';
import { metricRatio } from '../metrics/ratios.js';
import { type Difference, labelOf } from '../metrics/result.js';
import { estimateOf } from '../metrics/summary.js';
import { allMatchups } from './all-matchups.js';
import { alternativeOrders, withOrder } from './alternative-orders.js';

interface SensitivityOptions {
  rulings?: boolean;
  tactics?: boolean;
  metric?: string;
}

/** The matchup with one ruling or one order changed. The first three fields are columns of assumptions.csv. */
export interface Alternative {
  kind: 'ruling' | 'tactics';
  /** What is changed: a rule switch such as `turn_order`, or the side that is given the order. */
  setting: string;
  /** What it is changed to: the switch's new value such as `listed`, or the order as text. */
  choice: string;
  order?: Partial<Tactics>;
  matchup: Matchup;
}

interface MeasuredAlternative extends Alternative {
  figure: Estimate | undefined;
  /** The change from the matchup as written. */
  difference: Difference | undefined;
  timeoutRate: number;
}

interface SensitivityPlan {
  matchup: Matchup;
  alternatives: Alternative[];
  /** There is one for each ruling that cannot be tried, because it would make the scenario invalid. */
  warnings: string[];
}

export interface Sensitivity extends SensitivityPlan {
  metric: Metric;
  asWritten: Estimate | undefined;
  timeoutRate: number;
  /** They are sorted by the size of their difference, largest first. */
  alternatives: MeasuredAlternative[];
}

/** Leaves out the orders that would change nothing. */
const alternativeTactics = (matchup: Matchup): Alternative[] =>
  [0, 1]
    .flatMap((side) =>
      alternativeOrders(matchup.encounter, side).map((order) => ({
        kind: 'tactics' as const,
        setting: sideName(matchup.encounter, side),
        // A targeting rule is shown by its name alone, without "target:".
        choice: order.target ?? formatOrders(order),
        order,
        matchup: { ...matchup, encounter: withOrder(matchup.encounter, side, order) },
      })),
    )
    .filter((alternative) => !playIdentically(matchup, alternative.matchup));

export function planSensitivity(scenario: Scenario, matchup: Matchup, options: SensitivityOptions): SensitivityPlan {
  const { system, variant, switches } = matchup;
  const alternatives = options.tactics ? alternativeTactics(matchup) : [];
  const warnings: string[] = [];
  for (const [name, { values }] of options.rulings ? Object.entries(READERS[system].switches) : []) {
    for (const value of values.filter((other) => other !== switches[name])) {
      try {
        const [changed] = scenario.matchupsWith(variant, [parseOverride(`rules.${system}.${name}`, value)], system);
        alternatives.push({ kind: 'ruling', setting: name, choice: value, matchup: changed });
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        warnings.push(`${name}: ${value} was not tried, since then ${error.problems[0].message}`);
      }
    }
  }
  return { matchup, alternatives, warnings };
}

export async function measureSensitivity(
  simulator: Simulator,
  plans: readonly SensitivityPlan[],
  metricName?: string,
): Promise<Sensitivity[]> {
  // An unknown metric must be reported before any fight is played.
  const metrics = plans.map(({ matchup }) => chooseMetric(matchup.encounter, metricName));
  // Each difference's test is made stricter by the number of them (the Bonferroni correction).
  const comparisonCount = sumOf(plans, ({ alternatives }) => alternatives.length);
  return mapSequentially(plans, async (plan, planIndex) => {
    const matchups = [plan.matchup, ...plan.alternatives.map(({ matchup }) => matchup)];
    const [base, ...others] = await simulator.map(matchups, async (matchup) => {
      const tallies = await simulator.simulate(matchup, plan.matchup.runs);
      const ratio = metricRatio(tallies, chooseMetric(matchup.encounter, metricName));
      return { matchup, ratio, figure: estimateOf(ratio), timeoutRate: tallies.timeoutRate };
    });
    const alternatives = plan.alternatives.map((alternative, index): MeasuredAlternative => {
      const { figure, timeoutRate } = others[index];
      return {
        ...alternative,
        figure,
        timeoutRate,
        difference: matchupDifference(base, others[index], comparisonCount),
      };
    });
    alternatives.sort((a, b) => Math.abs(b.difference?.value ?? 0) - Math.abs(a.difference?.value ?? 0));
    return { ...plan, metric: metrics[planIndex], asWritten: base.figure, timeoutRate: base.timeoutRate, alternatives };
  });
}

/** Returns a row for each alternative, as `--json` and assumptions.csv give it. Its keys are public. */
export const alternativeRows = (sensitivities: readonly Sensitivity[]) =>
  sensitivities.flatMap(({ matchup, metric: { subject, metric }, alternatives }) =>
    alternatives.map(({ kind, setting, choice, figure, difference }) => ({
      ...labelOf(matchup),
      kind,
      setting,
      choice,
      subject,
      metric,
      ...figure,
      change: difference?.value,
      change_low: difference?.low,
      change_high: difference?.high,
      beyond_noise: difference?.beyondNoise,
      runs: matchup.runs,
    })),
  );

/** Runs `compare --rulings` and `compare --tactics`. */
export async function analyseSensitivity(
  simulator: Simulator,
  scenarios: readonly Scenario[],
  options: SensitivityOptions,
) {
  const plans = allMatchups(scenarios)
    .filter(({ scenario, matchup }) => scenario.isInFocus(matchup))
    .map(({ scenario, matchup }) => planSensitivity(scenario, matchup, options));
  simulator.expectFights(sumOf(plans, ({ matchup, alternatives }) => matchup.runs * (alternatives.length + 1)));
  const sensitivities = await measureSensitivity(simulator, plans, options.metric);
  return { result: alternativeRows(sensitivities), sensitivities };
}
