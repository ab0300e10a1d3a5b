import type { Trait } from '../../engine/system-reader.js';
import type { Simulator } from '../../simulate/simulator.js';
import { type Ratio, ratioValue, total } from '../../stats/blocks.js';
import { type Difference, difference } from '../differences.js';
import type { BuildSpace, Ranks } from './build-space.js';
import { averaged, type Showing, type Subject } from './subject.js';
import { isEnoughToSeeNothing, LEAST_THAT_MATTERS, type Verdict, verdictOn, withoutRivals } from './worth.js';

/** A rate this near to 0 or 1 leaves a skill little to show. */
const LOPSIDED = 0.1;
const BUILDS_IN_A_ROUND = 6;
/** What has no cap is tried with so many ranks. */
const UNCAPPED_RANKS = 3;

export interface Reading {
  /** Of the score, or else of the subject's metric. */
  isScore: boolean;
  verdict: Verdict | 'lopsided';
  /** With the skill, less without it. */
  gain: Difference;
  /** What a gain must come to, to matter. */
  least: number;
  scenarios: string[];
}

/** One figure in one case, summed over all builds so far. */
interface Tally {
  isScore: boolean;
  scenario: string;
  without: Ratio;
  having: Ratio;
}

function added(one: Ratio, other: Ratio): Ratio {
  const sum = (key: 'top' | 'bottom' | 'fights') => one[key].map((each, block) => each + other[key][block]);
  return { ...one, top: sum('top'), bottom: sum('bottom'), fights: sum('fights') };
}

export const leastOf = (level: Ratio): number =>
  LEAST_THAT_MATTERS * (level.kind === 'mean' ? Math.abs(ratioValue(level)) : 1);

/** Nearly always won, or nearly always lost, with the skill and without. A mean that stays at 0 shows as little. */
function isLopsided({ without, having }: Tally): boolean {
  const levels = [without, having].map(ratioValue);
  if (without.kind === 'mean') return levels.every((level) => level === 0);
  return Math.min(...levels) > 1 - LOPSIDED || Math.max(...levels) < LOPSIDED;
}

/** What one skill does for one character: many legal builds that have it, each against itself without it. */
export class Trial {
  readonly trait: Trait;
  builds = 0;
  /** In each case, with the skill and again without. */
  private runs = 0;
  private readonly tallies = new Map<string, Tally>();

  /** `subject` is the space's own, in only those cases that roll the skill. */
  constructor(
    readonly space: BuildSpace,
    private readonly subject: Subject,
    private readonly at: number,
    private readonly countsScore: boolean,
    private readonly isAppeal = false,
  ) {
    this.trait = subject.builds.traits[at];
  }

  /** Paying for a skill may crowd out what makes it useful. So this gives it to the written character for nothing. */
  appeal(): Trial {
    return new Trial(this.space, this.subject, this.at, this.countsScore, true);
  }

  /** Plays new builds on new fights, about `runs` in all. */
  async extend(pool: Simulator, runs: number): Promise<void> {
    const { subject, trait, at } = this;
    const builds = this.draw();
    const length = Math.ceil(runs / (2 * builds.length * subject.roles.length));
    const pairs = await pool.map(builds, (ranks, place) =>
      pool.map([ranks.with(at, trait.min), ranks], (each) =>
        subject.play(pool, (own) => own.create(each), length, this.runs + place * length + 1),
      ),
    );
    for (const [without, having] of pairs) {
      this.builds++;
      this.runs += length;
      for (const role of subject.roles.keys()) this.record(role, without[role], having[role]);
    }
  }

  /** By the metric, and then by the score. `shown` is the number of differences that are looked at in all. */
  readings(shown: number): Reading[] {
    return [false, true].flatMap((isScore) => {
      const all = [...this.tallies.values()].filter((tally) => tally.isScore === isScore);
      if (all.length === 0) return [];
      const close = all.filter((tally) => !isLopsided(tally));
      const unshown = all.filter(({ scenario }) => !close.some((tally) => tally.scenario === scenario));
      const whole = this.read([...close, ...unshown], shown);
      if (whole.verdict === 'matters') return whole;
      // An average must not hide the one scenario that needs it.
      const apart = all.map((tally) => this.read([tally], shown * all.length));
      const doubtful: Reading = unshown.length > 0 ? { ...whole, verdict: 'lopsided' } : whole;
      return apart.find(({ verdict }) => verdict === 'matters') ?? doubtful;
    });
  }

  private read(tallies: readonly Tally[], shown: number): Reading {
    const [{ isScore }] = tallies;
    const [without, having] = (['without', 'having'] as const).map((key) => averaged(tallies.map((each) => each[key])));
    const gain = difference(without, having, shown) as Difference;
    const least = Math.max(leastOf(without), leastOf(having));
    const isIdentical = having.top.every((sum, block) => sum === without.top[block]);
    const isNegligible = isIdentical && isEnoughToSeeNothing(total(having.fights));
    return {
      isScore,
      verdict: isNegligible ? 'weak' : verdictOn(gain, isScore ? 1 : this.subject.direction, least),
      gain,
      least,
      scenarios: [...new Set(tallies.map(({ scenario }) => scenario))],
    };
  }

  private record(role: number, before: Showing, after: Showing): void {
    const { scenario } = this.subject.roles[role].played;
    for (const key of this.countsScore ? (['metric', 'score'] as const) : (['metric'] as const)) {
      const [without, having, sums] = [before[key], after[key], this.tallies.get(key + role)];
      if (without === undefined || having === undefined) continue;
      this.tallies.set(key + role, {
        isScore: key === 'score',
        scenario,
        without: sums ? added(sums.without, without) : without,
        having: sums ? added(sums.having, having) : having,
      });
    }
  }

  /** Builds with as much of the skill as is legal. In turn they are random, like the one written, and specialists. */
  private draw(): Ranks[] {
    const { space, trait, at } = this;
    const { traits, isLegal } = this.subject.builds;
    const [floor, own] = [traits.map(({ min }) => min), traits.map(({ rank }) => rank)];
    const highest = (place: number): number => {
      const { min, max } = traits[place];
      let rank = Number.isFinite(max) ? max : min + UNCAPPED_RANKS;
      while (rank > min && !isLegal(floor.with(place, rank), space.allowance)) rank--;
      return rank;
    };
    if (this.isAppeal)
      return [trait.min + 1, Math.max(trait.min + 1, highest(at))]
        .map((rank) => withoutRivals(traits, own, trait).with(at, rank))
        .filter((ranks) => this.subject.isPlayable(ranks.with(at, trait.min)));
    const tree = traits.findIndex(({ name, kind }) => kind === 'stat' && name === trait.tree);
    const specialist = (ranks: Ranks): Ranks =>
      tree < 0 ? ranks : space.afford(ranks.with(tree, highest(tree)), [tree]);
    const kinds = [() => space.random(), () => space.adopt(own), () => specialist(space.adopt(own))];
    for (let rank = highest(at); rank > trait.min; rank--) {
      const builds = Array.from({ length: BUILDS_IN_A_ROUND }, (_, place) =>
        space.afford(withoutRivals(traits, kinds[place % kinds.length](), trait).with(at, rank), [at]),
      ).filter((ranks) => space.holds(ranks) && space.holds(ranks.with(at, trait.min)));
      if (builds.length > 0) return builds;
    }
    return [];
  }
}
