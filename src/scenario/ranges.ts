import { LIMITS, readNumber, Unreadable } from '../engine/fields.js';
import { InputError } from './input-error.js';
import { type Override, override, splitAssignment } from './overrides.js';

/** A path with the values to try for it. */
export interface Axis {
  path: string;
  values: readonly string[];
}

/** Reads `A..B`, `A..B:STEP` or `x,y,z`. Percentages stay percentages. */
export function readValues(typed: string): string[] {
  const range = /^([^,]+?)\.\.([^,:]+)(?::([^,]+))?$/.exec(typed.trim());
  if (range === null) {
    const values = typed.split(/,(?![^{[]*[}\]])/).map((value) => value.trim());
    if (values.some((value) => value === ''))
      throw new Unreadable('give a range such as 1..6, or a list such as 1d6,2d6');
    if (values.some((value) => /^0\d\d($|\.\.)/.test(value)))
      throw new Unreadable('a comma parts values here: write 1000, not 1,000');
    return [...new Set(values)];
  }
  const percent = typed.includes('%');
  const [from, to, step] = [range[1], range[2], range[3] ?? (percent ? '10' : '1')].map((part) =>
    readNumber(part.trim().replace(/%$/, ''), -LIMITS.runs, LIMITS.runs),
  );
  if (step <= 0) throw new Unreadable('the step must be above 0');
  const count = Math.floor(Math.abs(to - from) / step + 1e-9) + 1;
  if (count > LIMITS.variants) throw new Unreadable('the limit is 10,000 values');
  const valueAt = (index: number): number => Number((from + Math.sign(to - from) * index * step).toFixed(9));
  return [...new Set(Array.from({ length: count }, (_, index) => `${valueAt(index)}${percent ? '%' : ''}`))];
}

/** Reads the `--vary` flags of one command. */
export function readAxes(flags: readonly string[]): Axis[] {
  const axes = flags.map((typed) => {
    const [path, values] = splitAssignment('--vary', typed);
    try {
      return { path, values: readValues(values) };
    } catch (error) {
      throw error instanceof Unreadable ? new InputError(`--vary ${typed}: ${error.message}`) : error;
    }
  });
  if (new Set(axes.map(({ path }) => path)).size < axes.length)
    throw new InputError('--vary names the same path twice');
  if (axes.reduce((cells, { values }) => cells * values.length, 1) > LIMITS.variants) {
    throw new InputError('--vary: the limit is 10,000 combinations; use a larger step, as in 1..100:5');
  }
  return axes;
}

/** Every way to take one from each list, the last changing fastest. */
export const combinations = <T>(lists: readonly (readonly T[])[]): T[][] =>
  lists.reduce<T[][]>((rows, list) => rows.flatMap((row) => list.map((item) => [...row, item])), [[]]);

export const overridesFor = (axes: readonly Axis[], values: readonly string[]): Override[] =>
  axes.map(({ path }, at) => override(path, values[at], `--vary ${path}=${values[at]}`));
