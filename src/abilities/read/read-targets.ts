/** Reads whom an ability affects, and works out the default from its effects where the file does not say. */

import { type Condition, ConditionKind, includesKind } from '../../engine/setup/condition.js';
import type { SourceLocation } from '../../engine/system/system-reader.js';
import { quote } from '../../schema/spelling.js';
import { EffectKind, type EffectSpec, TargetKind, Trigger } from '../spec/ability-spec.js';
import { harmsTarget, helpsTarget } from '../spec/sheet-queries.js';
import { EFFECT_TRAITS, TRIGGER_TRAITS } from '../spec/traits.js';
import { type AbilityEntry, TARGET_GROUPS } from './schema.js';
import { TARGET_WORDS } from './words.js';

/**
 * Where an ability goes to a foe by default, some of its effects are still for the user: a marker that the ability's own
 * `if` asks of the user, and whatever a reaction does to protect it.
 */
export function withOwnEffects(
  { targets, resist }: AbilityEntry,
  when: Trigger,
  condition: Condition | null,
  effects: EffectSpec[],
): EffectSpec[] {
  const isResisted = resist !== undefined;
  const protects = TRIGGER_TRAITS[when].isReaction && !isResisted;
  const asked = condition === null ? [] : statesAskedAbout(condition);
  const isOwn = (effect: EffectSpec): boolean => {
    const { kind, state, endTags } = effect;
    if (kind === EffectKind.Teleport) return protects === true;
    if (harmsTarget(effect) || state?.harmsElsewhere) return false;
    const names = state ? [state.name] : endTags;
    const isAskedOfUser =
      names.length > 0 && names.every((name) => isUsersMarker(asked, name, kind === EffectKind.End));
    return isAskedOfUser || (protects === true && kind !== EffectKind.End && isHelpful(effect));
  };
  if (targets !== undefined || !isAimedAtFoe(when, isResisted, effects)) return effects;
  return effects.map((effect) => (isOwn(effect) ? { ...effect, onSelf: true } : effect));
}

const isHelpful = (effect: EffectSpec): boolean => helpsTarget(effect) || effect.kind === EffectKind.Heal;

interface AskedState {
  name: string;
  isOfTarget: boolean;
  isNegated: boolean;
}

function statesAskedAbout({ kind, name, parts }: Condition, isOfTarget = false, isNegated = false): AskedState[] {
  if (kind === ConditionKind.State || kind === ConditionKind.CausedByTarget) return [{ name, isOfTarget, isNegated }];
  return parts.flatMap((part) =>
    statesAskedAbout(part, isOfTarget !== (kind === ConditionKind.Target), isNegated !== (kind === ConditionKind.Not)),
  );
}

/** A state can be ended on the user only if the user may have it. */
function isUsersMarker(asked: readonly AskedState[], name: string, isEnded: boolean): boolean {
  const mentions = asked.filter((state) => state.name === name);
  return mentions.length > 0 && mentions.every(({ isOfTarget, isNegated }) => !isOfTarget && !(isEnded && isNegated));
}

/** Returns the kind of target, and the number of targets by potency. */
export function readTargets(
  entry: AbilityEntry,
  when: Trigger,
  effects: readonly EffectSpec[],
  location: SourceLocation,
): { targetKind: TargetKind; counts: readonly number[] } {
  const { targets = {} } = entry;
  const [group, secondGroup] = TARGET_GROUPS.filter((key) => targets[key] !== undefined);
  if (group && (secondGroup || targets.one)) location.at('targets').error('give one kind of target');
  if (group) return { targetKind: TARGET_WORDS[group].kind, counts: targets[group] ?? [] };
  const target = targets.one ?? defaultTarget(entry, when, effects, location);
  if (target === 'self') {
    if (effects.some(({ kind }) => kind === EffectKind.Attack)) location.error('it cannot attack itself');
    return { targetKind: TargetKind.Self, counts: [1] };
  }
  // A single foe means the trigger's other party if that is its default, and otherwise a foe of the user's choice.
  if (target === 'foe') return { targetKind: defaultParty(when) ? TargetKind.Other : TargetKind.Foes, counts: [1] };
  const { otherParty } = TRIGGER_TRAITS[when];
  if (target !== otherParty) {
    const remedy = otherParty === 'active_foe' ? '; here, write "targets: active_foe"' : '';
    location.at('targets').error(`${TRIGGERS_OF_PARTY[target]}${remedy}`);
  }
  return { targetKind: otherParty ? TargetKind.Other : TargetKind.Foes, counts: [1] };
}

const TRIGGERS_OF_PARTY = {
  victim: 'a victim goes with "when: hit" or "when: fells"',
  attacker: 'an attacker goes with "when: is_hit", is_hurt, about_to_be_hit, about_to_fall or about_to_fail',
  active_foe: 'an active foe goes with "when: before_foes_turn", after_foes_turn or before_foes_ability',
};

const defaultParty = (when: Trigger) =>
  TRIGGER_TRAITS[when].choosesByDefault ? undefined : TRIGGER_TRAITS[when].otherParty;

/**
 * The default is a foe for a reaction that can be resisted or strikes back, and for an action or other trigger that harms. Everything
 * else, including every `when: always` ability, is for the creature that has it.
 */
