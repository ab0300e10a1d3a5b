/** What each kind of effect does at the moment when it applies. `lasting-effects.ts` has those with a duration. */

import type { Roll } from '../../../dice/roll.js';
import {
  applyDefences,
  dealDamage,
  dealUnreducedDamage,
  heal,
  kill,
  knockOut,
  leaveFight,
} from '../../../engine/rules/damage.js';
import { NOBODY, Status } from '../../../engine/state/combatant.js';
import { AbilityCounter, Counter } from '../../../engine/state/counters.js';
import { EffectKind, MAX_HP_STAT, Trigger } from '../../spec/ability-spec.js';
import type { Ability, Effect } from '../ability.js';
import type { AbilityFight } from '../ability-fight.js';
import { endsState, mayAttackWith, weaponInReach, weaponToCorrode } from '../would-change.js';
import { afterArmour } from './armour.js';
import { push, teleport } from './forced-movement.js';
import { fallBackOnOtherDoses, releaseOwnDose } from './other-doses.js';
import { NO_DOSE } from './shared-doses.js';

/** Applies an effect to `target`. `amount` has been rolled, and `halved` is true if the target resisted. */
type ApplyEffect = (fight: AbilityFight, effect: Effect, target: number, amount: number, halved: boolean) => void;

const APPLY_EFFECT: Readonly<Record<EffectKind, ApplyEffect | null>> = {
  [EffectKind.Damage]: damage,
  [EffectKind.Heal]: (fight, { ability }, target, amount) =>
    count(fight, ability, AbilityCounter.Healing, heal(fight, target, amount)),
  [EffectKind.LoseTurns]: loseTurns,
  [EffectKind.Modify]: modifyForOneAttack,
  [EffectKind.Summon]: summon,
  [EffectKind.Attack]: attack,
  [EffectKind.End]: endStates,
  [EffectKind.Push]: (fight, { ability }, target, metres) => push(fight, ability.owner, target, metres),
  [EffectKind.Pull]: (fight, { ability }, target, metres) => push(fight, ability.owner, target, -metres),
  [EffectKind.Teleport]: teleport,
  [EffectKind.Drain]: drain,
  [EffectKind.Corrode]: corrode,
  [EffectKind.Leave]: (fight, _, target) => {
    if (fight.state.isStanding(target)) leaveFight(fight, target, Status.Fled);
  },
  [EffectKind.TakeOut]: (fight, { ability }, target) =>
    countDamage(fight, ability, target, knockOut(fight, ability.owner, target)),
  [EffectKind.Kill]: (fight, { ability }, target) =>
    countDamage(fight, ability, target, kill(fight, ability.owner, target)),
  // A state always lasts, so `startEffect` applies it.
  [EffectKind.State]: null,
  // This changes nothing itself. `applyEffects` returns true, and the rule that allowed the reaction acts on that.
  [EffectKind.Prevent]: null,
};

/** Applies an instant effect, or one round of a lasting one. Its amount is rolled for each of its `stacks`. */
export function applyInstantEffect(
  fight: AbilityFight,
  effect: Effect,
  target: number,
  halved: boolean,
  stacks = 1,
): void {
  let amount = amountOf(fight, effect);
  for (let stack = 1; stack < stacks; stack++) amount += rollAmount(fight, effect.amount);
  APPLY_EFFECT[effect.kind]?.(fight, effect, target, amount, halved);
}

export const amountOf = (fight: AbilityFight, { damageUsed, amount }: Effect): number =>
  damageUsed ? fight.abilities.context.damageCalled(damageUsed) : rollAmount(fight, amount);

function rollAmount({ dice, events }: AbilityFight, amount: Roll): number {
  if (amount.count === 0) return amount.bonus;
  const total = Math.max(0, dice.roll(amount));
  events?.rolled(amount, total);
  return total;
}

function count({ counters }: AbilityFight, { counterRow }: Ability, counter: AbilityCounter, amount: number): void {
  counters[counterRow + counter] += amount;
}

