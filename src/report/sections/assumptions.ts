import { findSummaryRow, type SummaryRow } from '../../analysis/metrics/summary.js';
import { plural } from '../../engine/narrator.js';
import type { Side } from '../../engine/setup/fight-setup.js';
import { regularMembers } from '../../scenario/encounter.js';
import { FIGHT_SUBJECT } from '../../scenario/metrics.js';
import type { Matchup } from '../../scenario/scenario.js';
import { READERS } from '../../systems/all-readers.js';
import type { ReportBlock } from '../model/report.js';
import { firstFew, formatCount, type MatchupNamer, matchupNamer, systemTitle } from '../text/format.js';
import { describePlay } from '../text/tactics.js';

/** Describes how a report's numbers were produced: play levels, rulings, runs, seeds and timeouts. */

const MAX_ASSUMPTIONS = 6;
const MAX_NAMES = 3;

export const describeSide = (side: Side): string =>
  regularMembers(side)
    .map(({ name, count: copies }) => (copies === 1 ? name : `${copies} × ${name}`))
    .join(', ') || 'nobody';

/** Describes a matchup's play, turn order and house rules. The description of play also covers `others`. */
export function describeAssumptions({ encounter, system, switches }: Matchup, others: readonly Matchup[] = []): string {
  const play = describePlay([encounter, ...others.map((other) => other.encounter)]);
  const { turnOrder, houseRules = {} } = READERS[system];
  const overridden = Object.keys(houseRules).flatMap((name) => (name in switches ? `${name} ${switches[name]}` : []));
  return `${play} Turn order: ${turnOrder(switches)}.${overridden.length > 0 ? ` House rules: ${overridden.join(', ')}.` : ''}`;
}

/** Returns one line per distinct set of assumptions. If there are several, each names the matchups that use it. */
export function assumptionBlocks(
  matchups: readonly Matchup[],
  nameOf: MatchupNamer = matchupNamer(matchups),
): ReportBlock[] {
  const namesByLine = new Map<string, string[]>();
  for (const matchup of matchups) {
    const line = describeAssumptions(matchup);
    if (!namesByLine.has(line)) namesByLine.set(line, []);
    namesByLine.get(line)?.push(nameOf(matchup));
  }
  const lines = [...namesByLine].map(([line, names]) =>
    namesByLine.size === 1 ? line : `${line} (${firstFew(names, MAX_NAMES).join('; ')})`,
  );
  const omitted = lines.length - MAX_ASSUMPTIONS;
  return [
    ...lines.slice(0, MAX_ASSUMPTIONS),
    ...(omitted > 0 ? [`And ${plural(omitted, 'more way')} of playing.`] : []),
  ].map((text) => ({ text }));
}

export const describeRuns = (results: readonly { runs: number }[]): string =>
  results.every(({ runs }) => runs === results[0].runs) ? plural(results[0].runs, 'run') : 'varying numbers of runs';

export function describeSeeds(matchups: readonly Matchup[]): string {
  const { size } = new Set(matchups.map(({ seed }) => seed));
  return size === 1 ? `seed ${matchups[0].seed}` : `${formatCount(size)} seeds`;
}

export const INTERVAL_NOTE = 'brackets hold 95% intervals.';

export const sampleNote = (runs: number, matchups: readonly Matchup[]): string =>
  `${plural(runs, 'run')}, ${describeSeeds(matchups)}; ${INTERVAL_NOTE}`;

export function rulingBlocks(matchups: readonly Matchup[]): ReportBlock[] {
  const rows = [...new Set(matchups.map(({ system }) => system))].flatMap((system) => {
    const { switches, houseRules } = READERS[system];
    return Object.entries({ ...switches, ...houseRules }).flatMap(([name, { description }]) => {
      const values = matchups.filter((matchup) => matchup.system === system).map((matchup) => matchup.switches[name]);
      const labels = new Set(values.map((value) => value ?? String(houseRules?.[name].book)));
      return values.some(Boolean) ? [[systemTitle(system), name, [...labels].join(' or '), description]] : [];
    });
  });
  return [{ heading: 'Rulings in force' }, { head: ['System', 'Ruling', 'Value', 'What it decides'], rows, labels: 4 }];
}

export const TIMEOUT_WARNING_RATE = 0.01;

/** Returns a warning if so many fights timed out that the other figures are misleading. */
export function timeoutWarning(name: string, timeoutRate: number, { encounter }: Matchup): string[] {
  if (timeoutRate < TIMEOUT_WARNING_RATE) return [];
  const percentage = `${Number((timeoutRate * 100).toPrecision(3))}%`;
  return [
    `${name}: ${percentage} of fights were still going after ${plural(encounter.maxRounds, 'round')}, and count as ` +
      "nobody's win. Raise max_rounds, or see whether the sides can hurt each other.",
  ];
}

export const timeoutRateOf = (summary: readonly SummaryRow[]): number =>
  findSummaryRow(summary, FIGHT_SUBJECT, 'timeout_rate')?.value ?? 0;
