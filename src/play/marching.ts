import type { AbilityHost } from '../abilities/host.js';
import { Whom } from '../abilities/spec.js';
import { movesIn } from '../engine/actions.js';
import { Deed } from '../engine/choices.js';
import { NOBODY, Status } from '../engine/combatant.js';
import { FAR, type Ground, gapOn } from '../engine/ground.js';
import type { Orders } from './orders.js';

/** Where someone goes who has been told what distance to keep. */

/** One move of up to `metres` forward or, below 0, back, if the rules offer it. */
export function go(fight: AbilityHost, metres: number): void {
  const moves = fight.offer(Deed.Move);
  for (let at = 0; at < moves.count; at++) {
    const move = moves.at(at);
    if (move.metres * metres <= 0) continue;
    fight.apply(move, Math.abs(metres) < Math.abs(move.metres) ? metres : move.metres);
    return;
  }
}

/** The same over all of the turn's moves, running no more than it must. */
export function travel(fight: AbilityHost, ground: Ground, who: number, metres: number): void {
  const walk = ground.pace(who);
  let left = Math.abs(metres);
  for (let later = movesIn(fight.actions) - 1; later >= 0 && left > 0; later--) {
    const step = Math.min(left, ground.sprint(who), Math.max(walk, left - later * walk));
    go(fight, Math.sign(metres) * step);
    left -= step;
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

/** The gap that it wants to keep. With nothing to do from that far, it wants less. */
export function wantedGap(fight: AbilityHost, { who, keepsDistance }: Orders): number {
  if (keepsDistance === 0) return 0;
  let useful = longestRange(fight, who);
  const abilities = fight.abilities.actions[who];
  for (let index = 0; index < abilities.length; index++) {
    if (!fight.abilities.isExhausted(abilities[index])) useful = Math.max(useful, abilities[index].range || FAR);
  }
  return Math.min(keepsDistance, useful);
}

export class Marching {
  /** By combatant. */
  private readonly strikesFromAfar: readonly boolean[];

  constructor(
    private readonly fight: AbilityHost,
    private readonly ground: Ground,
    private readonly orders: readonly Orders[],
  ) {
    this.strikesFromAfar = fight.combatants.map(
      ({ weapons }, who) =>
        weapons.some(({ ranged }) => ranged) ||
        fight.abilities.actions[who].some(({ whom, range }) => whom === Whom.Foes && range !== 1),
    );
  }

  /** With nobody to attack: how far forward it goes to close on the nearest foe. */
  approach(who: number, moves: number): number {
    const { fight, ground } = this;
    const foe = ground.nearestFoe(who);
    if (foe === NOBODY) return 0;
    const direction = Math.sign(ground.position[foe] - ground.position[who]);
    const reach = Math.max(1, ground.meleeReach(who), wantedGap(fight, this.orders[who]), longestRange(fight, who));
    const short = gapOn(ground, who, foe) - reach;
    const stride = Math.max(moves * ground.pace(who), this.worthRunning(who, foe, short));
    const metres = Math.min(short, ground.roomToward(who, direction, false), stride);
    return metres > 0 ? metres * direction * fight.combatants[who].forward : 0;
  }

  /**
   * Backs toward the gap that it wants, at a run if nobody could then make it pay for the lost DEF. Breaking away from
   * a foe costs a free attack, so it does that only if no foe could be beside it again next turn.
   */
  keepDistance(who: number): void {
    const { fight, ground } = this;
    const foe = ground.nearestFoe(who);
    if (foe === NOBODY) return;
    const run = Math.min(wantedGap(fight, this.orders[who]) - gapOn(ground, who, foe), ground.sprint(who));
    if (run <= 0) return;
    if (ground.roomToward(who, -fight.combatants[who].forward, false) >= run) {
      const isSafe = !this.isUnderFire(who) && ground.isBeyondCatching(who, run, 1);
      go(fight, -(isSafe ? run : Math.min(run, ground.pace(who))));
    } else if (ground.isBeyondCatching(who, run, 2)) go(fight, -run);
  }

  /**
   * How much of the `short` metres it will run for: all if `foe` is told to give ground, and under fire enough to be
   * a walk away next turn.
   */
  private worthRunning(who: number, foe: number, short: number): number {
    const theirs = this.orders[foe];
    if (theirs.keepsDistance > 0 || (theirs.mayGiveUp && theirs.morale() === Status.Fled)) return short;
    return this.isUnderFire(who) ? short - this.ground.pace(who) : 0;
  }

  private isUnderFire(who: number): boolean {
    const { fight } = this;
    const { side } = fight.combatants[who];
    for (let foe = fight.sideStart[1 - side]; foe < fight.sideStart[2 - side]; foe++) {
      if (fight.isStanding(foe) && this.strikesFromAfar[foe]) return true;
    }
    return false;
  }
}
