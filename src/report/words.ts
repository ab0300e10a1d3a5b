import type { Difference } from '../analysis/differences.js';
import { FIGHT, isShare } from '../scenario/metrics.js';
import type { Axis } from '../scenario/ranges.js';
import type { Case } from '../scenario/scenario.js';
import { BASE } from '../scenario/variants.js';
import type { Estimate } from '../stats/intervals.js';
import { READERS } from '../systems/all-readers.js';
import type { Heading, ResultName } from './heading.js';

/** Figures and names as a designer reads them. */

export const count = (value: number): string => value.toLocaleString('en-US');

/** One decimal, or as many as keep a rare thing from reading as 0 and a near-certain one as 100. */
function percentDigits(share: number): number {
  const margin = Math.min(share, 1 - share) * 100;
  return margin <= 0 ? 1 : Math.min(10, Math.max(1, Math.ceil(-Math.log10(margin) - 1e-9) + (margin < 0.1 ? 1 : 0)));
}

export const percent = (share: number, digits = percentDigits(share)): string => `${(share * 100).toFixed(digits)}%`;

/** Rounded away from the event, so that "under" stays true. */
function bound(share: number, round: (value: number) => number): string {
  const digits = Math.max(1, percentDigits(share) - 1);
  return `${(round(share * 100 * 10 ** digits) / 10 ** digits).toFixed(digits)}%`;
}

/** A rate with its interval. What was never seen is "under x%", since it may yet happen. */
export function rate({ value, low, high }: Estimate): string {
  if (low === high) return percent(value);
  if (value === 0) return `under ${bound(high, Math.ceil)}`;
  if (value === 1) return `over ${bound(low, Math.floor)}`;
  const toShowWidth = Math.ceil(-Math.log10((high - low) * 100));
  const digits = Math.max(
    percentDigits(value),
    Math.min(4, toShowWidth),
    ...[low, high].map((each) => percentDigits(each) - 1),
  );
  return `${percent(value, digits)} (${(low * 100).toFixed(digits)}–${percent(high, digits)})`;
}

/** Enough decimals to show the interval's width. */
function meanDigits({ low, high }: Estimate): number {
  return high > low && Number.isFinite(high - low) ? Math.min(6, Math.max(1, Math.ceil(-Math.log10(high - low)))) : 2;
}

/** Two digits, rounded up, so that "under" and "within" stay true. */
function atMost(size: number): string {
  const unit = 10 ** (Math.floor(Math.log10(size)) - 1);
  return (Math.ceil(size / unit - 1e-9) * unit).toLocaleString('en-US', { maximumSignificantDigits: 2 });
}

export function mean(figure: Estimate): string {
  const [value, low, high] = [figure.value, figure.low, figure.high].map((each) => each.toFixed(meanDigits(figure)));
  if (!Number.isFinite(figure.high)) return `${value} (too few runs to bound)`;
  if (figure.value === 0 && figure.low === 0 && figure.high > 0) return `under ${atMost(figure.high)}`;
  return figure.low === figure.high ? value : `${value} (${low}${figure.low < 0 ? ' to ' : '–'}${high})`;
}

/** A figure as its metric is shown; a dash where there was nothing to measure. */
export const figure = (metric: string, value: Estimate | undefined): string =>
  value === undefined ? '–' : isShare(metric) ? rate(value) : mean(value);

/** For a crowded grid whose margin is stated once. What was never seen is still not 0. */
export function bareFigure(metric: string, { value, low, high }: Estimate, isTerse = false): string {
  if (!isShare(metric)) return value.toFixed(isTerse ? 1 : 2);
  const scale = isTerse ? 100 : 1000;
  const shown = (parts: number): string => percent(parts / scale, isTerse ? 0 : 1);
  if (value * scale < 0.5) return `<${shown(Math.ceil(high * scale))}`;
  return (1 - value) * scale <= 0.5 ? `>${shown(Math.floor(low * scale))}` : shown(value * scale);
}

/** One margin that holds for all these figures, such as "±1.2 points". */
export function marginWords(metric: string, figures: readonly (Estimate | undefined)[]): string {
  const reaches = figures.flatMap((own) => (own ? [own.value - own.low, own.high - own.value] : []));
  const margin = reaches.reduce((most, reach) => Math.max(most, reach), 0);
  if (!Number.isFinite(margin)) return 'There are too few runs to bound them.';
  const size = isShare(metric) ? `${(Math.ceil(margin * 1000) / 10).toFixed(1)} points` : margin && atMost(margin);
  return `Each 95% interval is within ±${size}.`;
}

/** A bare value of a metric, such as a target or a bound. */
export const plainValue = (metric: string, value: number): string =>
  isShare(metric) ? `${Number((value * 100).toPrecision(6))}%` : String(Number(value.toPrecision(6)));

/** A difference in the unit that it is shown in: percentage points, for a rate. */
export function asShown(metric: string, { value, low, high }: Estimate): Estimate {
  const scale = isShare(metric) ? 100 : 1;
  return { value: value * scale, low: low * scale, high: high * scale };
}

