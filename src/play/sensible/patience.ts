import type { AbilityHost } from '../../abilities/host.js';
import type { Store } from '../../engine/store.js';

/** The rounds for which a side will hold back: the one that loses the toss, and the other. */
const ROUNDS = [2, 4];

/**
 * Keeps two careful sides from waiting for each other until the fight times out. Who must give in first is settled by
 * lot, since going by the order of play would make it a drawback to be quick.
 */
export class Patience {
  /** By side, the turns in which its members have held back since one of them last tried to hurt a foe. */
  private readonly heldBack: Int32Array;
  /** The side that lost the toss, plus 1. */
  private readonly toss: Int32Array;

  constructor(
    private readonly fight: AbilityHost,
    store: Store,
    private readonly isNeeded: boolean,
  ) {
    this.heldBack = store.column(isNeeded ? 2 : 0);
    this.toss = store.column(isNeeded ? 1 : 0);
  }

  isSpent(side: number): boolean {
    const { heldBack, toss, fight } = this;
    if (!this.isNeeded || heldBack[side] < ROUNDS[0] * fight.standing[side]) return false;
    if (toss[0] === 0) toss[0] = 1 + fight.dice.pick(2);
    return toss[0] === side + 1 || heldBack[side] >= ROUNDS[1] * fight.standing[side];
  }

  holdBack(side: number): void {
    if (this.heldBack[side] < ROUNDS[1] * this.fight.size) this.heldBack[side]++;
  }

  strike(side: number): void {
    if (this.isNeeded) this.heldBack[side] = 0;
  }
}
