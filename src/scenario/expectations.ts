import { Unreadable } from '../engine/fields.js';
import type { Place } from '../engine/rulebook.js';
import { fold, quote, remedy } from '../engine/spelling.js';
import { SYSTEM_NAMES } from '../systems/rulebooks.js';
import { type Encounter, sidesOf } from './encounter.js';
import { findMetric, MEMBER_METRICS, metricsOf, readMetricValue } from './metrics.js';
import type { Document } from './schema.js';

/** A line of `expect`. A bound that is not given is infinite. */
export interface Expectation {
  metric: string;
  min: number;
  max: number;
  tolerance: number;
}

export function readExpectations(lines: Document['expect'], encounter: Encounter, place: Place): Expectation[] {
  const read = [...lines].flatMap(([key, line]) => {
    const here = place.at(key);
    const [first, ...rest] = key.split('.');
    const system =
      findMetric(encounter, key) === undefined ? SYSTEM_NAMES.find((name) => name === fold(first)) : undefined;
    if (system !== undefined && system !== encounter.system) return [];
    const typed = system === undefined ? key : rest.join('.');
    const metric = findMetric(encounter, typed);
    if (metric === undefined) {
      const names = metricsOf(encounter).map(({ name }) => name);
      const hint = /rounds_p\d+$/.test(typed)
        ? 'Percentiles cannot be held to a range; use fight.rounds_mean.'
        : remedy(typed, names);
      if (!isOfAbsentMember(encounter, typed)) here.problem(`there is no metric ${quote(typed)}. ${hint}`);
      return [];
    }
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
    return [{ ownSystem: system !== undefined, expectation: { metric: metric.name, min, max, tolerance } }];
  });
  // A line for this system alone takes the place of one for all.
  const ordered = read.toSorted((a, b) => Number(a.ownSystem) - Number(b.ownSystem));
  return [...new Map(ordered.map(({ expectation }) => [expectation.metric, expectation])).values()];
}

/** A member with a count of 0 has no figures, but naming it is no slip. */
function isOfAbsentMember(encounter: Encounter, typed: string): boolean {
  return sidesOf(encounter).some(({ name, members }) =>
    members.some(
      (member) => member.count === 0 && MEMBER_METRICS.some((metric) => typed === `${name}.${member.name}.${metric}`),
    ),
  );
}
