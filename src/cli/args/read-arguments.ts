/**
 * Turns what yargs has parsed into a command's files and the values of its flags. yargs gives each flag all the words
 * up to the next flag, and the flag's definition says which are its own. What is on disk plays no part.
 */

import type { Arguments } from 'yargs';
import { fileArg } from '../../report/text/command-line.js';
import { isInputFile } from '../../scenario/files/file-kinds.js';
import { InputError } from '../../scenario/input-error.js';
import type { CommandDefinition, Flag, SharedFlags } from './flags.js';

/** One appearance of a flag, with the words that follow it. */
interface FlagUse {
  name: string;
  /** The flag's index in the command line. */
  position: number;
  values: string[];
  files: string[];
}

export const usageError = (message: string): InputError =>
  new InputError(`${message}\nAdd --help to see what is possible.`);

/** A flag starts with a dash, but a word such as `-5%` or `-1 DEF` is a value. */
export const looksLikeFlag = (word: string): boolean => /^-(?![\d.])/.test(word);

const looksLikePath = (word: string): boolean =>
  !word.includes('=') && (/[\\/*?]|^\.\.?$/.test(word) || isInputFile(word));

function rejectUnknownFlags(words: readonly string[]): void {
  const flagName = (word: string): string => word.replace(/^-+(?=[^-])|=.*/gs, '');
  const names = words.filter(looksLikeFlag).map(flagName);
  if (names.some((name) => /^files?$/.test(name))) throw usageError('Name files with no flag before them.');
  if (names.length > 0) throw usageError(`Unknown argument: ${names.join(', ')}`);
}

/** Divides the words after a flag into values and files. `joined` is the first word, if it came as `--flag=word`. */
function splitValuesFromFiles(flag: Flag, words: string[], joined?: string): Pick<FlagUse, 'values' | 'files'> {
  rejectUnknownFlags(joined === undefined ? words : words.slice(1));
  const requiredWords = flag.isSwitch ? 0 : 1;
  const values = joined === undefined ? words.slice(0, requiredWords) : [joined];
  for (const word of words.slice(values.length)) {
    if (looksLikePath(word) || !flag.accepts(word, values)) break;
    values.push(word);
  }
  return { values, files: words.slice(values.length) };
}

/** yargs does not say where a flag stood, or whether `=` joined a value to it, so both are looked up in `args`. */
function usesOf(name: string, flag: Flag, parsed: string[] | string[][], args: readonly string[]): FlagUse[] {
  const positions = [...args.keys()].filter((index) => args[index].split('=')[0] === `--${name}`);
  // yargs nests the words only if the flag was repeated.
  const wordsOfEachUse = (Array.isArray(parsed[0]) ? parsed : [parsed]) as string[][];
  return wordsOfEachUse.map((words, index) => {
    const position = positions[index];
    const joined = /=(.*)/s.exec(args[position])?.[1];
    return { name, position, ...splitValuesFromFiles(flag, words, joined) };
  });
}

/**
 * Takes the last word away from an open list of values, to be the file of a command that names no other. A word with
 * `=` is never taken, because it is a value such as `path=3`.
 */
function takeFileFromList(uses: FlagUse[], { flags }: CommandDefinition): string[] {
  const list = uses.findLast(
    ({ name, values }) => flags[name].isOpenList && values.length > 1 && !values.at(-1)?.includes('='),
  );
  return list?.values.splice(-1) ?? [];
}

function checkFileCount(files: readonly string[], command: CommandDefinition): void {
  if (files.length === 0 && command.files !== '[file]')
    throw usageError('Name a scenario file after the command. "fairfight init" writes one to start from.');
  if (files.length > 1 && command.files !== '<files..>')
    throw usageError(
      `${command.name} takes one file, but was given ${files.join(' and ')}.\n` +
        'Put quotes around a name or a path that has spaces.',
    );
}

/** `parsed` is what yargs made of `args`. */
export function readArguments(command: CommandDefinition, parsed: Arguments, args: readonly string[]): SharedFlags {
  const { _: positionals, $0: _script, '--': afterDashes = [], ...given } = parsed;
  // The first positional word is the command's name.
  const beforeFlags = positionals.slice(1).map(String);
  const undeclared = Object.keys(given).filter((name) => !Object.hasOwn(command.flags, name));
  rejectUnknownFlags([...beforeFlags, ...undeclared.map((name) => `--${name}`)]);

  const uses = Object.entries(given)
    .flatMap(([name, words]) => usesOf(name, command.flags[name], words as string[] | string[][], args))
    .sort((a, b) => a.position - b.position);
  const named = [...beforeFlags, ...uses.flatMap(({ files }) => files), ...(afterDashes as string[]).map(fileArg)];
  const files = named.length > 0 ? named : takeFileFromList(uses, command);
  checkFileCount(files, command);

  const values = Object.entries(command.flags).flatMap(([name, flag]) => {
    const words = uses.filter((use) => use.name === name).map((use) => use.values);
    if (words.length > 0) return [[name, flag.read(words, `--${name}`)]];
    if (flag.required !== undefined) throw usageError(flag.required);
    return [];
  });
  return { ...Object.fromEntries(values), files };
}