function countDamage(fight: AbilityFight, ability: Ability, target: number, dealt: number): void {
  if (target !== ability.owner) count(fight, ability, AbilityCounter.Damage, dealt);
}

function damage(fight: AbilityFight, effect: Effect, target: number, rolled: number, halved: boolean): void {
  const { ability, tags } = effect;
  const unresisted = applyDefences(fight, target, rolled, tags);
  const afterDefences = halved ? unresisted >> 1 : unresisted;
  const unstopped = afterArmour(fight, effect, target, afterDefences);
  if (unstopped < afterDefences) fight.events?.armourStopped(target, afterDefences - unstopped);
  const dealt = dealDamage(fight, ability.owner, target, unstopped, tags);
  countDamage(fight, ability, target, dealt);
  // A round of lasting damage is not a strike, and later effects cannot refer to it as the damage dealt.
  if (effect.rounds > 0) return;
  if (fight.state.areFoes(ability.owner, target)) count(fight, ability, AbilityCounter.Strikes, 1);
  fight.abilities.context.damage += dealt;
}

/** Lost turns do not add up: the larger number applies. */
function loseTurns(fight: AbilityFight, { ability }: Effect, target: number, turns: number): void {
  const { state } = fight;
  if (turns <= state.lostTurns[target] || !state.isStanding(target)) return;
  count(fight, ability, AbilityCounter.TurnsDenied, turns - state.lostTurns[target]);
  state.lostTurns[target] = turns;
  fight.events?.turnsLost(target, turns);
}

function modifyForOneAttack(fight: AbilityFight, effect: Effect, target: number): void {
  fight.abilities.passives.addTemporary(target, effect);
  fight.events?.effectApplied(target, effect, 0);
}

function summon(fight: AbilityFight, effect: Effect, _target: number, amount: number): void {
  const { uses, queue } = fight.abilities;
  const { ability, sharesHp } = effect;
  const { owner } = ability;
  // Each part of one that splits must get at least 1 HP.
  const wanted = sharesHp ? Math.min(amount, fight.state.hp[owner] - 1) : amount;
  const minions: number[] = [];
  while (minions.length < wanted) {
    const minion = uses.nextInReserve(effect);
    if (minion === NOBODY) break;
    minions.push(minion);
    uses.summoned[ability.id]++;
    fight.state.markStatsChanged(owner);
    count(fight, ability, AbilityCounter.Summoned, 1);
    fight.enter(minion, owner);
    queue.addEntryTriggers(minion);
  }
  if (sharesHp && minions.length > 0) shareHp(fight, owner, minions);
}

/** Each one's share becomes its maximum too. It is no loss to damage, and sets nothing off. */
function shareHp({ state, abilities, events }: AbilityFight, owner: number, minions: readonly number[]): void {
  const share = Math.floor(state.hp[owner] / (minions.length + 1));
  for (const who of [owner, ...minions]) {
    state.hp[who] = Math.min(share, state.maxHp(who));
    abilities.drains.drain(who, MAX_HP_STAT, state.maxHp(who) - state.hp[who], false);
    events?.hpShared(who);
  }
  state.rebuildIndexes();
}

function attack(fight: AbilityFight, effect: Effect, bearer: number, attackCount: number): void {
  const { ability } = effect;
  const { state } = fight;
  const { owner, trigger } = ability;
  const dealtCounter = state.combatants[owner].counterRow + Counter.Dealt;
  const before = fight.counters[dealtCounter];
  // A reflected attack is still rolled against the one who reflects it, and its hit then strikes the user.
  const target = bearer === owner ? fight.abilities.context.reflector : bearer;
  if (target === NOBODY) return;
  const { queue } = fight.abilities;
  const outerEffect = queue.attackEffect;
  queue.attackEffect = effect;
  const isOnFallen = !state.isStanding(target) && ability.attacksTheFallen;
  for (let made = 0; made < attackCount && mayAttackWith(state, ability); made++) {
    // An owner who can no longer act attacks only if its own fall is the trigger.
    if (!(trigger.isOwnFall || state.isStanding(owner) || state.mayAct(owner))) break;
    if (ability.when === Trigger.Action && !state.mayContinueTurn(owner)) break;
    const isPresent = isOnFallen ? state.isOnField(target) : state.isStanding(target);
    const weapon = isPresent ? weaponInReach(fight, effect, target) : null;
    if (weapon === null) continue;
    fight.attacks.makeForAbility(owner, weapon, target, ability.when === Trigger.Action);
    // This reloads, if the turn has an action to spare.
    if (ability.when === Trigger.Action && made + 1 < attackCount)
      fight.ruleset.readyForNextAttack(owner, weapon, true);
  }
  queue.attackEffect = outerEffect;
  const dealt = fight.counters[dealtCounter] - before;
  count(fight, ability, AbilityCounter.Damage, dealt);
  fight.abilities.context.damage += dealt;
}

