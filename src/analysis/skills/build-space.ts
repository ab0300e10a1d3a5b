import { SeededDice } from '../../dice/seeded.js';
import type { Builds, Trait } from '../../engine/system-reader.js';
import { sumOf } from '../../stats/sum-of.js';
import type { Subject } from './subject.js';
import { priceBetween } from './worth.js';

export type Ranks = readonly number[];

const WEIGHTS = 10;

/** The legal builds that put ranks into the `open` traits only, and ways to move among them. */
export class BuildSpace {
  /** Nothing bought. */
  private readonly floor: Ranks;
  private readonly builds: Builds;
  private readonly dice: SeededDice;
  readonly open: readonly number[];

  constructor(
    readonly subject: Subject,
    readonly allowance: number,
    isOpen: (trait: Trait) => boolean,
  ) {
    const { builds, roles } = subject;
    this.builds = builds;
    this.floor = builds.traits.map(({ min }) => min);
    this.open = builds.traits.flatMap((trait, at) => {
      const canHave = trait.min > 0 || builds.isLegal(this.floor.with(at, 1), allowance);
      return canHave && isOpen(trait) ? [at] : [];
    });
    this.dice = new SeededDice(roles[0].played.seed);
    this.dice.startFight(0);
  }

  costOf(ranks: Ranks): number {
    return sumOf(this.builds.traits, (trait, at) => priceBetween(trait, trait.min, ranks[at]));
  }

  holds(ranks: Ranks): boolean {
    return this.builds.isLegal(ranks, this.allowance) && this.subject.isPlayable(ranks);
  }

  /** Every build, unless there are more than `most`. */
  all(most: number): Ranks[] | undefined {
    const found: Ranks[] = [];
    const extend = (ranks: Ranks, from: number): void => {
      if (this.holds(ranks)) found.push(ranks);
      for (let next = from; next < this.open.length && found.length <= most; next++) {
        const raised = this.raised(ranks, this.open[next]);
        if (raised) extend(raised, next);
      }
    };
    extend(this.floor, 0);
    return found.length > most ? undefined : found;
  }

  /** A build that has spent all it can. */
  random(): Ranks {
    return this.spend(this.floor);
  }

  /** Each rank from one parent or the other. */
  cross(one: Ranks, other: Ranks): Ranks {
    return this.spend(this.afford(one.map((rank, at) => (this.dice.pick(2) === 0 ? rank : other[at]))));
  }

  /** One or two more ranks of something, paid for by others. */
  mutate(ranks: Ranks): Ranks {
    const at = this.anyOf(this.open);
    const raised = Math.min(this.builds.traits[at].max, ranks[at] + 1 + Number(this.dice.pick(4) === 0));
    return this.spend(this.afford(ranks.with(at, raised), [at]));
  }

  /** A build of this space that is like one from outside it. */
  adopt(ranks: Ranks): Ranks {
    return this.spend(this.afford(this.floor.map((min, at) => (this.open.includes(at) ? ranks[at] : min))));
  }

  /** Every build that is a rank bought, a rank sold, or a rank moved away. */
  neighbours(ranks: Ranks): Ranks[] {
    return [ranks, ...this.lowered(ranks)].flatMap((from) => [
      from,
      ...this.open.map((at) => this.raised(from, at)).filter((each) => each !== undefined),
    ]);
  }

  /** Every build with one rank fewer. */
  lowered(ranks: Ranks): Ranks[] {
    return this.open.filter((at) => ranks[at] > this.floor[at]).map((at) => ranks.with(at, ranks[at] - 1));
  }

  anyOf<T>(items: readonly T[]): T {
    return items[this.dice.pick(items.length)];
  }

  private raised(ranks: Ranks, at: number): Ranks | undefined {
    const raised = ranks.with(at, ranks[at] + 1);
    return raised[at] <= this.builds.traits[at].max && this.builds.isLegal(raised, this.allowance) ? raised : undefined;
  }

  /** Sells ranks at random until the build is legal, those of `keep` last. */
  afford(start: Ranks, keep: readonly number[] = []): Ranks {
    let ranks = start;
    while (!this.builds.isLegal(ranks, this.allowance)) {
      const choices = this.lowered(ranks);
      if (choices.length === 0) break;
      const sparing = choices.filter((each) => keep.every((at) => each[at] === ranks[at]));
      ranks = this.anyOf(sparing.length > 0 ? sparing : choices);
    }
    return ranks;
  }

  /** Buys until nothing more can be bought. Each buyer has its own tastes, so some specialise and some spread. */
  private spend(start: Ranks): Ranks {
    let ranks = start;
    let wishes = this.open.flatMap((at) => new Array<number>(1 + this.dice.pick(WEIGHTS) ** 2).fill(at));
    while (wishes.length > 0) {
      const at = this.anyOf(wishes);
      const raised = this.raised(ranks, at);
      if (raised) ranks = raised;
      else wishes = wishes.filter((each) => each !== at);
    }
    return ranks;
  }
}
