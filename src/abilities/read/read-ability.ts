import { dependsOnTarget } from '../../engine/setup/condition.js';
import type { SourceLocation, SystemVocabulary } from '../../engine/system/system-reader.js';
import { LIMITS } from '../../schema/fields.js';
import { requireName } from '../../schema/spelling.js';
import {
  type AbilitySpec,
  EffectKind,
  type EffectSpec,
  type PoolSpec,
  TargetKind,
  Trigger,
} from '../spec/ability-spec.js';
import { TARGET_TRAITS, TRIGGER_TRAITS } from '../spec/traits.js';
import { readCondition } from './read-condition.js';
import { findWeaponIndex, readEffect } from './read-effect.js';
import { ACTION_COSTS, type StateRegistry } from './read-state.js';
import { readTargets } from './read-targets.js';
import { type AbilityEntry, TARGET_GROUPS } from './schema.js';
import { readTags } from './tags.js';
import { TRIGGER_WORDS } from './words.js';

/** The states, weapons and pools that an ability may refer to by name. */
interface AbilityScope {
  registry: StateRegistry<unknown>;
  weapons: readonly string[];
  pools: readonly PoolSpec[];
}

/** Reads and validates one ability. `formCount` is 6 for a spell, and 1 for anything else. */
export function readAbility(
  name: string,
  entry: AbilityEntry,
  formCount: number,
  { registry, weapons, pools }: AbilityScope,
  location: SourceLocation,
): AbilitySpec {
  const { resist } = entry;
  const { adapter } = registry;
  const threshold = entry.when?.hp_below;
  const when = threshold === undefined ? TRIGGER_WORDS[entry.when?.on ?? 'action'].kind : Trigger.HpBelow;
  validateKeys(entry, when, location);
  const atForm = <T>(values: readonly T[], form: number): T => {
    if (values.length > formCount) location.error('only a spell has a potency; write a number or dice');
    return values[Math.min(form, values.length - 1)];
  };
  const tags = readTags(formCount > 1 ? ['spell'] : [], entry.tags);
  const conditionScope = { stateNames: registry.names, when };
  const hasResistCheck = resist !== undefined;
  const effectScope = { ...conditionScope, registry, weapons, tags, hasResistCheck, hasTargets: !!entry.targets };
  const effectsAt = (form: number): EffectSpec[] => {
    const scope = { ...effectScope, atPotency: <T>(values: readonly T[]) => atForm(values, form) };
    return entry.effects.flatMap((effect, index) => readEffect(effect, scope, location.at('effects', index)));
  };
  const { targetKind, counts } = readTargets(entry, when, effectsAt(formCount - 1), location);
  const ability: AbilitySpec = {
    name,
    when,
    threshold: threshold ?? 0,
    weapon: findWeaponIndex(entry.weapon, weapons, location.at('weapon')),
    condition: readCondition(entry.if, conditionScope, location.at('if')),
    tags,
    ...readPool(entry, pools, location),
    area: entry.area ?? -1,
    action: ACTION_COSTS[entry.action ?? 'standard'],
    uses: entry.uses ?? 0,
    cooldown: entry.cooldown ?? 0,
    recharge: entry.recharge ?? 0,
    chance: entry.chance ?? 1,
    range: entry.range ?? 0,
    targetKind,
    resist: resist ? { check: adapter.readCheck(resist, true, location.at('resist')), halves: resist.halves } : null,
    barred: false,
    forms: Array.from({ length: formCount }, (_, form) => ({
      targets: atForm(counts, form),
      repeat: atForm(entry.repeat, form),
      effects: effectsAt(form),
    })),
  };
  validateEffects(ability, location);
  warnOfLateModifiers(ability, adapter, location);
  return ability;
}

/** Reports keys that cannot be used together. */
function validateKeys(entry: AbilityEntry, when: Trigger, location: SourceLocation): void {
  const reject = (key: string, message: string) => location.at(key).error(message);
  if (when === Trigger.HpBelow && entry.when?.on !== undefined) reject('when', 'give one trigger, not two');
  if (entry.recharge !== undefined && entry.cooldown) location.error('give a cooldown or a recharge, not both');
  if (entry.action !== undefined && when !== Trigger.Action)
    reject('action', 'a triggered ability costs no action; leave out either "when" or "action"');
  if (entry.weapon !== undefined && TRIGGER_TRAITS[when].otherParty !== 'victim')
    reject('weapon', 'a weapon goes with "when: hit" or "when: fells"');
  const percent = 100 * (entry.chance ?? 1);
  if (entry.chance !== undefined && (when === Trigger.Action || when === Trigger.Always))
    reject('chance', 'a chance goes with a trigger such as "when: hit"; otherwise use "recharge" or "resist"');
  else if (Math.abs(percent - Math.round(percent)) > 1e-9)
    reject('chance', `it is rolled on a d100; write a whole percentage, such as ${Math.round(percent)}%`);
  if (entry.effects.length === 0) reject('effects', 'list at least one effect');
  if (entry.effects.filter(({ summon }) => summon).length > 1)
    reject('effects', 'one ability summons one kind of creature');
  if (when !== Trigger.Always) return;
  const group = TARGET_GROUPS.find((key) => entry.targets?.[key] !== undefined);
  if (group !== undefined && entry.targets?.[group]?.[0] !== LIMITS.combatants)
    reject('targets', `an aura does not pick; write "targets: ${group}", and narrow it with "if"`);
  entry.effects.forEach(({ to }, index) => {
    if (group !== undefined && to === 'self')
      location.at('effects', index, 'to').error('an aura is for its targets; give its owner an ability of its own');
  });
  if (entry.area !== undefined) reject('area', 'an aura is centred on its owner; write "range"');
  const keys = (['resist', 'uses', 'cooldown', 'recharge', 'pool'] as const).filter((key) => entry[key]);
  for (const key of entry.repeat[0] > 1 ? [...keys, 'repeat'] : keys)
    reject(key, '"when: always" has no checks or limits; take this out, or write "when: turn_start"');
}

