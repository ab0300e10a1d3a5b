import { D100 } from '../../dice/roll.js';
import { NOBODY } from '../../engine/state/combatant.js';
import { AbilityCounter } from '../../engine/state/counters.js';
import { ActionKind } from '../../engine/turn/choices.js';
import { TargetKind, Trigger } from '../spec/ability-spec.js';
import type { Ability } from './ability.js';
import type { Abilities, AbilityFight } from './ability-fight.js';
import { addAreaTargets } from './areas.js';
import { applyEffects, applyGuard } from './effects/apply-effects.js';
import { interruptOwnEffects } from './effects/concentration.js';
import { endStatesOnAttack } from './effects/endings.js';
import { EventContext } from './event-context.js';
import type { Passives } from './passives.js';
import { MAX_REACTION_DEPTH, Reactions } from './reactions.js';
import { chooseTargets, isMeleeAgainst } from './targets.js';
import { declinesToTeleport, hasTargetWorthChoosing, mayStrikeBack, wouldFire } from './triggers/would-fire.js';
import { mayReactWith } from './would-change.js';

/**
 * Executes abilities: as an action, as a trigger taken from the queue, or as a reaction in the middle of either.
 * One owner's triggers that share a pool and the very same event are rivals, among which the owner chooses.
 */
export class AbilityExecutor {
  context = new EventContext();
  readonly reactions: Reactions;
  /** Indexed by the depth of reactions, so that each ability in progress has its own. */
  private readonly targetBuffers: readonly Int32Array[];
  private readonly mayInterruptActions: boolean;

  constructor(
    private readonly fight: AbilityFight,
    private readonly abilities: Abilities,
    private readonly passives: Passives,
  ) {
    this.mayInterruptActions = abilities.all.some(({ when }) => when === Trigger.BeforeFoesAbility);
    this.reactions = new Reactions(fight, abilities, passives, this);
    this.targetBuffers = Array.from({ length: MAX_REACTION_DEPTH + 1 }, () => new Int32Array(fight.state.size));
  }

  /** Uses an ability whose action has already been paid for. A spell must first be cast, which may fail. */
  useAction(ability: Ability): void {
    const { spellcasting } = this.fight.ruleset;
    const potency = ability.isSpell && spellcasting !== null ? spellcasting.cast(ability) : 1;
    if (potency > 0) this.use(ability, potency - 1, NOBODY);
  }

  /**
   * Returns `first`, or the one of its `rivals` that the owner prefers. It is null if `first` cannot fire, since each
   * rival then gets a turn of its own. `other` is the other party to the event.
   */
  chooseTrigger(first: Ability, rivals: readonly Ability[], other: number): Ability | null {
    if (!this.canFire(first, other)) return null;
    const chosen = rivals.length === 0 ? first : this.askForTrigger(first, rivals, other);
    if (!chosen.teleports || !declinesToTeleport(this.fight, chosen, this.targetOfTrigger(chosen, other)))
      return chosen;
    const rest = rivals.filter((rival) => rival !== chosen);
    return chosen === first ? null : this.chooseTrigger(first, rest, other);
  }

  /** Fires the trigger that `chooseTrigger` has returned. Returns true if it prevents the event. */
  fire(ability: Ability, other: number): boolean {
    const target = this.targetOfTrigger(ability, other);
    const prevents = (ability.chance === 1 || this.passesChanceRoll(ability)) && this.use(ability, 0, target);
    this.context.plannedTeleport = 0;
    return prevents;
  }

  /** Returns `NOBODY` if the owner is to pick the targets. */
  private targetOfTrigger(ability: Ability, other: number): number {
    if (hasTargetWorthChoosing(this.fight, ability)) return NOBODY;
    return other === NOBODY ? ability.owner : other;
  }

