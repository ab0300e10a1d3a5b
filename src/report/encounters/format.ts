import type { LineUp } from '../../analysis/arena/arena.js';
import type { ConfirmedLineUp } from '../../analysis/encounters/encounters.js';
import type { LineUpKind } from '../../analysis/encounters/line-ups.js';
import { GRADE_WIN_RATES, type Grade } from '../../analysis/metrics/grades.js';
import { findSummaryRow, type SummaryRow } from '../../analysis/metrics/summary.js';
import { sideName } from '../../scenario/encounter.js';
import { FIGHT_SUBJECT } from '../../scenario/metrics.js';
import { formatList, formatValue } from '../text/format.js';

/** Formatting shared by the text, the chart and the table of `encounters`. */

export const KIND_LABELS: Readonly<Record<LineUpKind, string>> = {
  boss: 'boss with minions',
  band: 'mixed band',
  pair: 'pair',
  pack: 'pack',
  horde: 'horde',
  lone: 'lone monster',
};

export const describeLineUp = (lineUp: LineUp): string =>
  formatList(lineUp.map(([creature, count]) => (count === 1 ? creature : `${count} × ${creature}`)));

const yamlKey = (name: string): string =>
  /^(?!null$)\p{L}( ?[\p{L}\p{N}_-])*$/iu.test(name) ? name : JSON.stringify(name);

/** Formats a line-up as a value for `members`, to paste into a file or after `--set`. */
export const membersYaml = (lineUp: LineUp): string =>
  `{ ${lineUp.map(([creature, count]) => `${yamlKey(creature)}: ${count}`).join(', ')} }`;

export function describeWinRange(grade: Grade): string {
  const { low, high } = GRADE_WIN_RATES[grade];
  const [from, to] = [low, high].map((bound) => formatValue('win_rate', bound));
  return high === 1 ? `at least ${from}` : low === 0 ? `at most ${to}` : `${from} to ${to}`;
}

export function mainFigures({ summary, matchup }: ConfirmedLineUp) {
  const party = sideName(matchup.encounter, 0);
  const find = (subject: string, metric: string) => findSummaryRow(summary, subject, metric) as SummaryRow;
  return {
    wins: find(party, 'win_rate'),
    deaths: find(party, 'death_or_wipe_rate'),
    rounds: find(FIGHT_SUBJECT, 'rounds_mean'),
  };
}
