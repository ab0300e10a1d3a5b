import type { AbilityFightView } from '../abilities/runtime/ability-fight.js';
import type { StateView } from '../engine/fight-view.js';
import type { StateLayout } from '../engine/state/state-layout.js';

/** The rounds that a side may hold back if it loses the coin toss, and if it wins. */
const MAX_ROUNDS_FOR_LOSER = 2;
const MAX_ROUNDS_FOR_WINNER = 4;
/** A side that has held back for this many rounds in all engages for good, even if one of its members keeps shooting. */
const MAX_ROUNDS_IN_ALL = 30;

/**
 * Stops two cautious sides from waiting for each other until the fight times out. A coin toss decides which side must
 * engage first, because using the turn order would penalise the faster side.
 */
export class StalemateBreaker {
  /** Indexed by side. Counts the turns that its members have held back since one of them last tried to damage a foe. */
  private readonly passiveTurns: Int32Array;
  /** Indexed by side. Counts those turns over the whole fight. It is empty without a battlefield. */
  private readonly allPassiveTurns: Int32Array;
  /** Holds the side that lost the toss, plus 1. It is 0 until the coin is tossed. */
  private readonly tossLoser: Int32Array;
  private readonly state: StateView;

  constructor(
    private readonly fight: AbilityFightView,
    layout: StateLayout,
    private readonly isNeeded: boolean,
  ) {
    this.state = fight.state;
    this.passiveTurns = layout.column(isNeeded ? 2 : 0);
    this.allPassiveTurns = layout.column(isNeeded && fight.state.battlefield !== null ? 2 : 0);
    this.tossLoser = layout.column(isNeeded ? 1 : 0);
  }

  mustEngage(side: number): boolean {
    const { passiveTurns, tossLoser, fight, state } = this;
    if (!this.isNeeded) return false;
    if (state.battlefield !== null && this.allPassiveTurns[side] >= MAX_ROUNDS_IN_ALL * state.standing[side])
      return true;
    if (passiveTurns[side] < MAX_ROUNDS_FOR_LOSER * state.standing[side]) return false;
    if (tossLoser[0] === 0) tossLoser[0] = 1 + fight.dice.pick(2);
    return tossLoser[0] === side + 1 || passiveTurns[side] >= MAX_ROUNDS_FOR_WINNER * state.standing[side];
  }

  /** The count is capped, because a higher one would change no decision and give the exact solver more states. */
  recordPassiveTurn(side: number): void {
    if (this.passiveTurns[side] < MAX_ROUNDS_FOR_WINNER * this.state.size) this.passiveTurns[side]++;
    if (this.state.battlefield !== null && this.allPassiveTurns[side] < MAX_ROUNDS_IN_ALL * this.state.size)
      this.allPassiveTurns[side]++;
  }

  recordAttack(side: number): void {
    if (this.isNeeded) this.passiveTurns[side] = 0;
  }
}
