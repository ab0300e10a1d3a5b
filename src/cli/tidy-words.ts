import type { Options } from 'yargs';
import { fileWord, flagWords } from '../report/command-line.js';
import { isInputFile } from '../scenario/file-kinds.js';
import { InputError } from '../scenario/input-error.js';
import { fold } from '../schema/spelling.js';
import { REGISTRY } from '../systems/registry.js';
import { BOOK_FORMATS, FORMATS } from './flags.js';

/**
 * Puts a command line, as people type it and shells hand it over, into the one form that yargs cannot misread.
 * Only the words decide what they mean. What is on disk never does.
 */

const YES = /^(true|yes|y|on|1)$/i;
const NO = /^(false|no|n|off|0)$/i;
/** Scripts add these to a command that may have them already, and mean the last. */
const OVERRIDDEN_FLAGS = ['runs', 'seed', 'workers', 'out'];
const ASSIGNING_FLAGS = ['set', 'vary'];
/** After one of these flags, a word that is none of its choices is a file or a folder. */
const CHOICES: Readonly<Record<string, readonly string[]>> = {
  system: Object.keys(REGISTRY),
  formats: [...FORMATS, ...BOOK_FORMATS],
};

const isFlag = (word: string): boolean => /^-(?![\d.])/.test(word);

