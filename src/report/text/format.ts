import type { Difference } from '../../analysis/metrics/differences.js';
import { FIGHT_SUBJECT, isFraction } from '../../scenario/metrics.js';
import type { Matchup } from '../../scenario/scenario.js';
import type { SweepAxis } from '../../scenario/tree/ranges.js';
import { BASE_VARIANT } from '../../scenario/tree/variants.js';
import type { Estimate } from '../../stats/intervals.js';
import { READERS } from '../../systems/all-readers.js';
import type { HeadingBlock, ResultName } from '../model/heading.js';

/** Formats numbers, confidence intervals, metrics and matchup names for display. */

export const formatCount = (value: number): string => value.toLocaleString('en-US');

/** Returns 1, or as many decimals as it takes to keep a rate near either end from printing as 0% or 100%. */
function percentDigits(fraction: number): number {
  const margin = Math.min(fraction, 1 - fraction) * 100;
  return margin <= 0 ? 1 : Math.min(10, Math.max(1, Math.ceil(-Math.log10(margin) - 1e-9) + (margin < 0.1 ? 1 : 0)));
}

export const formatPercent = (fraction: number, digits = percentDigits(fraction)): string =>
  `${(fraction * 100).toFixed(digits)}%`;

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
  const digits = Math.max(
    percentDigits(value),
    Math.min(4, digitsForWidth),
    ...[low, high].map((bound) => percentDigits(bound) - 1),
  );
  return `${formatPercent(value, digits)} (${(low * 100).toFixed(digits)}–${formatPercent(high, digits)})`;
}

/** Returns enough decimals to show the interval's width. */
function meanDigits({ low, high }: Estimate): number {
  return high > low && Number.isFinite(high - low) ? Math.min(6, Math.max(1, Math.ceil(-Math.log10(high - low)))) : 2;
}

/** Rounds up to two significant digits, so that "under" and "within" stay true. */
function formatRoundedUp(size: number): string {
  const unit = 10 ** (Math.floor(Math.log10(size)) - 1);
  return (Math.ceil(size / unit - 1e-9) * unit).toLocaleString('en-US', { maximumSignificantDigits: 2 });
}

export function formatMean(estimate: Estimate): string {
  const [value, low, high] = [estimate.value, estimate.low, estimate.high].map((amount) =>
    amount.toFixed(meanDigits(estimate)),
  );
  if (!Number.isFinite(estimate.high)) return `${value} (too few runs to bound)`;
  if (estimate.value === 0 && estimate.low === 0 && estimate.high > 0) return `under ${formatRoundedUp(estimate.high)}`;
  return estimate.low === estimate.high ? value : `${value} (${low}${estimate.low < 0 ? ' to ' : '–'}${high})`;
}

/** Formats an estimate as a rate or a mean, depending on the metric. A missing estimate is a dash. */
export const formatFigure = (metric: string, estimate: Estimate | undefined): string =>
  estimate === undefined ? '–' : isFraction(metric) ? formatRate(estimate) : formatMean(estimate);

/** Formats a value without its interval, for tables that state one margin. A rate never prints as 0% or 100%. */
export function formatCompact(metric: string, { value, low, high }: Estimate, isCoarse = false): string {
  if (!isFraction(metric)) return value.toFixed(isCoarse ? 1 : 2);
  const scale = isCoarse ? 100 : 1000;
  const format = (units: number): string => formatPercent(units / scale, isCoarse ? 0 : 1);
  if (value * scale < 0.5) return `<${format(Math.ceil(high * scale))}`;
  return (1 - value) * scale <= 0.5 ? `>${format(Math.floor(low * scale))}` : format(value * scale);
}

/** Returns a sentence giving the widest margin of error among the figures, such as "±1.2 points". */
export function describeMargin(metric: string, figures: readonly (Estimate | undefined)[]): string {
  const halfWidths = figures.flatMap((estimate) =>
    estimate ? [estimate.value - estimate.low, estimate.high - estimate.value] : [],
  );
  const margin = halfWidths.reduce((max, halfWidth) => Math.max(max, halfWidth), 0);
  if (!Number.isFinite(margin)) return 'There are too few runs to bound them.';
  const size = isFraction(metric)
    ? `${(Math.ceil(margin * 1000) / 10).toFixed(1)} points`
    : margin && formatRoundedUp(margin);
  return `Each 95% interval is within ±${size}.`;
}

/** Formats a number that has no interval, such as a target or a bound, in the metric's unit. */
export const formatValue = (metric: string, value: number): string =>
  isFraction(metric) ? `${Number((value * 100).toPrecision(6))}%` : String(Number(value.toPrecision(6)));

/** Converts a difference between rates to percentage points. Other metrics are unchanged. */
export function toDisplayUnits(metric: string, { value, low, high }: Estimate): Estimate {
  const scale = isFraction(metric) ? 100 : 1;
  return { value: value * scale, low: low * scale, high: high * scale };
}

/** Formats a difference with its sign and confidence interval. */
export function formatChange(metric: string, difference: Estimate): string {
  const { value, low, high } = toDisplayUnits(metric, difference);
  if (value === 0 && low === 0 && high === 0) return 'exactly 0';
  const digits = meanDigits({ value, low, high });
  const signed = (amount: number): string => `${amount < 0 ? '' : '+'}${amount.toFixed(digits)}`;
  const range = Number.isFinite(high) ? `${signed(low)} to ${signed(high)}` : 'too few runs to bound';
  return `${signed(value)}${isFraction(metric) ? ' points' : ''} (${range})`;
}

/** Returns "within noise" for a sampled difference that is not significant, and otherwise an empty string. */
export const noiseMark = (difference: Difference | undefined): string =>
  difference === undefined || difference.beyondNoise || difference.low === difference.high ? '' : 'within noise';

