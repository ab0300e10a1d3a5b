import { Forbid } from '../engine/forbid.js';
import { AbilityCount } from '../engine/ledger.js';
import type { Ability, Effect } from './ability.js';
import { holds } from './conditions.js';
import { begin, endOn, lift } from './lasting-effects.js';
import { When, Whom } from './spec.js';
import { type AbilityState, Situation } from './state.js';
import { isWardedOff, qualifies } from './targets.js';

/** One ability on its owner, or the same aura of all of a kind, and the combatants whom it may touch. */
interface Steady {
  twins: Ability[];
  from: number;
  to: number;
}

/** What holds for as long as something else does: `always` abilities, and states that end with their source. */
export class Passives {
  readonly isNeeded: boolean;
  /** By combatant: those that depend on whom it faces. */
  private readonly facing: readonly Ability[][];
  private readonly steady: Steady[] = [];
  private readonly doesAnyFace: boolean;
  private readonly followsSources: boolean;
  /** Modifiers that hold for one attack, and who has each. */
  private readonly lent: Effect[] = [];
  private readonly borrowers: number[] = [];
  private lentCount = 0;
  private readonly calm = new Situation();

  constructor(private readonly abilities: AbilityState) {
    this.facing = abilities.owned.map((own) => own.filter(({ faces, barred }) => faces && !barred));
    const { sideStart } = abilities.host;
    for (const ability of abilities.all.filter(
      ({ when, faces, barred }) => when === When.Always && !faces && !barred,
    )) {
      const { whom, owner, row, firstSide, lastSide } = ability;
      const known = whom === Whom.Self ? undefined : this.steady.find(({ twins }) => twins[0].row === row);
      const [from, to] = whom === Whom.Self ? [owner, owner + 1] : [sideStart[firstSide], sideStart[lastSide + 1]];
      if (known === undefined) this.steady.push({ twins: [ability], from, to });
      else known.twins.push(ability);
    }
    this.doesAnyFace = this.facing.some((own) => own.length > 0);
    this.followsSources = abilities.effects.some(({ until }) => until?.sourceFalls);
    this.isNeeded = this.steady.length > 0 || this.followsSources;
  }

  /** Brings them up to date. Ending comes first, so that one aura can take over from another of its name. */
  refresh(): void {
    const { abilities, steady } = this;
    for (let who = 0; who < abilities.host.size && this.followsSources; who++) endOn(abilities, who, 'sourceFalls');
    for (let at = 0; at < steady.length; at++) this.endLapsed(steady[at]);
    for (let at = 0; at < steady.length; at++) this.beginDue(steady[at]);
  }

  /** Puts on both parties what holds while they face each other. Returns what to `release` back to. */
  engage(attacker: number, target: number, counts: boolean): number {
    const mark = this.lentCount;
    if (!this.doesAnyFace) return mark;
    this.face(attacker, target, counts, false);
    this.face(target, attacker, counts, true);
    return mark;
  }

  mark(): number {
    return this.lentCount;
  }

  /** Returns false if it has it already, as it may when one attack is made in the middle of another. */
  lend(who: number, effect: Effect): boolean {
    for (let at = 0; at < this.lentCount; at++)
      if (this.lent[at] === effect && this.borrowers[at] === who) return false;
    this.abilities.timed.modify(who, effect, 1);
    this.lent[this.lentCount] = effect;
    this.borrowers[this.lentCount++] = who;
    return true;
  }

  release(mark: number): void {
    while (this.lentCount > mark) {
      this.lentCount--;
      this.abilities.timed.modify(this.borrowers[this.lentCount], this.lent[this.lentCount], -1);
    }
  }

  /** Those who can target nobody but the source of a state are inside it, or in its grip, and go where it goes. */
  carryAlong(mover: number): void {
    const { host, timed } = this.abilities;
    for (let who = 0; who < host.size && host.ground !== null; who++) {
      if (
        host.forbidden[who] & Forbid.Others &&
        !timed.forbidsBut(who, Forbid.Others, mover) &&
        host.forbidden[who] & Forbid.Move
      )
        host.ground.position[who] = host.ground.position[mover];
    }
  }

  private face(who: number, other: number, counts: boolean, isTarget: boolean): void {
    const { abilities, calm } = this;
    const { host } = abilities;
    const own = this.facing[who];
    for (let index = 0; index < own.length && host.mayAct(who); index++) {
      const { condition, forms, row } = own[index];
      if (!holds(abilities, condition, who, other, calm)) continue;
      const { effects } = forms[0];
      let tells = false;
      for (let at = 0; at < effects.length; at++) {
        const effect = effects[at];
        const isLent = holds(abilities, effect.condition, who, other, calm) && this.lend(who, effect);
        if (!isLent || !counts || host.shields(effect.stat) !== isTarget) continue;
        tells = true;
        host.ledger[row + AbilityCount.Modifiers]++;
        host.events?.faces(who, other, effect);
      }
      if (tells) host.ledger[row + AbilityCount.Uses]++;
    }
  }

  /** Takes from each what it has of these and should no longer have. */
  private endLapsed({ twins, from, to }: Steady): void {
    const { row, forms } = twins[0];
    const { effects } = forms[0];
    for (let who = from; who < to; who++) {
      for (let at = 0; at < effects.length; at++) {
        const held = this.abilities.timed.effectOn(who, effects[at].slot);
        if (held !== null && held.ability.row === row) this.update(held.ability, who, false);
      }
    }
  }

  private beginDue({ twins, from, to }: Steady): void {
    const { effects } = twins[0].forms[0];
    for (let who = from; who < to; who++) {
      for (let at = 0; at < twins.length && this.hasRoom(who, effects); at++) this.update(twins[at], who, true);
    }
  }

  private hasRoom(who: number, effects: readonly Effect[]): boolean {
    const { host, timed } = this.abilities;
    for (let at = 0; at < effects.length; at++)
      if (timed.effectOn(who, effects[at].slot) === null) return host.isOnField(who);
    return false;
  }

  private update(ability: Ability, who: number, mayBegin: boolean): void {
    const { abilities, calm } = this;
    const { host, timed } = abilities;
    const { owner, whom, range, forms } = ability;
    const { effects } = forms[0];
    // What it has by nature stays when it falls, but an aura goes out.
    const isThere =
      whom === Whom.Self ? host.isOnField(owner) : host.isStanding(owner) && host.isInRange(owner, who, range, 0);
    const applies = isThere && qualifies(abilities, ability, who);
    if (mayBegin && !applies) return;
    let begun = 0;
    for (let at = 0; at < effects.length; at++) {
      const effect = effects[at];
      const held = timed.effectOn(who, effect.slot);
      const isWanted =
        applies && holds(abilities, effect.condition, owner, who, calm) && !isWardedOff(abilities, effect, who);
      if (!isWanted && held === effect) lift(abilities, who, effect);
      else if (isWanted && held === null && mayBegin) {
        if (begun++ === 0) host.events?.used(ability);
        begin(abilities, who, effect);
      }
    }
    if (begun > 0) host.ledger[ability.row + AbilityCount.Uses]++;
  }
}
