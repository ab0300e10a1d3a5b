/**
 * Ranks creatures by how many of each the party can face. `findGradeCounts` runs twice for each creature: first with
 * few runs, then in full from that answer. In the full pass, each count is sampled sequentially: its runs double until
 * its interval excludes every grade threshold, or its budget is spent.
 */

import { Outcome } from '../../engine/fight.js';
import type { Character } from '../../engine/system/system-reader.js';
import { sidesOf } from '../../scenario/encounter.js';
import { InputError } from '../../scenario/input-error.js';
import { isFraction, type Metric } from '../../scenario/metrics.js';
import type { Matchup } from '../../scenario/scenario.js';
import type { Simulator } from '../../simulate/simulator.js';
import { Sum } from '../../simulate/tally/sum-layout.js';
import { Tallies } from '../../simulate/tally/tallies.js';
import type { Estimate } from '../../stats/intervals.js';
import { ratioInterval } from '../../stats/ratio-intervals.js';
import { type Arena, singleFoeMatchups } from '../arena/arena.js';
import { chooseMetric, metricDirection } from '../metrics/choose-metric.js';
import { cellRatio, metricRatio, timeoutRateOf } from '../metrics/ratios.js';
import { crowdBudget, maxFoeCount } from '../search/crowd-budget.js';
import { findGradeCounts, type GradeCounts, isClearOfThresholds } from '../search/grade-counts.js';
import { type Threat, threatsOf } from './threat.js';

const MAX_FOES = 100;
/** The rough pass uses this fraction of the runs, so that only the counts that matter are simulated in full. */
const ROUGH_FRACTION = 1 / 25;
const MIN_ROUGH_RUNS = 100;
/** Sampling stops early once the danger is this many standard errors from every threshold. */
const STOPPING_Z = 3;
/** A larger count is reported as safer than a smaller one only if their intervals are this far apart. */
const MIN_REVERSAL_GAP = 0.02;
/** A count is a stalemate if at least this fraction of its fights time out. */
const STALEMATE_TIMEOUT_RATE = 0.5;

const LOSS_CELLS = [Sum.Outcomes + Outcome.SecondWins, Sum.Outcomes + Outcome.Draw];

export interface RankedCreature extends GradeCounts {
  creature: string;
  description: string;
  price: Character['price'];
  /** The largest count that the search was allowed to try. */
  maxCount: number;
  /** Every count that was simulated, in rising order. `result` is the value of the ranking's metric. */
  fights: { count: number; runs: number; result: Estimate; danger: Estimate; timeoutRate: number }[];
  /** The smallest simulated count that was a stalemate. */
  stalemate?: number;
  /** Two counts of which the larger was clearly safer, which breaks the search's assumption that danger only rises. */
  reversal?: [fewer: number, more: number];
  /** Set only if the rulebook's price for a creature is meant to measure its threat. */
  threat?: Threat;
}

type Measured = Omit<RankedCreature, 'creature' | 'description' | 'price'>;

export interface Ranking {
  /** The party against one of the most dangerous creature, for the report's labels and settings. */
  sampleMatchup: Matchup;
  /** The party against one of each creature. */
  singles: readonly Matchup[];
  metric: Metric;
  /** 1 if a higher value of the metric is better for the party, else -1. */
  direction: number;
  runs: number;
  /** Sorted by danger, highest first. */
  creatures: RankedCreature[];
  leftOut: readonly string[];
}

function chooseDangerMetric({ encounter }: Matchup, text: string | undefined): Metric {
  const metric = chooseMetric(encounter, text);
  const party = sidesOf(encounter)[0];
  const isParty = metric.scope === 'member' ? party.members.includes(metric.member) : metric.subject === party.name;
  if (isFraction(metric.metric) && (isParty || metric.metric === 'win_rate')) return metric;
  throw new InputError(
    `--metric: ${metric.name} cannot tell an easy fight from a deadly one. ` +
      `Give a rate or share of the party's, such as ${party.name}.death_or_wipe_rate.`,
  );
}

/** Returns a key that is equal for foes that play identically. Names matter only if someone picks targets by name. */
function behaviourKey({ encounter }: Matchup): string {
  const sides = sidesOf(encounter);
  const namesMatter = sides.some(({ members }) => members.some(({ tactics }) => tactics.targetFirst.length > 0));
  const foes = sides[1].members.map((member) => (namesMatter ? member : { ...member, name: '', creature: '' }));
  return JSON.stringify(foes, (_, value) => (typeof value === 'number' ? String(value) : value));
}

