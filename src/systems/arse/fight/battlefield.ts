import { NOBODY, precedes, Status } from '../../../engine/state/combatant.js';
import type { FightState } from '../../../engine/state/fight-state.js';
import { Forbid } from '../../../engine/state/forbid.js';
import { type Battlefield, Caution, UNLIMITED_DISTANCE } from '../../../engine/turn/battlefield.js';
import type { ArseWeapon } from './arse-weapon.js';
import { type ArseCombatant, NO_WEAPON } from './combatant.js';

/** A foe blocks the way if it can be targeted, and either both or neither are out of melee (by flying, for example). */
const blocksPath = (foeForbids: Forbid, ownForbids: Forbid): boolean =>
  (((foeForbids ^ ownForbids) & Forbid.Melee) | (foeForbids & Forbid.Targeted)) === 0;

/** Tracks positions on ARSE's one-dimensional battlefield, in metres, and how far each combatant can move. */
export class ArseBattlefield implements Battlefield {
  /** Indexed by side. Holds the position of the wall behind it, which leaves space for those who start further back. */
  private readonly walls: Int32Array;

  constructor(
    private readonly state: FightState<ArseCombatant>,
    private readonly spd: Int32Array,
    private readonly inHand: Int32Array,
    readonly position: Int32Array,
  ) {
    const { sides, distance, room } = state.setup;
    const [first, second] = sides.map(({ members }) =>
      Math.max(room, ...members.map(({ count, behind }) => (count > 0 ? behind : 0))),
    );
    this.walls = Int32Array.of(-first, distance + second);
  }

  distance(a: number, b: number): number {
    return Math.abs(this.position[a] - this.position[b]);
  }

  walkDistance(who: number): number {
    const forbids = this.state.forbidden[who];
    const divisor = this.state.combatants[who].sheet.postureDivisor * (forbids & Forbid.FullSpeed ? 2 : 1);
    const spd = forbids & Forbid.Move ? 0 : Math.max(0, this.spd[who]);
    return divisor === 1 ? spd : Math.ceil(spd / divisor) | 0;
  }

  runDistance(who: number): number {
    return 2 * this.walkDistance(who);
  }

  defenceLost(who: number, metres: number): number {
    return Math.max(0, metres - this.walkDistance(who));
  }

  meleeReach(who: number): number {
    const { allWeapons, naturalReach } = this.state.combatants[who];
    const held = this.inHand[who];
    return held === NO_WEAPON || allWeapons[held].ranged ? naturalReach : allWeapons[held].reach;
  }

  freeAttackReach(who: number, leaver: number): number {
    return this.state.combatants[who].hasConditionalWeapon
      ? this.reachOfAllowedWeapons(who, leaver)
      : this.meleeReach(who);
  }

  private reachOfAllowedWeapons(who: number, leaver: number): number {
    const { state } = this;
    const { allWeapons, weapons } = state.combatants[who];
    const mayStrike = (weapon: ArseWeapon): boolean =>
      !weapon.ranged && weapon.steps === null && state.meetsConditionOf(weapon, who, leaver);
    const held = this.inHand[who];
    if (held !== NO_WEAPON && mayStrike(allWeapons[held])) return allWeapons[held].reach;
    return Math.max(-1, ...weapons.filter((weapon) => weapon.natural && mayStrike(weapon)).map(({ reach }) => reach));
  }

  /** Someone who cannot be targeted, as when swallowed, is not there to be moved away from. */
  threatens(who: number): boolean {
    return (this.state.forbidden[who] & (Forbid.Reactions | Forbid.Attack | Forbid.Targeted)) === 0;
  }

