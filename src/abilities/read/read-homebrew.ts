/** Reads the homebrew that a creature can have under any system: tags, defences, pools, abilities and routines. */

import { isOnlyByAbility } from '../../engine/rules/defences.js';
import type { RoutineStep, Tags } from '../../engine/setup/fight-setup.js';
import type { Character, SourceLocation } from '../../engine/system/system-reader.js';
import { foldSpelling, isAmong, lookUpName, quote, suggestFix } from '../../schema/spelling.js';
import {
  type AbilitySpec,
  EffectKind,
  type PoolSpec,
  type SheetWithAbilities,
  TargetKind,
  Trigger,
} from '../spec/ability-spec.js';
import { summariseLastingEffects, summonReserves } from '../spec/sheet-queries.js';
import { readAbility } from './read-ability.js';
import { type ConditionEntry, readCondition, rejectWithinAsRange } from './read-condition.js';
import type { StateRegistry } from './read-state.js';
import type { HomebrewEntry } from './schema.js';
import { FISTS } from './schema.js';
import { readDefences, readTags, type TagKeys, writtenTags } from './tags.js';

/** Reads the `homebrewKeys` of a creature's block. `weaponSheets` holds its weapons, in the sheet's order. */
export function readHomebrew(
  block: HomebrewEntry,
  weaponSheets: readonly { name: string; tags: Tags }[],
  registry: StateRegistry<unknown>,
  location: SourceLocation,
) {
  const weapons = weaponSheets.map(({ name }) => name);
  const pools = [...(block.pools ?? [])].map(([name, { uses, each_round, each_turn }]): PoolSpec => {
    if (each_round && each_turn) location.at('pools', name).error('give each_round or each_turn, not both');
    return { name, uses, refills: each_turn ? 'each_turn' : each_round ? 'each_round' : 'each_night' };
  });
  const abilities = [...block.abilities].map(([name, entry]) =>
    readAbility(name, entry, 1, { registry, weapons, pools }, location.at('abilities', name)),
  );
  pools.forEach(({ name }, poolIndex) => {
    if (!abilities.some(({ costs }) => costs.some(({ pool }) => pool === poolIndex)))
      location.at('pools', name).warn(`nothing draws on this pool; add "pool: ${name}" to an ability`);
  });
  for (const ability of abilities) warnOfLostHitAbilities(ability, abilities, location.at('abilities', ability.name));
  const routines = (block.routine ?? []).map((steps, index, all) => {
    const routineLocation = location.at('routine', index);
    const routine = steps.map((input, step) => readRoutineStep(input, weapons, abilities, routineLocation.at(step)));
    if (routine.every(({ ability }) => ability >= 0)) routineLocation.error('a routine needs at least one weapon');
    else if (steps.length === 1 && all.length > 1)
      routineLocation.warn(
        'this is read as a whole routine of one attack. For a choice within a routine, write "claw or tail".',
      );
    return routine;
  });
  weaponSheets.forEach((weapon, index) => {
    if (isOnlyByAbility(weapon)) validateAbilityWeapon(index, abilities, routines, location.at('weapons', weapon.name));
  });
  const defences = readDefences(block.defences, location.at('defences'));
  return { tags: readTags(block.tags), defences, routines, pools, abilities };
}

function validateAbilityWeapon(
  index: number,
  abilities: readonly AbilitySpec[],
  routines: readonly RoutineStep[][],
  location: SourceLocation,
): void {
  if (routines.flat().some(({ weapons }) => weapons.includes(index)))
    location.error(
      'only an ability can use this weapon, so take it out of the routine. The ability can be a step of its own there, beside some weapon.',
    );
  else if (!abilities.some(({ forms }) => forms[0].effects.some(({ weapon }) => weapon === index)))
    location.warn(
      'only an ability can use this weapon, and none names it. Give one an "attack", and "with" beside it.',
    );
}