/** `maxRuns` caps the scenario's runs. */
export async function rankArena(
  pool: Simulator,
  arena: Arena,
  metricName: string | undefined,
  maxRuns: number,
  { mostFoes = MAX_FOES, runsFor = crowdBudget } = {},
): Promise<Ranking> {
  const { creatures, leftOut, bestiary, matchupAgainst } = arena;
  const singles = singleFoeMatchups(arena);
  const [sampleMatchup] = singles;
  const metric = chooseDangerMetric(sampleMatchup, metricName);
  const direction = metricDirection(sampleMatchup.encounter, metric, 0);
  const runs = Math.min(sampleMatchup.runs, maxRuns);

  async function measure(index: number): Promise<Measured> {
    const maxCount = Math.min(mostFoes, maxFoeCount(singles[index].encounter));
    const fights = new Map<number, RankedCreature['fights'][number]>();
    const cache = new Map<number, Tallies>();
    const newTallies = ({ encounter, seed }: Matchup) =>
      new Tallies(encounter, seed, { counters: metric.scope === 'member' });
    const dangerWith = (budget: number, isRough: boolean) => async (count: number) => {
      const tallies =
        cache.get(count) ?? newTallies(count === 1 ? singles[index] : matchupAgainst([[creatures[index], count]]));
      cache.set(count, tallies);
      const { initial, max: limit } = runsFor(tallies.encounter, budget);
      for (let next = initial; ; next = Math.min(limit, 2 * next)) {
        await pool.extend(tallies, next);
        const result = metricRatio(tallies, chooseMetric(tallies.encounter, metric.name));
        // Only the party's win rate has a positive direction. Its danger is not 1 - win rate, as a timeout is no loss.
        const danger = direction < 0 ? result : cellRatio(tallies, 'rate', LOSS_CELLS);
        const timeoutRate = timeoutRateOf(tallies);
        if (!isRough && next < limit && !isClearOfThresholds({ ...ratioInterval(danger, STOPPING_Z), timeoutRate }))
          continue;
        fights.set(count, {
          count,
          runs: tallies.runs,
          result: ratioInterval(result),
          danger: ratioInterval(danger),
          timeoutRate,
        });
        return { ...ratioInterval(danger), timeoutRate };
      }
    };
    const roughRuns = Math.max(MIN_ROUGH_RUNS, Math.ceil(runs * ROUGH_FRACTION));
    const rough = roughRuns < runs ? await findGradeCounts(maxCount, dangerWith(roughRuns, true)) : undefined;
    const gradeCounts = await findGradeCounts(maxCount, dangerWith(runs, false), rough);
    const inOrder = [...fights.values()].sort((a, b) => a.count - b.count);
    const [reversal] = inOrder.flatMap((fewer, position): [number, number][] =>
      inOrder
        .slice(position + 1)
        .filter((more) => more.danger.high + MIN_REVERSAL_GAP < fewer.danger.low)
        .map((more) => [fewer.count, more.count]),
    );
    const stalemate = inOrder.find(({ timeoutRate }) => timeoutRate >= STALEMATE_TIMEOUT_RATE)?.count;
    return { maxCount, fights: inOrder, reversal, stalemate, ...gradeCounts };
  }

  // Creatures that differ only in name have identical fights, so only the first of them is simulated.
  const keys = singles.map(behaviourKey);
  const distinct = [...new Map(keys.map((key, index) => [key, index] as const).reverse()).values()].reverse();
  const measured = new Map(await pool.map(distinct, async (index) => [keys[index], await measure(index)] as const));
  const ranked = creatures.map((creature, index): RankedCreature => {
    const { pc } = sidesOf(sampleMatchup.encounter)[1];
    const { description, price } = bestiary.character(creature, sampleMatchup.system, pc) as Character;
    return { creature, description, price, ...(measured.get(keys[index]) as Measured) };
  });

  const dangerAlone = ({ fights }: RankedCreature): number => fights[0].danger.value;
  ranked.sort((a, b) => a.breakEven.value - b.breakEven.value || dangerAlone(b) - dangerAlone(a));
  const threats = ranked.every(({ price }) => price.measuresThreat) ? threatsOf(ranked) : undefined;
  return {
    singles,
    sampleMatchup: singles[creatures.indexOf(ranked[0].creature)],
    metric,
    direction,
    runs,
    creatures: ranked.map((creature, index) => ({ ...creature, threat: threats?.[index] })),
    leftOut,
  };
}
