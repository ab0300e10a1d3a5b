import { LIMITS } from '../../engine/fields.js';
import type { Character } from '../../engine/rulebook.js';
import { headcount, sidesOf } from '../../scenario/encounter.js';
import { InputError } from '../../scenario/input-error.js';
import { FIGHT, isShare, type Metric } from '../../scenario/metrics.js';
import type { Case } from '../../scenario/scenario.js';
import type { Simulator } from '../../simulate/pool.js';
import { ratioValue } from '../../stats/blocks.js';
import type { Estimate } from '../../stats/intervals.js';
import { chooseMetric, directionFor, ratioOf } from '../ratios.js';
import { estimate } from '../summary.js';
import { type Grading, grade } from './grades.js';
import type { Arena } from './muster.js';
import { type Threat, threatsOf } from './threat.js';

export const MOST_FOES = 100;

export interface Ranked extends Grading {
  creature: string;
  description: string;
  price: Character['price'];
  /** The largest number that could be tried. */
  most: number;
  /** Every number that was played, in rising order. */
  fights: { count: number; level: Estimate; timeoutRate: number }[];
  /** Where the book prints what a creature is worth. */
  threat?: Threat;
}

export interface Ranking {
  /** The party against one of the first creature. */
  sample: Case;
  metric: Metric;
  /** 1 where more of the metric is better for the party, else -1. */
  direction: number;
  runs: number;
  /** The most dangerous first. */
  creatures: Ranked[];
  leftOut: readonly string[];
  /** What a fight that breaks even pays, for the middle creature. */
  yardstick?: number;
}

function chooseChance({ encounter }: Case, typed: string | undefined): Metric {
  const metric = chooseMetric(encounter, typed);
  const party = sidesOf(encounter)[0];
  const isParty = metric.of === 'member' ? party.members.includes(metric.member) : metric.subject === party.name;
  if (isShare(metric.metric) && (isParty || metric.metric === 'win_rate')) return metric;
  throw new InputError(
    `--metric: ${metric.name} cannot tell an easy fight from a deadly one. Give a rate or share of the party's, such as ${party.name}.death_or_wipe_rate.`,
  );
}

/** `mostRuns` caps the scenario's. */
export async function rankArena(
  pool: Simulator,
  { creatures, leftOut, cast, stage }: Arena,
  typedMetric: string | undefined,
  mostRuns: number,
): Promise<Ranking> {
  // Whatever is wrong with a creature is told before any is played.
  const singles = creatures.map((creature) => stage(creature, 1));
  const [sample] = singles;
  const metric = chooseChance(sample, typedMetric);
  const direction = directionFor(sample.encounter, metric, 0);
  const runs = Math.min(sample.runs, mostRuns);
  const dangerOf = (level: Estimate): Estimate =>
    direction < 0 ? level : { value: 1 - level.value, low: 1 - level.high, high: 1 - level.low };

  const ranked = await pool.map(creatures, async (creature, at): Promise<Ranked> => {
    const [party, foes] = sidesOf(singles[at].encounter);
    const room = Math.floor((LIMITS.combatants - headcount(party.members)) / headcount(foes.members));
    const most = Math.min(MOST_FOES, room);
    const fights: Ranked['fights'] = [];
    const grading = await grade(most, async (count) => {
      const played = count === 1 ? singles[at] : stage(creature, count);
      const tallies = await pool.simulate(played, runs);
      const measured = (name: string) => ratioOf(tallies, chooseMetric(played.encounter, name));
      const level = estimate(measured(metric.name));
      if (level === undefined) throw new InputError('--party: the party has nobody in it');
      fights.push({ count, level, timeoutRate: ratioValue(measured(`${FIGHT}.timeout_rate`)) });
      return dangerOf(level);
    });
    const { description, price } = cast.character(creature, sample.system, foes.pc) as Character;
    return { creature, description, price, most, fights: fights.sort((a, b) => a.count - b.count), ...grading };
  });

  const alone = ({ fights }: Ranked): number => dangerOf(fights[0].level).value;
  ranked.sort((a, b) => a.breakEven.value - b.breakEven.value || alone(b) - alone(a));
  const priced = ranked.every(({ price }) => price.measuresThreat) ? threatsOf(ranked) : undefined;
  return {
    sample: singles[creatures.indexOf(ranked[0].creature)],
    metric,
    direction,
    runs,
    creatures: ranked.map((each, at) => ({ ...each, threat: priced?.threats[at] })),
    leftOut,
    yardstick: priced?.yardstick,
  };
}
