/** Turns scenario paths and their values into English, for readers who have never seen the file. */

import { displayName } from '../../engine/system/stat-block-view.js';
import type { SweepAxis } from '../../scenario/resolve/ranges.js';
import type { Matchup } from '../../scenario/scenario.js';
import { capitalise } from '../../schema/spelling.js';
import { READERS } from '../../systems/all-readers.js';
import { type Content, pageOnly, terminalOnly } from '../model/build.js';
import type { Medium } from '../model/report.js';
import { describeKeys, formatList } from './format.js';
import { metricLabel, type NamedMetric } from './metrics.js';
import { type MatchupNamer, matchupNamer } from './names.js';

const OPTIONAL_SYSTEM = `(?:(?:${Object.keys(READERS).join('|')})\\.)?`;
const MEMBER_COUNT_PATH = /^(?:sides|steps)\.(.+?)(?:\.fight)?\.members\.([^.]+)(?:\.count\.?\w*)?$/;
const CREATURE_PATH = new RegExp(`^(?:creatures|(?:sides|steps)\\..+\\.members)\\.([^.]+)\\.${OPTIONAL_SYSTEM}(.+)$`);
const STRUCTURAL_KEYS = new RegExp(`^(?:sides|steps|rules)\\.${OPTIONAL_SYSTEM}|\\.tactics(?=\\.)`, 'g');

/** The paths that a sweep or a search varies, each with its values. */
export type Axes = readonly SweepAxis[];
type Paths = readonly { path: string }[];

/** Returns a label such as "Ogre's HP" for `creatures.ogre.arse.hp`. */
export function describePath(path: string): string {
  const [, , member] = MEMBER_COUNT_PATH.exec(path) ?? [];
  if (member) return `${capitalise(displayName(member))} count`;
  const [, owner, keys] = CREATURE_PATH.exec(path) ?? [];
  if (!owner) return path === 'distance' ? 'Distance in metres' : describeKeys(path.replace(STRUCTURAL_KEYS, ''));
  return `${capitalise(displayName(owner))}'s ${uncapitalise(describeKeys(keys))}`;
}

/** Lower-cases the first letter, unless it starts an acronym such as "HP". */
export const uncapitalise = (text: string): string =>
  text.replace(/^\p{Lu}(?!\p{Lu})/u, (letter) => letter.toLowerCase());

/** Labels each path. Where two labels would be equal, adds the first key that differs, such as the side or system. */
function uniqueTitles(axes: Paths): string[] {
  const titles = axes.map(({ path }) => describePath(path));
  return titles.map((title, index) => {
    const clashingKeys = axes.find((_, other) => other !== index && titles[other] === title)?.path.split('.');
    const distinctKey = clashingKeys && axes[index].path.split('.').find((key, depth) => key !== clashingKeys[depth]);
    return distinctKey ? `${title} (${READERS[distinctKey]?.title ?? displayName(distinctKey)})` : title;
  });
}

function describeSettings(axes: Paths, values: readonly string[]): string {
  const settings = uniqueTitles(axes).map((title, index) => {
    const member = MEMBER_COUNT_PATH.exec(axes[index].path)?.[2];
    const isPlainCount = member !== undefined && title === describePath(axes[index].path);
    return isPlainCount ? `${values[index]} × ${displayName(member)}` : `${uncapitalise(title)} at ${values[index]}`;
  });
  return formatList(settings);
}

/** Rewrites a `for_each` variant's name, which is a list of `path=value` pairs. Other names are unchanged. */
export function describeVariant(variant: string): string {
  if (!/^[a-z_]+(\.[^=]+)?=/.test(variant)) return variant;
  const settings = variant.split(/ (?=[a-z_]+(?:\.[^= ]+)?=)/).map((setting) => setting.split(/=(.*)/s));
  const [axes, values] = [settings.map(([path]) => ({ path })), settings.map(([, value]) => value)];
  return describeSettings(axes, values);
}

/** Like `matchupNamer`, but puts paths into English. It suits pages and charts, which nobody pastes from. */
export function displayNamer(matchups: readonly Matchup[]): MatchupNamer {
  const nameOf = matchupNamer(matchups);
  return (matchup) => nameOf({ ...matchup, variant: describeVariant(matchup.variant) });
}

/** Formats one value per axis, such as "distance=10". */
export const formatSettings = (axes: Axes, values: readonly string[]): string =>
  formatList(axes.map(({ path }, index) => `${path}=${values[index]}`));

/** Like `formatSettings`, but cuts each path to its shortest unique suffix: "hp=50 and damage=4d6". */
function formatShortSettings(axes: Axes, values: readonly string[]): string {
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

/** A way to show paths. The terminal keeps them raw so that they can be pasted; pages and charts use English. */
export interface PathStyle {
  medium: Medium;
  namer(matchups: readonly Matchup[]): MatchupNamer;
  titles(axes: Axes): string[];
  settings(axes: Axes, values: readonly string[]): string;
  shortSettings(axes: Axes, values: readonly string[]): string;
  metric(metric: NamedMetric & { name: string }): string;
}

export const RAW_PATHS: PathStyle = {
  medium: 'terminal',
  namer: matchupNamer,
  titles: (axes) => axes.map(({ path }) => path),
  settings: formatSettings,
  shortSettings: formatShortSettings,
  metric: ({ name }) => name,
};

export const READABLE_PATHS: PathStyle = {
  medium: 'page',
  namer: displayNamer,
  titles: uniqueTitles,
  settings: describeSettings,
  shortSettings: describeSettings,
  metric: (metric) => metricLabel(metric),
};

/** Builds content that mentions paths, in the style that suits each medium. */
export const inEachStyle = (build: (style: PathStyle) => Content): Content => [
  terminalOnly(build(RAW_PATHS)),
  pageOnly(() => build(READABLE_PATHS)),
];