/** A difference with its interval. */
export function change(metric: string, difference: Estimate): string {
  const { value, low, high } = asShown(metric, difference);
  if (value === 0 && low === 0 && high === 0) return 'exactly 0';
  const digits = meanDigits({ value, low, high });
  const signed = (each: number): string => `${each < 0 ? '' : '+'}${each.toFixed(digits)}`;
  const range = Number.isFinite(high) ? `${signed(low)} to ${signed(high)}` : 'too few runs to bound';
  return `${signed(value)}${isShare(metric) ? ' points' : ''} (${range})`;
}

export const noiseMark = (difference: Difference | undefined): string =>
  difference === undefined || difference.beyondNoise || difference.low === difference.high ? '' : 'within noise';

export const NOISE_NOTE = 'Differences are taken on the same fights; "within noise" allows for how many are shown.';

/** Such as "distance=10". */
export const settingsOf = (axes: readonly Axis[], values: readonly string[]): string =>
  listed(axes.map(({ path }, at) => `${path}=${values[at]}`));

/** The same with each path cut to the last keys that tell it from the others, such as "hp=50 and damage=4d6". */
export function briefSettingsOf(axes: readonly Axis[], values: readonly string[]): string {
  const tailOf = (path: string, keys: number): string => path.split('.').slice(-keys).join('.');
  const brief = axes.map((axis) => {
    const isShared = (keys: number): boolean =>
      axes.some(({ path }) => path !== axis.path && tailOf(path, keys) === tailOf(axis.path, keys));
    let keys = 1;
    while (isShared(keys)) keys++;
    return { ...axis, path: tailOf(axis.path, keys) };
  });
  return settingsOf(brief, values);
}

/** Keys of a creature's block, such as `weapons.club.to_hit`, as "Club to hit". */
export const keysInWords = (keys: string): string =>
  capitalised(
    keys
      .replace(/^(abilities|weapons|stats|skills)\.|\.effects\.\d+/g, '')
      .replace(/[._]/g, ' ')
      .replace(/\b(hp|def|spd)\b/g, (short) => short.toUpperCase()),
  );

export const capitalised = (text: string): string => text.replace(/^./u, (letter) => letter.toUpperCase());

const METRIC_WORDS: Readonly<Record<string, string>> = {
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

/** Such as "party win rate" or "chance of a wipe for party". A subject that is `understood` is left out. */
export function metricWords({ subject, metric }: { subject: string; metric: string }, understood = FIGHT): string {
  const words = METRIC_WORDS[metric] ?? metric;
  if (subject === FIGHT || subject === understood) return words;
  return metric === 'win_rate' ? `${subject} ${words}` : `${words} for ${subject}`;
}

export const systemTitle = (system: string): string => READERS[system].title;

export type Namer = (played: Case) => string;

/** Names each case by what sets it apart from the others. */
export function caseNamer(cases: readonly Case[]): Namer {
  const varies = (key: 'scenario' | 'variant' | 'system'): boolean => new Set(cases.map((each) => each[key])).size > 1;
  const [scenarios, variants, systems] = [varies('scenario'), varies('variant'), varies('system')];
  return ({ scenario, variant, system }) => {
    const showsVariant = variant !== BASE || (variants && !scenarios);
    const parts = [...(scenarios ? [scenario] : []), ...(showsVariant ? [variant] : [])];
    return [...parts, ...(systems || parts.length === 0 ? [systemTitle(system)] : [])].join(', ');
  };
}

/** What a reader picks each case by. */
export function resultNamer(cases: readonly Case[]): (played: Case) => ResultName {
  const isOneScenario = cases.every(({ scenario }) => scenario === cases[0].scenario);
  return ({ scenario, variant, system }) => ({
    version: isOneScenario ? variant : variant === BASE ? scenario : `${scenario}, ${variant}`,
    system: systemTitle(system),
  });
}

/** Heads the section of each case with its scenario's name, and what sets it apart from that scenario's others. */
export function caseHeadings(cases: readonly Case[]): (played: Case) => Heading {
  const namers = new Map<string, Namer>();
  const resultOf = resultNamer(cases);
  return (played) => {
    const nameOf = namers.get(played.scenario) ?? caseNamer(cases.filter((each) => each.scenario === played.scenario));
    namers.set(played.scenario, nameOf);
    return { heading: `${played.scenario}: ${nameOf(played)}`, of: resultOf(played) };
  };
}

/** Such as "the party", but "Grognak". */
export const the = (name: string): string => (/^\p{Ll}/u.test(name) ? `the ${name}` : name);

/** The first `most` items, and how many more there are. */
export const firstFew = (items: readonly string[], most: number): readonly string[] =>
  items.length > most ? [...items.slice(0, most), `${count(items.length - most)} more`] : items;

/** The first three scenarios among these cases. */
export const titleOf = (cases: readonly Case[]): string =>
  listed(firstFew([...new Set(cases.map(({ scenario }) => scenario))], 3));

export const listed = (items: readonly string[]): string => new Intl.ListFormat('en-GB').format(items);
