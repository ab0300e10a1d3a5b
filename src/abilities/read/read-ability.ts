import { defaultAreaTargets } from '../../engine/rules/space-limits.js';
import { type Condition, ConditionKind, condition, includesKind } from '../../engine/setup/condition.js';
import type { SourceLocation, SystemVocabulary } from '../../engine/system/system-reader.js';
import { requireName, splitNames } from '../../schema/spelling.js';
import {
  type AbilitySpec,
  ALL_TARGETS,
  AREA,
  EffectKind,
  type EffectSpec,
  type PoolCost,
  type PoolSpec,
  TargetKind,
  Trigger,
} from '../spec/ability-spec.js';
import {
  findMoveStates,
  harmsTarget,
  helpsTarget,
  ignoresResisting,
  isOnUser,
  isPerAttack,
} from '../spec/sheet-queries.js';
import { EFFECT_TRAITS, TARGET_TRAITS, TRIGGER_TRAITS } from '../spec/traits.js';
import { withOwnEffects } from './default-target.js';
import { readCondition, rejectWithinAsRange } from './read-condition.js';
import { findWeaponIndex, readEffect } from './read-effect.js';
import type { StateRegistry } from './read-state.js';
import { readTargets } from './read-targets.js';
import { type AbilityEntry, TARGET_GROUPS } from './schema.js';
import { readTags } from './tags.js';
import { ACTION_COSTS, TRIGGER_WORDS } from './words.js';

/** The states, weapons and pools that an ability may refer to by name. */
interface AbilityScope {
  registry: StateRegistry<unknown>;
  weapons: readonly string[];
  pools: readonly PoolSpec[];
}

/** Reads and validates one ability. A spell has a form for each potency, so its `formCount` is 6. Otherwise it is 1. */
export function readAbility(
  name: string,
  entry: AbilityEntry,
  formCount: number,
  { registry, weapons, pools }: AbilityScope,
  location: SourceLocation,
): AbilitySpec {
  const { resist, targets } = entry;
  const threshold = entry.when?.hp_below;
  const when = threshold === undefined ? TRIGGER_WORDS[entry.when?.on ?? 'action'].kind : Trigger.HpBelow;
  validateKeys(entry, when, location);
  if (when === Trigger.Always) validateAlwaysKeys(entry, location);
  // A field that can vary by potency holds either one value for each form, or a single value for all of them.
  const atForm = <T>(values: readonly T[], form: number): T => {
    if (values.length > formCount) location.error('only a spell has a potency; write a number or dice');
    return values[Math.min(form, values.length - 1)];
  };
  const tags = readTags(formCount > 1 ? ['spell'] : [], entry.tags);
  const conditionScope = { states: registry.entries, when };
  const condition = readCondition(entry.if, conditionScope, location.at('if'));
  const effectScope = {
    ...conditionScope,
    registry,
    weapons,
    tags,
    hasResistCheck: !!resist,
    hasTargets: !!targets,
    areaTargets: entry.area_targets,
  };
  const effectsAt = (form: number): EffectSpec[] => {
    const scope = { ...effectScope, atPotency: <T>(values: readonly T[]) => atForm(values, form) };
    const written = entry.effects.flatMap((effect, index) => readEffect(effect, scope, location.at('effects', index)));
    return withOwnEffects(entry, when, condition, written);
  };
  const { targetKind, counts } = readTargets(
    entry,
    when,
    effectsForDefaultTarget(effectsAt(formCount - 1), registry.adapter),
    location,
  );
  const area = entry.area ?? -1;
  const areaTargets = area < 0 ? 1 : (entry.area_targets ?? defaultAreaTargets(area));
  const isHostile = when !== Trigger.Always && ['foes', 'everyone'].includes(TARGET_TRAITS[targetKind].reaches);
  const areaTags = isHostile && (area >= 0 || hasZone(entry) || counts.some((count) => count > 1)) ? [AREA] : [];
  const withAreaTags = (effect: EffectSpec) => {
    const isHarmfulZone = effect.zone !== null && harmsTarget(effect);
    return { ...effect, tags: readTags(effect.tags, isHarmfulZone ? [AREA] : effect.onSelf ? [] : areaTags) };
  };
  const namedWeapons = splitNames(entry.weapon ?? [], weapons).map((input) =>
    findWeaponIndex(input, weapons, location.at('weapon')),
  );
  const ability: AbilitySpec = {
    name,
    when,
    threshold: threshold ?? 0,
    weapons: [...weapons.keys()].filter((index) => namedWeapons.includes(index)),
    ...readRange(entry, when, targetKind, condition, location),
    tags: readTags(tags, areaTags),
    costs: readCosts(entry, pools, location),
    area,
    areaTargets,
    action: ACTION_COSTS[entry.action ?? 'standard'],
    uses: entry.uses ?? 0,
    cooldown: entry.cooldown ?? 0,
    recharge: entry.recharge ?? 0,
    chance: entry.chance ?? 1,
    needsReaction: entry.reaction ?? (when === Trigger.AboutToBeHit || when === Trigger.BeforeFoesAbility),
    targetKind,
    resist: resist
      ? {
          check: registry.readCheck(resist, targetKind === TargetKind.Self, location.at('resist')),
          halves: resist.halves,
          harderPerDamage: resist.harder_per_damage ?? 0,
          evenIfDown: resist.even_if_down,
        }
      : null,
    barred: false,
    forms: Array.from({ length: formCount }, (_, form) => ({
      targets: atForm(counts, form),
      repeat: atForm(entry.repeat, form),
      effects: (registry.adapter.hasSpace ? effectsAt(form) : withoutMovement(effectsAt(form))).map(withAreaTags),
    })),
  };
  validateEffects(ability, registry.adapter, location);
  if (when === Trigger.Action && targetKind !== TargetKind.Self && registry.adapter.hasSpace)
    rejectWithinAsRange(entry.if, '"range"', location.at('if'));
  const mayRollItself = targets?.one === 'self' && when !== Trigger.Death;
  if (resist && targetKind === TargetKind.Self && !mayRollItself && ability.forms[0].effects.length > 0)
    location
      .at('resist')
      .error(
        `nothing in it does harm, so it has no target but its user; say who resists, as in "targets: ${TRIGGER_TRAITS[when].otherParty ?? '{ foes: 1 }'}". While it lives, that may be "self".`,
      );
  return ability;
}