/** By default the attack of a trigger sets off no `hit` ability, which a designer seldom expects. */
function warnOfLostHitAbilities(
  { name, when, forms }: AbilitySpec,
  all: readonly AbilitySpec[],
  location: SourceLocation,
): void {
  if (when === Trigger.Action) return;
  const attacks = forms[0].effects.filter(({ kind, setsOffHit }) => kind === EffectKind.Attack && setsOffHit === null);
  const lost = all.find(
    (other) =>
      (other.when === Trigger.Hit || other.when === Trigger.Misses) &&
      other.name !== name &&
      attacks.some(({ weapon }) => weapon < 0 || other.weapons.length === 0 || other.weapons.includes(weapon)),
  );
  if (lost)
    location.warn(
      `an attack by a trigger does not set off ${quote(lost.name)}. Beside "attack", write "sets_off_hit: true" if it should, or "sets_off_hit: false".`,
    );
}

/** Reads one step of a routine: a weapon, a choice of weapons such as `claw or tail`, or an ability. */
function readRoutineStep(
  input: string,
  weapons: readonly string[],
  abilities: readonly AbilitySpec[],
  location: SourceLocation,
): RoutineStep {
  const abilityNames = abilities.map(({ name }) => name);
  const isWeapon = isAmong(input, weapons);
  const ability = isWeapon ? -1 : abilityNames.indexOf(lookUpName(input, abilityNames) ?? '');
  if (ability >= 0) {
    if (abilities[ability].when !== Trigger.Action)
      location.error(`${quote(input)} has a trigger of its own; take it out of the routine, or take out its "when"`);
    return { weapons: [], ability };
  }
  // A weapon's own name may contain the word "or".
  const choices = (isWeapon ? [input] : input.split(/\s+or\s+/i)).map((option) => {
    const name = lookUpName(option, weapons);
    if (name !== undefined) return weapons.indexOf(name);
    const hint = suggestFix(option, [...weapons, ...abilityNames]);
    if (!isAmong(option, abilityNames)) location.error(`it has no weapon or ability ${quote(option)}. ${hint}`);
    else location.error('"or" parts weapons only; for a choice with an ability, list two routines');
    return -1;
  });
  return { weapons: [...new Set(choices)], ability: -1 };
}

/** Returns the weapons that a block lists, and whether it leaves its fists as the rules give them. */
export function listedWeapons<Entry>(entries: ReadonlyMap<string, Entry | null>) {
  const weapons = [...entries].flatMap(([name, entry]) => (entry === null ? [] : { name, entry }));
  return { weapons, hasUsualFists: ![...entries.keys()].some((name) => foldSpelling(name) === FISTS) };
}

/** Reads the `weaponKeys` of a weapon. `kindTags` are the tags that it has for its kind, such as `melee`. */
export function readWeaponHomebrew(
  entry: TagKeys & { if?: ConditionEntry },
  kindTags: readonly string[],
  registry: StateRegistry<unknown>,
  location: SourceLocation,
) {
  if (registry.adapter.hasSpace) rejectWithinAsRange(entry.if, '"reach" or "range"', location.at('if'));
  return {
    tags: readTags(['weapon'], kindTags, writtenTags(entry)),
    condition: readCondition(entry.if, { states: registry.entries }, location.at('if')),
  };
}

/** Returns the fields of a `Character` that come from its sheet's abilities and routines. */
export const summariseHomebrew = (
  sheet: SheetWithAbilities,
  weapons: readonly { name: string; tags: Tags }[],
): Pick<Character, 'actions' | 'selfActions' | 'summons' | 'lastingEffects'> => ({
  actions: [
    ...weapons.flatMap((weapon) => (isOnlyByAbility(weapon) ? [] : weapon.name)),
    ...sheet.abilities.filter(({ when }) => when === Trigger.Action).map(({ name }) => name),
    ...(sheet.routines.length > 0 ? ['routine'] : []),
  ],
  selfActions: sheet.abilities.filter(({ targetKind }) => targetKind === TargetKind.Self).map(({ name }) => name),
  summons: summonReserves(sheet),
  lastingEffects: summariseLastingEffects(sheet),
});