/** Reports effects that cannot work on the ability's targets. */
function validateEffects(ability: AbilitySpec, location: SourceLocation): void {
  const { when, targetKind, forms, resist, condition, area } = ability;
  const { effects } = forms[forms.length - 1];
  const reportError = (message: string) => location.at('effects').error(message);
  const isSelfOnly = targetKind === TargetKind.Self;
  const userKinds = effects.filter(({ onSelf }) => onSelf || isSelfOnly).map(({ kind }) => kind);
  const isOnFoes = TARGET_TRAITS[targetKind].reaches === 'foes';
  if (isOnFoes && effects.some(({ kind, onSelf }) => kind === EffectKind.Heal && !onSelf))
    reportError('this would heal a foe; add "to: self" to the healing, or change the targets');
  if (when === Trigger.Death && userKinds.some((kind) => kind !== EffectKind.Summon))
    reportError('nothing works on the dead; for something that falls and rises, write "when: down"');
  if (userKinds.includes(EffectKind.Push) || userKinds.includes(EffectKind.Pull))
    reportError('it cannot push or pull itself; say whom with "targets", or write "teleport"');
  const byDamageIndex = effects.findIndex(({ usesDamageDealt }) => usesDamageDealt);
  if (
    byDamageIndex >= 0 &&
    !TRIGGER_TRAITS[when].details.includes('damage') &&
    !effects.slice(0, byDamageIndex).some(({ kind }) => kind === EffectKind.Damage)
  )
    reportError(
      `there is no damage for the ${effects[byDamageIndex].kind === EffectKind.Heal ? 'healing' : 'drain'} to go by; put a "damage" before it, or write "when: hit"`,
    );
  const isPerAttack = (effect: EffectSpec): boolean => dependsOnTarget(condition) || dependsOnTarget(effect.condition);
  if (when === Trigger.Always && isSelfOnly && effects.some((effect) => effect.state && isPerAttack(effect)))
    reportError('what asks about the target holds attack by attack, so it can only "modify"');
  if (resist && isSelfOnly && effects.length > 0)
    location.at('resist').error('it has no target but its user; say who resists with "targets"');
  if (area >= 0 && isSelfOnly)
    location.at('area').error('it has no target but its user; for those around it, give "targets" and a "range"');
}

/** Warns of a per-attack modifier to a stat that is read before the attack starts, when it is not yet in force. */
function warnOfLateModifiers(ability: AbilitySpec, vocabulary: SystemVocabulary, location: SourceLocation): void {
  const { when, targetKind, forms, condition } = ability;
  const { modifiable, usedBeforeAttack = [] } = vocabulary;
  const { effects } = forms[0];
  if (when !== Trigger.Always || targetKind !== TargetKind.Self) return;
  if (!dependsOnTarget(condition) && !effects.some((effect) => dependsOnTarget(effect.condition))) return;
  const ineffective = usedBeforeAttack.filter((name) => effects.some(({ stat }) => modifiable[stat] === name));
  if (ineffective.length === 0) return;
  const cause = `this asks about the target, so it counts only during an attack and cannot change ${ineffective.join(' or ')}`;
  location.at('effects').warn(`${cause}. Put that in an ability that does not ask, or put the "if" on a weapon.`);
}

function readPool({ pool: input, cost }: AbilityEntry, pools: readonly PoolSpec[], location: SourceLocation) {
  if (input === undefined) {
    if (cost !== undefined) location.at('cost').error('a cost goes with a "pool"');
    return { pool: -1, cost: 0 };
  }
  const names = pools.map(({ name }) => name);
  const hint = `Add "pools: { ${input}: 3 }" beside the creature's stats.`;
  const pool = names.indexOf(requireName(input, names, location.at('pool'), 'it has no pool', hint) ?? '');
  if (pool >= 0 && (cost ?? 1) > pools[pool].uses)
    location.at('pool').warn(`it costs ${cost ?? 1} and the pool holds ${pools[pool].uses}, so it is never used`);
  return { pool, cost: cost ?? 1 };
}