/** A move that a system drops says nothing about the target, except that a marker beside it is meant for the same one. */
function effectsForDefaultTarget(written: EffectSpec[], { hasSpace }: SystemVocabulary): EffectSpec[] {
  const kept = hasSpace ? written : withoutMovement(written);
  const onTarget = kept.filter(({ onSelf }) => !onSelf);
  return onTarget.length > 0 && onTarget.every((effect) => effect.state && !helpsTarget(effect)) ? written : kept;
}

/** Drops the moves, for a system with no distances. If the rest only serves a move, nothing is left. */
function withoutMovement(effects: readonly EffectSpec[]): EffectSpec[] {
  const moveStates = findMoveStates(effects);
  const moveTags = moveStates.flatMap(({ state }) => state?.tags ?? []);
  const rest = effects.filter(({ kind }) => !EFFECT_TRAITS[kind].moves);
  const servesMove = (effect: EffectSpec): boolean =>
    moveStates.includes(effect) ||
    (effect.kind === EffectKind.End && effect.endTags.every((tag) => moveTags.includes(tag)));
  if (rest.every(servesMove)) return [];
  // The effect that tested an entry's condition may be gone, so the next one has to test it.
  return rest.map((effect, index) => ({
    ...effect,
    sharesCondition: effect.sharesCondition && rest[index - 1]?.condition === effect.condition,
  }));
}

/** On an ability that affects only its user, a range says how near the other party to the event must be. */
function readRange(
  { range = 0 }: AbilityEntry,
  when: Trigger,
  targetKind: TargetKind,
  written: Condition | null,
  location: SourceLocation,
): Pick<AbilitySpec, 'range' | 'condition'> {
  if (range === 0 || targetKind !== TargetKind.Self) return { range, condition: written };
  if (TRIGGER_TRAITS[when].otherParty === undefined) {
    location.at('range').warn('it has no target but its user, so this changes nothing. For others, give "targets".');
    return { range: 0, condition: written };
  }
  const parts = [...(written?.parts ?? []), condition(ConditionKind.Within, { value: range })];
  return { range: 0, condition: condition(ConditionKind.All, { parts }) };
}

const hasZone = ({ effects }: AbilityEntry): boolean => effects.some(({ zone }) => zone !== undefined);

const hasDamage = (when: Trigger): boolean => TRIGGER_TRAITS[when].details.includes('damage');

