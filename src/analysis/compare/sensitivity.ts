import type { Tactics } from '../../engine/matchup.js';
import { sideName } from '../../scenario/encounter.js';
import { InputError } from '../../scenario/input-error.js';
import type { Metric } from '../../scenario/metrics.js';
import { override } from '../../scenario/overrides.js';
import type { Case, Scenario } from '../../scenario/scenario.js';
import { ordersAsWritten } from '../../scenario/tactics.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Estimate } from '../../stats/intervals.js';
import { sumOf } from '../../stats/sum-of.js';
import { READERS } from '../../systems/all-readers.js';
import { chooseMetric } from '../chosen-metric.js';
import { type Difference, difference, NO_DIFFERENCE, playAlike } from '../differences.js';
import { ratioOf, timeoutRateOf } from '../ratios.js';
import { estimate } from '../summary.js';
import { ordersFor, withOrder } from './other-orders.js';

/** One of our assumptions, decided another way. */
export interface Alternative {
  kind: 'ruling' | 'tactics';
  /** A switch, or the side whose orders change. */
  setting: string;
  choice: string;
  order?: Partial<Tactics>;
  played: Case;
}

/** A case with the alternatives to try on it, and the reasons why any others cannot be. */
interface Trial {
  played: Case;
  alternatives: Alternative[];
  refusals: string[];
}

export interface Sensitivity {
  played: Case;
  metric: Metric;
  asWritten: Estimate | undefined;
  timeoutRate: number;
  /** The largest first. */
  swings: Swing[];
}

interface Swing extends Alternative {
  figure: Estimate | undefined;
  difference: Difference | undefined;
  timeoutRate: number;
}

const otherTactics = (played: Case): Alternative[] =>
  [0, 1]
    .flatMap((side) =>
      ordersFor(played.encounter, side).map((order) => ({
        kind: 'tactics' as const,
        setting: sideName(played.encounter, side),
        choice: order.target ?? ordersAsWritten(order),
        order,
        played: { ...played, encounter: withOrder(played.encounter, side, order) },
      })),
    )
    .filter((other) => !playAlike(played, other.played));

export function planTrial(scenario: Scenario, played: Case, asked: { rulings?: boolean; tactics?: boolean }): Trial {
  const { system, variant, switches } = played;
  const trial: Trial = { played, alternatives: asked.tactics ? otherTactics(played) : [], refusals: [] };
  for (const [setting, { values }] of asked.rulings ? Object.entries(READERS[system].switches) : []) {
    for (const choice of values.filter((value) => value !== switches[setting])) {
      try {
        const [flipped] = scenario.vary(variant, [override(`rules.${system}.${setting}`, choice)], system);
        trial.alternatives.push({ kind: 'ruling', setting, choice, played: flipped });
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        trial.refusals.push(`${setting}: ${choice} was not tried, since then ${error.message.split('\n')[0]}`);
      }
    }
  }
  return trial;
}

export async function measureSensitivity(
  pool: Simulator,
  trials: readonly Trial[],
  typedMetric?: string,
): Promise<Sensitivity[]> {
  const metrics = trials.map(({ played }) => chooseMetric(played.encounter, typedMetric));
  const shown = sumOf(trials, ({ alternatives }) => alternatives.length);
  const results: Sensitivity[] = [];
  for (const [index, { played, alternatives }] of trials.entries()) {
    const cases = [played, ...alternatives.map((each) => each.played)];
    const [base, ...others] = await pool.map(cases, async (each) => {
      const tallies = await pool.simulate(each, played.runs);
      return {
        ratio: ratioOf(tallies, chooseMetric(each.encounter, typedMetric)),
        timeoutRate: timeoutRateOf(tallies),
      };
    });
    const swings = alternatives.map((alternative, at): Swing => {
      const { ratio, timeoutRate } = others[at];
      const moved = playAlike(played, alternative.played) ? NO_DIFFERENCE : difference(base.ratio, ratio, shown);
      return { ...alternative, figure: estimate(ratio), difference: moved, timeoutRate };
    });
    swings.sort((a, b) => Math.abs(b.difference?.value ?? 0) - Math.abs(a.difference?.value ?? 0));
    const { ratio, timeoutRate } = base;
    results.push({ played, metric: metrics[index], asWritten: estimate(ratio), timeoutRate, swings });
  }
  return results;
}
