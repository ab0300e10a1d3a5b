/** Formats numbers, confidence intervals, lists and sentences for display. */

import type { Difference } from '../../analysis/metrics/result.js';
import { isFraction } from '../../scenario/metrics.js';
import { capitalise } from '../../schema/spelling.js';
import type { Estimate } from '../../stats/intervals.js';
import { READERS } from '../../systems/all-readers.js';

/** This is subtracted before rounding up, so that floating-point error cannot push a whole number to the next one. */
const ROUNDING_SLACK = 1e-9;

export const formatCount = (value: number): string => value.toLocaleString('en-US');

/** Like `toFixed`, but a negative number that rounds to zero loses its sign. */
const formatFixed = (value: number, digits: number): string => value.toFixed(digits).replace(/^-(?=[0.]+$)/, '');

/** Returns 1, or as many decimals as it takes to keep a rate near either end from printing as 0% or 100%. */
function percentDigits(fraction: number): number {
  const pointsFromEnd = Math.min(fraction, 1 - fraction) * 100;
  if (pointsFromEnd <= 0 || pointsFromEnd >= 0.1) return 1;
  // This shows two significant digits of that distance.
  return Math.min(10, Math.ceil(-Math.log10(pointsFromEnd) - ROUNDING_SLACK) + 1);
}

export const formatPercent = (fraction: number, digits = percentDigits(fraction)): string =>
  `${formatFixed(fraction * 100, digits)}%`;

/** Formats a fraction that was given and not measured, with only the digits that it needs: "30%" or "12.5%". */
export const formatExactPercent = (fraction: number): string => `${Number((fraction * 100).toPrecision(6))}%`;

/** Formats an interval's bound. The caller rounds it outwards, so that "under" or "over" stays true. */
function formatBound(fraction: number, round: (value: number) => number): string {
  const digits = Math.max(1, percentDigits(fraction) - 1);
  return `${(round(fraction * 100 * 10 ** digits) / 10 ** digits).toFixed(digits)}%`;
}

/** Formats a rate with its interval. An event that was never seen is "under x%", since it may still be possible. */
export function formatRate({ value, low, high }: Estimate): string {
  if (low === high) return formatPercent(value);
  if (value === 0) return `under ${formatBound(high, Math.ceil)}`;
  if (value === 1) return `over ${formatBound(low, Math.floor)}`;
  const digitsForWidth = Math.ceil(-Math.log10((high - low) * 100));
  const digitsForBounds = Math.max(percentDigits(low), percentDigits(high)) - 1;
  const digits = Math.max(percentDigits(value), Math.min(4, digitsForWidth), digitsForBounds);
  return `${formatPercent(value, digits)} (${formatFixed(low * 100, digits)}–${formatPercent(high, digits)})`;
}

/** Returns enough decimals to show the interval's width. */
function meanDigits({ low, high }: Estimate): number {
  const width = high - low;
  return width > 0 && Number.isFinite(width) ? Math.min(6, Math.max(1, Math.ceil(-Math.log10(width)))) : 2;
}

/** Rounds up to two significant digits, so that "under" and "within" stay true. */
function formatRoundedUp(size: number): string {
  const unit = 10 ** (Math.floor(Math.log10(size)) - 1);
  return (Math.ceil(size / unit - ROUNDING_SLACK) * unit).toLocaleString('en-US', { maximumSignificantDigits: 2 });
}

export function formatMean({ value, low, high }: Estimate): string {
  const format = (amount: number): string => formatFixed(amount, meanDigits({ value, low, high }));
  if (!Number.isFinite(high)) return `${format(value)} (too few runs to bound)`;
  if (value === 0 && low === 0 && high > 0) return `under ${formatRoundedUp(high)}`;
  if (low === high) return format(value);
  // A dash between negative numbers would look like a minus sign.
  const separator = low < 0 ? ' to ' : '–';
  return `${format(value)} (${format(low)}${separator}${format(high)})`;
}

/** Formats an estimate as a rate or a mean, depending on the metric. A missing estimate is a dash. */
export function formatFigure(metric: string, estimate: Estimate | undefined): string {
  if (estimate === undefined) return '–';
  return isFraction(metric) ? formatRate(estimate) : formatMean(estimate);
}

/** Formats a rate without its interval. One that would round to 0% or 100% is given as a bound, such as "<2%". */
function formatBareRate({ value, low, high }: Estimate, digits: number, { under = '<', over = '>' } = {}): string {
  // A unit is one step of the last printed digit.
  const scale = 100 * 10 ** digits;
  const format = (units: number): string => formatPercent(units / scale, digits);
  if (value * scale < 0.5) return under + format(Math.max(1, Math.ceil(high * scale)));
  if ((1 - value) * scale <= 0.5) return over + format(Math.min(scale - 1, Math.floor(low * scale)));
  return format(value * scale);
}

/** Formats a value without its interval, for tables that state one margin. */
export const formatCompact = (metric: string, estimate: Estimate): string =>
  isFraction(metric) ? formatBareRate(estimate, 1) : formatFixed(estimate.value, 2);

