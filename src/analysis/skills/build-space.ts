import { SeededDice } from '../../dice/seeded.js';
import type { BuildRules, Trait } from '../../engine/system/system-reader.js';
import { sumOf } from '../../stats/lists.js';
import type { SkillSubject } from './subject.js';
import { priceBetween, type Ranks } from './traits.js';

/** When a build is filled up, each trait draws one of this many levels of preference. */
const PREFERENCE_LEVELS = 10;
/** One mutation in this many raises its trait by two ranks. */
const DOUBLE_STEP_ODDS = 4;

/** The legal builds that buy ranks only in `openTraits`, with the genetic operators that move among them. */
export class BuildSpace {
  private readonly rules: BuildRules;
  private readonly dice: SeededDice;
  /** The indexes of the traits that may be raised. */
  readonly openTraits: readonly number[];

  /** `allowance` limits a build. It is a budget of points or a number of advances, as `rules.allowance` says. */
  constructor(
    readonly subject: SkillSubject,
    readonly allowance: number,
    isOpen: (trait: Trait) => boolean,
  ) {
    const { rules, roles, minRanks } = subject;
    this.rules = rules;
    this.openTraits = rules.traits.flatMap((trait, index) => {
      const canHave = trait.min > 0 || rules.isLegal(minRanks.with(index, 1), allowance);
      return canHave && isOpen(trait) ? [index] : [];
    });
    this.dice = new SeededDice(roles[0].matchup.seed);
    // The search needs random numbers of its own. Fights are numbered from 1, so it takes the stream of "fight 0".
    this.dice.startFight(0);
  }

  /** Returns this space with some more traits closed. */
  without(closed: readonly Trait[]): BuildSpace {
    const isOpen = (trait: Trait) => this.openTraits.includes(this.rules.traits.indexOf(trait));
    return new BuildSpace(this.subject, this.allowance, (trait) => isOpen(trait) && !closed.includes(trait));
  }

  costOf(ranks: Ranks): number {
    return sumOf(this.rules.traits, (trait, index) => priceBetween(trait, trait.min, ranks[index]));
  }

  /** Returns true if the build is legal, and able to fight. */
  isValid(ranks: Ranks): boolean {
    return this.rules.isLegal(ranks, this.allowance) && this.subject.isPlayable(ranks);
  }

  /** Lists every build by depth-first search. Returns undefined if there are more than `limit`. */
  enumerate(limit: number): Ranks[] | undefined {
    const found: Ranks[] = [];
    const extend = (ranks: Ranks, from: number): void => {
      if (this.isValid(ranks)) found.push(ranks);
      for (let next = from; next < this.openTraits.length && found.length <= limit; next++) {
        const raised = this.raised(ranks, this.openTraits[next]);
        if (raised) extend(raised, next);
      }
    };
    extend(this.subject.minRanks, 0);
    return found.length > limit ? undefined : found;
  }

  /** Returns a random build that has spent all that it can. */
  random(): Ranks {
    return this.spendRemainder(this.subject.minRanks);
  }

  /** Takes each rank from either parent at random (uniform crossover), then rebalances the cost. */
  crossover(a: Ranks, b: Ranks): Ranks {
    const mixed = a.map((rank, index) => (this.dice.pick(2) === 0 ? rank : b[index]));
    return this.spendRemainder(this.sellUntilLegal(mixed));
  }

  /** Raises a random trait by one or two ranks, and pays for it by lowering others. */
  mutate(ranks: Ranks): Ranks {
    const index = this.pickRandom(this.openTraits);
    const step = this.dice.pick(DOUBLE_STEP_ODDS) === 0 ? 2 : 1;
    const raised = Math.min(this.rules.traits[index].max, ranks[index] + step);
    return this.spendRemainder(this.sellUntilLegal(ranks.with(index, raised), [index]));
  }

  /** Converts any build to a similar one in this space. */
  project(ranks: Ranks): Ranks {
    const open = this.subject.minRanks.map((min, index) => (this.openTraits.includes(index) ? ranks[index] : min));
    return this.spendRemainder(this.sellUntilLegal(open));
  }

  /** Returns the build itself, and every build reached by buying, selling or moving one rank. */
  neighbours(ranks: Ranks): Ranks[] {
    return [ranks, ...this.lowered(ranks)].flatMap((from) => [
      from,
      ...this.openTraits.map((index) => this.raised(from, index)).filter((build) => build !== undefined),
    ]);
  }

  /** Returns every build with one rank fewer. */
  lowered(ranks: Ranks): Ranks[] {
    return this.openTraits
      .filter((index) => ranks[index] > this.subject.minRanks[index])
      .map((index) => ranks.with(index, ranks[index] - 1));
  }

  pickRandom<T>(items: readonly T[]): T {
    return items[this.dice.pick(items.length)];
  }

  /** Returns the build with one more rank of a trait, or undefined if that is illegal. */
  private raised(ranks: Ranks, index: number): Ranks | undefined {
    const raised = ranks.with(index, ranks[index] + 1);
    const isLegal = raised[index] <= this.rules.traits[index].max && this.rules.isLegal(raised, this.allowance);
    return isLegal ? raised : undefined;
  }

  /** Sells ranks at random until the build is legal. The traits indexed by `keep` are sold last. */
  sellUntilLegal(start: Ranks, keep: readonly number[] = []): Ranks {
    let ranks = start;
    while (!this.rules.isLegal(ranks, this.allowance)) {
      const choices = this.lowered(ranks);
      if (choices.length === 0) break;
      const preferred = choices.filter((build) => keep.every((index) => build[index] === ranks[index]));
      ranks = this.pickRandom(preferred.length > 0 ? preferred : choices);
    }
    return ranks;
  }

  /** Buys ranks until none is affordable. Each call weights the traits at random, so that some builds specialise. */
  private spendRemainder(start: Ranks): Ranks {
    let ranks = start;
    // A trait is listed once for each unit of its weight.
    let weightedTraits = this.openTraits.flatMap((index) =>
      new Array<number>(1 + this.dice.pick(PREFERENCE_LEVELS) ** 2).fill(index),
    );
    while (weightedTraits.length > 0) {
      const index = this.pickRandom(weightedTraits);
      const raised = this.raised(ranks, index);
      if (raised) ranks = raised;
      else weightedTraits = weightedTraits.filter((trait) => trait !== index);
    }
    return ranks;
  }
}
