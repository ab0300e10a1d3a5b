import { Outcome } from '../../engine/fight.js';
import { lengthCell } from '../sums.js';
import { MOST_WORK, TooLarge } from './budget.js';
import type { Turns } from './turns.js';

/** A chance is kept from rounding to 0, which would make the rare look impossible. */
const LEAST = 1e-200;
/** Following a branch that is known is this much work. */
const WORK_OF_A_BRANCH = 0.7;
/** What is spent on following fights that are all but surely over, to see whether they can time out. */
const MOST_WORK_ON_STRAGGLERS = MOST_WORK / 8;
const WORK_BETWEEN_BREATHS = 2e7;

export const NEGLIGIBLE = 1e-12;

/** A chance for each of some states. */
class Chances {
  states: number[] = [];
  of = new Float64Array(0);

  makeRoom(states: number): void {
    if (states <= this.of.length) return;
    const old = this.of;
    this.of = new Float64Array(2 * states);
    this.of.set(old);
  }

  add(state: number, chance: number): void {
    if (this.of[state] === 0) this.states.push(state);
    this.of[state] += Math.max(chance, LEAST);
  }

  clear(): void {
    for (const state of this.states) this.of[state] = 0;
    this.states = [];
  }

  get largest(): number {
    return this.states.reduce((most, state) => Math.max(most, this.of[state]), 0);
  }

  get total(): number {
    return this.states.reduce((sum, state) => sum + this.of[state], 0);
  }
}

/** Carries the chance of each state forward turn by turn, as `Referee` does one fight. */
export class Flow {
  /** The chance that the fight ends in each state; at a timeout, if that state is undecided. */
  readonly endings = new Chances();
  /** By `lengthCell`. */
  readonly lengths: Float64Array;
  /** The chance of reaching each state from which the fight was not followed. */
  readonly leftOut = new Chances();
  private now = new Chances();
  private nextTurn = new Chances();
  private nextRound = new Chances();
  private lastBreath = 0;

  /** A state is explored once the chance of having reached it passes `cutoff`. */
  constructor(
    private readonly turns: Turns,
    private readonly maxRounds: number,
    private readonly cutoff: number,
  ) {
    this.lengths = new Float64Array(lengthCell(maxRounds + 1, 0));
  }

  async run(): Promise<this> {
    const { turns } = this;
    this.makeRoom();
    for (const [at, target] of turns.opening.targets.entries()) this.now.add(target, turns.opening.chances[at]);
    let mostWork = Number.POSITIVE_INFINITY;
    for (
      let round = 1;
      round <= this.maxRounds && this.now.states.length > 0 && turns.budget.work < mostWork;
      round++
    ) {
      while (this.now.states.length > 0) {
        await this.explore();
        this.playTurn(round);
        [this.now, this.nextTurn] = [this.nextTurn, this.now];
      }
      [this.now, this.nextRound] = [this.nextRound, this.now];
      if (this.now.total < this.cutoff) mostWork = Math.min(mostWork, turns.budget.work + MOST_WORK_ON_STRAGGLERS);
      else if (turns.budget.work > MOST_WORK) throw new TooLarge();
    }
    for (const state of this.now.states) this.leftOut.add(state, this.now.of[state]);
    return this;
  }

  private async explore(): Promise<void> {
    const { turns, now, leftOut, cutoff } = this;
    const wanted = now.states.filter((state) => !turns.known[state] && now.of[state] + leftOut.of[state] > cutoff);
    if (this.isOutOfBreath()) await this.breathe();
    for (const [done, state] of wanted.entries()) {
      turns.explore(state);
      // The first few turns may not be typical.
      if (done >= 20) turns.foresee(wanted.length - done - 1);
      if (this.isOutOfBreath()) await this.breathe();
    }
    this.makeRoom();
  }

  private isOutOfBreath(): boolean {
    return this.turns.budget.work > this.lastBreath + WORK_BETWEEN_BREATHS;
  }

  /** Lets Ctrl-C be heard. */
  private async breathe(): Promise<void> {
    this.lastBreath = this.turns.budget.work;
    await new Promise((resume) => setTimeout(resume));
  }

  private playTurn(round: number): void {
    const { turns, now, nextTurn, nextRound, endings, lengths } = this;
    const { outcomes, endsRounds, known } = turns;
    const isLastRound = round === this.maxRounds;
    // The likeliest are followed however faint they are: they show whether the fight can time out.
    const faint = Math.min(this.cutoff / 1000, now.largest / 10);
    for (const state of now.states) {
      const reached = now.of[state];
      const branches = known[state];
      if (branches === null || reached < faint) {
        this.leftOut.add(state, reached);
        continue;
      }
      const { targets, chances } = branches;
      for (let at = 0; at < targets.length; at++) {
        const target = targets[at];
        const endsRound = endsRounds[target];
        const chance = reached * chances[at];
        const outcome = outcomes[target];
        if (outcome === Outcome.Undecided && !(endsRound && isLastRound)) {
          (endsRound ? nextRound : nextTurn).add(target, chance);
        } else {
          endings.add(target, chance);
          lengths[lengthCell(round, outcome === Outcome.Undecided ? Outcome.Timeout : outcome)] += chance;
        }
      }
      turns.budget.work += WORK_OF_A_BRANCH * targets.length;
    }
    now.clear();
  }

  private makeRoom(): void {
    for (const chances of [this.endings, this.leftOut, this.now, this.nextTurn, this.nextRound])
      chances.makeRoom(this.turns.states.count);
  }
}
