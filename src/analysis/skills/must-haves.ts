import type { Trait } from '../../engine/system-reader.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Estimate } from '../../stats/intervals.js';
import { type Difference, difference } from '../differences.js';
import { estimate } from '../summary.js';
import { searchBuilds } from './build-search.js';
import { BuildSpace, type Ranks } from './build-space.js';
import { metricOf } from './subject.js';
import { leastOf } from './trial.js';

/** A good build is within so many percentage points of the best, or so many per cent of a mean. */
export const GOOD_WITHIN = 5;
const QUICK = { field: 12, finalists: 3, generations: 2, polished: [0, 0] } as const;
/** A search that starts from the best builds needs fewer new ones. */
const HINTED = { field: 4, generations: 1 };
/** Over all of a character's cases. */
const FIRST_RUNS = 64;
const CONFIRMING = 4;

export interface Needs {
  best: { ranks: Ranks; level: Estimate };
  tried: number;
  /** For each suspect that the best build has: the best build without it, less the best build. */
  doingWithout: { trait: Trait; change: Difference; isNeeded: boolean }[];
}

/** With the ranks of two skills changed over, and those of their stats. */
function traded(traits: readonly Trait[], ranks: Ranks, one: Trait, other: Trait): Ranks {
  const stats = [one, other].map(({ tree }) => traits.findIndex(({ name, kind }) => kind === 'stat' && name === tree));
  return [[one, other].map((trait) => traits.indexOf(trait)), stats].reduce<Ranks>(
    (each, [from, to]) => (from < 0 || to < 0 ? each : each.with(from, each[to]).with(to, each[from])),
    ranks,
  );
}

/** Searches for the best build, and again without each suspect. `runs` is the most for one build in a search. */
export async function needsOf(
  pool: Simulator,
  space: BuildSpace,
  suspects: readonly Trait[],
  runs: number,
): Promise<Needs | undefined> {
  const { subject, allowance } = space;
  const { traits } = subject.builds;
  const inEach = (all: number): number => Math.ceil(all / subject.roles.length);
  const effort = { ...QUICK, runs: inEach(runs), fewestRuns: inEach(FIRST_RUNS) };
  const own = traits.map(({ rank }) => rank);
  const found = await searchBuilds(pool, space, effort, [own]);
  const [best] = found.best;
  if (best === undefined) return undefined;
  const confirm = async (ranks: Ranks) =>
    metricOf(
      await subject.play(pool, (builds) => builds.create(ranks), Math.min(subject.runs, inEach(CONFIRMING * runs))),
    );
  const level = await confirm(best);
  const taken = suspects.filter((trait) => best[traits.indexOf(trait)] > trait.min);
  let { tried } = found;
  const doingWithout = await pool.map(taken, async (trait) => {
    const barred = new BuildSpace(
      subject,
      allowance,
      (each) => each !== trait && space.open.includes(traits.indexOf(each)),
    );
    const standIns = suspects.flatMap((other) => (other === trait ? [] : [traded(traits, best, trait, other)]));
    const rivals = await searchBuilds(pool, barred, { ...effort, ...HINTED }, [...found.best, ...standIns]);
    tried += rivals.tried;
    if (rivals.best.length === 0) return [];
    const change = difference(level, await confirm(rivals.best[0]), taken.length) as Difference;
    const leastLost = subject.direction > 0 ? -change.high : change.low;
    return { trait, change, isNeeded: change.beyondNoise && leastLost > GOOD_WITHIN * leastOf(level) };
  });
  return { best: { ranks: best, level: estimate(level) as Estimate }, tried, doingWithout: doingWithout.flat() };
}
