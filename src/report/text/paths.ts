/** Turns scenario paths and their values into English, for readers who have never seen the file. */

import { displayName } from '../../engine/system/stat-block-view.js';
import type { SweepAxis } from '../../scenario/resolve/ranges.js';
import { combinationNamed } from '../../scenario/resolve/variants.js';
import type { Matchup } from '../../scenario/scenario.js';
import { capitalise } from '../../schema/spelling.js';
import { READERS } from '../../systems/all-readers.js';
import { type Content, pageOnly, terminalOnly } from '../model/build.js';
import type { Medium } from '../model/report.js';
import { describeKeys, formatList } from './format.js';
import { metricLabel, type NamedMetric } from './metrics.js';
import { type MatchupNamer, matchupNamer } from './names.js';

const OPTIONAL_SYSTEM = `(?:(?:${Object.keys(READERS).join('|')})\\.)?`;
/** Matches `sides.foes.members.orc` or `steps.lair.fight.members.orc.count`, and captures the member. */
const MEMBER_COUNT_PATH = /^(?:sides|steps)\..+?\.members\.([^.]+)(?:\.count\.?\w*)?$/;
/** Matches `creatures.ogre.arse.hp` or `sides.foes.members.ogre.hp`, and captures the owner and the keys within it. */
const CREATURE_PATH = new RegExp(`^(?:creatures|(?:sides|steps)\\..+\\.members)\\.([^.]+)\\.${OPTIONAL_SYSTEM}(.+)$`);
/** Matches the keys that only say where a value is written, which a label leaves out. */
const STRUCTURAL_KEYS = new RegExp(`^(?:sides|steps|rules)\\.${OPTIONAL_SYSTEM}|\\.tactics(?=\\.)`, 'g');

/** The paths that a sweep or a search varies, each with its values. */
export type Axes = readonly SweepAxis[];

/** Returns the member whose count a path sets, if it sets one. */
const memberCountedBy = (path: string): string | undefined => MEMBER_COUNT_PATH.exec(path)?.[1];

/** Returns a label such as "Ogre's HP" for `creatures.ogre.arse.hp`. */
export function describePath(path: string): string {
  const member = memberCountedBy(path);
  if (member) return `${capitalise(displayName(member))} count`;
  const [, owner, keys] = CREATURE_PATH.exec(path) ?? [];
  if (!owner) return path === 'distance' ? 'Distance in metres' : describeKeys(path.replace(STRUCTURAL_KEYS, ''));
  return `${capitalise(displayName(owner))}'s ${uncapitalise(describeKeys(keys))}`;
}

/** Lower-cases the first letter, unless it starts an acronym such as "HP". */
export const uncapitalise = (text: string): string =>
  text.replace(/^\p{Lu}(?!\p{Lu})/u, (letter) => letter.toLowerCase());

/**
 * Labels each path. If two labels are equal, each gets a `qualifier` from the first key in which the paths differ,
 * such as the side or the system.
 */
function labelPaths(paths: readonly string[]) {
  const labels = paths.map(describePath);
  return paths.map((path, index) => {
    const label = labels[index];
    const clashingKeys = paths.find((_, other) => other !== index && labels[other] === label)?.split('.');
    const key = clashingKeys && path.split('.').find((own, depth) => own !== clashingKeys[depth]);
    const qualifier = key && (READERS[key]?.title ?? displayName(key));
    return { path, qualifier, title: qualifier ? `${label} (${qualifier})` : label };
  });
}

const pathsOf = (axes: readonly { path: string }[]): string[] => axes.map(({ path }) => path);

/** Describes one value for each path, as in "2 × orc and orc's HP at 9". */
function describeSettings(paths: readonly string[], values: readonly string[]): string {
  const settings = labelPaths(paths).map(({ path, qualifier, title }, index) => {
    const member = memberCountedBy(path);
    const value = values[index];
    return member && !qualifier ? `${value} × ${displayName(member)}` : `${uncapitalise(title)} at ${value}`;
  });
  return formatList(settings);
}

/** Puts the name of a `for_each` variant into English, and leaves other names unchanged. */
export function describeVariant(variant: string): string {
  const settings = combinationNamed(variant);
  const values = settings.map(({ value }) => value);
  return settings.length === 0 ? variant : describeSettings(pathsOf(settings), values);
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
  /** Labels each axis. */
  titles(axes: Axes): string[];
  /** Describes one value for each axis. `shortSettings` may abbreviate the paths. */
  settings(axes: Axes, values: readonly string[]): string;
  shortSettings(axes: Axes, values: readonly string[]): string;
  metric(metric: NamedMetric & { name: string }): string;
}

export const RAW_PATHS: PathStyle = {
  medium: 'terminal',
  namer: matchupNamer,
  titles: pathsOf,
  settings: formatSettings,
  shortSettings: formatShortSettings,
  metric: ({ name }) => name,
};

export const READABLE_PATHS: PathStyle = {
  medium: 'page',
  namer: displayNamer,
  titles: (axes) => labelPaths(pathsOf(axes)).map(({ title }) => title),
  settings: (axes, values) => describeSettings(pathsOf(axes), values),
  shortSettings: (axes, values) => describeSettings(pathsOf(axes), values),
  metric: (metric) => metricLabel(metric),
};

/** Builds content that mentions paths, in the style that suits each medium. */
export const inEachStyle = (build: (style: PathStyle) => Content): Content => [
  terminalOnly(build(RAW_PATHS)),
  pageOnly(() => build(READABLE_PATHS)),
];
