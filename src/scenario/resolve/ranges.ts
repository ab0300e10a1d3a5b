/** Parses the ranges and lists of values that `--vary` and `for_each` take. */

import { normaliseSigns } from '../../dice/notation.js';
import { FieldError, readNumber } from '../../schema/fields.js';
import { LIMITS } from '../../schema/limits.js';
import { InputError } from '../input-error.js';
import { readFlag } from '../read-flag.js';
import { type Override, parseOverride, splitAssignment } from './overrides.js';

/** A dotted path and the values to try for it. */
export interface SweepAxis {
  path: string;
  values: readonly string[];
}

/** Parses `A..B`, `A..B:STEP` or `x,y,z`. A range of percentages gives values with a % sign. */
export function parseValues(text: string): string[] {
  const range = /^([^,]+?)\.\.([^,:]+)(?::([^,]+))?$/.exec(text.trim());
  if (range === null) return parseList(text);
  if (text.includes('...')) throw new FieldError('a range has two dots, as in 1..6');
  const isPercent = text.includes('%');
  const read = (part: string): number => {
    const value = readNumber(part.trim().replace(/%$/, ''), -LIMITS.runs, LIMITS.runs);
    if (isPercent && !part.includes('%') && value > 0 && value < 1) {
      throw new FieldError(`does ${part.trim()} mean ${part.trim()}%? Write every number of the range with a % sign`);
    }
    return value;
  };
  const [from, to] = [read(range[1]), read(range[2])];
  const step = range[3] === undefined ? defaultStep(from, to, isPercent) : read(range[3]);
  if (step <= 0) throw new FieldError('the step must be above 0');
  const count = Math.floor(Math.abs(to - from) / step + 1e-9) + 1;
  if (count > LIMITS.variants) throw new FieldError('the limit is 10,000 values; use a larger step, as in 1..100:5');
  const valueAt = (index: number): number => Number((from + Math.sign(to - from) * index * step).toFixed(9));
  return [...new Set(Array.from({ length: count }, (_, index) => `${valueAt(index)}${isPercent ? '%' : ''}`))];
}

function parseList(text: string): string[] {
  const [, from, to] = /^(\d+%?) *(?:-|to) *(\d+%?)$/.exec(normaliseSigns(text).trim()) ?? [];
  if (to !== undefined) throw new FieldError(`a range has two dots, as in ${from}..${to}`);
  // Split at the commas that are outside brackets and braces.
  const values = text.split(/,(?![^{[]*[}\]])/).map((value) => value.trim());
  if (values.includes('')) throw new FieldError('give a range such as 1..6, or a list such as 1d6,2d6');
  if (values.some((value) => /^0\d\d($|\.\.)/.test(value)))
    throw new FieldError('a comma parts values here: write 1000, not 1,000');
  if (values.length > LIMITS.variants) throw new FieldError('the limit is 10,000 values');
  return [...new Set(values)];
}

/** Returns the largest round step that divides the range exactly. */
function defaultStep(from: number, to: number, isPercent: boolean): number {
  const steps = [...(isPercent ? [10, 5] : []), 1, 0.1, 0.01, 0.001];
  const step = steps.find((size) => Number.isInteger(Number(((to - from) / size).toFixed(6))));
  if (step === undefined) throw new FieldError('give a step, as in 1..100:5');
  return step;
}

/** Parses the range or list that `--vary` gives for one path. */
export function parseAxis(path: string, values: string, text = `${path}=${values}`): SweepAxis {
  return { path, values: readFlag(`vary ${text}`, values, parseValues) };
}

/** Parses the `--vary` flags of one command. */
export const parseAxes = (flags: readonly string[]): SweepAxis[] =>
  checkedAxes(flags.map((text) => parseAxis(...splitAssignment('--vary', text), text)));

/** Returns `axes`, or throws if they cannot be varied together. */
export function checkedAxes(axes: SweepAxis[]): SweepAxis[] {
  if (new Set(axes.map(({ path }) => path)).size < axes.length)
    throw new InputError('--vary names the same path twice');
  if (axes.reduce((cells, { values }) => cells * values.length, 1) > LIMITS.variants) {
    throw new InputError('--vary: the limit is 10,000 combinations; use a larger step, as in 1..100:5');
  }
  return axes;
}

/** Returns the Cartesian product of the lists. The last list varies fastest. */
export const combinations = <T>(lists: readonly (readonly T[])[]): T[][] =>
  lists.reduce<T[][]>((rows, list) => rows.flatMap((row) => list.map((item) => [...row, item])), [[]]);

/** Returns the overrides for one point of a sweep, which has one of `values` for each axis. */
export const overridesFor = (axes: readonly SweepAxis[], values: readonly string[]): Override[] =>
  axes.map(({ path }, index) => parseOverride(path, values[index], `--vary ${path}=${values[index]}`));
