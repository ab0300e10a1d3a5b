import {
  type AbilitySpec,
  AREA,
  EffectKind,
  type EffectSpec,
  type SheetWithAbilities,
  type StateSpec,
  TargetKind,
  Trigger,
} from '../../abilities/spec/ability-spec.js';
import {
  harmsBearer,
  helpsBearer,
  helpsTarget,
  isOnUser,
  isSideEffect,
  statesOf,
} from '../../abilities/spec/sheet-queries.js';
import { EFFECT_TRAITS, TRIGGER_TRAITS } from '../../abilities/spec/traits.js';
import { sharesAnyTag } from '../../engine/rules/defences.js';
import { ConditionKind, flattenCondition } from '../../engine/setup/condition.js';
import type { Defence, Sheet } from '../../engine/setup/fight-setup.js';
import type { SourceLocation } from '../../engine/system/system-reader.js';
import { isAmong, quote } from '../../schema/spelling.js';
import { READERS } from '../../systems/all-readers.js';
import type { Bestiary } from '../encounters/bestiary.js';
import { sideEntriesOf } from '../encounters/side-reader.js';
import { child, itemsOf, nodeAt, textAt } from '../tree/tree.js';

/** A creature whose homebrew is checked, as it is built under one system. */
interface CheckedCreature {
  creature: string;
  sheet: Sheet;
}

/** Lists the creatures that the file itself defines. They stand in for a fight's members in a file that has no fight. */
export const ownCreaturesOf = (bestiary: Bestiary, system: string, file: string): CheckedCreature[] =>
  bestiary.customNames.flatMap((creature) => {
    const isOwn = bestiary.isDefinedIn(creature, file);
    const character = isOwn && bestiary.isCompatible(creature, system) && bestiary.character(creature, system, false);
    return character ? { creature, sheet: character.sheet } : [];
  });

/** Warns of the abilities and states of these creatures that have no effect. An included library stays quiet. */
export function warnOfIneffectiveHomebrew(
  bestiary: Bestiary,
  system: string,
  creatures: readonly CheckedCreature[],
): void {
  const { root, tree } = bestiary.parsed;
  const noEffectMessage = `nothing of this has a meaning under ${READERS[system].title}, so there it does nothing`;
  const defences = creatures.flatMap(({ sheet }) =>
    [sheet, ...statesOf(sheet as SheetWithAbilities)].flatMap(({ defences }) => defences),
  );
  for (const member of creatures) {
    const sheet = member.sheet as SheetWithAbilities;
    for (const ability of sheet.abilities) {
      const { name, forms, tags } = ability;
      const isSpell = tags.includes('spell') && nodeAt(tree, ['spells', name]) !== undefined;
      const section = isSpell ? root.at('spells') : root.at('creatures', member.creature, system, 'abilities');
      if (forms[0].effects.length === 0) section.at(name).warn(noEffectMessage);
      else if (!READERS[system].hasSpace) warnOfNeedForSpace(ability, bestiary, system, section.at(name));
      warnOfOwnImmunity(ability, sheet, section.at(name));
      warnOfTagsOnAttacks(ability, sheet, defences, section.at(name));
      warnOfFallenTarget(ability, sheet, section.at(name));
      warnOfNeedForCriticals(ability, system, section.at(name));
    }
    for (const state of statesOf(sheet)) {
      // A freedom of movement, such as passing through foes, is one that everyone has in a system without space.
      const isFreedom = helpsBearer(state) && !harmsBearer(state);
      const hasOwnBlock = nodeAt(tree, ['states', state.name, system]) !== undefined;
      if (state.isInert && !isFreedom && !hasOwnBlock && !isAskedAbout(state, sheet))
        root
          .at('states', state.name)
          .warn(`${noEffectMessage}. Give it a block "${system}:", which may be empty: "{}".`);
    }
  }
}

/** A state that a condition asks about serves as a marker, even where it does nothing else. */
const isAskedAbout = ({ tags }: StateSpec, { abilities }: SheetWithAbilities): boolean =>
  abilities
    .flatMap((ability) => [ability, ...ability.forms[0].effects])
    .some(({ condition }) => flattenCondition(condition).some(({ name }) => tags.includes(name)));

/** Warns if a creature's own immunity stops an ability that should help it, as a ward against spells stops its healing. */
function warnOfOwnImmunity(ability: AbilitySpec, sheet: SheetWithAbilities, location: SourceLocation): void {
  const onUser = (spec: AbilitySpec) =>
    spec.forms[0].effects.filter((effect) => isOnUser(spec, effect) || spec.targetKind === TargetKind.Allies);
  const wards = sheet.abilities
    .filter((other) => other !== ability)
    .flatMap((other) => onUser(other).flatMap(({ state }) => (state && !harmsBearer(state) ? state.defences : [])));
  const tags = onUser(ability).flatMap((effect) =>
    (effect.kind === EffectKind.Heal || helpsTarget(effect)) && !isSideEffect(ability, effect) ? effect.tags : [],
  );
  const ward = [...sheet.defences, ...wards].find(
    ({ tag, takes, except }) => takes === 'none' && tags.includes(tag) && !sharesAnyTag(tags, except),
  );
  if (ward)
    location.warn(
      `the user's own defence against ${quote(ward.tag)} stops this from helping it. To let it through, give this the tag "own", and write the defence as "{ takes: none, except: [own] }".`,
    );
}

