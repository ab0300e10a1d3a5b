/**
 * Reads the words that follow a flag, as people type them and as shells pass them on. Input that could mean two things
 * is refused.
 */

import { InputError } from '../../scenario/input-error.js';

const YES = /^(true|yes|y|on|1)$/i;
const NO = /^(false|no|n|off|0)$/i;
export const MAX_WORKERS = 256;

export const isYesOrNo = (word: string): boolean => YES.test(word) || NO.test(word);

/** Reads the word after a switch. With no word, the switch is on. */
export function readYesOrNo([word = 'yes']: readonly string[], flag: string): boolean {
  if (isYesOrNo(word)) return YES.test(word);
  throw new InputError(`${flag}=${word}: write ${flag} by itself, or give it yes or no`);
}

/** Refuses a value such as `10 0`, which is how PowerShell passes on both `10,000` and `10,0`. */
function rejectMangledNumber(value: string, flag: string): void {
  if (/(^|=)\d{1,3}( \d\d?| 0 0)$/.test(value))
    throw new InputError(`${flag} ${value}: give one number, with no comma; PowerShell turns 1,000 into 1 0`);
}

/** Reads a flag's only value. Several words must be one number, such as `10 000`, where `000` cannot stand alone. */
export function readOneValue(words: readonly string[], flag: string): string {
  const value = words.join(' ');
  if (!words.slice(1).every((word) => /^0\d\d$/.test(word)))
    throw new InputError(`${flag} ${value}: ${flag} takes one number. Write it with no spaces.`);
  rejectMangledNumber(value, flag);
  return value;
}

export function readWorkerCount(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MAX_WORKERS) return Number(text);
  throw new InputError(`--workers ${text}: give a whole number from 1 to ${MAX_WORKERS}`);
}

/** Groups the words of each `PATH=VALUE`, which the shell has split at any spaces that were not quoted. */
function groupAssignments(words: readonly string[]): string[][] {
  const groups: string[][] = [];
  for (const word of words) {
    if (groups.length === 0 || word.includes('=')) groups.push([word]);
    else groups[groups.length - 1].push(word);
  }
  return groups;
}

/** Matches after an `=` whose value, so far, has no quote or bracket. */
const IN_PLAIN_VALUE = /(?<==[^"'[{]+)/.source;
const GAP_BEFORE_DOTTED_PATH = /[,\s]+(?=\w+\.[\w.]+=)/.source;
const GAP_BETWEEN_NUMBER_AND_KEY = /(?<=[\d%])[,\s]+(?=[a-z_]+=)/.source;

/** Splits `runs=9,seed=2` into two assignments, but keeps a title such as `name=Ogre, hp=30` as one. */
const splitAssignments = (text: string): string[] =>
  text.split(new RegExp(`${IN_PLAIN_VALUE}(?:${GAP_BEFORE_DOTTED_PATH}|${GAP_BETWEEN_NUMBER_AND_KEY})`, 'i'));

const hasOpenBracket = (value: string): boolean => value.split(/[[{]/).length > value.split(/[\]}]/).length;

/** Adds a word to a value that clearly goes on, as in `smart=2 0 1 2 0`, `damage=1d6 + 1` or `arse={ hp: 9 }`. */
function continueAssignment(assignment: string, word: string): string {
  const valueIsNumberOrDice = /=[-+]?d?\d/.test(assignment);
  const wordIsSignNumberOrDice = /^([-+]|[-+]?d?\d.*)$/.test(word);
  if ((valueIsNumberOrDice && wordIsSignNumberOrDice) || hasOpenBracket(assignment)) return `${assignment} ${word}`;
  throw new InputError(
    `--set ${assignment} ${word}: "${word}" could be part of the value, or a folder. ` +
      'Put quotes around a value that has spaces, or name the folder before the flags.',
  );
}

/** Refuses `hp=50,100` and `hp=50 100`, which could be one number or two. */
function rejectSeveralNumbers(assignment: string): void {
  const [number] = /(?<==\s*)\d{1,3}([, ][1-9]\d\d)+$/.exec(assignment) ?? [];
  if (number === undefined) return;
  throw new InputError(
    `--set ${assignment}: this could be one number or several. For one, write ${number.replace(/\D/g, '')}; ` +
      'to try several, use sweep --vary.',
  );
}

/** Reads the `PATH=VALUE` assignments that follow one `--set`. */
export const readAssignments = (words: readonly string[]): string[] =>
  groupAssignments(words).flatMap((group) => {
    const assignments = splitAssignments(group.reduce(continueAssignment));
    for (const assignment of assignments) {
      rejectMangledNumber(assignment, '--set');
      // Typed as one word, `runs=12,500` means the same as `--runs 12,500`.
      const mayHaveSeparator = group.length === 1 && /^(runs|seed)\s*=/.test(assignment);
      if (!mayHaveSeparator) rejectSeveralNumbers(assignment);
    }
    return assignments;
  });

/** Matches a comma, quote, bracket or sum such as `1d6 + 1`. Each shows that spaces do not separate the values. */
const HAS_OWN_PUNCTUATION = /[,"'[{(]|\d*d\d+\s+[+−-]/i;
/** Matches a whole value such as `rolled`, `-5%` or `.5`, but not a part of one, such as `..`, `+` or `%`. */
const WHOLE_VALUE = /^(?!to$)[+−-]?\.?[\p{L}\p{N}](.*[\p{L}\p{N}%])?$/u;

/** Puts the commas back into `PATH=50 100`, which is how PowerShell passes on `PATH=50,100`. */
function restoreCommas(axis: string): string {
  const [, pathAndEquals, values] = /^(.*?[^.]=)(.*)$/.exec(axis) ?? [];
  if (pathAndEquals === undefined || HAS_OWN_PUNCTUATION.test(values)) return axis;
  const words = values.trim().split(/\s+/);
  return words.every((word) => WHOLE_VALUE.test(word)) ? pathAndEquals + words.join(',') : axis;
}

/** Reads the `PATH=VALUES` axes that follow one `--vary`. Its commands take one file, so no word can be a folder. */
export const readAxes = (words: readonly string[]): string[] =>
  groupAssignments(words)
    .flatMap((group) => splitAssignments(group.join(' ')))
    .map(restoreCommas);
