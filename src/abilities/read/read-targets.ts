/** Reads whom an ability affects, and works out the default from its effects where the file does not say. */

import type { SourceLocation } from '../../engine/system/system-reader.js';
import { EffectKind, type EffectSpec, TargetKind, Trigger } from '../spec/ability-spec.js';
import { EFFECT_TRAITS, TRIGGER_TRAITS } from '../spec/traits.js';
import { harmsBearer, helpsBearer } from './read-state.js';
import { type AbilityEntry, TARGET_GROUPS } from './schema.js';
import { TARGET_WORDS } from './words.js';

function harmsTarget({ kind, amount, state, onSelf }: EffectSpec): boolean {
  const { intent } = EFFECT_TRAITS[kind];
  return !onSelf && (intent === 'either' ? (state ? harmsBearer(state) : amount.bonus < 0) : intent === 'harms');
}

function helpsTarget({ kind, amount, state, onSelf }: EffectSpec): boolean {
  const { intent } = EFFECT_TRAITS[kind];
  return !onSelf && (intent === 'either' ? (state ? helpsBearer(state) : amount.bonus > 0) : intent === 'helps');
}

/** Reads `targets`. If it is omitted, a harmful ability targets a foe and a helpful one targets the user. */
export function readTargets(
  { targets, resist }: AbilityEntry,
  when: Trigger,
  effects: readonly EffectSpec[],
  location: SourceLocation,
): { targetKind: TargetKind; counts: readonly number[] } {
  const groups = TARGET_GROUPS.filter((group) => targets?.[group] !== undefined);
  if (groups.length + (targets?.one ? 1 : 0) > 1) location.at('targets').error('give one kind of target');
  if (groups.length > 0) return { targetKind: TARGET_WORDS[groups[0]].kind, counts: targets?.[groups[0]] ?? [] };
  const { isReaction, otherParty } = TRIGGER_TRAITS[when];
  const isForFoe = isReaction ? resist !== undefined : when !== Trigger.Always && effects.some(harmsTarget);
  const doubt = targets?.one ? undefined : doubtAboutDefault(when, isForFoe, effects);
  if (doubt !== undefined) location.warn(doubt);
  if (targets?.one === 'self' || (!targets?.one && !isForFoe)) {
    if (effects.some(({ kind }) => kind === EffectKind.Attack)) location.error('it cannot attack itself');
    return { targetKind: TargetKind.Self, counts: [1] };
  }
  if (targets?.one === 'victim' && otherParty !== 'victim')
    location.at('targets').error('a victim goes with "when: hit" or "when: fells"');
  if (targets?.one === 'attacker' && otherParty !== 'attacker')
    location.at('targets').error('an attacker goes with "when: is_hit", about_to_be_hit or about_to_fall');
  return { targetKind: otherParty ? TargetKind.Other : TargetKind.Foes, counts: [1] };
}

/** Says why the default target may be wrong, if so: a rage or a wound penalty is for the user, but a mark is not. */
function doubtAboutDefault(when: Trigger, isForFoe: boolean, allEffects: readonly EffectSpec[]): string | undefined {
  const { otherParty } = TRIGGER_TRAITS[when];
  const effects = allEffects.filter(({ onSelf }) => !onSelf);
  const advice = `Write "targets: self" or "targets: ${otherParty ?? '{ foes: 1 }'}"`;
  if (isForFoe && effects.some(helpsTarget))
    return `it both helps and hurts, and with no targets all of it goes to a foe. ${advice}, or give what helps an effect of its own with "to: self".`;
  const onlyWeakens = effects.every(({ kind }) => kind === EffectKind.Modify || kind === EffectKind.State);
  if (isForFoe && when === Trigger.HpBelow && onlyWeakens)
    return `its own wounds set this off, but with no targets it weakens a foe. ${advice}.`;
  if (when === Trigger.Fells && effects.some(({ kind }) => kind === EffectKind.Attack))
    return 'with no targets this goes to the one who has fallen. Write "targets: victim" or "targets: { foes: 1 }".';
  const mayBeHostile = effects.some((effect) => !helpsTarget(effect) && (effect.state || harmsTarget(effect)));
  return !isForFoe && otherParty && mayBeHostile ? `with no targets this goes to its user. ${advice}.` : undefined;
}
