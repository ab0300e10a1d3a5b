#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import yargs, { type Argv } from 'yargs';
import { hideBin } from 'yargs/helpers';
import { InputError } from '../scenario/input-error.js';
import { check } from './commands/check.js';
import { compare } from './commands/compare.js';
import { init } from './commands/init.js';
import { rank } from './commands/rank.js';
import { replay } from './commands/replay.js';
import { run } from './commands/run.js';
import { skills } from './commands/skills.js';
import { sweep } from './commands/sweep.js';
import { tune } from './commands/tune.js';
import { validate } from './commands/validate.js';
import { Exit, reportFailure } from './exit.js';
import { MANIFEST_FILE } from './package-files.js';
import { usageFault } from './usage.js';

const { version } = JSON.parse(readFileSync(MANIFEST_FILE, 'utf8')) as { version: string };

// Files are written without yielding, so a signal is only ever heard between one whole report and the next.
process.on('SIGINT', () => process.exit(Exit.Interrupted));
process.on('uncaughtException', (error) => process.exit(reportFailure(error)));
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

// The published types of yargs lack this method.
const parser = yargs(hideBin(process.argv)) as Argv & { usageConfiguration(settings: object): Argv };

try {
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
    .command(init)
    .command(validate)
    .command(run)
    .command(replay)
    .command(compare)
    .command(sweep)
    .command(tune)
    .command(skills)
    .command(rank)
    .command(check)
    .completion('completion', 'Print a script for completion in your shell')
    .example('$0 init', 'Write a starter scenario')
    .example('$0 run encounter.yaml', 'See how it goes')
    .demandCommand(1, 'Name a command, such as "fairfight init".')
    .recommendCommands()
    .strict()
    .version(version)
    .alias('help', 'h')
    .wrap(Math.min(110, process.stdout.columns ?? 110))
    .fail((message, error) => {
      throw error && error.name !== 'YError'
        ? error
        : new InputError(usageFault(message ?? error.message, hideBin(process.argv)));
    })
    .parseAsync();
} catch (error) {
  process.exitCode = reportFailure(error);
}