function defaultTarget({ resist }: AbilityEntry, when: Trigger, all: readonly EffectSpec[], location: SourceLocation) {
  const effects = all.filter(({ onSelf }) => !onSelf);
  const party = defaultParty(when);
  if (onlyEndsOnFoe(when, effects)) {
    const whom = party === 'victim' ? 'victim' : 'foe';
    location.warn(`with no targets this ends the state on the ${whom}. Write "targets: ${party}" or "targets: self".`);
    return 'foe';
  }
  const isForFoe = isAimedAtFoe(when, resist !== undefined, effects);
  if (isForFoe && when === Trigger.BeforeFoesAbility && !effects.some(isHelpful)) return 'foe';
  if (effects.some(({ kind }) => kind === EffectKind.Leave))
    location.error('say who leaves, with "targets: self" or "targets: { foes: 1 }"');
  if (effects.some((effect) => effect.zone !== null && !harmsTarget(effect) && !helpsTarget(effect)))
    location.error('say where the zone lies, with "targets: self" or "targets: { foes: 1 }"');
  if (isForFoe && TRIGGER_TRAITS[when].savesOwner && !effects.some(harmsTarget))
    location.warn(
      'with no targets it is the attacker who makes this check. Write "targets: self" or "targets: attacker".',
    );
  const warning = defaultTargetWarning(when, isForFoe, resist !== undefined, effects);
  if (warning !== undefined) location.warn(warning);
  return isForFoe ? 'foe' : 'self';
}

function onlyEndsOnFoe(when: Trigger, effects: readonly EffectSpec[]): boolean {
  const party = defaultParty(when);
  const kinds = effects.map(({ kind }) => kind).filter((kind) => kind !== EffectKind.Prevent);
  return (
    party !== undefined && party !== 'attacker' && kinds.length > 0 && kinds.every((kind) => kind === EffectKind.End)
  );
}

function isAimedAtFoe(when: Trigger, isResisted: boolean, all: readonly EffectSpec[]): boolean {
  const { isReaction, savesOwner } = TRIGGER_TRAITS[when];
  const effects = all.filter(({ onSelf }) => !onSelf);
  if (onlyEndsOnFoe(when, effects)) return true;
  const helps = effects.some(isHelpful);
  const harms = effects.some((effect) => harmsTarget(effect) || (effect.state?.harmsElsewhere && !helps));
  if (!isReaction) return when !== Trigger.Always && harms;
  if (isResisted) return true;
  if (when === Trigger.BeforeFoesAbility) return harms || !helps;
  // A reaction usually protects its user, so its states and moves are its own, as is any price for refusing to fall.
  if (savesOwner && effects.some(({ kind }) => kind === EffectKind.Prevent)) return false;
  return effects.some(({ kind }) => EFFECT_TRAITS[kind].intent === 'harms' && kind !== EffectKind.Teleport);
}

const nameOfHelp = ({ kind, state, endTags }: EffectSpec): string =>
  quote(state?.name ?? (kind === EffectKind.End ? `end: ${endTags.join(', ')}` : 'modify'));

/** Says why the default target may not be what the designer meant, or returns undefined if there is no doubt. */
function defaultTargetWarning(
  when: Trigger,
  isForFoe: boolean,
  isResisted: boolean,
  effects: readonly EffectSpec[],
): string | undefined {
  const otherParty = defaultParty(when);
  const advice = `Write "targets: self" or "targets: ${otherParty ?? '{ foes: 1 }'}"`;
  // After a hit or a check, a state that is good and bad at once, as lying prone is, is still meant for the foe. So is a reward for resisting.
  const helpful = effects.find(
    (effect) =>
      helpsTarget(effect) &&
      !includesKind(effect.condition, ConditionKind.Resisted) &&
      !((when === Trigger.Hit || isResisted) && harmsTarget(effect)),
  );
  if (isForFoe && helpful?.kind === EffectKind.End)
    return `with no targets all of it goes to a foe, even ${nameOfHelp(helpful)}. If that is meant, write "targets: ${otherParty ?? '{ foes: 1 }'}". To end a state of the user's, give "end" an effect of its own with "to: self".`;
  if (isForFoe && helpful)
    return `it both helps and hurts, and with no targets all of it goes to a foe, even ${nameOfHelp(helpful)}. ${advice}, or give what helps an effect of its own with "to: self".`;
  const onlyWeakens = effects.every(({ kind }) => kind === EffectKind.Modify || kind === EffectKind.State);
  if (isForFoe && when === Trigger.HpBelow && onlyWeakens)
    return `its own wounds set this off, but with no targets it weakens a foe. ${advice}.`;
  if (when === Trigger.Fells && effects.some(({ kind }) => kind === EffectKind.Attack))
    return 'with no targets this goes to the one who has fallen. Write "targets: { foes: 1 }" for another foe, or "targets: victim" if that is meant.';
  // A state that neither helps nor harms may be a mark that is meant for the foe.
  const mayBeHostile = effects.some((effect) => !helpsTarget(effect) && (effect.state || harmsTarget(effect)));
  return !isForFoe && otherParty && mayBeHostile ? `with no targets this goes to its user. ${advice}.` : undefined;
}