function endStates(fight: AbilityFight, effect: Effect, target: number, stacks: number): void {
  const { activeEffects } = fight.abilities;
  for (let slot = activeEffects.firstState; slot < activeEffects.slotCount; slot++) {
    const current = activeEffects.effectOn(target, slot);
    if (current === null || !endsState(effect, current)) continue;
    const stacksLeft = stacks === 0 ? 0 : activeEffects.stacksOn(target, slot) - stacks;
    if (stacksLeft > 0) {
      activeEffects.setStacks(target, slot, stacksLeft);
      fight.events?.stacksChanged(target, current, stacksLeft);
    } else if (!releaseOwnDose(fight, effect.ability.owner, target, current)) removeEffect(fight, target, current);
  }
}

/** A drain takes no more than is left. A target dies if that leaves it no maximum HP, or nothing of a fatal drain's stat. */
function drain(fight: AbilityFight, effect: Effect, target: number, amount: number): void {
  const { ability, stat, tags, isPermanent, isFatal, floor } = effect;
  const { state } = fight;
  const { drains } = fight.abilities;
  const left = drains.left(target, effect);
  const taken = Math.min(amount, left);
  if (taken > 0) {
    drains.drain(target, stat, taken, isPermanent);
    count(fight, ability, AbilityCounter.Modifiers, 1);
    fight.events?.drained(target, stat, taken);
  }
  const excess = state.hp[target] - state.maxHp(target);
  if (amount > 0 && amount >= left && (isFatal || (stat === MAX_HP_STAT && floor === 0))) {
    fight.events?.drainedToDeath(target, stat);
    countDamage(fight, ability, target, kill(fight, ability.owner, target));
  } else if (excess > 0)
    countDamage(fight, ability, target, dealUnreducedDamage(fight, ability.owner, target, excess, tags));
}

function corrode(fight: AbilityFight, effect: Effect, target: number, points: number): void {
  const weapon = weaponToCorrode(fight, effect, target);
  if (weapon === null || points === 0) return;
  count(fight, effect.ability, AbilityCounter.Modifiers, 1);
  fight.ruleset.corrode(target, weapon, points, effect.breaksAt);
}

/** Removes a lasting effect without giving its follow-up state. */
export function removeEffect(fight: AbilityFight, who: number, effect: Effect, quietly = false): void {
  const { activeEffects } = fight.abilities;
  activeEffects.setSlot(who, effect.slot, null, 0, 0);
  activeEffects.sharedDoses.clear(who, effect.slot);
  fight.abilities.bonds.reset(who, effect.slot);
  if (!quietly && fight.state.isOnField(who)) fight.events?.woreOff(who, effect);
}

/** Takes away the dose of one aura or zone. The state stays if another source still keeps it up. */
export function removeSustainedDose(fight: AbilityFight, who: number, dose: Effect): void {
  const { activeEffects } = fight.abilities;
  activeEffects.sharedDoses.set(who, dose, NO_DOSE);
  if (activeEffects.effectOn(who, dose.slot) === dose && !fallBackOnOtherDoses(fight, who, dose))
    removeEffect(fight, who, dose);
}
