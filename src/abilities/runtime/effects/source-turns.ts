import type { Effect } from '../ability.js';
import type { AbilityFight } from '../ability-fight.js';
import { type DoseTest, release } from './release.js';

/** Ends the states that last until their source's next turn starts, or until it ends. */
export class SourceTurns {
  private readonly isNeeded: boolean;
  /** Lists the doses given in the current turn, whose end is therefore not that of the source's *next* turn. */
  private readonly newDoses = new Set<number>();

  constructor(
    private readonly fight: AbilityFight,
    effects: readonly Effect[],
  ) {
    this.isNeeded = effects.some(({ until }) => until?.sourceTurnStarts || until?.sourceTurnEnds);
  }

  recordDose(bearer: number, dose: Effect): void {
    this.newDoses.add(this.keyOf(bearer, dose));
  }

  forgetNewDoses(): void {
    if (this.isNeeded) this.newDoses.clear();
  }

  /** A source who has died or left has no next turn, so its states end with the round. */
  roundBegins(): void {
    if (!this.isNeeded) return;
    this.releaseAll(
      ({ state }, { until, ability }) =>
        until !== null && (until.sourceTurnStarts || until.sourceTurnEnds) && !state.isOnField(ability.owner),
    );
  }

  /** `mark` is the `successorCount` from before the turn started. */
  turnStarts(source: number, mark: number): void {
    if (!this.isNeeded) return;
    this.releaseAll((_, { until, ability }) => until?.sourceTurnStarts === true && ability.owner === source, mark);
  }

  turnEnds(source: number): void {
    if (!this.isNeeded) return;
    this.releaseAll(
      (_, dose, bearer) =>
        dose.until?.sourceTurnEnds === true &&
        dose.ability.owner === source &&
        !this.newDoses.has(this.keyOf(bearer, dose)),
    );
  }

  private releaseAll(hasLapsed: DoseTest, mark?: number): void {
    for (let who = 0; who < this.fight.state.size; who++) release(this.fight, who, hasLapsed, mark);
  }

  private keyOf(bearer: number, { id }: Effect): number {
    return id * this.fight.state.size + bearer;
  }
}
