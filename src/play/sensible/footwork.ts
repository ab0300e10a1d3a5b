import type { AbilityHost } from '../../abilities/host.js';
import { FAR, type Ground } from '../../engine/ground.js';
import { type Option, stepInWords } from '../reasons.js';
import { TIE } from '../targeting.js';
import { ARMS_LENGTH, type Footing } from './footing.js';
import type { Power } from './power.js';

/** Finds the best place to go, among the few that differ in kind. */
export class Footwork {
  /** The best place found, in metres forward, and its worth. */
  metres = 0;
  worth = 0;
  /** For a replay that gives reasons: all that was tried. */
  tried: Option[] | null = null;
  private who = 0;
  private moves = 0;
  private least = 0;
  private most = 0;
  private safeBack = 0;
  private readonly seen: number[] = [];
  private seenCount = 0;

  constructor(
    private readonly fight: AbilityHost,
    private readonly ground: Ground,
    private readonly footing: Footing,
    private readonly power: Power,
  ) {}

  /** With so many moves. One who `presses` must come to where it can attack, or as near as it can walk. */
  search(who: number, moves: number, presses: boolean): void {
    const { ground, footing, power } = this;
    const { forward } = this.fight.combatants[who];
    const { nearReach, farReach } = power.outputOf(who);
    const { gap, front, safeUpTo } = footing;
    const pace = ground.pace(who);
    const walk = moves * pace;
    const farthest = moves * ground.sprint(who);
    const toReach = gap - Math.max(1, nearReach);
    this.who = who;
    this.moves = moves;
    this.seenCount = 0;
    this.worth = Number.NEGATIVE_INFINITY;
    this.metres = 0;
    this.most = gap === FAR ? 0 : Math.min(farthest, ground.roomToward(who, forward, false));
    this.safeBack = ground.roomToward(who, -forward, false);
    const back = Math.min(
      moves > 1 && this.safeBack < farthest ? ground.sprint(who) : farthest,
      ground.roomToward(who, -forward, true),
    );
    this.least =
      presses && gap > 0
        ? Math.max(0, Math.min(this.most, walk, toReach - pace > 0 ? toReach - pace : toReach))
        : gap === FAR
          ? 0
          : -back;
    this.consider(0);
    this.consider(toReach - pace);
    this.consider(Math.min(toReach, walk));
    if (footing.urgency > 0) this.consider(toReach);
    if (toReach - pace > walk) this.consider(walk + Math.ceil((farthest - walk) / 2));
    if (farReach > nearReach) this.consider(gap - farReach);
    if (safeUpTo !== FAR) this.consider(safeUpTo);
    if (front !== -FAR) {
      this.consider(Math.min(front, toReach));
      this.consider(front - 3);
    }
    if (gap < 0) this.consider(gap + 1);
    if (safeUpTo < 0 || nearReach > ARMS_LENGTH) this.consider(-walk);
  }

  /** What going so far with so many moves takes from its defence. */
  guardLostOver(who: number, metres: number, moves: number): number {
    return this.ground.guardLost(who, Math.abs(metres) - (moves - 1) * this.ground.pace(who));
  }

  private consider(wanted: number): void {
    const { footing, seen } = this;
    const metres = Math.max(this.least, Math.min(this.most, wanted)) | 0;
    for (let at = 0; at < this.seenCount; at++) if (seen[at] === metres) return;
    seen[this.seenCount++] = metres;
    const guardLost = this.guardLostOver(this.who, metres, this.moves);
    let worth = footing.worthAt(metres, guardLost);
    if (-metres > this.safeBack) {
      const cost = footing.costOfLeaving(metres);
      worth = footing.escapes * worth + (1 - footing.escapes) * footing.worthAt(0, 0) - cost;
    }
    this.tried?.push({ words: stepInWords(metres, guardLost), worth });
    if (worth <= this.worth + TIE) return;
    this.worth = worth;
    this.metres = metres;
  }
}
