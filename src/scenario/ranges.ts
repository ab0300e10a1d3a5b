import { plainSigns } from '../dice/notation.js';
import { LIMITS, readNumber, Unreadable } from '../schema/fields.js';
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
    const [, from, to] = /^(\d+%?) *(?:-|to) *(\d+%?)$/.exec(plainSigns(typed).trim()) ?? [];
    if (to !== undefined) throw new Unreadable(`a range has two dots, as in ${from}..${to}`);
    const values = typed.split(/,(?![^{[]*[}\]])/).map((value) => value.trim());
    if (values.some((value) => value === ''))
      throw new Unreadable('give a range such as 1..6, or a list such as 1d6,2d6');
    if (values.some((value) => /^0\d\d($|\.\.)/.test(value)))
      throw new Unreadable('a comma parts values here: write 1000, not 1,000');
    if (values.length > LIMITS.variants) throw new Unreadable('the limit is 10,000 values');
    return [...new Set(values)];
  }
  if (typed.includes('...')) throw new Unreadable('a range has two dots, as in 1..6');
  const percent = typed.includes('%');
  const [from, to, given] = [range[1], range[2], range[3]].map((part) => {
    if (part === undefined) return Number.NaN;
    const value = readNumber(part.trim().replace(/%$/, ''), -LIMITS.runs, LIMITS.runs);
    if (percent && !part.includes('%') && value > 0 && value < 1) {
      throw new Unreadable(`does ${part.trim()} mean ${part.trim()}%? Write every number of the range with a % sign`);
    }
    return value;
  });
  const step = Number.isNaN(given) ? defaultStep(from, to, percent) : given;
  if (step <= 0) throw new Unreadable('the step must be above 0');
  const count = Math.floor(Math.abs(to - from) / step + 1e-9) + 1;
  if (count > LIMITS.variants) throw new Unreadable('the limit is 10,000 values; use a larger step, as in 1..100:5');
  const valueAt = (index: number): number => Number((from + Math.sign(to - from) * index * step).toFixed(9));
  return [...new Set(Array.from({ length: count }, (_, index) => `${valueAt(index)}${percent ? '%' : ''}`))];
}

/** The largest round step that lands on both ends. */
function defaultStep(from: number, to: number, percent: boolean): number {
  const steps = [...(percent ? [10, 5] : []), 1, 0.1, 0.01, 0.001];
  const step = steps.find((each) => Number.isInteger(Number(((to - from) / each).toFixed(6))));
  if (step === undefined) throw new Unreadable('give a step, as in 1..100:5');
  return step;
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
