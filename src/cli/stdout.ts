import { writeSync } from 'node:fs';
import { sleep } from './sleep.js';
import { writingTo } from './write-files.js';

const STDOUT = 1;

/**
 * Prints all of `text` before it returns, or says why it cannot. `process.stdout` would not: it cuts a file off at a
 * quota without a word, and heaps up in memory what a pipe has yet to take. Returns false if the reader has left.
 */
export function writeOut(text: string): boolean {
  if (process.stdout.isTTY) {
    // Only Node's own stream speaks Unicode to a Windows console.
    process.stdout.write(text);
    return true;
  }
  const bytes = Buffer.from(text);
  return writingTo('standard output', () => {
    for (let written = 0; written < bytes.length; ) {
      try {
        written += writeSync(STDOUT, bytes, written);
      } catch (error) {
        const { code } = error as NodeJS.ErrnoException;
        if (code === 'EPIPE' || code === 'EOF' || code === 'ECONNRESET') return false;
        if (code !== 'EAGAIN') throw error;
        sleep(1);
      }
    }
    return true;
  });
}

/** As JSON, with nothing in it that would act on a terminal. */
export const toJson = (value: unknown): string =>
  JSON.stringify(value, null, 2).replace(/[\x7f-\x9f]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`);