  /**
   * Returns the metres that `who` can move before a foe blocks it or, for a `Safe` move, gets a free attack. A foe at
   * the same position counts as being in front.
   */
  roomToward(who: number, direction: number, caution: Caution): number {
    const { state, position } = this;
    const { side, forward } = state.combatants[who];
    const here = position[who];
    const { status, forbidden } = state;
    const ownForbids = forbidden[who];
    if (ownForbids & Forbid.Approach && caution !== Caution.Forced && !this.daresGoToward(who, direction)) return 0;
    const end = state.sideEnd[1 - side];
    let room = UNLIMITED_DISTANCE;
    for (let foe = state.sideStart[1 - side]; foe < end; foe++) {
      if (status[foe] !== Status.Standing || !blocksPath(forbidden[foe], ownForbids)) continue;
      if (ownForbids & Forbid.LeaveSource && state.isClungToBy(who, foe)) continue;
      // `*` could give -0, which would make V8 use floating point for the rest of the calculation.
      const ahead = Math.imul(position[foe] - here, direction);
      if (ahead > 0 || (ahead === 0 && direction === forward)) {
        if ((ownForbids & Forbid.Blocked) === 0) room = Math.min(room, ahead);
      } else if (caution === Caution.Safe && (ownForbids & Forbid.FreeAttacks) === 0) {
        // This foe is behind, so `ahead` is not positive. The sum is how far `who` can go within the foe's reach.
        const reachLeft = this.freeAttackReach(foe, who) + ahead;
        if (reachLeft >= 0 && reachLeft < room && this.threatens(foe)) room = reachLeft;
      }
    }
    return room;
  }

  daresGoToward(who: number, direction: number): boolean {
    const { state, position } = this;
    if ((state.forbidden[who] & Forbid.Approach) === 0) return true;
    const { side } = state.combatants[who];
    for (let foe = state.sideStart[1 - side]; foe < state.sideEnd[1 - side]; foe++) {
      const isAhead = state.isStanding(foe) && (position[foe] - position[who]) * direction > 0;
      if (isAhead && state.isForbiddenBy(who, Forbid.Approach, foe)) return false;
    }
    return true;
  }

  /** Walls do not stop someone who flees, so they do not stop a pursuer either. */
  withinWalls(who: number, direction: number, metres: number): number {
    const { state, position } = this;
    let room = Math.imul(this.walls[direction > 0 ? 1 : 0] - position[who], direction);
    if (metres <= room) return metres;
    const { side } = state.combatants[who];
    for (let foe = state.sideStart[1 - side]; foe < state.sideEnd[1 - side]; foe++)
      if (state.isStanding(foe)) room = Math.max(room, Math.imul(position[foe] - position[who], direction));
    return Math.max(0, Math.min(metres, room));
  }

  facing(who: number): number {
    const { state, position } = this;
    const { side, forward } = state.combatants[who];
    for (let foe = state.sideStart[1 - side]; foe < state.sideEnd[1 - side]; foe++)
      if (state.isStanding(foe) && Math.imul(position[foe] - position[who], forward) >= 0) return forward;
    return state.standing[1 - side] === 0 ? forward : -forward;
  }

  nearestFoe(who: number): number {
    const { state, position } = this;
    const { status, forbidden } = state;
    const { side } = state.combatants[who];
    const here = position[who];
    const ownForbids = forbidden[who];
    const end = state.sideEnd[1 - side];
    let nearest = NOBODY;
    let minDistance = UNLIMITED_DISTANCE;
    for (let foe = state.sideStart[1 - side]; foe < end; foe++) {
      if (status[foe] !== Status.Standing || state.takesAlong(who, foe)) continue;
      // The penalty ranks foes that do not block the way after all those that do.
      const distance =
        Math.abs(position[foe] - here) + (blocksPath(forbidden[foe], ownForbids) ? 0 : UNLIMITED_DISTANCE >> 1);
      if (distance > minDistance || (distance === minDistance && !precedes(state, foe, nearest))) continue;
      nearest = foe;
      minDistance = distance;
    }
    return nearest;
  }

  isOutOfPursuit(who: number, retreatMetres = 0, moves = 1): boolean {
    const { state } = this;
    const { side } = state.combatants[who];
    for (let foe = state.sideStart[1 - side]; foe < state.sideEnd[1 - side]; foe++) {
      if (!state.isStanding(foe)) continue;
      if (state.isClungToBy(who, foe)) return false;
      if (state.takesAlong(who, foe)) continue;
      if (this.distance(who, foe) + retreatMetres <= moves * this.runDistance(foe) + this.meleeReach(foe)) return false;
    }
    return true;
  }

  /** A reinforcement arrives at its starting position, or level with the furthest foe that has advanced past it. */
  arrivalPoint(who: number): number {
    const { state, position } = this;
    const { side, forward } = state.combatants[who];
    let point = position[who];
    for (let foe = state.sideStart[1 - side]; foe < state.sideEnd[1 - side]; foe++) {
      if (state.isStanding(foe) && (position[foe] - point) * forward < 0) point = position[foe];
    }
    return point;
  }
}
