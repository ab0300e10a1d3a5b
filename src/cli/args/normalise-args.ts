/**
 * Rewrites a command line, as people type it and as shells pass it on, into one form that yargs cannot misread: the
 * files first, then each flag with at most one value. Ambiguous input is rejected. The meaning depends only on the
 * arguments, never on which files exist.
 */

import type { Options } from 'yargs';
import { fileArg, flagArgs } from '../../report/text/command-line.js';
import { isInputFile } from '../../scenario/files/file-kinds.js';
import { InputError } from '../../scenario/input-error.js';
import { foldSpelling } from '../../schema/spelling.js';
import { REGISTRY } from '../../systems/registry.js';
import { BOOK_FORMATS, FORMATS } from './flags.js';

const YES = /^(true|yes|y|on|1)$/i;
const NO = /^(false|no|n|off|0)$/i;
/** Scripts append these flags to commands that may already have them, so a repeat is allowed and the last one wins. */
const LAST_WINS_FLAGS = ['runs', 'seed', 'workers', 'out'];
const ASSIGNMENT_FLAGS = ['set', 'vary'];
/** After one of these flags, a further word that is not one of its choices is a file or a folder. */
const CHOICES: Readonly<Record<string, readonly string[]>> = {
  system: Object.keys(REGISTRY),
  formats: [...FORMATS, ...BOOK_FORMATS],
};

const isFlag = (word: string): boolean => /^-(?![\d.])/.test(word);