export const NOISE_NOTE = 'Differences are taken on the same fights; "within noise" allows for how many are shown.';

/** Formats one value per axis, such as "distance=10". */
export const formatSettings = (axes: readonly SweepAxis[], values: readonly string[]): string =>
  formatList(axes.map(({ path }, index) => `${path}=${values[index]}`));

/** Like `formatSettings`, but cuts each path to its shortest unique suffix: "hp=50 and damage=4d6". */
export function formatShortSettings(axes: readonly SweepAxis[], values: readonly string[]): string {
  const tailOf = (path: string, keyCount: number): string => path.split('.').slice(-keyCount).join('.');
  const shortened = axes.map((axis) => {
    const isAmbiguous = (keyCount: number): boolean =>
      axes.some(({ path }) => path !== axis.path && tailOf(path, keyCount) === tailOf(axis.path, keyCount));
    let keyCount = 1;
    while (isAmbiguous(keyCount)) keyCount++;
    return { ...axis, path: tailOf(axis.path, keyCount) };
  });
  return formatSettings(shortened, values);
}

/** Turns a path within a creature, such as `weapons.club.to_hit`, into a label: "Club to hit". */
export const describeKeys = (keys: string): string =>
  capitalise(
    keys
      .replace(/^(abilities|weapons|stats|skills)\.|\.effects\.\d+/g, '')
      .replace(/[._]/g, ' ')
      .replace(/\b(hp|def|spd)\b/g, (acronym) => acronym.toUpperCase()),
  );

export const capitalise = (text: string): string => text.replace(/^./u, (letter) => letter.toUpperCase());

const METRIC_LABELS: Readonly<Record<string, string>> = {
  win_rate: 'win rate',
  any_down_rate: 'chance that someone goes down',
  any_death_rate: 'chance that someone dies',
  wipe_rate: 'chance of a wipe',
  death_or_wipe_rate: 'chance of a death or a wipe',
  deaths_mean: 'deaths',
  hp_lost_share: 'share of HP lost',
  hp_lost_per_round_share: 'share of HP lost per round',
  attacks_to_fell: 'attacks that it takes to fell one',
  one_blow_rate: 'chance to fall to one blow',
  score_mean: 'score',
  down_rate: 'chance to go down',
  death_rate: 'chance to die',
  draw_rate: 'chance of a draw',
  timeout_rate: 'chance of a timeout',
  rounds_mean: 'length in rounds',
};

/** Returns a label such as "party win rate" or "chance of a wipe for party". It leaves out `impliedSubject`. */
export function metricLabel(
  { subject, metric }: { subject: string; metric: string },
  impliedSubject = FIGHT_SUBJECT,
): string {
  const label = METRIC_LABELS[metric] ?? metric;
  if (subject === FIGHT_SUBJECT || subject === impliedSubject) return label;
  return metric === 'win_rate' ? `${subject} ${label}` : `${label} for ${subject}`;
}

export const systemTitle = (system: string): string => READERS[system].title;

export type MatchupNamer = (matchup: Matchup) => string;

/** Returns a function that names a matchup by what sets it apart from the other `matchups`. */
export function matchupNamer(matchups: readonly Matchup[]): MatchupNamer {
  const varies = (key: 'scenario' | 'variant' | 'system'): boolean =>
    new Set(matchups.map((matchup) => matchup[key])).size > 1;
  const [scenarioVaries, variantVaries, systemVaries] = [varies('scenario'), varies('variant'), varies('system')];
  return ({ scenario, variant, system }) => {
    const showsVariant = variant !== BASE_VARIANT || (variantVaries && !scenarioVaries);
    const parts = [...(scenarioVaries ? [scenario] : []), ...(showsVariant ? [variant] : [])];
    return [...parts, ...(systemVaries || parts.length === 0 ? [systemTitle(system)] : [])].join(', ');
  };
}

/** Returns a function that gives a matchup's name in the page's result picker. */
export function resultNamer(matchups: readonly Matchup[]): (matchup: Matchup) => ResultName {
  const isOneScenario = matchups.every(({ scenario }) => scenario === matchups[0].scenario);
  return ({ scenario, variant, system }) => ({
    version: isOneScenario ? variant : variant === BASE_VARIANT ? scenario : `${scenario}, ${variant}`,
    system: systemTitle(system),
  });
}

/** Returns a function that heads a matchup's section with its scenario and its name within that scenario. */
export function matchupHeadings(matchups: readonly Matchup[]): (matchup: Matchup) => HeadingBlock {
  const namers = new Map<string, MatchupNamer>();
  const resultNameOf = resultNamer(matchups);
  return (matchup) => {
    const nameOf =
      namers.get(matchup.scenario) ?? matchupNamer(matchups.filter((other) => other.scenario === matchup.scenario));
    namers.set(matchup.scenario, nameOf);
    return { heading: `${matchup.scenario}: ${nameOf(matchup)}`, resultName: resultNameOf(matchup) };
  };
}

/** Adds "the" unless the name is a proper noun: "the party", but "Grognak". */
export const withArticle = (name: string): string => (/^\p{Ll}/u.test(name) ? `the ${name}` : name);

/** Returns the first `max` items, followed by "N more" if any were cut. */
export const firstFew = (items: readonly string[], max: number): readonly string[] =>
  items.length > max ? [...items.slice(0, max), `${formatCount(items.length - max)} more`] : items;

/** Lists the names of the first three scenarios. */
export const reportTitle = (matchups: readonly Matchup[]): string =>
  formatList(firstFew([...new Set(matchups.map(({ scenario }) => scenario))], 3));

export const formatList = (items: readonly string[]): string => new Intl.ListFormat('en-GB').format(items);
