/** Reads whom an ability affects. */

import type { SourceLocation } from '../../engine/system/system-reader.js';
import { EffectKind, type EffectSpec, TargetKind, type Trigger } from '../spec/ability-spec.js';
import { TRIGGER_TRAITS } from '../spec/traits.js';
import { defaultParty, defaultTarget } from './default-target.js';
import { type AbilityEntry, TARGET_GROUPS } from './schema.js';
import { TARGET_WORDS } from './words.js';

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
  victim: 'a victim goes with "when: hit", misses or fells',
  attacker: 'an attacker goes with "when: is_hit", is_missed, is_hurt, about_to_be_hit, about_to_fall or about_to_fail',
  active_foe: 'an active foe goes with "when: before_foes_turn", after_foes_turn or before_foes_ability',
};