const looksLikePath = (word: string): boolean =>
  !word.includes('=') && (/[\\/*?]|^\.\.?$/.test(word) || isInputFile(word));

function readBoolean(name: string, value: string): string {
  if (YES.test(value) || NO.test(value)) return String(YES.test(value));
  throw new InputError(`--${name}=${value}: write --${name} by itself, or give it yes or no`);
}

/** Splits `runs=9,seed=2` into two assignments, but keeps a title such as `name=Ogre, hp=30` as one. */
const splitAssignments = (text: string): string[] =>
  text.split(/(?<==[^"'[{]+)(?:[,\s]+(?=\w+\.[\w.]+=)|(?<=[\d%])[,\s]+(?=[a-z_]+=))/i);

/** PowerShell passes `PATH=50,100` as `PATH=50 100`. The spaces in `1d6 + 1` or `1 .. 6` are left alone. */
function restoreCommas(axis: string): string {
  const [, path, values] = /^(.*?[^.]=)(.*)$/.exec(axis) ?? [];
  if (path === undefined || /[,"'[{(]|\d*d\d+\s+[+−-]/i.test(values)) return axis;
  const parts = values.trim().split(/\s+/);
  const isValue = (part: string): boolean => part !== 'to' && /^[+−-]?\.?[\p{L}\p{N}](.*[\p{L}\p{N}%])?$/u.test(part);
  return parts.every(isValue) ? path + parts.join(',') : axis;
}

/** Throws if a value could be read as either one number or several. */
function rejectAmbiguousNumber({ name, wasSeveralWords }: FlagUse, value: string): void {
  // PowerShell passes both `10,000` and `10,0` as `10 0`.
  if (/(^|=)\d{1,3}( \d\d?| 0 0)$/.test(value))
    throw new InputError(`--${name} ${value}: give one number, with no comma; PowerShell turns 1,000 into 1 0`);
  const [number] = /(?<==\s*)\d{1,3}([, ][1-9]\d\d)+$/.exec(value) ?? [];
  // As a single argument, `runs=12,500` means the same as `--runs 12,500`.
  const isOneCount = /^(runs|seed)\s*=/.test(value) && !wasSeveralWords;
  if (name !== 'set' || number === undefined || isOneCount) return;
  throw new InputError(
    `--set ${value}: this could be one number or several. For one, write ${number.replace(/\D/g, '')}; ` +
      'to try several, use sweep --vary.',
  );
}

interface FlagUse {
  name: string;
  value?: string;
  wasSeveralWords?: boolean;
}

const hasOpenBracket = (value: string): boolean => value.split(/[[{]/).length > value.split(/[\]}]/).length;

/** Returns true if `word` continues a `PATH=VALUE` whose spaces were not quoted, as in `smart=2 0 1 2 0`. */
const continuesAssignment = (assignment: string, word: string): boolean =>
  hasOpenBracket(assignment) || (/=[-+]?d?\d/.test(assignment) && /^([-+]|[-+]?d?\d.*)$/.test(word));

/** Attaches `word` to the preceding flag if it belongs there. Returns false if it is a file instead. */
function attachToFlag(uses: FlagUse[], word: string, flags: Record<string, Options>): boolean {
  const last = uses[uses.length - 1];
  const { name, value } = last;
  const appendWord = (): boolean => {
    last.value += ` ${word}`;
    last.wasSeveralWords = true;
    return true;
  };
  if (value === undefined) {
    if (flags[name].type !== 'boolean' || !(YES.test(word) || NO.test(word))) return false;
    last.value = word;
    return true;
  }
  if (!flags[name].array) {
    if (!/^\d[\d ,]*$/.test(value) || !/^\d[\d,]*$/.test(word)) return false;
    // No number starts with a zero, so `10 000` must be a single number.
    if (/^0\d\d$/.test(word)) return appendWord();
    throw new InputError(`--${name} ${value} ${word}: --${name} takes one number. Write it with no spaces.`);
  }
  if (Object.hasOwn(CHOICES, name) && !word.split(/[\s,]+/).some((part) => CHOICES[name].includes(foldSpelling(part))))
    return false;
  if (ASSIGNMENT_FLAGS.includes(name) && !value.includes('=')) return false;
  if (ASSIGNMENT_FLAGS.includes(name) && !word.includes('=')) {
    // Commands that take `--vary` take only one file, so a further word must be a value.
    if (name === 'vary' || continuesAssignment(value, word)) return appendWord();
    throw new InputError(
      `--set ${value} ${word}: "${word}" could be part of the value, or a folder. ` +
        'Put quotes around a value that has spaces, or name the folder before the flags.',
    );
  }
  uses.push({ name, value: word });
  return true;
}

/** Returns true if any word is neither a flag nor the required value of the flag before it. */
const hasPositional = (words: readonly string[], flags: Record<string, Options>): boolean =>
  words.some(
    (word, index) => !isFlag(word) && flags[/^--([^=]+)$/.exec(words[index - 1] ?? '')?.[1] ?? '']?.type !== 'string',
  );

function rejectRepeats(uses: readonly FlagUse[], flags: Record<string, Options>): void {
  for (const [name, { type, array }] of Object.entries(flags)) {
    const values = new Set(uses.filter((flag) => flag.name === name).map(({ value }) => value));
    if (values.size > 1 && type !== 'boolean' && !array && !LAST_WINS_FLAGS.includes(name))
      throw new InputError(`--${name} takes one value, but was given ${[...values].join(' and ')}. Keep one.`);
  }
}

/** `args` are the command-line arguments without the command's name. */
export function normaliseArgs(args: readonly string[], flags: Record<string, Options>): string[] {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  const queue = args.slice(0, end);
  const filesAfterDashes = args.slice(end + 1).map(fileArg);
  const files: string[] = [];
  const uses: FlagUse[] = [];
  const unknown: string[] = [];
  let isAfterFlag = false;
  for (let word = queue.shift(); word !== undefined; word = queue.shift()) {
    if (isFlag(word)) {
      const [, name = '', value] = /^--([^=]+)(?:=(.*))?$/s.exec(word) ?? [];
      if (name === 'file' || name === 'files') throw new InputError(`--${name}: name files with no flag before them`);
      isAfterFlag = Object.hasOwn(flags, name);
      const takesNext = value === undefined && queue.length > 0 && !isFlag(queue[0]);
      if (isAfterFlag) uses.push({ name, value: takesNext && flags[name].type !== 'boolean' ? queue.shift() : value });
      else unknown.push(word);
      continue;
    }
    // A command needs a file. If there is no other, the last word that could continue a list is taken as the file.
    const last = uses.at(-1);
    const isInOpenList = last !== undefined && flags[last.name].array && !Object.hasOwn(CHOICES, last.name);
    const isOnlyFile = files.length + filesAfterDashes.length === 0 && !hasPositional(queue, flags);
    isAfterFlag &&=
      !(isInOpenList && isOnlyFile && !word.includes('=')) && !looksLikePath(word) && attachToFlag(uses, word, flags);
    if (!isAfterFlag) files.push(word);
  }
  rejectRepeats(uses, flags);
  const normalised = uses.flatMap((flag) => {
    const { name, value } = flag;
    if (value === undefined) return `--${name}`;
    if (flags[name].type === 'boolean') return `--${name}=${readBoolean(name, value)}`;
    const values = ASSIGNMENT_FLAGS.includes(name) ? splitAssignments(value) : [value];
    if (name === 'set' || !flags[name].array) for (const item of values) rejectAmbiguousNumber(flag, item);
    return values.flatMap((item) => flagArgs(name, name === 'vary' ? restoreCommas(item) : item));
  });
  return [...files, ...filesAfterDashes, ...normalised, ...unknown];
}
