/** Flag and command definitions. Neither this file nor `commands/` imports anything heavy, so that `--help` is fast. */

import { InputError } from '../../scenario/input-error.js';
import { foldSpelling } from '../../schema/spelling.js';
import { REGISTRY } from '../../systems/registry.js';
import { isYesOrNo, readAssignments, readAxes, readOneValue, readWorkerCount, readYesOrNo } from './flag-values.js';

/** A flag says which of the words after it are its own, and what they mean. */
export interface Flag<Value = unknown> {
  describe: string;
  /** What to say if the flag is missing. Only a required flag has this. */
  required?: string;
  /** True if the flag needs no value. */
  isSwitch?: boolean;
  /** True if the flag's values can be any words, so that the last one may really be the command's only folder. */
  isOpenList?: boolean;
  /** True if the flag is left out of the command that reproduces a report. */
  isIncidental?: boolean;
  /** True if the flag's value may be a path, whose folders a report must not reveal. */
  isPath?: boolean;
  /** Returns true if `word` can follow the flag's `earlier` values. If not, it and the words after it are files. */
  accepts(word: string, earlier: readonly string[]): boolean;
  /** Returns the flag's value. `uses` has the flag's words for each time that it was given. */
  read(uses: readonly string[][], flag: string): Value;
}

export const booleanFlag = (describe: string): Flag<boolean> => ({
  describe,
  isSwitch: true,
  accepts: (word, earlier) => earlier.length === 0 && isYesOrNo(word),
  read: (uses, flag) => uses.map((words) => readYesOrNo(words, flag))[uses.length - 1],
});

/** Defines a flag that scripts append to commands that may already have it, so the last value counts. */
const lastWinsFlag = (describe: string): Flag<string> => ({
  describe,
  // Digits that follow a number are never taken for a folder.
  accepts: (word, [first]) => /^\d[\d ,]*$/.test(first) && /^\d[\d,]*$/.test(word),
  read: (uses, flag) => uses.map((words) => readOneValue(words, flag))[uses.length - 1],
});

/** Defines a flag with one value. The value stays a string, to be parsed later by the same rules as in a scenario. */
export const valueFlag = (describe: string): Flag<string> => ({
  ...lastWinsFlag(describe),
  read(uses, flag) {
    const values = [...new Set(uses.map((words) => readOneValue(words, flag)))];
    if (values.length === 1) return values[0];
    throw new InputError(`${flag} takes one value, but was given ${values.join(' and ')}. Keep one.`);
  },
});

/** Defines a flag that takes any number of names. */
export const listFlag = (describe: string): Flag<string[]> => ({
  describe,
  isOpenList: true,
  accepts: () => true,
  read: (uses) => uses.flat(),
});

/** Defines a flag that takes any number of `choices`. */
const choicesFlag = (describe: string, choices: readonly string[]): Flag<string[]> => ({
  describe,
  accepts: (word) => word.split(/[\s,]+/).some((part) => choices.includes(foldSpelling(part))),
  read: (uses) => uses.flat(),
});

/** Defines a flag that takes any number of `PATH=VALUE` pairs. */
const assignmentsFlag = (describe: string, readUse: (words: string[]) => string[]): Flag<string[]> => ({
  describe,
  isOpenList: true,
  accepts: (_word, [first]) => first.includes('='),
  read: (uses) => uses.flatMap(readUse),
});

export const incidental = <Value>(flag: Flag<Value>): Flag<Value> => ({ ...flag, isIncidental: true });

export const DEFAULT_FORMATS = ['csv', 'vega', 'svg', 'html'];
export const FORMATS = [...DEFAULT_FORMATS, 'png', 'xlsx'];
export const BOOK_FORMATS = ['html', 'md'];
export const SYSTEMS = Object.keys(REGISTRY);

export const SCENARIO_FLAGS = {
  system: choicesFlag(`Only this system: ${SYSTEMS.join(' or ')}`, SYSTEMS),
  variant: listFlag('Only this variant (may be repeated)'),
  set: assignmentsFlag('PATH=VALUE: change any value of the scenario (may be repeated)', readAssignments),
  json: incidental(booleanFlag('Print the result as JSON, and nothing else')),
  quiet: incidental(booleanFlag('Print only warnings and errors')),
};

// A report's command always ends with the seed, whether or not it was given.
export const SEED_FLAG = { seed: incidental(lastWinsFlag("Decides the dice (default: the scenario's, or 1)")) };

const workers = incidental(lastWinsFlag('How many threads play (default: one for each core)'));

export const WORKERS_FLAG = {
  workers: { ...workers, read: (uses, flag) => readWorkerCount(workers.read(uses, flag)) } satisfies Flag<number>,
};

export const SHARED_FLAGS = {
  runs: lastWinsFlag("How many fights to play (default: the scenario's, or 100,000)"),
  ...SEED_FLAG,
  ...WORKERS_FLAG,
  ...SCENARIO_FLAGS,
  out: incidental(lastWinsFlag('The folder for results (default: reports)')),
  // Another command's format is read as a format too, and refused as one, instead of being taken for a folder.
  formats: incidental(choicesFlag(`Any of ${FORMATS} (default: all but png and xlsx)`, [...FORMATS, ...BOOK_FORMATS])),
};

export const METRIC_FLAG = {
  metric: valueFlag("What to measure, such as party.death_or_wipe_rate (default: the first side's win rate)"),
};

export const PARTY_FLAG = {
  party: {
    ...valueFlag('A file whose first side is the party, or a group (default: the one file that has sides)'),
    isPath: true,
  },
};

export const VARY_FLAG = {
  vary: {
    ...assignmentsFlag(
      'PATH=A..B, PATH=A..B:STEP or PATH=x,y,z: the values to try (required; may be repeated)',
      readAxes,
    ),
    required: 'Say what to vary, as in --vary sides.foes.members.ogre=1..6.',
  },
};

/** The values of a command's flags. Only a required flag is sure to have one. */
export type ParsedArgs<Flags extends Record<string, Flag>> = {
  [Name in keyof Flags]:
    | ReturnType<Flags[Name]['read']>
    | (Flags[Name] extends { required: string } ? never : undefined);
};

export type SharedFlags = Partial<ParsedArgs<typeof SHARED_FLAGS>> & { files: string[] };

export interface CommandDefinition<Flags extends Record<string, Flag> = Record<string, Flag>> {
  name: string;
  /** The file arguments as they appear in the usage line: one or more, exactly one, or at most one. */
  files: '<files..>' | '<file>' | '[file]';
  describe: string;
  flags: Flags;
  /** Descriptions that suit this command better than a shared flag's own. */
  flagHelp?: Partial<Record<keyof Flags, string>>;
  /** The choices and default for `--formats`, if the command does not write the usual report files. */
  formats?: readonly string[];
  examples: [args: string, description: string][];
}

/** The values of the flags of a command. */
export type ArgsOf<Command extends CommandDefinition> = ParsedArgs<Command['flags']>;

export const defineCommand = <Flags extends Record<string, Flag>>(definition: CommandDefinition<Flags>) => definition;
