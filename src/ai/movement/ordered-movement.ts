import type { AbilityFightView } from '../../abilities/runtime/ability-fight.js';
import { TargetKind } from '../../abilities/spec/ability-spec.js';
import type { BattlefieldView, StateView } from '../../engine/fight-view.js';
import { NOBODY, Status } from '../../engine/state/combatant.js';
import { Caution, distanceBetween, UNLIMITED_DISTANCE } from '../../engine/turn/battlefield.js';
import type { Orders } from '../orders/orders.js';

function longestRange(state: StateView, who: number): number {
  const { weapons } = state.combatants[who];
  let longest = 0;
  for (let index = 0; index < weapons.length; index++) {
    if (weapons[index].ranged && state.isUsable(weapons[index])) longest = Math.max(longest, weapons[index].reach);
  }
  return longest;
}

/** Returns the `keep_distance` order in metres, capped at the longest range at which the combatant can still act. */
export function desiredGap(fight: AbilityFightView, { who, keepDistance }: Orders): number {
  if (keepDistance === 0) return 0;
  let usefulRange = longestRange(fight.state, who);
  const abilities = fight.abilities.actions[who];
  for (let index = 0; index < abilities.length; index++) {
    if (!fight.abilities.uses.isExhausted(abilities[index]))
      usefulRange = Math.max(usefulRange, abilities[index].range || UNLIMITED_DISTANCE);
  }
  return Math.min(keepDistance, usefulRange);
}

/** Moves combatants that have a `keep_distance` order, by fixed rules. `MovementPlanner` moves the rest. */
export class OrderedMovement {
  /** Indexed by combatant. */
  private readonly attacksAtRange: readonly boolean[];
  private readonly state: StateView;

  constructor(
    private readonly fight: AbilityFightView,
    private readonly battlefield: BattlefieldView,
    private readonly orders: readonly Orders[],
  ) {
    this.state = fight.state;
    // An ability's range of 0 means the whole field, so only a range of 1 m counts as melee.
    this.attacksAtRange = fight.state.combatants.map(
      ({ weapons }, who) =>
        weapons.some(({ ranged }) => ranged) ||
        fight.abilities.actions[who].some(({ targetKind, range }) => targetKind === TargetKind.Foes && range !== 1),
    );
  }

  /** Returns how many metres forward to go to close on the nearest foe, for a combatant with nobody to attack. */
  approachDistance(who: number, moves: number): number {
    const { fight, state, battlefield } = this;
    const foe = battlefield.nearestFoe(who);
    if (foe === NOBODY) return 0;
    const direction = Math.sign(battlefield.position[foe] - battlefield.position[who]);
    const reach = Math.max(
      1,
      battlefield.meleeReach(who),
      desiredGap(fight, this.orders[who]),
      longestRange(state, who),
    );
    const shortfall = distanceBetween(battlefield, who, foe) - reach;
    const maxDistance = Math.max(moves * battlefield.walkDistance(who), this.distanceWorthRunning(who, foe, shortfall));
    const metres = Math.min(shortfall, battlefield.roomToward(who, direction, Caution.Safe), maxDistance);
    return metres > 0 ? metres * direction * state.combatants[who].forward : 0;
  }

  /** Returns the metres forward of a move away from the foes, which are negative unless the foes have got behind it. */
  retreat(who: number, heedsWalls: boolean): number {
    const back = -this.battlefield.facing(who);
    return Math.imul(this.retreatDistance(who, back, heedsWalls), back * this.state.combatants[who].forward);
  }

  /**
   * Returns how many metres to back away toward the desired gap. It runs only if no foe could exploit the lost DEF.
   * Leaving melee provokes a free attack, so it does that only if no foe could be adjacent again next turn.
   */
  private retreatDistance(who: number, back: number, heedsWalls: boolean): number {
    const { fight, battlefield } = this;
    const foe = battlefield.nearestFoe(who);
    if (foe === NOBODY) return 0;
    const wanted = Math.min(
      desiredGap(fight, this.orders[who]) - distanceBetween(battlefield, who, foe),
      battlefield.runDistance(who),
    );
    const retreat = heedsWalls ? battlefield.withinWalls(who, back, wanted) : wanted;
    if (retreat <= 0) return 0;
    // The retreat would leave melee if there is too little safe room for it.
    if (battlefield.roomToward(who, back, Caution.Safe) < retreat)
      return battlefield.isOutOfPursuit(who, retreat, 2) ? retreat : 0;
    const isSafe = !this.isUnderFire(who) && battlefield.isOutOfPursuit(who, retreat, 1);
    return isSafe ? retreat : Math.min(retreat, battlefield.walkDistance(who));
  }

  /**
   * Returns how much of `shortfall` is worth running: all of it if `foe` has orders to retreat, enough to be one walk
   * away next turn if `who` is under fire, and otherwise none.
   */
  private distanceWorthRunning(who: number, foe: number, shortfall: number): number {
    const foeOrders = this.orders[foe];
    if (foeOrders.keepDistance > 0 || (foeOrders.mayGiveUp && foeOrders.moraleStatus() === Status.Fled))
      return shortfall;
    return this.isUnderFire(who) ? shortfall - this.battlefield.walkDistance(who) : 0;
  }

  private isUnderFire(who: number): boolean {
    const { state } = this;
    const { side } = state.combatants[who];
    for (let foe = state.sideStart[1 - side]; foe < state.sideEnd[1 - side]; foe++) {
      if (state.isStanding(foe) && this.attacksAtRange[foe]) return true;
    }
    return false;
  }
}