/** Reports keys that cannot be used together. */
function validateKeys(entry: AbilityEntry, when: Trigger, location: SourceLocation): void {
  const reject = (key: string, message: string) => location.at(key).error(message);
  if (when === Trigger.HpBelow && entry.when?.on !== undefined) reject('when', 'give one trigger, not two');
  if (entry.recharge !== undefined && entry.cooldown) location.error('give a cooldown or a recharge, not both');
  if (entry.action !== undefined && when !== Trigger.Action)
    reject('action', 'a triggered ability costs no action; leave out either "when" or "action"');
  if (entry.weapon !== undefined && TRIGGER_TRAITS[when].otherParty !== 'victim')
    reject('weapon', 'a weapon goes with "when: hit", misses or fells');
  if (entry.reaction !== undefined && when !== Trigger.AboutToBeHit)
    reject('reaction', 'this goes with "when: about_to_be_hit"; to allow one reaction a round, use a "pool"');
  if (entry.weapon?.length === 0) reject('weapon', 'name a weapon, or take this out');
  if (entry.area_targets !== undefined && entry.area === undefined && !hasZone(entry))
    reject(
      'area_targets',
      'this goes with an "area" or a "zone"; to pick several targets, write "targets: { foes: 3 }"',
    );
  if (entry.resist?.harder_per_damage !== undefined && !hasDamage(when))
    location
      .at('resist', 'harder_per_damage')
      .error('there is no damage to go by; this goes with a trigger such as "when: about_to_fall"');
  if ((entry.uses ?? 0) > 1 && TRIGGER_TRAITS[when].firesOnce)
    location
      .at('uses')
      .warn('this trigger happens only once in a fight. For more, write "when: about_to_fall" or "when: is_hurt".');
  const percent = 100 * (entry.chance ?? 1);
  if (entry.chance !== undefined && (when === Trigger.Action || when === Trigger.Always))
    reject('chance', 'a chance goes with a trigger such as "when: hit"; otherwise use "recharge" or "resist"');
  else if (Math.abs(percent - Math.round(percent)) > 1e-9)
    reject('chance', `it is rolled on a d100; write a whole percentage, such as ${Math.round(percent)}%`);
  if (entry.effects.length === 0) reject('effects', 'list at least one effect');
  if (entry.effects.filter(({ summon }) => summon).length > 1)
    reject('effects', 'one ability summons one kind of creature');
}

/** Reports keys that `when: always` cannot have. Such an ability is an aura if its targets are a group. */
function validateAlwaysKeys(entry: AbilityEntry, location: SourceLocation): void {
  const reject = (key: string, message: string) => location.at(key).error(message);
  const group = TARGET_GROUPS.find((key) => entry.targets?.[key] !== undefined);
  if (group !== undefined) {
    if (entry.targets?.[group]?.[0] !== ALL_TARGETS)
      reject('targets', `an aura does not pick; write "targets: ${group}", and narrow it with "if"`);
    entry.effects.forEach(({ to }, index) => {
      if (to === 'self')
        location.at('effects', index, 'to').error('an aura is for its targets; give its owner an ability of its own');
    });
  }
  if (entry.area !== undefined) reject('area', 'an aura is centred on its owner; write "range"');
  const limits = (['resist', 'uses', 'cooldown', 'recharge', 'pool'] as const).filter((key) => entry[key]);
  for (const key of entry.repeat[0] > 1 ? [...limits, 'repeat'] : limits)
    reject(key, '"when: always" has no checks or limits; take this out, or write "when: turn_start"');
}

