/**
 * The child process that `input/disk.ts` uses to parse a workbook synchronously. It reads the workbook's bytes from
 * stdin, and writes JSON to stdout: the worksheets, or an error message as a string.
 */

import { buffer } from 'node:stream/consumers';
import { FileError } from '../scenario/files/file-system.js';
import { readWorkbook } from '../scenario/workbooks/read-workbook.js';

try {
  process.stdout.write(JSON.stringify(await readWorkbook(await buffer(process.stdin))));
} catch (error) {
  if (!(error instanceof FileError)) throw error;
  process.stdout.write(JSON.stringify(error.message));
}
