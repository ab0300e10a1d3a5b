import { writeSync } from 'node:fs';
import { sleepSync, withWriteErrors } from './write-files.js';

const STDOUT_FD = 1;

/**
 * Writes all of `text` synchronously, or throws. Returns false if the reader has closed the pipe. `process.stdout` is
 * avoided because it silently truncates a file at a quota, and buffers without limit for a slow pipe.
 */
export function writeStdout(text: string): boolean {
  if (process.stdout.isTTY) {
    // Only Node's own stream writes Unicode correctly to a Windows console.
    process.stdout.write(text);
    return true;
  }
  const bytes = Buffer.from(text);
  return withWriteErrors('standard output', () => {
    for (let written = 0; written < bytes.length; ) {
      try {
        written += writeSync(STDOUT_FD, bytes, written);
      } catch (error) {
        const { code } = error as NodeJS.ErrnoException;
        if (code === 'EPIPE' || code === 'EOF' || code === 'ECONNRESET') return false;
        if (code !== 'EAGAIN') throw error;
        sleepSync(1);
      }
    }
    return true;
  });
}

/** Formats a value as JSON, and also escapes DEL and the C1 control characters, which a terminal would act on. */
export const toJson = (value: unknown): string =>
  JSON.stringify(value, null, 2).replace(/[\x7f-\x9f]/g, (char) => `\\u00${char.charCodeAt(0).toString(16)}`);
