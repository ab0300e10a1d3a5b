/**
 * Reads the words that follow a flag, as people type them and as shells pass them on. Input that could mean two things
 * is refused.
 */

import { InputError } from '../../scenario/input-error.js';

const YES = /^(true|yes|y|on|1)$/i;
const NO = /^(false|no|n|off|0)$/i;
export const MAX_WORKERS = 256;

export const isYesOrNo = (word: string): boolean => YES.test(word) || NO.test(word);

export function readYesOrNo([word = 'yes']: readonly string[], flag: string): boolean {
  if (isYesOrNo(word)) return YES.test(word);
  throw new InputError(`${flag}=${word}: write ${flag} by itself, or give it yes or no`);
}

/** PowerShell passes both `10,000` and `10,0` as `10 0`. */
function rejectMangledNumber(value: string, flag: string): void {
  if (/(^|=)\d{1,3}( \d\d?| 0 0)$/.test(value))
    throw new InputError(`${flag} ${value}: give one number, with no comma; PowerShell turns 1,000 into 1 0`);
}

/** Reads a flag's only value. No number starts with a zero, so the words `10 000` must be a single number. */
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

/** Splits `runs=9,seed=2` into two assignments, but keeps a title such as `name=Ogre, hp=30` as one. */
const splitAssignments = (text: string): string[] =>
  text.split(/(?<==[^"'[{]+)(?:[,\s]+(?=\w+\.[\w.]+=)|(?<=[\d%])[,\s]+(?=[a-z_]+=))/i);

const hasOpenBracket = (value: string): boolean => value.split(/[[{]/).length > value.split(/[\]}]/).length;

/** Adds a word to a value that clearly goes on, as in `smart=2 0 1 2 0`, `damage=1d6 + 1` or `arse={ hp: 9 }`. */
function continueAssignment(assignment: string, word: string): string {
  const isMoreNumbers = /=[-+]?d?\d/.test(assignment) && /^([-+]|[-+]?d?\d.*)$/.test(word);
  if (isMoreNumbers || hasOpenBracket(assignment)) return `${assignment} ${word}`;
  throw new InputError(
    `--set ${assignment} ${word}: "${word}" could be part of the value, or a folder. ` +
      'Put quotes around a value that has spaces, or name the folder before the flags.',
  );
}

/** Refuses `hp=50,100` and `hp=50 100`. Typed as one word, `runs=12,500` means the same as `--runs 12,500`. */
function rejectSeveralNumbers(assignment: string, isOneWord: boolean): void {
  const [number] = /(?<==\s*)\d{1,3}([, ][1-9]\d\d)+$/.exec(assignment) ?? [];
  if (number === undefined || (isOneWord && /^(runs|seed)\s*=/.test(assignment))) return;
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
      rejectSeveralNumbers(assignment, group.length === 1);
    }
    return assignments;
  });

/** PowerShell passes `PATH=50,100` as `PATH=50 100`. The spaces in `1d6 + 1` or `1 .. 6` are left alone. */
function restoreCommas(axis: string): string {
  const [, path, values] = /^(.*?[^.]=)(.*)$/.exec(axis) ?? [];
  if (path === undefined || /[,"'[{(]|\d*d\d+\s+[+−-]/i.test(values)) return axis;
  const parts = values.trim().split(/\s+/);
  const isValue = (part: string): boolean => part !== 'to' && /^[+−-]?\.?[\p{L}\p{N}](.*[\p{L}\p{N}%])?$/u.test(part);
  return parts.every(isValue) ? path + parts.join(',') : axis;
}

/** Reads the `PATH=VALUES` axes that follow one `--vary`. Its commands take one file, so no word can be a folder. */
export const readAxes = (words: readonly string[]): string[] =>
  groupAssignments(words)
    .flatMap((group) => splitAssignments(group.join(' ')))
    .map(restoreCommas);
