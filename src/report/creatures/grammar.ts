import { displayName, type StatBlockView } from '../../engine/system/stat-block-view.js';
import { capitalise } from '../text/format.js';

/** English grammar for stat blocks. "It" is always the creature itself, and "they" is whoever it affects. */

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

const THIRD_PERSON_FORMS: Readonly<Record<string, string>> = {
  be: 'is',
  have: 'has',
  do: 'does',
  go: 'goes',
  pass: 'passes',
};
const thirdPerson = (infinitive: string): string => THIRD_PERSON_FORMS[infinitive] ?? `${infinitive}s`;

export const IT: VerbForms = { verb: thirdPerson, their: 'its' };
/** Agrees with a singular noun, as in "the victim takes". */
export const SOMEONE: VerbForms = { verb: thirdPerson, their: 'their' };
/** Leaves the verb as it is, as in "must pass a check or take". */
export const INFINITIVE: VerbForms = { verb: (infinitive) => infinitive, their: 'their' };
export const THEY: VerbForms = { verb: (infinitive) => (infinitive === 'be' ? 'are' : infinitive), their: 'their' };

/** Turns `mend_wounds` into "Mend wounds". States are capitalised too, which marks them as game terms. */
export const displayTitle = (name: string): string => capitalise(displayName(name));

export const toSentence = (text: string): string => `${capitalise(text)}.`;

/** Joins phrases into a list, adding a serial comma if any phrase has a comma or conjunction of its own. */
export function joinPhrases(items: readonly string[], conjunction: 'and' | 'or' = 'and'): string {
  if (items.length < 2) return items.join('');
  const needsComma = items.some((item) => /,| and | or /.test(item.replace(/\(.*?\)/g, '')));
  return `${items.slice(0, -1).join(', ')}${needsComma ? ',' : ''} ${conjunction} ${items.at(-1)}`;
}

const NUMBER_WORDS = ['no', 'one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];

/** Spells out a number up to ten. Larger numbers, dice and potencies are unchanged. */
export const numberWord = (amount: number | string): string => NUMBER_WORDS[Number(amount)] ?? String(amount);

export const countInWords = (amount: number | string, singular: string, plural = `${singular}s`): string =>
  `${numberWord(amount)} ${String(amount) === '1' ? singular : plural}`;

export const timesInWords = (amount: number | string): string =>
  ({ 1: 'once', 2: 'twice' })[String(amount)] ?? `${numberWord(amount)} times`;

export const describeFraction = (fraction: number): string =>
  fraction === 1 ? 'full' : fraction === 0.5 ? 'half' : `${Number((fraction * 100).toPrecision(6))}%`;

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

/** Formats a value that may vary with potency: "3" if constant, "P" if equal to it, or else "1/1/2/3/5/8". */
export function formatByPotency(values: readonly string[]): string {
  if (values.every((value) => value === values[0])) return values[0];
  const sign = ['', '+', '−'].find((prefix) => values.every((value, index) => value === `${prefix}${index + 1}`));
  return sign === undefined ? values.join('/') : `${sign}P`;
}