/** Reports effects that cannot work with the ability's trigger or targets. */
function validateEffects(ability: AbilitySpec, vocabulary: SystemVocabulary, location: SourceLocation): void {
  const { when, targetKind, forms, area } = ability;
  const { effects } = forms[forms.length - 1];
  const reject = (message: string) => location.at('effects').error(message);
  const isSelfOnly = targetKind === TargetKind.Self;
  const onUser = effects.filter((effect) => isOnUser(ability, effect));
  const isOnFoes = TARGET_TRAITS[targetKind].reaches === 'foes';
  if (isOnFoes && effects.some(({ kind, onSelf }) => kind === EffectKind.Heal && !onSelf))
    reject('this would heal a foe; add "to: self" to the healing, or change the targets');
  if (when === Trigger.Death && onUser.some(({ kind, zone }) => kind !== EffectKind.Summon && zone === null))
    reject('nothing works on the dead; for something that falls and rises, write "when: down"');
  if (onUser.some(({ kind }) => kind === EffectKind.Push || kind === EffectKind.Pull))
    reject('it cannot push or pull itself; say whom with "targets", or write "move" or "teleport"');
  // An effect that uses the damage dealt needs some, either from the trigger or from an earlier effect.
  for (const { kind, damageUsed } of effects) {
    if (kind === EffectKind.Attack || (kind === EffectKind.Damage && damageUsed === null)) break;
    if (damageUsed === null || (damageUsed === 'damage' && hasDamage(when))) continue;
    const what = kind === EffectKind.Heal ? 'the healing' : kind === EffectKind.Drain ? 'the drain' : 'this';
    const otherwise = damageUsed === 'damage' ? ', or write "when: hit"' : '';
    reject(`there is no damage for ${what} to go by; put a "damage" before it${otherwise}`);
    break;
  }
  if (effects.some(({ zone }) => zone) && forms[0].targets > 1)
    location
      .at('targets')
      .error(
        'a zone is laid around one target, as in "{ foes: 1 }", or "{ everyone: 1 }" for one that affects both sides',
      );
  if (ability.resist !== null && effects.length > 0 && effects.every(ignoresResisting))
    location
      .at('resist')
      .warn(
        'a check stops neither a zone nor a move toward the target, so this changes nothing. For a check in a zone, add an ability with "when: before_foes_turn".',
      );
  const alternatives = effects.filter(({ isAlternative }) => isAlternative);
  if (alternatives.length > 0 && (isSelfOnly || when === Trigger.Always || alternatives.length === effects.length))
    reject('"instead" gives a target a choice, so it needs "targets", another effect, and any "when" but always');
  if (!isSelfOnly) return;
  const conditions = [ability.condition, ...effects.map(({ condition }) => condition)];
  const hasOtherParty = when === Trigger.Always || TRIGGER_TRAITS[when].otherParty !== undefined;
  if (!hasOtherParty && conditions.some((condition) => includesKind(condition, ConditionKind.Within)))
    location.error(
      '"within" has nobody to measure to; write "targets: { foes: 1 }" with a "range", and "to: self" on its effects',
    );
  validatePerAttackEffects(ability, vocabulary, location.at('effects'));
  if (area >= 0)
    location.at('area').error('it has no target but its user; for those around it, give "targets" and a "range"');
}

/** An effect that is in force only during an attack cannot give a state, or change a stat that is read before it. */
function validatePerAttackEffects(ability: AbilitySpec, vocabulary: SystemVocabulary, location: SourceLocation): void {
  const { modifiable, usedBeforeAttack = [] } = vocabulary;
  const perAttack = ability.forms[0].effects.filter((effect) => isPerAttack(ability, effect));
  if (perAttack.some(({ state }) => state))
    location.error('what asks about the target holds attack by attack, so it can only "modify"');
  const tooLate = usedBeforeAttack.filter((name) => perAttack.some(({ stat }) => modifiable[stat] === name));
  if (tooLate.length > 0)
    location.warn(
      `this asks about the target, so it counts only during an attack and cannot change ${tooLate.join(' or ')}. ` +
        'Put that in an effect that does not ask, or put the "if" on a weapon.',
    );
}

function readCosts(entry: AbilityEntry, pools: readonly PoolSpec[], location: SourceLocation): PoolCost[] {
  const names = pools.map(({ name }) => name);
  const inputs = splitNames(entry.pool ?? [], names);
  const costs = entry.cost ?? [1];
  if (entry.pool?.length === 0) location.at('pool').error('name a pool, or take this out');
  else if (inputs.length === 0 && entry.cost !== undefined) location.at('cost').error('a cost goes with a "pool"');
  else if (costs.length !== 1 && costs.length !== inputs.length)
    location.at('cost').error('give one cost, or a list with one for each pool');
  const all = inputs.flatMap((input, index) => {
    const hint = `Add "pools: { ${input}: 3 }" beside the creature's stats.`;
    const pool = names.indexOf(requireName(input, names, location.at('pool'), 'it has no pool', hint) ?? '');
    const cost = costs[index] ?? costs[0];
    if (pool >= 0 && cost > pools[pool].uses)
      location.at('pool').warn(`it costs ${cost} and the pool holds ${pools[pool].uses}, so it is never used`);
    return pool < 0 ? [] : { pool, cost };
  });
  if (new Set(all.map(({ pool }) => pool)).size < all.length) location.at('pool').error('name each pool once');
  return all;
}
