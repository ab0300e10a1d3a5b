/** The kinds of flag, and the flags that commands share. It imports nothing heavy, so that `--help` is quick. */

import { InputError } from '../../scenario/input-error.js';
import { foldSpelling } from '../../schema/spelling.js';
import { REGISTRY } from '../../systems/registry.js';
import { isYesOrNo, readAssignments, readAxes, readOneValue, readWorkerCount, readYesOrNo } from './flag-values.js';

/** A flag's definition, which decides which of the words after the flag are its values, and what they mean. */
export interface Flag<Value = unknown> {
  description: string;
  /** What to say if the flag is missing. Only a required flag has this. */
  required?: string;
  /** True if the flag needs no value. */
  isSwitch?: boolean;
  /** True if any word can be a value. In `run --variant near fights`, the last one then turns out to be a folder. */
  isOpenList?: boolean;
  /** True if the flag is left out of the command that reproduces a report. */
  isIncidental?: boolean;
  /** True if the flag's value may be a path, whose folders a report must not reveal. */
  isPath?: boolean;
  /**
   * Returns true if `word` can follow the flag's `earlier` values. If not, it and the words after it are files. Only a
   * switch is asked about its first word, so for other flags `earlier` is never empty.
   */
  accepts(word: string, earlier: readonly string[]): boolean;
  /** Returns the flag's value. `uses` has the flag's words for each time that it was given. */
  read(uses: readonly string[][], flag: string): Value;
}

/** Reads every use of a flag, so that a mistake in any of them is reported, and returns the last value. */
const readLast =
  <Value>(readUse: (words: string[], flag: string) => Value): Flag<Value>['read'] =>
  (uses, flag) =>
    uses.map((words) => readUse(words, flag))[uses.length - 1];

/** Accepts digits that follow a number, as in `--runs 10 000`, so that they are never taken for a folder. */
const acceptsMoreDigits: Flag['accepts'] = (word, [first]) => /^\d[\d ,]*$/.test(first) && /^\d[\d,]*$/.test(word);

export const booleanFlag = (description: string): Flag<boolean> => ({
  description,
  isSwitch: true,
  accepts: (word, earlier) => earlier.length === 0 && isYesOrNo(word),
  read: readLast(readYesOrNo),
});

/** Defines a flag whose last value counts, so that a script can append it to a command that may already have it. */
const lastWinsFlag = (description: string): Flag<string> => ({
  description,
  accepts: acceptsMoreDigits,
  read: readLast(readOneValue),
});

/** Defines a flag with one value. The value stays a string, to be parsed later by the same rules as in a scenario. */
export const valueFlag = (description: string): Flag<string> => ({
  description,
  accepts: acceptsMoreDigits,
  read(uses, flag) {
    const values = [...new Set(uses.map((words) => readOneValue(words, flag)))];
    if (values.length === 1) return values[0];
    throw new InputError(`${flag} takes one value, but was given ${values.join(' and ')}. Keep one.`);
  },
});

/** Defines a flag that takes any number of names. */
export const listFlag = (description: string): Flag<string[]> => ({
  description,
  isOpenList: true,
  accepts: () => true,
  read: (uses) => uses.flat(),
});

/** Defines a flag that takes any number of `choices`. */
const choicesFlag = (description: string, choices: readonly string[]): Flag<string[]> => ({
  description,
  accepts: (word) => word.split(/[\s,]+/).some((part) => choices.includes(foldSpelling(part))),
  read: (uses) => uses.flat(),
});

/** Defines a flag that takes any number of `PATH=VALUE` pairs. */
const assignmentsFlag = (description: string, readUse: (words: string[]) => string[]): Flag<string[]> => ({
  description,
  isOpenList: true,
  accepts: (_word, [first]) => first.includes('='),
  read: (uses) => uses.flatMap(readUse),
});

/** Marks a flag as one to leave out of the command that reproduces a report. */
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

// The seed is incidental because `Session` adds it to a report's command itself, even if it was not given.
export const SEED_FLAG = { seed: incidental(lastWinsFlag("Decides the dice (default: the scenario's, or 1)")) };

const workers = incidental(lastWinsFlag('How many threads play (default: one for each core)'));

export const POOL_FLAGS = {
  workers: { ...workers, read: (uses, flag) => readWorkerCount(workers.read(uses, flag)) } satisfies Flag<number>,
  'no-cache': incidental(booleanFlag('Neither reuse stored fights nor store new ones')),
};

export const SHARED_FLAGS = {
  runs: lastWinsFlag("How many fights to play (default: the scenario's, or 10,000)"),
  ...SEED_FLAG,
  ...POOL_FLAGS,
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

/** A command's files, and the values of those shared flags that it has. */
export type SharedFlags = Partial<ParsedArgs<typeof SHARED_FLAGS>> & { files: string[] };

export interface CommandDefinition<Flags extends Record<string, Flag> = Record<string, Flag>> {
  name: string;
  /** The file arguments as they appear in the usage line: one or more, exactly one, or at most one. */
  files: '<files..>' | '<file>' | '[file]';
  description: string;
  flags: Flags;
  /** Descriptions that suit this command better than a shared flag's own. */
  flagHelp?: Partial<Record<keyof Flags, string>>;
  /** The choices and default for `--formats`, if the command does not write the usual report files. */
  formats?: readonly string[];
  examples: [args: string, description: string][];
}

/** The values of the flags of a command. */
export type ArgsOf<Command extends CommandDefinition> = ParsedArgs<Command['flags']>;

/** Checks a definition's type, and keeps the exact types of its flags for `ArgsOf`. */
export const defineCommand = <Flags extends Record<string, Flag>>(definition: CommandDefinition<Flags>) => definition;
