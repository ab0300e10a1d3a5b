import { NOBODY, Status } from '../../engine/combatant.js';
import type { Fight } from '../../engine/fight.js';
import { Forbid } from '../../engine/forbid.js';
import { FAR, type Ground } from '../../engine/ground.js';
import type { ArseCombatant } from './combatant.js';
import { EMPTY } from './combatant.js';

/** Given what is forbidden to a foe and to oneself: it can be attacked, and neither is where the other cannot follow. */
const isInTheWay = (theirs: Forbid, own: Forbid): boolean =>
  (((theirs ^ own) & Forbid.Melee) | (theirs & Forbid.Targeted)) === 0;

/** Who stands where, and how far each can go. */
export class Line implements Ground {
  constructor(
    private readonly fight: Fight<ArseCombatant>,
    private readonly spd: Int32Array,
    private readonly inHand: Int32Array,
    readonly position: Int32Array,
  ) {}

  gap(one: number, other: number): number {
    return Math.abs(this.position[one] - this.position[other]);
  }

  pace(who: number): number {
    const { postureDivisor } = this.fight.combatants[who].sheet;
    const spd = this.fight.forbidden[who] & Forbid.Move ? 0 : Math.max(0, this.spd[who]);
    return postureDivisor === 1 ? spd : Math.ceil(spd / postureDivisor) | 0;
  }

  sprint(who: number): number {
    return 2 * this.pace(who);
  }

  guardLost(who: number, metres: number): number {
    return Math.max(0, metres - this.pace(who));
  }

  meleeReach(who: number): number {
    const { arsenal, naturalReach } = this.fight.combatants[who];
    const held = this.inHand[who];
    return held === EMPTY || arsenal[held].ranged ? naturalReach : arsenal[held].reach;
  }

  threatens(who: number): boolean {
    return (this.fight.forbidden[who] & (Forbid.Reactions | Forbid.Attack | Forbid.Targeted)) === 0;
  }

  /** A foe on the same spot counts as in front. */
  roomToward(who: number, direction: number, reckless: boolean): number {
    const { fight, position } = this;
    const { side, forward } = fight.combatants[who];
    const here = position[who];
    const { status, forbidden } = fight;
    const own = forbidden[who];
    const end = fight.sideStart[2 - side];
    let room = FAR;
    for (let foe = fight.sideStart[1 - side]; foe < end; foe++) {
      if (status[foe] !== Status.Standing || !isInTheWay(forbidden[foe], own)) continue;
      // A plain product could be -0, which would turn all that follows into floating point.
      const ahead = Math.imul(position[foe] - here, direction);
      if (ahead > 0 || (ahead === 0 && direction === forward)) room = Math.min(room, ahead);
      else if (!reckless) {
        const leeway = this.meleeReach(foe) + ahead;
        if (leeway >= 0 && leeway < room && this.threatens(foe)) room = leeway;
      }
    }
    return room;
  }

  nearestFoe(who: number): number {
    const { fight, position } = this;
    const { status, forbidden } = fight;
    const { side } = fight.combatants[who];
    const here = position[who];
    const own = forbidden[who];
    const end = fight.sideStart[2 - side];
    let nearest = NOBODY;
    let least = FAR;
    for (let foe = fight.sideStart[1 - side]; foe < end; foe++) {
      if (status[foe] !== Status.Standing) continue;
      const gap = Math.abs(position[foe] - here) + (isInTheWay(forbidden[foe], own) ? 0 : FAR >> 1);
      if (gap >= least) continue;
      nearest = foe;
      least = gap;
    }
    return nearest;
  }

  isBeyondCatching(who: number, further: number, moves: number): boolean {
    const { fight } = this;
    const { side } = fight.combatants[who];
    for (let foe = fight.sideStart[1 - side]; foe < fight.sideStart[2 - side]; foe++) {
      if (fight.isStanding(foe) && this.gap(who, foe) + further <= moves * this.sprint(foe) + this.meleeReach(foe))
        return false;
    }
    return true;
  }

  /** A reinforcement comes in at its starting place, or in front of any foe who has got beyond that. */
  arrivalPoint(who: number): number {
    const { fight, position } = this;
    const { side, forward } = fight.combatants[who];
    let point = position[who];
    for (let foe = fight.sideStart[1 - side]; foe < fight.sideStart[2 - side]; foe++) {
      if (fight.isStanding(foe) && (position[foe] - point) * forward < 0) point = position[foe];
    }
    return point;
  }
}
