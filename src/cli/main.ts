#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { hideBin } from 'yargs/helpers';
import { parseCommandLine } from './args/parse-command-line.js';
import { ExitCode, reportError } from './exit.js';
import { writeStdout } from './output/stdout.js';
import { PACKAGE_JSON } from './package-files.js';

const { version } = JSON.parse(readFileSync(PACKAGE_JSON, 'utf8')) as { version: string };

// Files are written synchronously, so this handler can only run between reports, never half-way through one.
process.on('SIGINT', () => process.exit(ExitCode.Interrupted));
process.on('uncaughtException', (error) => process.exit(reportError(error)));
process.stderr.on('error', (error: NodeJS.ErrnoException) => {
  // Only the exit code can show that stderr has failed. A reader that closes the pipe early is not a failure.
  if (error.code !== 'EPIPE') process.exitCode ||= ExitCode.BadInput;
});

// npm sometimes passes on the `--` that it needs before a script's arguments.
const args = hideBin(process.argv).filter((arg, index) => index > 0 || arg !== '--');

try {
  const request = parseCommandLine(args, version);
  if ('command' in request) await request.command.run(request.values);
  else if (request.text !== '') writeStdout(`${request.text}\n`);
} catch (error) {
  process.exitCode = reportError(error);
}