  /**
   * Uses one form of an ability on `other` or, if that is `NOBODY`, on targets that the owner chooses for each repeat.
   * If the ability affects only its user, `other` is just the target that its conditions refer to. Returns true if the
   * ability prevents the event that it reacts to.
   */
  private use(ability: Ability, form: number, other: number): boolean {
    const { fight, passives } = this;
    const { uses } = this.abilities;
    const { owner, targetKind } = ability;
    const { successorCount } = this.abilities.activeEffects;
    uses.spend(ability);
    fight.counters[ability.counterRow + AbilityCounter.Uses]++;
    fight.events?.used(ability);
    if (ability.interrupts.length > 0) {
      interruptOwnEffects(fight, ability);
      passives.refresh();
    }
    if (ability.guardsUser && other !== NOBODY && !mayStrikeBack(fight, ability, other)) {
      this.aimAt(other);
      return applyGuard(fight, ability, other);
    }
    const targets = this.targetBuffers[this.reactions.depth];
    const mark = passives.mark();
    const isCancelled =
      this.mayInterruptActions && ability.when === Trigger.Action && this.reactions.interrupt(ability);
    const couldAct = fight.state.mayContinueTurn(owner);
    const isOnStandingFoe = targetKind === TargetKind.Other && other !== NOBODY && fight.state.isStanding(other);
    let prevents = false;
    for (let repetition = 0; repetition < ability.forms[form].repeat && !isCancelled; repetition++) {
      if (repetition > 0) passives.refresh();
      if (couldAct && !fight.state.mayContinueTurn(owner)) break;
      if (isOnStandingFoe && !fight.state.isStanding(other)) break;
      targets[0] = other;
      const picked = other === NOBODY ? chooseTargets(fight, ability, form, targets, repetition > 0) : 1;
      for (let index = 0; index < picked; index++)
        if (isMeleeAgainst(fight.state, ability, targets[index])) fight.ruleset.joinMelee(owner, targets[index]);
      this.aimAt(targetKind === TargetKind.Self ? owner : targets[0]);
      const count = ability.area < 0 ? picked : addAreaTargets(fight, ability, targets, picked);
      // Without triggers, the order in which targets are affected changes no odds.
      if (fight.hitHooks !== null && !ability.orderMatters) fight.state.sortByTurnOrder(targets, count);
      for (let index = 0; index < count; index++) {
        const target = targetKind === TargetKind.Self ? owner : targets[index];
        prevents = applyEffects(fight, ability, form, target, targets[index]) || prevents;
        // Modifiers from the target's reaction last for this one application only. A reaction's own modifiers must
        // outlast it, to count in the attack or action that it reacts to, and are reverted when that ends.
        if (!ability.trigger.isReaction) passives.revertTo(mark);
        else if (passives.mark() > mark) passives.revertAllBut(ability, mark);
      }
    }
    if (ability.when === Trigger.Action && ability.countsAsAttack)
      endStatesOnAttack(fight, owner, successorCount, ability);
    return prevents;
  }

  private aimAt(target: number): void {
    const { context } = this;
    context.aim = target;
    context.aimPosition = this.fight.state.battlefield?.position[target] ?? 0;
    context.hasLeapt = false;
  }

  private passesChanceRoll(ability: Ability): boolean {
    const needed = Math.round(100 * ability.chance);
    const roll = this.fight.dice.rollAgainst(D100, needed);
    this.fight.events?.chanceRolled(ability, roll, needed);
    return roll <= needed;
  }

  private canFire(ability: Ability, other: number): boolean {
    return (
      mayReactWith(this.fight.state, ability) &&
      this.abilities.uses.isReady(ability) &&
      this.reactions.suitsIncoming(ability, other) &&
      !(ability.when === Trigger.Hit && this.abilities.queue.isCauseOfFiring(ability)) &&
      wouldFire(this.fight, ability, other)
    );
  }

  private askForTrigger(first: Ability, rivals: readonly Ability[], other: number): Ability {
    const { questions } = this.fight;
    const choices = questions.open(first.owner);
    for (const ability of [first, ...rivals])
      if (ability === first || this.canFire(ability, other))
        choices.add(ActionKind.UseAbility, 0, other).ability = ability.id;
    return this.abilities.all[questions.ask(choices).ability];
  }
}
