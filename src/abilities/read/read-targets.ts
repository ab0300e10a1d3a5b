/** Reads whom an ability affects, and works out the default from its effects where the file does not say. */

import type { SourceLocation } from '../../engine/system/system-reader.js';
import type { EffectSpec } from '../spec/ability-spec.js';
import { EffectKind, TargetKind, Trigger } from '../spec/ability-spec.js';
import { EFFECT_TRAITS, TRIGGER_TRAITS } from '../spec/traits.js';
import { harmsBearer, helpsBearer } from './read-state.js';
import type { AbilityEntry } from './schema.js';
import { TARGET_GROUPS } from './schema.js';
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
  if (!targets?.one) warnOfAmbiguousTarget(when, isForFoe, otherParty, effects, location);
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

/** Warns if the default target may be wrong: a rage or a wound penalty is for the user, but a mark is not. */
function warnOfAmbiguousTarget(
  when: Trigger,
  isForFoe: boolean,
  otherParty: string | undefined,
  effects: readonly EffectSpec[],
  location: SourceLocation,
): void {
  const targetEffects = effects.filter(({ onSelf }) => !onSelf);
  const advice = `Write "targets: self" or "targets: ${otherParty ?? '{ foes: 1 }'}"`;
  if (isForFoe && targetEffects.some(helpsTarget)) {
    location.warn(
      `it both helps and hurts, and with no targets all of it goes to a foe. ${advice}, or give what helps an effect of its own with "to: self".`,
    );
  } else if (
    isForFoe &&
    when === Trigger.HpBelow &&
    targetEffects.every(({ kind }) => kind === EffectKind.Modify || kind === EffectKind.State)
  ) {
    location.warn(`its own wounds set this off, but with no targets it weakens a foe. ${advice}.`);
  } else if (when === Trigger.Fells && targetEffects.some(({ kind }) => kind === EffectKind.Attack)) {
    location.warn(
      'with no targets this goes to the one who has fallen. Write "targets: victim" or "targets: { foes: 1 }".',
    );
  } else if (
    !isForFoe &&
    otherParty &&
    targetEffects.some((effect) => !helpsTarget(effect) && (effect.state || harmsTarget(effect)))
  ) {
    location.warn(`with no targets this goes to its user. ${advice}.`);
  }
}
