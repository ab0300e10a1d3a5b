import { buffer } from 'node:stream/consumers';
import { FileFault } from '../scenario/file-system.js';
import { readWorkbook } from '../scenario/workbooks/read-workbook.js';

/** A process of its own, which `disk` waits for: a workbook in, and its sheets or its fault out as JSON. */
try {
  process.stdout.write(JSON.stringify(await readWorkbook(await buffer(process.stdin))));
} catch (error) {
  if (!(error instanceof FileFault)) throw error;
  process.stdout.write(JSON.stringify(error.message));
}
