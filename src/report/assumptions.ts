import { figureOf, type SummaryRow } from '../analysis/summary.js';
import type { Side } from '../engine/matchup.js';
import { plural } from '../engine/narrator.js';
import { regulars } from '../scenario/encounter.js';
import { FIGHT } from '../scenario/metrics.js';
import type { Case } from '../scenario/scenario.js';
import { READERS } from '../systems/all-readers.js';
import { playOf } from './play.js';
import type { Block } from './report.js';
import { caseNamer, count, firstFew, type Namer, systemTitle } from './words.js';

/** What every report says about how its numbers came about. */

const MOST_ASSUMPTIONS = 6;
const MOST_NAMED = 3;

export const lineUp = (side: Side): string =>
  regulars(side)
    .map(({ name, count: copies }) => (copies === 1 ? name : `${copies} × ${name}`))
    .join(', ') || 'nobody';

/** `others` are line-ups that it is spoken of together with. */
export function assumed({ encounter, system, switches }: Case, others: readonly Case[] = []): string {
  const play = playOf([encounter, ...others.map((each) => each.encounter)]);
  const { turnOrder, houseRules = {} } = READERS[system];
  const changed = Object.keys(houseRules).flatMap((name) => (name in switches ? `${name} ${switches[name]}` : []));
  return `${play} Turn order: ${turnOrder(switches)}.${changed.length > 0 ? ` House rules: ${changed.join(', ')}.` : ''}`;
}

/** A line for each way of playing among these cases, named by those that have it. */
export function assumptionsOf(cases: readonly Case[], nameOf: Namer = caseNamer(cases)): Block[] {
  const names = new Map<string, string[]>();
  for (const played of cases) {
    const line = assumed(played);
    if (!names.has(line)) names.set(line, []);
    names.get(line)?.push(nameOf(played));
  }
  const lines = [...names].map(([line, own]) =>
    names.size === 1 ? line : `${line} (${firstFew(own, MOST_NAMED).join('; ')})`,
  );
  const unsaid = lines.length - MOST_ASSUMPTIONS;
  return [
    ...lines.slice(0, MOST_ASSUMPTIONS),
    ...(unsaid > 0 ? [`And ${plural(unsaid, 'more way')} of playing.`] : []),
  ].map((text) => ({ text }));
}

export const runsWords = (results: readonly { runs: number }[]): string =>
  results.every(({ runs }) => runs === results[0].runs) ? plural(results[0].runs, 'run') : 'varying numbers of runs';

export function seedWords(cases: readonly Case[]): string {
  const { size } = new Set(cases.map(({ seed }) => seed));
  return size === 1 ? `seed ${cases[0].seed}` : `${count(size)} seeds`;
}

export const INTERVAL_NOTE = 'brackets hold 95% intervals.';

export const sampleNote = (runs: number, cases: readonly Case[]): string =>
  `${plural(runs, 'run')}, ${seedWords(cases)}; ${INTERVAL_NOTE}`;

export function rulingsOf(cases: readonly Case[]): Block[] {
  const rows = [...new Set(cases.map(({ system }) => system))].flatMap((system) => {
    const { switches, houseRules } = READERS[system];
    return Object.entries({ ...switches, ...houseRules }).flatMap(([name, { about }]) => {
      const values = cases.filter((each) => each.system === system).map((each) => each.switches[name]);
      const words = new Set(values.map((value) => value ?? String(houseRules?.[name].book)));
      return values.some(Boolean) ? [[systemTitle(system), name, [...words].join(' or '), about]] : [];
    });
  });
  return [{ heading: 'Rulings in force' }, { head: ['System', 'Ruling', 'Value', 'What it decides'], rows, labels: 4 }];
}

export const MANY_TIMEOUTS = 0.01;

/** Says so if so many fights were cut short that the other figures mislead. */
export function timeoutWarning(name: string, timeoutRate: number, { encounter }: Case): string[] {
  if (timeoutRate < MANY_TIMEOUTS) return [];
  const share = `${Number((timeoutRate * 100).toPrecision(3))}%`;
  return [
    `${name}: ${share} of fights were still going after ${plural(encounter.maxRounds, 'round')}, and count as ` +
      "nobody's win. Raise max_rounds, or see whether the sides can hurt each other.",
  ];
}

export const timeoutsIn = (summary: readonly SummaryRow[]): number =>
  figureOf(summary, FIGHT, 'timeout_rate')?.value ?? 0;