const looksLikePath = (word: string): boolean =>
  !word.includes('=') && (/[\\/*?]|^\.\.?$/.test(word) || isInputFile(word));

function readToggle(name: string, value: string): string {
  if (YES.test(value) || NO.test(value)) return String(YES.test(value));
  throw new InputError(`--${name}=${value}: write --${name} by itself, or give it yes or no`);
}

/** `runs=9,seed=2` is two assignments. A title such as `name=Ogre, hp=30` is one. */
const assignmentsIn = (typed: string): string[] =>
  typed.split(/(?<==[^"'[{]+)(?:[,\s]+(?=\w+\.[\w.]+=)|(?<=[\d%])[,\s]+(?=[a-z_]+=))/i);

/** PowerShell hands over `PATH=50,100` as `PATH=50 100`. The spaces of `1d6 + 1` or `1 .. 6` part nothing. */
function withCommas(axis: string): string {
  const [, path, values] = /^(.*?[^.]=)(.*)$/.exec(axis) ?? [];
  if (path === undefined || /[,"'[{(]|\d*d\d+\s+[+−-]/i.test(values)) return axis;
  const parts = values.trim().split(/\s+/);
  const isValue = (part: string): boolean => part !== 'to' && /^[+−-]?\.?[\p{L}\p{N}](.*[\p{L}\p{N}%])?$/u.test(part);
  return parts.every(isValue) ? path + parts.join(',') : axis;
}

/** Refuses a value that could be one number or several. */
function refuseAmbiguousNumber({ name, wasSeveralWords }: Flag, value: string): void {
  // PowerShell hands over both `10,000` and `10,0` as `10 0`.
  if (/(^|=)\d{1,3}( \d\d?| 0 0)$/.test(value))
    throw new InputError(`--${name} ${value}: give one number, with no comma; PowerShell turns 1,000 into 1 0`);
  const [number] = /(?<==\s*)\d{1,3}([, ][1-9]\d\d)+$/.exec(value) ?? [];
  // As one word, `runs=12,500` means what `--runs 12,500` does.
  const isOneCount = /^(runs|seed)\s*=/.test(value) && !wasSeveralWords;
  if (name !== 'set' || number === undefined || isOneCount) return;
  throw new InputError(
    `--set ${value}: this could be one number or several. For one, write ${number.replace(/\D/g, '')}; ` +
      'to try several, use sweep --vary.',
  );
}

interface Flag {
  name: string;
  value?: string;
  wasSeveralWords?: boolean;
}

const hasOpenBracket = (value: string): boolean => value.split(/[[{]/).length > value.split(/[\]}]/).length;

/** Whether `word` goes on with a `PATH=VALUE` whose spaces were not quoted, as in `smart=2 0 1 2 0`. */
const continuesAssignment = (assignment: string, word: string): boolean =>
  hasOpenBracket(assignment) || (/=[-+]?d?\d/.test(assignment) && /^([-+]|[-+]?d?\d.*)$/.test(word));

/** Gives `word` to the flag before it, if it belongs there. Returns false if it is a file instead. */
function attachToFlag(given: Flag[], word: string, flags: Record<string, Options>): boolean {
  const last = given[given.length - 1];
  const { name, value } = last;
  const join = (): boolean => {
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
    // No number starts with a zero, so `10 000` can only be one.
    if (/^0\d\d$/.test(word)) return join();
    throw new InputError(`--${name} ${value} ${word}: --${name} takes one number. Write it with no spaces.`);
  }
  if (Object.hasOwn(CHOICES, name) && !word.split(/[\s,]+/).some((part) => CHOICES[name].includes(fold(part))))
    return false;
  if (ASSIGNING_FLAGS.includes(name) && !value.includes('=')) return false;
  if (ASSIGNING_FLAGS.includes(name) && !word.includes('=')) {
    // The commands that take `--vary` take only one file, so a further word can only be a value.
    if (name === 'vary' || continuesAssignment(value, word)) return join();
    throw new InputError(
      `--set ${value} ${word}: "${word}" could be part of the value, or a folder. ` +
        'Put quotes around a value that has spaces, or name the folder before the flags.',
    );
  }
  given.push({ name, value: word });
  return true;
}

/** Whether any of these words is neither a flag nor the value that a flag must take. */
const hasBareWord = (words: readonly string[], flags: Record<string, Options>): boolean =>
  words.some(
    (word, at) => !isFlag(word) && flags[/^--([^=]+)$/.exec(words[at - 1] ?? '')?.[1] ?? '']?.type !== 'string',
  );

function refuseRepeats(given: readonly Flag[], flags: Record<string, Options>): void {
  for (const [name, { type, array }] of Object.entries(flags)) {
    const values = new Set(given.filter((flag) => flag.name === name).map(({ value }) => value));
    if (values.size > 1 && type !== 'boolean' && !array && !OVERRIDDEN_FLAGS.includes(name))
      throw new InputError(`--${name} takes one value, but was given ${[...values].join(' and ')}. Keep one.`);
  }
}

/** `typed` is what follows the command's name. */
export function tidyWords(typed: readonly string[], flags: Record<string, Options>): string[] {
  const end = typed.includes('--') ? typed.indexOf('--') : typed.length;
  const waiting = typed.slice(0, end);
  const marked = typed.slice(end + 1).map(fileWord);
  const files: string[] = [];
  const given: Flag[] = [];
  const unknown: string[] = [];
  let isAfterFlag = false;
  for (let word = waiting.shift(); word !== undefined; word = waiting.shift()) {
    if (isFlag(word)) {
      const [, name = '', value] = /^--([^=]+)(?:=(.*))?$/s.exec(word) ?? [];
      if (name === 'file' || name === 'files') throw new InputError(`--${name}: name files with no flag before them`);
      isAfterFlag = Object.hasOwn(flags, name);
      const takesNext = value === undefined && waiting.length > 0 && !isFlag(waiting[0]);
      if (isAfterFlag)
        given.push({ name, value: takesNext && flags[name].type !== 'boolean' ? waiting.shift() : value });
      else unknown.push(word);
      continue;
    }
    // A command needs a file, so if none has been named, the last word that could go on with a list is the file.
    const last = given.at(-1);
    const isInOpenList = last !== undefined && flags[last.name].array && !Object.hasOwn(CHOICES, last.name);
    const isOnlyFile = files.length + marked.length === 0 && !hasBareWord(waiting, flags);
    isAfterFlag &&=
      !(isInOpenList && isOnlyFile && !word.includes('=')) && !looksLikePath(word) && attachToFlag(given, word, flags);
    if (!isAfterFlag) files.push(word);
  }
  refuseRepeats(given, flags);
  const written = given.flatMap((flag) => {
    const { name, value } = flag;
    if (value === undefined) return `--${name}`;
    if (flags[name].type === 'boolean') return `--${name}=${readToggle(name, value)}`;
    const values = ASSIGNING_FLAGS.includes(name) ? assignmentsIn(value) : [value];
    if (name === 'set' || !flags[name].array) for (const each of values) refuseAmbiguousNumber(flag, each);
    return values.flatMap((each) => flagWords(name, name === 'vary' ? withCommas(each) : each));
  });
  return [...files, ...marked, ...written, ...unknown];
}
