/** Turns a creature's sheet into a stat block. The other files of this folder write its sentences. */

import { AREA, type PoolSpec, type SheetWithAbilities, Trigger } from '../../abilities/spec/ability-spec.js';
import { IGNORES_ARMOUR, ONLY_BY_ABILITY } from '../../engine/rules/defences.js';
import type { RoutineStep, Sheet } from '../../engine/setup/fight-setup.js';
import { type AttackView, displayName, type NamedText, type StatField } from '../../engine/system/stat-block-view.js';
import { READERS } from '../../systems/all-readers.js';
import { present, sentences } from '../text/format.js';
import { abilityText } from './abilities.js';
import { ITSELF, noun } from './condition-words.js';
import { describeCondition } from './conditions.js';
import { describeDefences } from './defences.js';
import { isSaidInWords } from './effects.js';
import {
  countInWords,
  displayTitle,
  groupConsecutive,
  IT,
  joinPhrases,
  joinWords,
  type SystemTerms,
  timesInWords,
} from './grammar.js';

/** A creature's rules as plain text, used by every page that shows one. `book --json` makes its keys public. */
export interface StatBlock {
  name: string;
  description: string;
  tags: readonly string[];
  stats: StatField[];
  skills: StatField[];
  attacks: (NamedText & { fields: StatField[] })[];
  traits: NamedText[];
  /** Includes spells, and keeps the order of the sheet's abilities. */
  abilities: NamedText[];
}

export function statBlockOf(name: string, sheet: Sheet, system: string, description = ''): StatBlock {
  const reader = READERS[system];
  const terms = { ...reader.describe(sheet), health: reader.health, hasSpace: reader.hasSpace };
  // The cast is safe because every system supports homebrew abilities.
  const homebrew = sheet as SheetWithAbilities;
  const referenced = referencedWeapons(homebrew);
  return {
    name: displayTitle(name),
    description,
    tags: sheet.tags.map(displayName),
    stats: terms.stats,
    skills: terms.skills,
    attacks: terms.attacks
      .filter(({ isImplicit }, index, all) => !isImplicit || all.length === 1 || referenced.includes(index))
      .map((attack) => ({ name: displayTitle(attack.name), text: attackText(attack, terms), fields: attack.fields })),
    traits: [...traitsOf(homebrew, terms), ...terms.traits],
    abilities: homebrew.abilities.map((ability) => ({
      name: displayTitle(ability.name),
      text: abilityText(ability, homebrew, terms),
    })),
  };
}

/** Returns the indexes of the weapons that routines and abilities name. */
const referencedWeapons = ({ routines, abilities }: SheetWithAbilities): number[] => [
  ...routines.flat().flatMap(({ weapons }) => weapons),
  ...abilities.flatMap(({ weapons, forms }) => [...weapons, ...forms[0].effects.map((effect) => effect.weapon)]),
];

function attackText({ text, tags, condition }: AttackView, { health }: SystemTerms): string {
  const tagNames = tags.filter((tag) => tag === AREA || !isSaidInWords(tag)).map(displayName);
  const nouns = { user: ITSELF, target: noun('the target'), cause: noun('the hit'), health };
  const requirement = describeCondition(condition?.parts ?? [], nouns);
  return sentences(
    text,
    tagNames.length > 0 && `Counts as ${joinPhrases(tagNames)}.`,
    tags.includes('nonlethal') && `Nonlethal: it stops at 0 ${health}.`,
    tags.includes(IGNORES_ARMOUR) && 'Its damage ignores armour.',
    tags.includes(ONLY_BY_ABILITY) && 'It is used only when an ability says so.',
    requirement && `Only if ${requirement}.`,
  );
}

/** Returns a predicate such as "attacks with its bite, then twice with its claw". */
function describeRoutine(steps: readonly RoutineStep[], { abilities }: Sheet, { attacks }: SystemTerms): string {
  const phrases = groupConsecutive(steps, (step) => step).map((group, index, groups) => {
    const [{ ability, weapons }] = group;
    const times = group.length > 1 && timesInWords(group.length);
    const isAbility = ability >= 0;
    if (isAbility) return joinWords('uses', displayTitle(abilities[ability].name), times, 'if it can');
    const followsAttack = index > 0 && groups[index - 1][0].ability < 0;
    const names = weapons.map((weapon) => displayName(attacks[weapon].name));
    return joinWords(!followsAttack && 'attacks', times, 'with its', joinPhrases(names, 'or'));
  });
  return phrases.join(', then ');
}

const REFILL_PHRASES: Readonly<Record<PoolSpec['refills'], string>> = {
  each_night: 'by a night’s rest',
  each_round: 'as each of its turns starts',
  each_turn: 'as anyone’s turn starts',
};

/** Describes the creature's routines, its defences, and the pools of points that its abilities share. */
function traitsOf(sheet: SheetWithAbilities, terms: SystemTerms): NamedText[] {
  const routines = sheet.routines.map((steps) => describeRoutine(steps, sheet, terms));
  const defences = present(
    ...describeDefences(sheet.defences, IT),
    sheet.damageReduction > 0 && `takes ${sheet.damageReduction} off all damage that it suffers`,
  );
  const pools = sheet.pools.map(({ name, uses, refills }, pool) => {
    const triggered = sheet.abilities.filter(
      (ability) => ability.costs.some((cost) => cost.pool === pool) && ability.when !== Trigger.Action,
    );
    // If one event fires several abilities that share a pool, only one of them is used.
    const sharesTrigger = new Set(triggered.map(({ when }) => when)).size < triggered.length;
    const points = `${countInWords(uses, 'point')} to spend${sharesTrigger ? ', on one ability at a time' : ''}`;
    return { name: displayTitle(name), text: `It has ${points}, restored ${REFILL_PHRASES[refills]}.` };
  });
  return present(
    routines.length > 0 && { name: 'Routine', text: `In one action it ${routines.join('; or it ')}.` },
    defences.length > 0 && { name: 'Defences', text: defences.map((defence) => `It ${defence}.`).join(' ') },
    ...pools,
  );
}
