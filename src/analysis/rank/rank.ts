import { Outcome } from '../../engine/fight.js';
import type { Character } from '../../engine/system-reader.js';
import { sidesOf } from '../../scenario/encounter.js';
import { InputError } from '../../scenario/input-error.js';
import { isShare, type Metric } from '../../scenario/metrics.js';
import type { Case } from '../../scenario/scenario.js';
import type { Simulator } from '../../simulate/simulator.js';
import { Sum } from '../../simulate/sums.js';
import { Tallies } from '../../simulate/tallies.js';
import { intervalOf } from '../../stats/estimates.js';
import type { Estimate } from '../../stats/intervals.js';
import { type Arena, singlesOf } from '../arena.js';
import { chooseMetric, directionFor } from '../chosen-metric.js';
import { mostOfCreature, runsForCrowd } from '../crowds.js';
import { type Grading, grade, isClearOfLines } from '../how-many.js';
import { ratio, ratioOf, timeoutRateOf } from '../ratios.js';
import { type Threat, threatsOf } from './threat.js';

const MOST_FOES = 100;
/** A first, rough search takes this part of the runs, so that only the numbers that matter are played in full. */
const ROUGH_SHARE = 1 / 25;
const FEWEST_ROUGH_RUNS = 100;
/** A crowded fight is played no further once it is this many standard errors from every line. */
const SURE = 3;
/** The gap between two intervals that shows more of a creature to be safer than fewer. */
const REVERSAL = 0.02;
/** A number of a creature makes a stalemate if this share of its fights run out of rounds. */
const STALEMATE = 0.5;

const LOST = [Sum.Outcomes + Outcome.SecondWins, Sum.Outcomes + Outcome.Draw];

export interface Ranked extends Grading {
  creature: string;
  description: string;
  price: Character['price'];
  /** The largest number that could be tried. */
  most: number;
  /** Every number that was played, in rising order. */
  fights: { count: number; runs: number; level: Estimate; danger: Estimate; timeoutRate: number }[];
  /** The fewest that were seen to make a stalemate. */
  stalemate?: number;
  /** Two numbers of which the larger was clearly the safer, against what the search takes for granted. */
  reversal?: [fewer: number, more: number];
  /** Where the book prints what a creature is worth. */
  threat?: Threat;
}

type Measured = Omit<Ranked, 'creature' | 'description' | 'price'>;

export interface Ranking {
  /** The party against one of the first creature. */
  sample: Case;
  /** The party against one of each creature. */
  singles: readonly Case[];
  metric: Metric;
  /** 1 where more of the metric is better for the party, else -1. */
  direction: number;
  runs: number;
  /** The most dangerous first. */
  creatures: Ranked[];
  leftOut: readonly string[];
}

function chooseChance({ encounter }: Case, typed: string | undefined): Metric {
  const metric = chooseMetric(encounter, typed);
  const party = sidesOf(encounter)[0];
  const isParty = metric.of === 'member' ? party.members.includes(metric.member) : metric.subject === party.name;
  if (isShare(metric.metric) && (isParty || metric.metric === 'win_rate')) return metric;
  throw new InputError(
    `--metric: ${metric.name} cannot tell an easy fight from a deadly one. ` +
      `Give a rate or share of the party's, such as ${party.name}.death_or_wipe_rate.`,
  );
}

/** The foes as they play. Their names count only if somebody picks targets by name. */
function playKeyOf({ encounter }: Case): string {
  const sides = sidesOf(encounter);
  const namesCount = sides.some(({ members }) => members.some(({ tactics }) => tactics.targetFirst.length > 0));
  const foes = sides[1].members.map((each) => (namesCount ? each : { ...each, name: '', creature: '' }));
  return JSON.stringify(foes, (_, value) => (typeof value === 'number' ? String(value) : value));
}

