import { D100 } from '../dice/roll.js';
import { Deed } from '../engine/choices.js';
import { NOBODY } from '../engine/combatant.js';
import { sharesAny } from '../engine/defences.js';
import { Forbid } from '../engine/forbid.js';
import { AbilityCount } from '../engine/ledger.js';
import type { Tags } from '../engine/matchup.js';
import type { Store } from '../engine/store.js';
import type { Ability } from './ability.js';
import { holds } from './conditions.js';
import { applyEffects } from './effects.js';
import type { FightWithEffects } from './fight-with-effects.js';
import { endOn } from './lasting-effects.js';
import { Passives } from './passives.js';
import { When, Whom } from './spec.js';
import { AbilityState, Situation } from './state.js';
import { hasAnyEffect, isCaughtNear, mayAffect, pickTargets, wouldChange } from './targets.js';

/** Uses abilities: as an action, as a trigger whose turn has come, or as a reaction in the middle of either. */
export abstract class AbilityUses extends AbilityState {
  readonly passives: Passives;
  /** Whose turn it is, from before its first action until after its last. */
  protected active = NOBODY;
  /** A reaction sets off no other, so there are at most two uses under way, each with its targets and its situation. */
  protected isReacting = false;
  private readonly targets: readonly Int32Array[];
  private readonly inReaction = new Situation();

  constructor(host: FightWithEffects, store: Store) {
    super(host, store);
    this.passives = new Passives(this);
    this.targets = [new Int32Array(host.size), new Int32Array(host.size)];
  }

  /** Whether it is a parry that can be used only so often, and that would not turn the attack. */
  protected abstract isInVain(ability: Ability, attacker: number): boolean;

  /**
   * Uses one form of an ability, on `other` or else on those whom its owner picks; one that repeats picks anew.
   * For one that is on its user, `other` is only whom conditions ask about.
   * Returns whether it prevents what was about to happen.
   */
  use(ability: Ability, form: number, other = NOBODY): boolean {
    const { host } = this;
    const { id, cooldown, recharge, owner, whom } = ability;
    this.spendUse(ability);
    if (recharge > 0 || ability.isOnceATurn) this.wait[id] = 1;
    // The turn in which it is used is no part of a cooldown.
    else if (cooldown > 0) this.wait[id] = owner === this.active ? cooldown + 1 : cooldown;
    host.ledger[ability.row + AbilityCount.Uses]++;
    host.events?.used(ability);
    const targets = this.targets[Number(this.isReacting)];
    const mark = this.passives.mark();
    let prevents = false;
    for (let pass = 0; pass < ability.forms[form].repeat; pass++) {
      targets[0] = other;
      const picked = other === NOBODY ? pickTargets(this, ability, form, targets, pass > 0) : 1;
      const count = ability.area < 0 ? picked : this.widen(ability, targets, picked);
      for (let at = 0; at < count; at++) {
        const target = whom === Whom.Self ? owner : targets[at];
        prevents = applyEffects(this, this.passives, ability, form, target, targets[at]) || prevents;
        // What the target put up against it was for that once.
        if (ability.when === When.Action) this.passives.release(mark);
      }
    }
    if (ability.when === When.Action && ability.harms) endOn(this, owner, 'attacks', ability);
    return prevents;
  }

  react(who: number, when: When, other: number, critical: boolean, damage: number, tags: Tags): boolean {
    const { host, situation } = this;
    if (this.isReacting || !this.has(who, when) || !host.isStanding(who)) return false;
    if (when === When.AboutToBeHit && host.forbidden[who] & Forbid.Reactions) return false;
    const own = this.owned[who];
    let prevents = false;
    this.isReacting = true;
    this.situation = this.inReaction.ofBlow(critical, damage, tags);
    for (let index = 0; index < own.length && !prevents; index++) {
      const ability = own[index];
      const isMeant = when !== When.AboutToBeHit || tags.includes('weapon') || sharesAny(tags, ability.wards);
      if (ability.when === when && isMeant && this.leads(ability)) prevents = this.goOff(ability, other) > 0;
    }
    this.situation = situation;
    this.isReacting = false;
    if (prevents) host.events?.prevented(who, when);
    return prevents;
  }

