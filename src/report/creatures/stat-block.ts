import { type SheetWithAbilities, When } from '../../abilities/spec.js';
import type { RoutineStep, Sheet } from '../../engine/matchup.js';
import { type Entry, type PortrayedAttack, type Stat, spoken } from '../../engine/portrait.js';
import { READERS } from '../../systems/all-readers.js';
import { abilityText } from './abilities.js';
import { conditionWords } from './conditions.js';
import { defenceWords } from './defences.js';
import { counted, IT, joined, nameOf, runsOf, type Terms, times } from './grammar.js';

export type { Entry, Stat };

/** A creature in words: the one source for every page that shows one. All of it is plain text. */
export interface StatBlock {
  name: string;
  description: string;
  tags: readonly string[];
  stats: Stat[];
  skills: Stat[];
  attacks: (Entry & { fields: Stat[] })[];
  traits: Entry[];
  /** In the order of the sheet's, spells included. */
  abilities: Entry[];
}

export function statBlockOf(name: string, sheet: Sheet, system: string, description = ''): StatBlock {
  const reader = READERS[system];
  const terms = { ...reader.describe(sheet), health: reader.health, hasSpace: reader.hasSpace };
  // Every system plays the shared homebrew, so every sheet has it.
  const homebrew = sheet as SheetWithAbilities;
  const named = weaponsNamed(homebrew);
  return {
    name: nameOf(name),
    description,
    tags: sheet.tags.map(spoken),
    stats: terms.stats,
    skills: terms.skills,
    attacks: terms.attacks
      .filter(({ goesWithoutSaying }, at, all) => !goesWithoutSaying || all.length === 1 || named.includes(at))
      .map((attack) => ({ name: nameOf(attack.name), text: attackText(attack, terms), fields: attack.fields })),
    traits: [...traitsOf(homebrew, terms), ...terms.traits],
    abilities: homebrew.abilities.map((ability) => ({
      name: nameOf(ability.name),
      text: abilityText(ability, homebrew, terms),
    })),
  };
}

const weaponsNamed = ({ routines, abilities }: SheetWithAbilities): number[] => [
  ...routines.flat().flatMap(({ weapons }) => weapons),
  ...abilities.flatMap(({ weapon, forms }) => [weapon, ...forms[0].effects.map((effect) => effect.weapon)]),
];

function attackText({ text, tags, condition }: PortrayedAttack, { health }: Terms): string {
  const kinds = tags.filter((tag) => tag !== 'nonlethal').map(spoken);
  const asked = conditionWords(condition?.parts ?? [], { user: 'it', target: 'the target', cause: 'the hit', health });
  return [
    text,
    kinds.length > 0 && `Counts as ${joined(kinds)}.`,
    tags.includes('nonlethal') && `Nonlethal: it stops at 0 ${health}.`,
    asked && `Only if ${asked}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function routineWords(steps: readonly RoutineStep[], { abilities }: Sheet, { attacks }: Terms): string {
  return runsOf(steps, (step) => step)
    .map((run) => {
      const [{ ability, weapons }] = run;
      const often = run.length > 1 ? ` ${times(run.length)}` : '';
      if (ability >= 0) return `uses ${nameOf(abilities[ability].name)}${often} if it can`;
      return `attacks${often} with its ${joined(
        weapons.map((at) => spoken(attacks[at].name)),
        'or',
      )}`;
    })
    .map((words, at, all) => (all[at - 1]?.startsWith('attacks') ? words.replace(/^attacks /, '') : words))
    .join(', then ');
}

function traitsOf(sheet: SheetWithAbilities, terms: Terms): Entry[] {
  const routines = sheet.routines.map((steps) => routineWords(steps, sheet, terms));
  const defences = [
    ...defenceWords(sheet.defences, IT),
    ...(sheet.damageReduction > 0 ? [`takes ${sheet.damageReduction} off all damage that it suffers`] : []),
  ];
  return [
    ...(routines.length > 0 ? [{ name: 'Routine', text: `In one action it ${routines.join('; or it ')}.` }] : []),
    ...(defences.length > 0 ? [{ name: 'Defences', text: defences.map((each) => `It ${each}.`).join(' ') }] : []),
    ...sheet.pools.map(({ name, uses, eachRound }, pool) => {
      const triggers = sheet.abilities.filter((each) => each.pool === pool && each.when !== When.Action);
      const hasRivals = new Set(triggers.map(({ when }) => when)).size < triggers.length;
      const refill = eachRound ? 'as each of its turns starts' : 'by a night’s rest';
      return {
        name: nameOf(name),
        text: `It has ${counted(uses, 'point')} to spend${hasRivals ? ', on one ability at a time' : ''}, restored ${refill}.`,
      };
    }),
  ];
}
