/** Sets up yargs, which parses the command line, writes the help and completes words in a shell. */

import yargs, { type Argv, type FallbackCompletionFunction, type ParserConfigurationOptions } from 'yargs';
import { didYouMean, nearestName } from '../../schema/spelling.js';
import { COMMAND_GROUPS, type Command } from '../command-list.js';
import type { SharedFlags } from './flags.js';
import { looksLikeFlag, readArguments, usageError } from './read-arguments.js';

const COMMANDS = Object.values(COMMAND_GROUPS).flat();
const COMMAND_NAMES = COMMANDS.map(({ name }) => name);
const MAX_HELP_WIDTH = 110;

/** With these settings, each use of a flag gets the words that follow it, exactly as they were typed. */
const PARSER_CONFIGURATION: Partial<ParserConfigurationOptions> = {
  'greedy-arrays': true,
  'flatten-duplicate-arrays': false,
  // Otherwise a value such as `-5%` would be read as short flags.
  'unknown-options-as-args': true,
  'populate--': true,
  'camel-case-expansion': false,
  'dot-notation': false,
  'boolean-negation': false,
  'parse-numbers': false,
  'parse-positional-numbers': false,
};

/** yargs would pass on `--`, which it reads as a flag named `-`, and its completion flag, if they were not declared. */
const INTERNAL_FLAGS = {
  '-': { type: 'boolean', hidden: true },
  'get-yargs-completions': { type: 'string', hidden: true },
} as const;

/** yargs cannot group commands, so they are hidden from it and listed in the usage text. */
function overview(): string {
  const width = Math.max(...COMMAND_NAMES.map((name) => name.length));
  const groups = Object.entries(COMMAND_GROUPS).map(([question, commands]) =>
    [question, ...commands.map(({ name, description }) => `  ${name.padEnd(width)}  ${description}`)].join('\n'),
  );
  const purpose = 'Plays a tabletop encounter thousands of times, and tells you how it goes.';
  return ['$0 <command>', purpose, ...groups].join('\n\n');
}

function declareCommand(parser: Argv, { name, files, description, flags, flagHelp, examples }: Command): void {
  const aboutFiles = files === '<files..>' ? 'Scenario files, folders or patterns' : 'A scenario file';
  parser
    .usage(`$0 ${name} ${files}\n\n${description}\n\n${files}  ${aboutFiles}`)
    .wrap(Math.min(MAX_HELP_WIDTH, process.stdout.columns ?? MAX_HELP_WIDTH));
  for (const [key, flag] of Object.entries(flags)) {
    const describe = flagHelp?.[key] ?? flag.description;
    parser.option(key, { describe, type: 'string', array: true, requiresArg: !flag.isSwitch });
  }
  // Each example is on a line of its own, below its purpose, so that it can be copied whole.
  for (const [args, purpose] of examples) parser.example(`# ${purpose}`, '').example(`$0 ${name} ${args}`.trim(), '');
}

/** yargs completes flags, but not hidden commands. */
const complete: FallbackCompletionFunction = (current, parsed, completeFlags, done) => {
  const hasCommand = COMMAND_NAMES.some((name) => name !== current && parsed._.includes(name));
  if (hasCommand || looksLikeFlag(current)) completeFlags();
  else done([...COMMAND_NAMES, 'completion']);
};

/** Explains why `words` do not start with a command. */
function noCommandMessage(words: readonly string[]): string {
  const [first] = words;
  const command = words.find((word) => COMMAND_NAMES.includes(word));
  if (first === undefined || looksLikeFlag(first))
    return command ? `Put the command first: fairfight ${command} …` : 'Name a command, such as "fairfight init".';
  const nearest = nearestName(first, COMMAND_NAMES);
  const file = words.find((word) => /\.(ya?ml|json)$/i.test(word)) ?? 'FILE';
  const advice = nearest ? didYouMean([nearest]) : `To play a scenario, write: fairfight run ${file}`;
  return `"${first}" is not a command. ${advice}`;
}

/** Either a command to run, or text to print: the help, the version or completions. */
type ParsedCommandLine = { command: Command; values: SharedFlags } | { text: string };

export function parseCommandLine(args: readonly string[], version: string): ParsedCommandLine {
  let request: ParsedCommandLine | undefined;
  // The published types of yargs lack this method.
  const parser = (yargs() as Argv & { usageConfiguration(settings: object): Argv })
    .usageConfiguration({ 'hide-types': true })
    .parserConfiguration(PARSER_CONFIGURATION)
    .scriptName('fairfight')
    .locale('en')
    .usage(overview())
    // Wrapping would remove the indentation of the overview.
    .wrap(null)
    .example('$0 init', 'Write a starter scenario')
    .example('$0 run encounter.yaml', 'See how it goes')
    .example('$0 tune --help', "See a command's flags and examples")
    .example('$0 completion', 'Print a script with which your shell completes them')
    .options(INTERNAL_FLAGS)
    .version(version)
    .alias('help', 'h')
    .completion('completion', false, complete)
    .fail((message) => {
      throw usageError(message);
    });
  for (const command of COMMANDS) {
    // `false` in place of a description hides the command from yargs's own list.
    parser.command(
      command.name,
      false,
      () => declareCommand(parser, command),
      (parsed) => {
        // yargs formats its help text even after a handler has run. Wrapping is the slow part, so it is turned off.
        parser.wrap(null);
        request = { command, values: readArguments(command, parsed, args) };
      },
    );
  }
  // Without this callback yargs prints through `console`, which hides write errors.
  const { _: words } = parser.parseSync(args, {}, (_error, _parsed, text) => {
    if (text !== '' || args.includes('--get-yargs-completions')) request = { text };
  });
  if (request === undefined) throw usageError(noCommandMessage(words.map(String)));
  return request;
}
