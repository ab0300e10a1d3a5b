import type { AbilityHost } from '../../abilities/runtime/host.js';
import { TargetKind } from '../../abilities/spec/ability-spec.js';
import { NOBODY, Status } from '../../engine/state/combatant.js';
import { movesIn } from '../../engine/turn/action-cost.js';
import { type Battlefield, distanceBetween, UNLIMITED_DISTANCE } from '../../engine/turn/battlefield.js';
import { ActionKind } from '../../engine/turn/choices.js';
import type { Orders } from '../orders/orders.js';

/** Makes one move of up to `metres`, if the rules offer one. A negative distance is backward. */
export function moveOnce(fight: AbilityHost, metres: number): void {
  const moves = fight.offer(ActionKind.Move);
  for (let index = 0; index < moves.count; index++) {
    const move = moves.at(index);
    if (move.metres * metres <= 0) continue;
    fight.apply(move, Math.abs(metres) < Math.abs(move.metres) ? metres : move.metres);
    return;
  }
}

/** Moves up to `metres` with all of the turn's remaining moves, and runs no more than it must. */
export function moveOverTurn(fight: AbilityHost, battlefield: Battlefield, who: number, metres: number): void {
  const walk = battlefield.walkDistance(who);
  let remaining = Math.abs(metres);
  for (let laterMoves = movesIn(fight.actions) - 1; laterMoves >= 0 && remaining > 0; laterMoves--) {
    const step = Math.min(remaining, battlefield.runDistance(who), Math.max(walk, remaining - laterMoves * walk));
    moveOnce(fight, Math.sign(metres) * step);
    remaining -= step;
  }
}

function longestRange(fight: AbilityHost, who: number): number {
  const { weapons } = fight.combatants[who];
  let longest = 0;
  for (let index = 0; index < weapons.length; index++) {
    if (weapons[index].ranged && fight.isUsable(weapons[index])) longest = Math.max(longest, weapons[index].reach);
  }
  return longest;
}

/** Returns the `keep_distance` order in metres, capped at the longest range at which the combatant can still act. */
export function desiredGap(fight: AbilityHost, { who, keepDistance }: Orders): number {
  if (keepDistance === 0) return 0;
  let usefulRange = longestRange(fight, who);
  const abilities = fight.abilities.actions[who];
  for (let index = 0; index < abilities.length; index++) {
    if (!fight.abilities.isExhausted(abilities[index]))
      usefulRange = Math.max(usefulRange, abilities[index].range || UNLIMITED_DISTANCE);
  }
  return Math.min(keepDistance, usefulRange);
}

/** Moves combatants that have a `keep_distance` order, by fixed rules. `MovementPlanner` moves the rest. */
export class OrderedMovement {
  /** Indexed by combatant. */
  private readonly attacksAtRange: readonly boolean[];

  constructor(
    private readonly fight: AbilityHost,
    private readonly battlefield: Battlefield,
    private readonly orders: readonly Orders[],
  ) {
    this.attacksAtRange = fight.combatants.map(
      ({ weapons }, who) =>
        weapons.some(({ ranged }) => ranged) ||
        fight.abilities.actions[who].some(({ targetKind, range }) => targetKind === TargetKind.Foes && range !== 1),
    );
  }

  /** Returns how many metres forward to go to close on the nearest foe, for a combatant with nobody to attack. */
  approachDistance(who: number, moves: number): number {
    const { fight, battlefield } = this;
    const foe = battlefield.nearestFoe(who);
    if (foe === NOBODY) return 0;
    const direction = Math.sign(battlefield.position[foe] - battlefield.position[who]);
    const reach = Math.max(
      1,
      battlefield.meleeReach(who),
      desiredGap(fight, this.orders[who]),
      longestRange(fight, who),
    );
    const shortfall = distanceBetween(battlefield, who, foe) - reach;
    const maxDistance = Math.max(moves * battlefield.walkDistance(who), this.distanceWorthRunning(who, foe, shortfall));
    const metres = Math.min(shortfall, battlefield.roomToward(who, direction, false), maxDistance);
    return metres > 0 ? metres * direction * fight.combatants[who].forward : 0;
  }

  /**
   * Backs away toward the desired gap. It runs only if no foe could then exploit the lost DEF. Leaving melee provokes a
   * free attack, so it does that only if no foe could be adjacent again next turn.
   */
  keepDistance(who: number): void {
    const { fight, battlefield } = this;
    const foe = battlefield.nearestFoe(who);
    if (foe === NOBODY) return;
    const retreat = Math.min(
      desiredGap(fight, this.orders[who]) - distanceBetween(battlefield, who, foe),
      battlefield.runDistance(who),
    );
    if (retreat <= 0) return;
    if (battlefield.roomToward(who, -fight.combatants[who].forward, false) >= retreat) {
      const isSafe = !this.isUnderFire(who) && battlefield.isOutOfPursuit(who, retreat, 1);
      moveOnce(fight, -(isSafe ? retreat : Math.min(retreat, battlefield.walkDistance(who))));
    } else if (battlefield.isOutOfPursuit(who, retreat, 2)) moveOnce(fight, -retreat);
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
    const { fight } = this;
    const { side } = fight.combatants[who];
    for (let foe = fight.sideStart[1 - side]; foe < fight.sideStart[2 - side]; foe++) {
      if (fight.isStanding(foe) && this.attacksAtRange[foe]) return true;
    }
    return false;
  }
}