  /** Of triggers that share a moment and a pool only one goes off, so the first stands for all. */
  protected leads(ability: Ability): boolean {
    const own = this.owned[ability.owner];
    for (let index = 0; index < ability.index && ability.pool >= 0; index++)
      if (areRivals(own[index], ability)) return false;
    return true;
  }

  /** Whether it, or one that it stands for, is within its limits. */
  protected isAnyReady(first: Ability): boolean {
    if (first.pool < 0) return this.isReady(first);
    return this.owned[first.owner].some((each) => areRivals(each, first) && this.isReady(each));
  }

  /** Has a trigger happen, if it can. Returns -1 if it could not, 1 if it prevents something, and otherwise 0. */
  protected goOff(first: Ability, other: number): number {
    const hasRivals = first.pool >= 0;
    const ability = hasRivals ? this.pickRival(first, other) : first;
    if (ability === null || (!hasRivals && !this.mayGoOff(ability, other))) return -1;
    if (ability.chance < 1 && !this.rollsChance(ability)) return 0;
    const picks = ability.whom > Whom.Other && hasAnyEffect(this, ability, 0);
    return Number(this.use(ability, 0, picks ? NOBODY : other === NOBODY ? ability.owner : other));
  }

  private rollsChance(ability: Ability): boolean {
    const needed = Math.round(100 * ability.chance);
    const roll = this.host.dice.rollAgainst(D100, needed);
    this.host.events?.chanceRolled(ability, roll, needed);
    return roll <= needed;
  }

  private mayGoOff(ability: Ability, other: number): boolean {
    const { host } = this;
    const { when, whom, owner, range, affectsUser, condition } = ability;
    if (!this.isReady(ability) || this.isInVain(ability, other)) return false;
    const party = other === NOBODY ? owner : other;
    if (whom <= Whom.Other && !this.mayHaveEffect(ability, party)) return false;
    // For one that is on its user, the target that a condition asks about is the other party.
    if (whom === Whom.Self)
      return holds(this, condition, owner, party, this.situation) && wouldChange(this, ability, owner);
    if (whom !== Whom.Other && hasAnyEffect(this, ability, 0)) return true;
    if (other === NOBODY || !host.isInRange(owner, other, range, 0) || !mayAffect(this, ability, other)) return false;
    // What a blow does for its dealer does not wait on a victim being left.
    if (!host.isOnField(other)) return affectsUser && when !== When.AfterFoesTurn;
    return whom === Whom.Other && (affectsUser || wouldChange(this, ability, other));
  }

  /** Whether the condition of any of its effects holds, or may once the target has tried to resist. */
  private mayHaveEffect({ forms, owner, isGraded }: Ability, party: number): boolean {
    const { effects } = forms[0];
    for (let at = 0; at < effects.length; at++) {
      const { asksResisted, condition } = effects[at];
      if (isGraded || asksResisted || holds(this, condition, owner, party, this.situation)) return true;
    }
    return false;
  }

  private pickRival(first: Ability, other: number): Ability | null {
    const own = this.owned[first.owner];
    const choices = this.host.question(first.owner);
    for (let index = first.index; index < own.length; index++) {
      if (areRivals(own[index], first) && this.mayGoOff(own[index], other))
        choices.add(Deed.Use, 0, other).ability = own[index].id;
    }
    return choices.count === 0 ? null : this.all[this.host.ask(choices).ability];
  }

  /** Adds to the first `picked` of `targets` all who are in the area around them. Returns how many there then are. */
  private widen(ability: Ability, targets: Int32Array, picked: number): number {
    let count = picked;
    for (let who = 0; who < this.host.size; who++) {
      let isCaught = false;
      let isPicked = false;
      for (let at = 0; at < picked; at++) {
        isPicked ||= targets[at] === who;
        isCaught ||= isCaughtNear(this, ability, targets[at], who);
      }
      if (isCaught && !isPicked) targets[count++] = who;
    }
    return count;
  }
}

const areRivals = (one: Ability, other: Ability): boolean =>
  one.pool === other.pool &&
  one.when === other.when &&
  one.weapon === other.weapon &&
  one.threshold === other.threshold;
