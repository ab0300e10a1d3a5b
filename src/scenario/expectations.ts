import type { Place } from '../engine/system-reader.js';
import { Unreadable } from '../schema/fields.js';
import { fold, lookUp, quote, remedy } from '../schema/spelling.js';
import { SYSTEM_NAMES } from '../systems/all-readers.js';
import { type Encounter, sidesOf } from './encounter.js';
import { findMetric, isShare, MEMBER_METRICS, metricsOf, readMetricValue } from './metrics.js';
import type { Document } from './schema.js';

/** A line of `expect`. A bound that is not given is infinite. */
export interface Expectation {
  metric: string;
  min: number;
  max: number;
  tolerance: number;
}

/** Gives the system that a line such as `smart.party.win_rate` is for, and nothing for a line that is for all. */
export const systemOfLine = (key: string, encounter: Encounter): string | undefined =>
  findMetric(encounter, key) === undefined ? SYSTEM_NAMES.find((name) => name === fold(key.split('.')[0])) : undefined;

/** `written` lists the members, as `side.member`, that the file has before any variant or override. */
export function readExpectations(
  lines: Document['expect'],
  encounter: Encounter,
  written: readonly string[],
  place: Place,
): Expectation[] {
  const keysByMetric = new Map<string, string>();
  const read = [...lines].flatMap(([key, line]) => {
    const here = place.at(key);
    const system = systemOfLine(key, encounter);
    if (system !== undefined && system !== encounter.system) return [];
    const typed = system === undefined ? key : key.slice(key.indexOf('.') + 1);
    const metric = findMetric(encounter, typed);
    if (metric === undefined) {
      const names = metricsOf(encounter).map(({ name }) => name);
      const hint = /rounds_p\d+$/.test(typed)
        ? 'Percentiles cannot be held to a range; use fight.rounds_mean.'
        : remedy(typed, names);
      if (!isOfAbsentMember(encounter, written, typed)) here.problem(`there is no metric ${quote(typed)}. ${hint}`);
      return [];
    }
    const twin = keysByMetric.get(`${system} ${metric.name}`);
    if (twin !== undefined && place.together(twin, key))
      here.problem(`this and ${quote(twin)} are the same metric; keep one`);
    keysByMetric.set(`${system} ${metric.name}`, key);
    const value = (bound: keyof typeof line, unset: number): number => {
      try {
        return line[bound] === undefined ? unset : readMetricValue(metric.metric, line[bound]);
      } catch (error) {
        if (!(error instanceof Unreadable)) throw error;
        here.at(bound).problem(error.message);
        return unset;
      }
    };
    const [min, max, tolerance] = [value('min', -Infinity), value('max', Infinity), value('tolerance', 0)];
    if (Object.keys(line).length === 0) here.problem('give a min, a max or a tolerance');
    if (min > max) here.problem('its min is above its max');
    if (tolerance < 0) here.at('tolerance').problem('a tolerance cannot be below 0');
    if (isShare(metric.metric) && line.tolerance === '1') {
      here.at('tolerance').problem('does 1 mean 1%? Write it with a % sign, or as a fraction such as 0.01');
    }
    return [{ ownSystem: system !== undefined, expectation: { metric: metric.name, min, max, tolerance } }];
  });
  // A line for this system alone takes the place of one for all.
  const ordered = read.toSorted((a, b) => Number(a.ownSystem) - Number(b.ownSystem));
  return [...new Map(ordered.map(({ expectation }) => [expectation.metric, expectation])).values()];
}

/** A member with a count of 0, or one that a variant has taken away, has no figures; but naming it is no slip. */
function isOfAbsentMember(encounter: Encounter, written: readonly string[], typed: string): boolean {
  const listed = sidesOf(encounter).flatMap(({ name, members }) =>
    members.filter(({ count }) => count === 0).map((member) => `${name}.${member.name}`),
  );
  const names = [...written, ...listed].flatMap((member) => MEMBER_METRICS.map((metric) => `${member}.${metric}`));
  return lookUp(typed, new Set(names)) !== undefined;
}