/** `mostRuns` caps the scenario's. */
export async function rankArena(
  pool: Simulator,
  arena: Arena,
  typedMetric: string | undefined,
  mostRuns: number,
  { mostFoes = MOST_FOES, runsFor = runsForCrowd } = {},
): Promise<Ranking> {
  const { creatures, leftOut, bestiary, stage } = arena;
  const singles = singlesOf(arena);
  const [sample] = singles;
  const metric = chooseChance(sample, typedMetric);
  const direction = directionFor(sample.encounter, metric, 0);
  const runs = Math.min(sample.runs, mostRuns);

  async function measure(at: number): Promise<Measured> {
    const most = Math.min(mostFoes, mostOfCreature(singles[at].encounter));
    const fights = new Map<number, Ranked['fights'][number]>();
    const begun = new Map<number, Tallies>();
    const begin = ({ encounter, seed }: Case) => new Tallies(encounter, seed, { ledger: metric.of === 'member' });
    const dangerOver = (length: number, isRough: boolean) => async (count: number) => {
      const tallies = begun.get(count) ?? begin(count === 1 ? singles[at] : stage([[creatures[at], count]]));
      begun.set(count, tallies);
      const { usual, most: longest } = runsFor(tallies.encounter, length);
      for (let next = usual; ; next = Math.min(longest, 2 * next)) {
        await pool.extend(tallies, next);
        const level = ratioOf(tallies, chooseMetric(tallies.encounter, metric.name));
        // Only the party's win rate is better for being high, and a fight that nobody wins is not thereby lost.
        const danger = direction < 0 ? level : ratio(tallies, 'rate', LOST);
        const undecided = timeoutRateOf(tallies);
        if (!isRough && next < longest && !isClearOfLines({ ...intervalOf(danger, SURE), undecided })) continue;
        fights.set(count, {
          count,
          runs: tallies.runs,
          level: intervalOf(level),
          danger: intervalOf(danger),
          timeoutRate: undecided,
        });
        return { ...intervalOf(danger), undecided };
      }
    };
    const roughRuns = Math.max(FEWEST_ROUGH_RUNS, Math.ceil(runs * ROUGH_SHARE));
    const rough = roughRuns < runs ? await grade(most, dangerOver(roughRuns, true)) : undefined;
    const grading = await grade(most, dangerOver(runs, false), rough);
    const inOrder = [...fights.values()].sort((a, b) => a.count - b.count);
    const [reversal] = inOrder.flatMap((fewer, place): [number, number][] =>
      inOrder
        .slice(place + 1)
        .filter((more) => more.danger.high + REVERSAL < fewer.danger.low)
        .map((more) => [fewer.count, more.count]),
    );
    const stalemate = inOrder.find(({ timeoutRate }) => timeoutRate >= STALEMATE)?.count;
    return { most, fights: inOrder, reversal, stalemate, ...grading };
  }

  // Creatures that differ only in name have the very same fights, so the first is played for them all.
  const keys = singles.map(playKeyOf);
  const distinct = [...new Map(keys.map((key, at) => [key, at] as const).reverse()).values()].reverse();
  const measured = new Map(await pool.map(distinct, async (at) => [keys[at], await measure(at)] as const));
  const ranked = creatures.map((creature, at): Ranked => {
    const { pc } = sidesOf(sample.encounter)[1];
    const { description, price } = bestiary.character(creature, sample.system, pc) as Character;
    return { creature, description, price, ...(measured.get(keys[at]) as Measured) };
  });

  const alone = ({ fights }: Ranked): number => fights[0].danger.value;
  ranked.sort((a, b) => a.breakEven.value - b.breakEven.value || alone(b) - alone(a));
  const threats = ranked.every(({ price }) => price.measuresThreat) ? threatsOf(ranked) : undefined;
  return {
    singles,
    sample: singles[creatures.indexOf(ranked[0].creature)],
    metric,
    direction,
    runs,
    creatures: ranked.map((each, at) => ({ ...each, threat: threats?.[at] })),
    leftOut,
  };
}
