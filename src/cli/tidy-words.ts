import { existsSync } from 'node:fs';
import type { Options } from 'yargs';
import { InputError } from '../scenario/input-error.js';
import { FORMATS } from './flags.js';

/** Puts a command line, as people type it and shells hand it over, into the one form that yargs cannot misread. */

const YES = /^(true|yes|y|on|1)$/i;
const NO = /^(false|no|n|off|0)$/i;
/** Scripts add these to a command that may have them already, and mean the last. */
const OVERRIDDEN_FLAGS = ['runs', 'seed', 'workers', 'out'];
const ASSIGNING_FLAGS = ['set', 'vary'];

const isFlag = (word: string): boolean => /^-(?![\d.])/.test(word);

const isFile = (word: string): boolean =>
  existsSync(word) || (!word.includes('=') && /[\\/*?]|\.(ya?ml|json|csv|tsv|xlsx)$/i.test(word));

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

/** PowerShell hands over `10,000` as `10 0`, and `10,0` too. */
function refuseBrokenNumber(name: string, value: string): void {
  if (/(^|=)\d{1,3}( \d\d?| 0 0)$/.test(value))
    throw new InputError(`--${name} ${value}: give one number, with no comma; PowerShell turns 1,000 into 1 0`);
}

interface Flag {
  name: string;
  value?: string;
}

/** What `word`, which is no file, adds to the flag before it. Returns false if it has nothing to do with it. */
function takeUp(given: Flag[], word: string, flags: Record<string, Options>): boolean {
  const last = given[given.length - 1];
  const { type, array } = flags[last.name];
  const join = (): boolean => {
    last.value += ` ${word}`;
    return true;
  };
  if (last.value === undefined) {
    if (type !== 'boolean' || !(YES.test(word) || NO.test(word))) return false;
    last.value = word;
    return true;
  }
  if (!array) return /^\d[\d ,]*$/.test(last.value) && /^\d{3}$/.test(word) && join();
  if (ASSIGNING_FLAGS.includes(last.name)) {
    if (!last.value.includes('=')) return false;
    if (!word.includes('=')) return join();
  }
  given.push({ name: last.name, value: word });
  return true;
}

/** `typed` is what follows the command's name. */
export function tidyWords(
  typed: readonly string[],
  flags: Record<string, Options>,
): { words: string[]; warnings: string[] } {
  const end = typed.includes('--') ? typed.indexOf('--') : typed.length;
  const waiting = typed.slice(0, end);
  const marked = typed.slice(end + 1).map((file) => (file.startsWith('-') ? `./${file}` : file));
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
    // A command needs a file, so its last word is one if none of the others is.
    const isLastHope = files.length + marked.length === 0 && waiting.length === 0 && !YES.test(word) && !NO.test(word);
    // A folder may well be called `html` or `png`.
    const isFormat = files.length > 0 && given.at(-1)?.name === 'formats' && FORMATS.includes(word);
    isAfterFlag &&= !isLastHope && (isFormat || !isFile(word)) && takeUp(given, word, flags);
    if (!isAfterFlag) files.push(word);
  }

  const warnings = Object.keys(flags).flatMap((name) => {
    const values = given.filter((flag) => flag.name === name).map(({ value }) => value);
    const isSingle = flags[name].type !== 'boolean' && !flags[name].array && !OVERRIDDEN_FLAGS.includes(name);
    return isSingle && new Set(values).size > 1 ? `--${name} takes one value, so only ${values.at(-1)} counts.` : [];
  });
  const written = given.flatMap(({ name, value }) => {
    if (value === undefined) return `--${name}`;
    if (flags[name].type === 'boolean') return `--${name}=${readToggle(name, value)}`;
    const values = ASSIGNING_FLAGS.includes(name) ? assignmentsIn(value) : [value];
    if (name === 'set' || !flags[name].array) for (const each of values) refuseBrokenNumber(name, each);
    return values
      .map((each) => (name === 'vary' ? withCommas(each) : each))
      .flatMap((each) => (isFlag(each) ? `--${name}=${each}` : [`--${name}`, each]));
  });
  return { words: [...files, ...marked, ...written, ...unknown], warnings };
}
