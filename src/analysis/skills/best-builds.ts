import type { Trait } from '../../engine/system-reader.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Estimate } from '../../stats/intervals.js';
import { type Difference, difference } from '../differences.js';
import { estimate } from '../summary.js';
import { searchBuilds, tooLittleToBuild } from './build-search.js';
import { BuildSpace, type Ranks } from './build-space.js';
import { metricOf, type Subject } from './subject.js';
import { isRolledIn, topRank, type Worth } from './worth.js';

/** Enough to see whether a specialist ever rolls its skill. */
const PROBE_RUNS = 5_000;
const LISTED = 10;
/** There are more finalists than are listed, since some may turn out to have played alike. */
const THOROUGH = { fewestRuns: 64, finalists: 16, generations: 10, polished: [3, LISTED] } as const;

export interface Build {
  ranks: Ranks;
  cost: number;
  /** Its stats as played. */
  description: string;
  level: Estimate;
  /** Absent for the first. */
  versusFirst?: Difference;
  versusWritten: Difference;
}

export interface BestBuilds {
  allowance: number;
  /** The traits that were searched over, each with its place among all. */
  searched: { trait: Trait; at: number }[];
  /** Skills that are rolled, but were left out for changing nothing. */
  inert: Trait[];
  tried: number;
  isExhaustive: boolean;
  /** In the order of their results on fresh fights, of which all these figures are. */
  builds: Build[];
  asWritten: Estimate;
  isWrittenLegal: boolean;
}

/** A skill that this character leaves to others, or has no stat for, may yet be rolled by a specialist. */
async function rolledTraits(pool: Simulator, subject: Subject, worth: Worth): Promise<Trait[]> {
  const { traits } = subject.builds;
  const idle = worth.traits.filter(({ verdict }) => verdict === 'never rolled').map(({ trait }) => trait);
  const isTakenUp = await pool.map(idle, async (skill) => {
    const ranks = traits.map((each) => (each === skill || each.name === skill.tree ? topRank(each) : each.min));
    if (!subject.isPlayable(ranks)) return false;
    const runs = Math.min(subject.runs, PROBE_RUNS);
    return isRolledIn(await subject.play(pool, (builds) => builds.create(ranks), runs, subject.runs + 1), skill);
  });
  return traits.filter((trait) => trait.rolledAs !== null && (!idle.includes(trait) || isTakenUp[idle.indexOf(trait)]));
}

export async function bestBuilds(
  pool: Simulator,
  subject: Subject,
  worth: Worth,
  allowance: number,
): Promise<BestBuilds> {
  const { builds, runs, direction } = subject;
  const { traits } = builds;
  const inert = worth.traits.filter(({ isInert }) => isInert).map(({ trait }) => trait);
  const rolled = (await rolledTraits(pool, subject.playedSensibly(), worth)).filter((trait) => !inert.includes(trait));
  const space = new BuildSpace(subject, allowance, (trait) => trait.rolledAs === null || rolled.includes(trait));
  const field = Math.min(800, Math.max(100, runs / 100));
  const { best: found, tried, isExhaustive } = await searchBuilds(pool, space, { ...THOROUGH, field, runs });
  const best = found.slice(0, LISTED);
  if (best.length === 0) throw tooLittleToBuild(subject, allowance);

  // Whatever luck put these builds ahead is left behind with the fights that the search played. These are the
  // fights of `worth` instead, so that the character as written has one figure in the whole report.
  const own = traits.map(({ rank }) => rank);
  const written = metricOf(await subject.play(pool, (each) => each.adjust(own), runs));
  const confirmed = await pool.map(best, async (ranks) => {
    const result = metricOf(await subject.play(pool, (each) => each.create(ranks), runs));
    return { ranks, result, level: estimate(result) as Estimate };
  });
  confirmed.sort((a, b) => direction * (b.level.value - a.level.value));
  // Any of them might have come first, so every pair counts as shown.
  const pairs = (best.length * (best.length + 1)) / 2;
  return {
    allowance,
    searched: space.open.map((at) => ({ trait: traits[at], at })),
    inert,
    tried,
    isExhaustive,
    builds: confirmed.map(({ ranks, result, level }, place) => ({
      ranks,
      cost: space.costOf(ranks),
      description: builds.create(ranks).description,
      level,
      versusFirst: place === 0 ? undefined : difference(confirmed[0].result, result, pairs),
      versusWritten: difference(written, result, pairs) as Difference,
    })),
    asWritten: estimate(written) as Estimate,
    isWrittenLegal: builds.isLegal(own, allowance),
  };
}
