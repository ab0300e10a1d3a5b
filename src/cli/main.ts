#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import yargs, { type Argv } from 'yargs';
import { hideBin } from 'yargs/helpers';
import { InputError } from '../scenario/input-error.js';
import { booleanFlag } from './args/flags.js';
import { lazyCommand } from './args/lazy-command.js';
import { normaliseArgs } from './args/normalise-args.js';
import { formatUsageError, groupedHelp } from './args/usage.js';
import { book } from './commands/book.js';
import { check } from './commands/check.js';
import { compare } from './commands/compare.js';
import { convert } from './commands/convert.js';
import { encounters } from './commands/encounters.js';
import { init } from './commands/init.js';
import { rank } from './commands/rank.js';
import { replay } from './commands/replay.js';
import { run } from './commands/run.js';
import { skills } from './commands/skills.js';
import { sweep } from './commands/sweep.js';
import { tune } from './commands/tune.js';
import { validate } from './commands/validate.js';
import { ExitCode, reportError } from './exit.js';
import { writeStdout } from './output/stdout.js';
import { PACKAGE_JSON } from './package-files.js';

const { version } = JSON.parse(readFileSync(PACKAGE_JSON, 'utf8')) as { version: string };

// Files are written synchronously, so this handler can only run between reports, never half-way through one.
process.on('SIGINT', () => process.exit(ExitCode.Interrupted));
process.on('uncaughtException', (error) => process.exit(reportError(error)));
process.stderr.on('error', (error: NodeJS.ErrnoException) => {
  // Output was lost, and stderr cannot be used to say so. Only the exit code can show it.
  if (error.code !== 'EPIPE') process.exitCode ||= ExitCode.BadInput;
});

/** The commands, grouped under the headings that `--help` shows. */
const COMMAND_GROUPS = {
  'How do I start?': [
    lazyCommand(init, () => import('./handlers/init.js')),
    lazyCommand(validate, () => import('./handlers/validate.js')),
  ],
  'How does this fight go?': [
    lazyCommand(run, () => import('./handlers/run.js')),
    lazyCommand(replay, () => import('./handlers/replay.js')),
    lazyCommand(compare, () => import('./handlers/compare.js')),
  ],
  'What should this number be?': [
    lazyCommand(sweep, () => import('./handlers/sweep.js')),
    lazyCommand(tune, () => import('./handlers/tune.js')),
  ],
  'Which monsters suit this party?': [
    lazyCommand(rank, () => import('./handlers/rank.js')),
    lazyCommand(encounters, () => import('./handlers/encounters.js')),
    lazyCommand(convert, () => import('./handlers/convert.js')),
    lazyCommand(book, () => import('./handlers/book.js')),
  ],
  'What is each skill worth?': [lazyCommand(skills, () => import('./handlers/skills.js'))],
  'Did my change move the balance?': [lazyCommand(check, () => import('./handlers/check.js'))],
};
const COMMANDS = Object.values(COMMAND_GROUPS).flat();

function readArgs(): string[] {
  // npm sometimes passes on the `--` that it needs before a script's arguments.
  const raw = hideBin(process.argv).filter((arg, index) => index > 0 || arg !== '--');
  const names = COMMANDS.map(({ name }) => name);
  const position = raw.findIndex((arg) => names.includes(arg));
  if (position < 0 || (position > 0 && !raw[0].startsWith('-')) || raw.includes('--get-yargs-completions')) return raw;
  const command = COMMANDS[names.indexOf(raw[position])];
  const flags = { ...command.flags, help: booleanFlag(''), version: booleanFlag('') };
  return [command.name, ...normaliseArgs(raw.toSpliced(position, 1), flags)];
}

// The published types of yargs lack this method.
const parser = yargs() as Argv & { usageConfiguration(settings: object): Argv };

try {
  const args = readArgs();
  let help = '';
  await parser
    .usageConfiguration({ 'hide-types': true })
    .scriptName('fairfight')
    .usage('$0 <command>\n\nPlays a tabletop encounter thousands of times, and tells you how it goes.')
    .parserConfiguration({
      'greedy-arrays': false,
      'camel-case-expansion': false,
      'dot-notation': false,
      'boolean-negation': false,
      'parse-numbers': false,
      'parse-positional-numbers': false,
    })
    .locale('en')
    .command(COMMANDS)
    .completion('completion', 'Print a script for completion in your shell')
    .example('$0 init', 'Write a starter scenario')
    .example('$0 run encounter.yaml', 'See how it goes')
    .example('$0 tune --help', "See a command's flags and examples")
    .example('$0 completion', 'Print a script with which your shell completes them')
    .demandCommand(1, 'Name a command, such as "fairfight init".')
    .recommendCommands()
    .strict()
    .version(version)
    .alias('help', 'h')
    .wrap(Math.min(110, process.stdout.columns ?? 110))
    // yargs formats its help text even when a handler runs. Wrapping is the slow part, so it is turned off.
    .middleware(() => void parser.wrap(null))
    .fail((message, error) => {
      throw error && error.name !== 'YError' ? error : new InputError(formatUsageError(message ?? error.message, args));
    })
    // Without this callback yargs prints through `console`, which hides write errors.
    .parseAsync(args, {}, (_error, _flags, output) => {
      help = output;
    });
  if (help) writeStdout(`${groupedHelp(help, COMMAND_GROUPS)}\n`);
} catch (error) {
  process.exitCode = reportError(error);
}
