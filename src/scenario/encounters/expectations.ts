/** Reads the `expect` section, which gives the range that `check` and `tune` require of each metric. */

import type { SourceLocation } from '../../engine/system/system-reader.js';
import { catchFieldError } from '../../schema/fields.js';
import { foldSpelling, isAmong, quote, suggestFix } from '../../schema/spelling.js';
import { SYSTEM_NAMES } from '../../systems/all-readers.js';
import { type Encounter, sidesOf } from '../encounter.js';
import { MEMBER_METRICS } from '../metric-names.js';
import { findMetric, isFraction, metricsOf, readMetricValue } from '../metrics.js';

type ExpectEntry = { min?: string; max?: string; tolerance?: string };

/** One line of a scenario's `expect` section. A bound that is not given is infinite. */
export interface Expectation {
  metric: string;
  min: number;
  max: number;
  tolerance: number;
}

/** Returns the system prefix of a key such as `smart.party.win_rate`, or undefined if the key is for all systems. */
export const systemOfExpectation = (key: string, encounter: Encounter): string | undefined =>
  findMetric(encounter, key) === undefined
    ? SYSTEM_NAMES.find((name) => name === foldSpelling(key.split('.')[0]))
    : undefined;

/**
 * Reads the `expect` lines that apply to this encounter. `writtenMembers` lists the members that the file has before
 * any variant or override, as `side.member`.
 */
export function readExpectations(
  lines: ReadonlyMap<string, ExpectEntry>,
  encounter: Encounter,
  writtenMembers: readonly string[],
  location: SourceLocation,
): Expectation[] {
  const keysByMetric = new Map<string, string>();
  const forAllSystems = new Map<string, Expectation>();
  const forThisSystem = new Map<string, Expectation>();
  for (const [key, line] of lines) {
    const lineLocation = location.at(key);
    const system = systemOfExpectation(key, encounter);
    if (system !== undefined && system !== encounter.system) continue;
    const metricName = system === undefined ? key : key.slice(key.indexOf('.') + 1);
    const metric = findMetric(encounter, metricName);
    if (metric === undefined) {
      if (!isAbsentMemberMetric(encounter, writtenMembers, metricName))
        lineLocation.error(`there is no metric ${quote(metricName)}. ${suggestMetric(metricName, encounter)}`);
      continue;
    }
    const duplicateKey = keysByMetric.get(`${system} ${metric.name}`);
    if (duplicateKey !== undefined && location.together(duplicateKey, key))
      lineLocation.error(`this and ${quote(duplicateKey)} are the same metric; keep one`);
    keysByMetric.set(`${system} ${metric.name}`, key);
    const expectations = system === undefined ? forAllSystems : forThisSystem;
    expectations.set(metric.name, { metric: metric.name, ...readBounds(line, metric.metric, lineLocation) });
  }
  // A line for this system replaces a line for all systems.
  return [...new Map([...forAllSystems, ...forThisSystem]).values()];
}

function suggestMetric(text: string, encounter: Encounter): string {
  if (/rounds_p\d+$/.test(text)) return 'Percentiles cannot be held to a range; use fight.rounds_mean.';
  const names = metricsOf(encounter).map(({ name }) => name);
  return suggestFix(text, names);
}

function readBounds(line: ExpectEntry, metric: string, location: SourceLocation): Omit<Expectation, 'metric'> {
  const read = (bound: keyof ExpectEntry): number | undefined => {
    const text = line[bound];
    const report = (message: string) => void location.at(bound).error(message);
    return text === undefined ? undefined : catchFieldError(() => readMetricValue(metric, text), report);
  };
  const min = read('min') ?? -Infinity;
  const max = read('max') ?? Infinity;
  const tolerance = read('tolerance') ?? 0;
  if (Object.keys(line).length === 0) location.error('give a min, a max or a tolerance');
  if (min > max) location.error('its min is above its max');
  if (tolerance < 0) location.at('tolerance').error('a tolerance cannot be below 0');
  if (isFraction(metric) && line.tolerance === '1')
    location.at('tolerance').error('does 1 mean 1%? Write it with a % sign, or as a fraction such as 0.01');
  return { min, max, tolerance };
}

/** A member that has a count of 0, or that a variant removed, has no metrics, but naming it is not an error. */
function isAbsentMemberMetric(encounter: Encounter, writtenMembers: readonly string[], metricName: string): boolean {
  const zeroCount = sidesOf(encounter).flatMap(({ name, members }) =>
    members.filter(({ count }) => count === 0).map((member) => `${name}.${member.name}`),
  );
  const names = [...writtenMembers, ...zeroCount].flatMap((member) =>
    MEMBER_METRICS.map((metric) => `${member}.${metric}`),
  );
  return isAmong(metricName, new Set(names));
}