/** Like `formatCompact`, but with one decimal fewer. */
export const formatCoarse = (metric: string, estimate: Estimate): string =>
  isFraction(metric) ? formatBareRate(estimate, 0) : formatFixed(estimate.value, 1);

/** Formats a rate as a whole percentage, for use in a sentence. */
export const formatRoughRate = (estimate: Estimate): string =>
  formatBareRate(estimate, 0, { under: 'under ', over: 'over ' });

/** Returns a sentence giving the widest margin of error among the figures, such as "±1.2 points". */
export function describeMargin(metric: string, figures: readonly (Estimate | undefined)[]): string {
  const estimates = figures.filter((figure) => figure !== undefined);
  const margin = estimates.reduce((max, { value, low, high }) => Math.max(max, value - low, high - value), 0);
  if (!Number.isFinite(margin)) return 'There are too few runs to bound them.';
  const asPoints = `${(Math.ceil(margin * 1000) / 10).toFixed(1)} points`;
  const asNumber = margin === 0 ? '0' : formatRoundedUp(margin);
  return `Each 95% interval is within ±${isFraction(metric) ? asPoints : asNumber}.`;
}

/** Formats a number that has no interval, such as a target or a bound, in the metric's unit. */
export const formatValue = (metric: string, value: number): string =>
  isFraction(metric) ? formatExactPercent(value) : String(Number(value.toPrecision(6)));

/** Converts a difference between rates to percentage points. Other metrics are unchanged. */
export function toDisplayUnits(metric: string, { value, low, high }: Estimate): Estimate {
  const scale = isFraction(metric) ? 100 : 1;
  return { value: value * scale, low: low * scale, high: high * scale };
}

/** Formats bounds such as "at least 90%" or "30% to 70%". A missing bound is infinite. */
export function formatRange(metric: string, min: number, max: number): string {
  const [from, to] = [min, max].map((bound) => formatValue(metric, bound));
  if (min === max) return from;
  if (min === -Infinity) return `at most ${to}`;
  return max === Infinity ? `at least ${from}` : `${from} to ${to}`;
}

/** Formats a difference with its sign and confidence interval. A missing difference is a dash. */
export function formatChange(metric: string, difference: Estimate | undefined, { hasUnit = true } = {}): string {
  if (difference === undefined) return '–';
  const { value, low, high } = toDisplayUnits(metric, difference);
  if (value === 0 && low === 0 && high === 0) return 'exactly 0';
  const digits = meanDigits({ value, low, high });
  const signed = (amount: number): string => `${amount < 0 ? '' : '+'}${formatFixed(amount, digits)}`;
  const range = Number.isFinite(high) ? `${signed(low)} to ${signed(high)}` : 'too few runs to bound';
  return `${signed(value)}${hasUnit && isFraction(metric) ? ' points' : ''} (${range})`;
}

/** Returns true for a sampled difference that is not significant. */
export const isWithinNoise = (difference: Difference | undefined): boolean =>
  difference !== undefined && !difference.beyondNoise && difference.low !== difference.high;

export const noiseMark = (difference: Difference | undefined): string =>
  isWithinNoise(difference) ? 'within noise' : '';

export const NOISE_NOTE = 'Differences are taken on the same fights; "within noise" allows for how many are shown.';

/** Turns a path within a creature, such as `weapons.club.to_hit`, into a label: "Club to hit". */
export const describeKeys = (keys: string): string =>
  capitalise(
    keys
      .replace(/^(abilities|weapons|stats|skills)\.|\.effects\.\d+/g, '')
      .replace(/[._]/g, ' ')
      .replace(/\b(hp|def|spd)\b/g, (acronym) => acronym.toUpperCase()),
  );

export const systemTitle = (system: string): string => READERS[system].title;

/** Returns the first `max` items, followed by "N more" if any were cut. */
export const firstFew = (items: readonly string[], max: number): readonly string[] =>
  items.length > max ? [...items.slice(0, max), `${formatCount(items.length - max)} more`] : items;

/** Joins items as in "a, b and c". Those after the first `max` are only counted. */
export const formatList = (items: readonly string[], max = Infinity): string =>
  new Intl.ListFormat('en-GB').format(firstFew(items, max));

/** Returns a sentence such as "Left out: a and b.", or an empty string if there are no items. */
export const listSentence = (label: string, items: readonly string[], max?: number): string =>
  items.length > 0 ? `${label}: ${formatList(items, max)}.` : '';

/** Drops the optional parts that do not apply, so that each can be written as `condition && text`. */
export const present = <T>(...parts: (T | '' | false | null | undefined)[]): T[] =>
  parts.filter((part): part is T => Boolean(part));

/** Joins sentences into a paragraph, leaving out any that are empty or false. */
export const sentences = (...all: (string | false | undefined)[]): string => present(...all).join(' ');

/** Ends a sentence, unless its last word has already done so, as "S.M.A.R.T." does. */
export const withFullStop = (text: string): string => (/[.!?]$/.test(text) ? text : `${text}.`);

/** Returns a phrase such as "3 × orc", or just the name if there is one of them. */
export const describeCopies = (name: string, count: number): string => (count === 1 ? name : `${count} × ${name}`);
