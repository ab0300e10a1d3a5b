/** English grammar for stat blocks. "It" is always the creature itself, and "they" is whoever it affects. */

import { displayName, type StatBlockView } from '../../engine/system/stat-block-view.js';
import { capitalise } from '../../schema/spelling.js';
import { formatExactPercent, present } from '../text/format.js';

/** The words that a rule system uses for health, stats, attacks and checks. */
export interface SystemTerms extends StatBlockView {
  health: string;
  hasSpace: boolean;
}

/** The verb forms and the possessive pronoun that agree with one subject. */
export interface VerbForms {
  /** Conjugates a verb for this subject. */
  verb(infinitive: string): string;
  their: string;
}

const IRREGULAR_VERBS: Readonly<Record<string, string>> = {
  be: 'is',
  have: 'has',
  do: 'does',
  go: 'goes',
  pass: 'passes',
};
const thirdPerson = (infinitive: string): string => IRREGULAR_VERBS[infinitive] ?? `${infinitive}s`;

export const IT: VerbForms = { verb: thirdPerson, their: 'its' };
/** Agrees with a singular noun, as in "the victim takes". */
export const SOMEONE: VerbForms = { verb: thirdPerson, their: 'their' };
/** Leaves the verb as it is, as in "must pass a check or take". */
export const INFINITIVE: VerbForms = { verb: (infinitive) => infinitive, their: 'their' };
export const THEY: VerbForms = { verb: (infinitive) => (infinitive === 'be' ? 'are' : infinitive), their: 'their' };

/** Turns `mend_wounds` into "Mend wounds". States are capitalised too, which marks them as game terms. */
export const displayTitle = (name: string): string => capitalise(displayName(name));

export const toSentence = (text: string): string => `${capitalise(text)}.`;

/** Joins words with spaces, leaving out any that are empty or false. */
export const joinWords = (...words: (string | false | undefined)[]): string => present(...words).join(' ');

export type Conjunction = 'and' | 'or';

/**
 * Joins phrases into a list, adding a serial comma if any phrase has a comma or conjunction of its own. This has to
 * look at the text, because a designer's names can contain them too, as "sword and board" does.
 */
export function joinPhrases(items: readonly string[], conjunction: Conjunction = 'and'): string {
  if (items.length < 2) return items.join('');
  const needsComma = items.some((item) => /,| and | or /.test(item.replace(/\(.*?\)/g, '')));
  return `${items.slice(0, -1).join(', ')}${needsComma ? ',' : ''} ${conjunction} ${items.at(-1)}`;
}

const NUMBER_WORDS = ['no', 'one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];

/** Spells out a number up to ten. */
export const numberWord = (amount: number): string => NUMBER_WORDS[amount] ?? String(amount);

export const countInWords = (amount: number, singular: string, plural = `${singular}s`): string =>
  `${numberWord(amount)} ${amount === 1 ? singular : plural}`;

export function timesInWords(amount: number): string {
  if (amount === 1) return 'once';
  return amount === 2 ? 'twice' : `${numberWord(amount)} times`;
}

/** Describes a fraction of health, as in "below half HP". */
export function describeFraction(fraction: number): string {
  if (fraction === 1) return 'full';
  return fraction === 0.5 ? 'half' : formatExactPercent(fraction);
}

/** Returns a phrase such as "with its bite or tail", or false if no weapon is named. */
export function withWeapons(weapons: readonly number[], { attacks }: SystemTerms): string | false {
  const names = weapons.map((weapon) => displayName(attacks[weapon].name));
  return names.length > 0 && `with its ${joinPhrases(names, 'or')}`;
}

/** Groups consecutive items whose keys are equal as JSON. */
export function groupConsecutive<T>(items: readonly T[], keyOf: (item: T, index: number) => unknown): T[][] {
  const keys = items.map((item, index) => JSON.stringify(keyOf(item, index)));
  const groups: T[][] = [];
  items.forEach((item, index) => {
    if (index > 0 && keys[index] === keys[index - 1]) groups[groups.length - 1].push(item);
    else groups.push([item]);
  });
  return groups;
}
