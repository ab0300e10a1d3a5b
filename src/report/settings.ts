import { spoken } from '../engine/portrait.js';
import type { Axis } from '../scenario/ranges.js';
import type { Case } from '../scenario/scenario.js';
import { READERS } from '../systems/all-readers.js';
import type { Namer } from './words.js';
import { briefSettingsOf, capitalised, caseNamer, keysInWords, listed, metricWords, settingsOf } from './words.js';

/** The paths of a scenario and their values, for a reader who has never seen the file. */

const SYSTEM = `(?:(?:${Object.keys(READERS).join('|')})\\.)?`;
const COUNT = /^(?:sides|steps)\.(.+?)(?:\.fight)?\.members\.([^.]+)(?:\.count\.?\w*)?$/;
const OWNED = new RegExp(`^(?:creatures|(?:sides|steps)\\..+\\.members)\\.([^.]+)\\.${SYSTEM}(.+)$`);
const PLACE = new RegExp(`^(?:sides|steps|rules)\\.${SYSTEM}|\\.tactics(?=\\.)`, 'g');

/** Such as "Ogre's HP" for `creatures.ogre.arse.hp`. */
export function pathInWords(path: string): string {
  const [, , member] = COUNT.exec(path) ?? [];
  if (member) return `${capitalised(spoken(member))} count`;
  const [, owner, keys] = OWNED.exec(path) ?? [];
  if (!owner) return path === 'distance' ? 'Distance in metres' : keysInWords(path.replace(PLACE, ''));
  return `${capitalised(spoken(owner))}'s ${uncapitalised(keysInWords(keys))}`;
}

/** "HP" stays as it is. */
export const uncapitalised = (text: string): string => text.replace(/^\p{Lu}(?!\p{Lu})/u, (it) => it.toLowerCase());

/** Two that would read alike are told apart by their side or their system. */
function titlesOf(paths: readonly string[]): string[] {
  const titles = paths.map(pathInWords);
  return titles.map((title, at) => {
    const twin = paths.find((_, other) => other !== at && titles[other] === title)?.split('.');
    const own = twin && paths[at].split('.').find((key, place) => key !== twin[place]);
    return own ? `${title} (${READERS[own]?.title ?? spoken(own)})` : title;
  });
}

function settingsInWords(paths: readonly string[], values: readonly string[]): string {
  const titles = titlesOf(paths);
  return listed(
    paths.map((path, at) => {
      const member = COUNT.exec(path)?.[2];
      const isPlainCount = member !== undefined && titles[at] === pathInWords(path);
      return isPlainCount ? `${values[at]} × ${spoken(member)}` : `${uncapitalised(titles[at])} at ${values[at]}`;
    }),
  );
}

/** A variant of `for_each` is named by its paths and values. */
export function variantInWords(variant: string): string {
  if (!/^[a-z_]+(\.[^=]+)?=/.test(variant)) return variant;
  const settings = variant.split(/ (?=[a-z_]+(?:\.[^= ]+)?=)/).map((each) => each.split(/=(.*)/s));
  return settingsInWords(
    settings.map(([path]) => path),
    settings.map(([, value]) => value),
  );
}

/** Like `caseNamer`, for pages and charts, where nothing is meant to be pasted. */
export function plainNamer(cases: readonly Case[]): Namer {
  const nameOf = caseNamer(cases);
  return (played) => nameOf({ ...played, variant: variantInWords(played.variant) });
}

/** The terminal keeps paths, to be pasted; pages and charts put them into words. */
export interface Wording {
  titles(axes: readonly Axis[]): string[];
  settings(axes: readonly Axis[], values: readonly string[]): string;
  briefSettings(axes: readonly Axis[], values: readonly string[]): string;
  metric(metric: { name: string; subject: string; metric: string }): string;
}

const pathsOf = (axes: readonly Axis[]): string[] => axes.map(({ path }) => path);

export const AS_TYPED: Wording = {
  titles: pathsOf,
  settings: settingsOf,
  briefSettings: briefSettingsOf,
  metric: ({ name }) => name,
};

export const IN_WORDS: Wording = {
  titles: (axes) => titlesOf(pathsOf(axes)),
  settings: (axes, values) => settingsInWords(pathsOf(axes), values),
  briefSettings: (axes, values) => settingsInWords(pathsOf(axes), values),
  metric: (metric) => metricWords(metric),
};
