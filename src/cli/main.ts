#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import yargs, { type Argv } from 'yargs';
import { hideBin } from 'yargs/helpers';
import { InputError } from '../scenario/input-error.js';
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
import { Exit, reportFailure } from './exit.js';
import { toggle } from './flags.js';
import { MANIFEST_FILE } from './package-files.js';
import { writeOut } from './stdout.js';
import { tidyWords } from './tidy-words.js';
import { groupedHelp, usageFault } from './usage.js';
import { withHandler } from './with-handler.js';

const { version } = JSON.parse(readFileSync(MANIFEST_FILE, 'utf8')) as { version: string };

// Files are written without yielding, so a signal is only ever heard between one whole report and the next.
process.on('SIGINT', () => process.exit(Exit.Interrupted));
process.on('uncaughtException', (error) => process.exit(reportFailure(error)));
process.stderr.on('error', (error: NodeJS.ErrnoException) => {
  // A warning is lost, and there is nowhere left to say so.
  if (error.code !== 'EPIPE') process.exitCode ||= Exit.BadInput;
});

const QUESTIONS = {
  'How do I start?': [
    withHandler(init, () => import('./handlers/init.js')),
    withHandler(validate, () => import('./handlers/validate.js')),
  ],
  'How does this fight go?': [
    withHandler(run, () => import('./handlers/run.js')),
    withHandler(replay, () => import('./handlers/replay.js')),
    withHandler(compare, () => import('./handlers/compare.js')),
  ],
  'What should this number be?': [
    withHandler(sweep, () => import('./handlers/sweep.js')),
    withHandler(tune, () => import('./handlers/tune.js')),
  ],
  'Which monsters suit this party?': [
    withHandler(rank, () => import('./handlers/rank.js')),
    withHandler(encounters, () => import('./handlers/encounters.js')),
    withHandler(convert, () => import('./handlers/convert.js')),
    withHandler(book, () => import('./handlers/book.js')),
  ],
  'What is each skill worth?': [withHandler(skills, () => import('./handlers/skills.js'))],
  'Did my change move the balance?': [withHandler(check, () => import('./handlers/check.js'))],
};
const COMMANDS = Object.values(QUESTIONS).flat();

function readWords(): string[] {
  // The `--` that npm needs before a command is sometimes handed on to us.
  const typed = hideBin(process.argv).filter((word, at) => at > 0 || word !== '--');
  const names = COMMANDS.map(({ name }) => name);
  const at = typed.findIndex((word) => names.includes(word));
  if (at < 0 || (at > 0 && !typed[0].startsWith('-')) || typed.includes('--get-yargs-completions')) return typed;
  const command = COMMANDS[names.indexOf(typed[at])];
  const flags = { ...command.flags, help: toggle(''), version: toggle('') };
  return [command.name, ...tidyWords(typed.toSpliced(at, 1), flags)];
}

// The published types of yargs lack this method.
const parser = yargs() as Argv & { usageConfiguration(settings: object): Argv };

try {
  const words = readWords();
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
    // Before a handler gets far, yargs lays out help that nobody will see. Wrapping it is what takes time.
    .middleware(() => void parser.wrap(null))
    .fail((message, error) => {
      throw error && error.name !== 'YError' ? error : new InputError(usageFault(message ?? error.message, words));
    })
    // Left to itself, yargs prints through the console, which hides a failure to write.
    .parseAsync(words, {}, (_error, _flags, output) => {
      help = output;
    });
  if (help) writeOut(`${groupedHelp(help, QUESTIONS)}\n`);
} catch (error) {
  process.exitCode = reportFailure(error);
}
