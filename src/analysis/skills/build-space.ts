import type { SeededDice } from '../../dice/seeded.js';
import type { Builds } from '../../engine/system-reader.js';
import { priceBetween } from './worth.js';

export type Ranks = readonly number[];

const WEIGHTS = 10;

/** The legal builds that put ranks into the `open` traits only, and ways to move among them. */
export class BuildSpace {
  /** Nothing bought. */
  private readonly floor: Ranks;

  constructor(
    private readonly builds: Pick<Builds, 'traits' | 'isLegal' | 'isPlayable'>,
    private readonly allowance: number,
    readonly open: readonly number[],
    private readonly dice: SeededDice,
  ) {
    this.floor = builds.traits.map(({ min }) => min);
  }

  costOf(ranks: Ranks): number {
    return this.builds.traits.reduce((sum, trait, at) => sum + priceBetween(trait, trait.min, ranks[at]), 0);
  }

  holds(ranks: Ranks): boolean {
    return this.builds.isLegal(ranks, this.allowance) && this.builds.isPlayable(ranks);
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
    return this.spend(this.afford(ranks.with(at, raised), at));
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
  private afford(start: Ranks, keep = -1): Ranks {
    let ranks = start;
    while (!this.builds.isLegal(ranks, this.allowance)) {
      const choices = this.lowered(ranks);
      if (choices.length === 0) break;
      const sparing = choices.filter((each) => each[keep] === ranks[keep]);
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
