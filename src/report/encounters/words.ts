import type { LineUp } from '../../analysis/arena.js';
import type { Confirmed } from '../../analysis/encounters/encounters.js';
import type { Kind } from '../../analysis/encounters/line-ups.js';
import { type Grade, WIN_RATES } from '../../analysis/grades.js';
import { figureOf, type SummaryRow } from '../../analysis/summary.js';
import { sideName } from '../../scenario/encounter.js';
import { FIGHT } from '../../scenario/metrics.js';
import { listed, plainValue } from '../words.js';

/** What the text, the chart and the table of `encounters` say alike. */

export const KIND_WORDS: Readonly<Record<Kind, string>> = {
  boss: 'boss with minions',
  band: 'mixed band',
  pair: 'pair',
  pack: 'pack',
  horde: 'horde',
  lone: 'lone monster',
};

export const foesWords = (lineUp: LineUp): string =>
  listed(lineUp.map(([creature, count]) => (count === 1 ? creature : `${count} × ${creature}`)));

const asKey = (name: string): string =>
  /^(?!null$)\p{L}( ?[\p{L}\p{N}_-])*$/iu.test(name) ? name : JSON.stringify(name);

/** As `members` takes it, in a file or after `--set`. */
export const asMembers = (lineUp: LineUp): string =>
  `{ ${lineUp.map(([creature, count]) => `${asKey(creature)}: ${count}`).join(', ')} }`;

export function gradeSpan(grade: Grade): string {
  const { low, high } = WIN_RATES[grade];
  const [from, to] = [low, high].map((line) => plainValue('win_rate', line));
  return high === 1 ? `at least ${from}` : low === 0 ? `at most ${to}` : `${from} to ${to}`;
}

export function figuresOf({ summary, played }: Confirmed) {
  const party = sideName(played.encounter, 0);
  const of = (subject: string, metric: string) => figureOf(summary, subject, metric) as SummaryRow;
  return { wins: of(party, 'win_rate'), deaths: of(party, 'death_or_wipe_rate'), rounds: of(FIGHT, 'rounds_mean') };
}
