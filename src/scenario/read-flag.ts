import { catchFieldError } from '../schema/fields.js';
import { InputError } from './input-error.js';

/** Parses a flag's value with one of the scenario's value parsers, and names the flag in any error. */
export const readFlag = <T>(flag: string, raw: string, parse: (text: string) => T): T =>
  catchFieldError(
    () => parse(raw),
    (message) => {
      throw new InputError(`--${flag}: ${message}`);
    },
  );