/** Warns of a tag that would change an attack's damage, if it were on the weapon and not on the ability. */
function warnOfTagsOnAttacks(
  { forms }: AbilitySpec,
  { weapons }: SheetWithAbilities,
  defences: readonly Defence[],
  location: SourceLocation,
): void {
  const changesDamage = (tag: string): boolean =>
    defences.some(({ tag: other, takes, less }) => other === tag && (less !== 0 || !['all', 'none'].includes(takes)));
  const { effects } = forms[0];
  const usedByDamage = effects.flatMap(({ kind, tags }) => (kind === EffectKind.Damage ? tags : []));
  for (const { tags, weapon } of effects.filter(({ kind }) => kind === EffectKind.Attack)) {
    const usedByWeapon = (weapon < 0 ? weapons : [weapons[weapon]]).flatMap(({ tags }) => tags);
    const lost = tags.find((tag) => changesDamage(tag) && ![AREA, ...usedByDamage, ...usedByWeapon].includes(tag));
    if (lost) location.warn(`an attack's damage has only its weapon's tags, so give ${quote(lost)} to the weapon too`);
  }
}

/** Returns the conditions that must each hold for the ability, or for one of its effects. */
const requiredConditions = (ability: AbilitySpec) =>
  [ability, ...ability.forms[0].effects].flatMap(({ condition }) => condition?.parts ?? []);

/** Warns of an effect that needs a standing target, where the target has always fallen and nothing raises it first. */
function warnOfFallenTarget(ability: AbilitySpec, { abilities }: SheetWithAbilities, location: SourceLocation): void {
  const { when, targetKind, forms } = ability;
  const earlier = abilities.slice(0, abilities.indexOf(ability)).filter((other) => other.when === when);
  if (
    when !== Trigger.Action &&
    earlier.some((other) => other.forms[0].effects.some(({ kind }) => kind === EffectKind.Heal))
  )
    return;
  const isOnFallen = (effect: EffectSpec): boolean =>
    isOnUser(ability, effect)
      ? TRIGGER_TRAITS[when].isOwnFall === true
      : [TargetKind.Fallen, TargetKind.FallenFoes].includes(targetKind) ||
        (targetKind === TargetKind.Other && when === Trigger.Fells);
  const first = forms[0].effects
    .filter(isOnFallen)
    .find(({ kind }) => kind === EffectKind.Heal || EFFECT_TRAITS[kind].needsStanding);
  if (first !== undefined && first.kind !== EffectKind.Heal)
    location.warn(
      'its target has already fallen, so "leave", "lose_turns" and "take_out" do nothing to it. For a creature that gets away instead of falling, write "when: about_to_fall, targets: self, effects: [{ prevent: true }, { leave: true }]".',
    );
}

function warnOfNeedForCriticals(ability: AbilitySpec, system: string, location: SourceLocation): void {
  const { title, hasCriticalHits } = READERS[system];
  if (!hasCriticalHits && requiredConditions(ability).some(({ kind }) => kind === ConditionKind.Critical))
    location.warn(
      `${title} has no critical hits, so "critical" never holds there. Move it into "arse: { if: … }", and give this system its own, such as "${system}: { if: { damage_at_least: 4 } }".`,
    );
}

/** Warns of the words that, in a system without space, change an ability in a way that its author may not expect. */
function warnOfNeedForSpace(
  ability: AbilitySpec,
  { parsed }: Bestiary,
  system: string,
  location: SourceLocation,
): void {
  const { title } = READERS[system];
  if (requiredConditions(ability).some(({ kind }) => kind === ConditionKind.RunUp))
    location.warn(
      `nobody moves under ${title}, so "run_up" never holds there. For a charge in the first round, write "any: [{ run_up: … }, { round_at_most: 1 }]", or give each system its own "if".`,
    );
  const shared = nodeAt(parsed.tree, ['abilities', ability.name]);
  const zones = child(child(shared, system), 'effects')
    ? []
    : itemsOf(child(shared, 'effects')).filter((effect) => child(effect, 'zone'));
  if (zones.some((effect) => ability.targetKind === TargetKind.Self || textAt(effect, 'to') === 'self'))
    location.warn(
      `there are no zones under ${title}, so there this state goes to its user alone. Give the ability a block "${system}:" with its own "targets" and "effects".`,
    );
  const spreads = child(shared, 'area') !== undefined || zones.length > 0;
  const picksOne = ability.targetKind !== TargetKind.Self && ability.forms[0].targets === 1;
  if (spreads && picksOne && child(child(shared, system), 'targets') === undefined)
    location.warn(
      `there are no areas or zones under ${title}, so there this affects only one. Say how many it should, as in "${system}: { targets: { foes: 3 } }".`,
    );
  const { action = 'standard' } = parsed.document.abilities?.get(ability.name) ?? {};
  if (ability.when === Trigger.Action && action !== 'standard')
    parsed.root
      .at('abilities', ability.name, 'action')
      .warn(
        `${title} has one action a turn, so there this takes the whole turn. To make it free there, add "${system}: { when: turn_start }"; otherwise move this key into the other system's block.`,
      );
}

/** Warns of a weapon that is never chosen because a better attack is available, unless some order names it. */
export function warnOfDominatedWeapons(bestiary: Bestiary, system: string, creatures: readonly string[]): void {
  const { document, root } = bestiary.parsed;
  const sidesAndMembers = [
    ...sideEntriesOf(document).flatMap((side) => [side, ...side.members.values()]),
    ...[...document.groups.values()].flatMap((members) => [...members.values()]),
  ];
  for (const name of creatures) {
    for (const { weapon, cause } of bestiary.character(name, system, false)?.dominatedWeapons ?? []) {
      const owners = [document.creatures.get(name), ...sidesAndMembers];
      if (owners.some((owner) => owner?.tactics?.actions?.some(({ use }) => isAmong(use, [weapon])))) continue;
      const advice = `To keep to it, add "fists: null" to its weapons, or give it "tactics: { actions: [${weapon}] }".`;
      root.at('creatures', name, system, 'weapons', weapon).warn(`${cause}. ${advice}`);
    }
  }
}
