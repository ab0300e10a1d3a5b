/** Describes how a report's numbers were produced: play levels, rulings, runs, seeds and timeouts. */

import type { SummaryRow } from '../../analysis/metrics/result.js';
import { findSummaryRow } from '../../analysis/metrics/summary.js';
import { plural } from '../../engine/narrator.js';
import type { Side } from '../../engine/setup/fight-setup.js';
import { allMembersOf, regularMembers } from '../../scenario/encounter.js';
import { FIGHT_SUBJECT } from '../../scenario/metric-names.js';
import { BASE_VARIANT } from '../../scenario/resolve/variants.js';
import type { Matchup } from '../../scenario/scenario.js';
import { TIMEOUT_WARNING_RATE } from '../../search/timeouts.js';
import { groupBy } from '../../stats/lists.js';
import { READERS } from '../../systems/all-readers.js';
import { type Content, pageSection, table, terms } from '../model/build.js';
import type { Block } from '../model/report.js';
import { describeCopies, firstFew, formatCount, sentences, systemTitle } from '../text/format.js';
import { matchupNamer } from '../text/names.js';
import { describePlay } from '../text/tactics.js';

const MAX_ASSUMPTIONS = 6;
const MAX_NAMES = 3;

export const describeSide = (side: Side): string =>
  regularMembers(side)
    .map(({ name, count }) => describeCopies(name, count))
    .join(', ') || 'nobody';

/** Describes a matchup's turn order and house rules. */
export function describeRules({ system, switches }: Matchup): string {
  const { turnOrder, houseRules = {} } = READERS[system];
  const overridden = Object.keys(houseRules).flatMap((name) => (name in switches ? `${name} ${switches[name]}` : []));
  return sentences(
    `Turn order: ${turnOrder(switches)}.`,
    overridden.length > 0 && `House rules: ${overridden.join(', ')}.`,
  );
}

/** Describes a matchup's play and rules. The description of play also covers `others`. */
export const describeAssumptions = (matchup: Matchup, others: readonly Matchup[] = []): string =>
  sentences(describePlay([matchup, ...others].map(({ encounter }) => encounter)), describeRules(matchup));

/** Declares the play levels that the matchups use as glossary terms. */
export const playTerms = (matchups: readonly Matchup[]): Block =>
  terms(...new Set(matchups.flatMap(({ encounter }) => allMembersOf(encounter).map(({ tactics }) => tactics.play))));

/** Declares the term "base" if it is needed to tell the matchups apart. */
export function variantTerms(matchups: readonly Matchup[]): Content {
  const variants = new Set(matchups.map(({ variant }) => variant));
  return terms(variants.size > 1 && variants.has(BASE_VARIANT) && 'base');
}

/**
 * Ends a section with how its fights were played, followed by `sample`, which says how many there were. Each distinct
 * set of assumptions gets a line. If there are several, each line names the matchups that use it.
 */
export function methodFooter(matchups: readonly Matchup[], sample: string, nameOf = matchupNamer(matchups)): Content {
  const groups = groupBy(matchups, (matchup) => describeAssumptions(matchup));
  const lines = groups.map((group) => {
    const names = groups.length > 1 && `(${firstFew(group.map(nameOf), MAX_NAMES).join('; ')})`;
    return sentences(describeAssumptions(group[0]), names);
  });
  const omitted = lines.length - MAX_ASSUMPTIONS;
  return [
    lines.slice(0, MAX_ASSUMPTIONS),
    omitted > 0 && `And ${plural(omitted, 'more way')} of playing.`,
    sample,
    playTerms(matchups),
    lines.length > 1 && variantTerms(matchups),
  ];
}

/** Returns a footer of one paragraph, for matchups that differ only in who fights and so share their rules. */
export const briefFooter = (matchups: readonly Matchup[], sample: string): Content => [
  sentences(describeAssumptions(matchups[0], matchups.slice(1)), sample),
  playTerms(matchups),
];

export const describeRuns = (results: readonly { runs: number }[]): string =>
  results.every(({ runs }) => runs === results[0].runs) ? plural(results[0].runs, 'run') : 'varying numbers of runs';

export function describeSeeds(matchups: readonly Matchup[]): string {
  const { size } = new Set(matchups.map(({ seed }) => seed));
  return size === 1 ? `seed ${matchups[0].seed}` : `${formatCount(size)} seeds`;
}

export const INTERVAL_NOTE = 'brackets hold 95% intervals.';

/** Says how many fights were played. `runs` is their number, or a phrase for it. */
export const sampleNote = (runs: number | string, matchups: readonly Matchup[]): string =>
  `${typeof runs === 'number' ? plural(runs, 'run') : runs}, ${describeSeeds(matchups)}; ${INTERVAL_NOTE}`;

/** Lists every rule switch with its value, and each house rule that some matchup sets. */
export function rulingsSection(matchups: readonly Matchup[]): Content {
  const rows = [...new Set(matchups.map(({ system }) => system))].flatMap((system) => {
    const { switches, houseRules } = READERS[system];
    return Object.entries({ ...switches, ...houseRules }).flatMap(([name, { description }]) => {
      const values = matchups.filter((matchup) => matchup.system === system).map((matchup) => matchup.switches[name]);
      const labels = new Set(values.map((value) => value ?? String(houseRules?.[name].book)));
      return values.some(Boolean) ? [[systemTitle(system), name, [...labels].join(' or '), description]] : [];
    });
  });
  return pageSection('Rulings in force', table(['System', 'Ruling', 'Value', 'What it decides'], rows, 4));
}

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
