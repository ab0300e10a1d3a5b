/** Works out from its effects whom an ability affects, where the file gives no `targets`. */

import { type Condition, ConditionKind, includesKind, leavesOf } from '../../engine/setup/condition.js';
import type { SourceLocation } from '../../engine/system/system-reader.js';
import { quote } from '../../schema/spelling.js';
import { EffectKind, type EffectSpec, Trigger } from '../spec/ability-spec.js';
import { harmsBearer, harmsTarget, helpsTarget, statesGivenBy } from '../spec/sheet-queries.js';
import { EFFECT_TRAITS, TRIGGER_TRAITS } from '../spec/traits.js';
import type { AbilityEntry } from './schema.js';

export const defaultParty = (when: Trigger) =>
  TRIGGER_TRAITS[when].choosesByDefault ? undefined : TRIGGER_TRAITS[when].otherParty;

/** Also warns where the default may not be what the designer meant. */
export function defaultTarget(
  { resist }: AbilityEntry,
  when: Trigger,
  all: readonly EffectSpec[],
  location: SourceLocation,
) {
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
    location.error(`say who leaves, with "targets: self" or "targets: ${defaultParty(when) ?? '{ foes: 1 }'}"`);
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

/** Returns true for an action or trigger that harms, and for a reaction that can be resisted or strikes back. */
function isAimedAtFoe(when: Trigger, isResisted: boolean, all: readonly EffectSpec[]): boolean {
  const { isReaction, savesOwner } = TRIGGER_TRAITS[when];
  const effects = all.filter(({ onSelf }) => !onSelf);
  if (onlyEndsOnFoe(when, effects)) return true;
  const helps = effects.some(isHelpful);
  const harms = effects.some((effect) => harmsTarget(effect) || (isHarmfulMarker(effect) && !helps));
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
  const protects = TRIGGER_TRAITS[when].isReaction === true && !isResisted;
  const isOwn = (effect: EffectSpec): boolean => {
    const { kind, state, endTags } = effect;
    if (kind === EffectKind.Teleport) return protects;
    if (harmsTarget(effect) || state?.harmsElsewhere) return false;
    const names = state ? [state.name] : endTags;
    const isAskedOfUser =
      names.length > 0 && names.every((name) => isUsersMarker(condition, name, kind === EffectKind.End));
    return isAskedOfUser || (protects && kind !== EffectKind.End && isHelpful(effect));
  };
  if (targets !== undefined || !isAimedAtFoe(when, isResisted, effects)) return effects;
  return effects.map((effect) => (isOwn(effect) ? { ...effect, onSelf: true } : effect));
}

/** Returns true for a state that does no harm here and now, but does under another system, or turns into one that does. */
const isHarmfulMarker = (effect: EffectSpec): boolean =>
  effect.state?.harmsElsewhere === true || (!helpsTarget(effect) && statesGivenBy(effect).some(harmsBearer));

const isHelpful = (effect: EffectSpec): boolean => helpsTarget(effect) || effect.kind === EffectKind.Heal;

/** Returns true if the condition asks only the user about this state. To be ended, it must be one that the user has. */
function isUsersMarker(condition: Condition | null, state: string, isEnded: boolean): boolean {
  const tests = leavesOf(condition).filter(
    ({ kind, name }) => name === state && (kind === ConditionKind.State || kind === ConditionKind.CausedByTarget),
  );
  return tests.length > 0 && tests.every(({ isOfTarget, isNegated }) => !isOfTarget && !(isEnded && isNegated));
}
