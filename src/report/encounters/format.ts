/** Formatting shared by the text, the chart and the table of `encounters`. */

import type { LineUp } from '../../analysis/arena/arena.js';
import type { ConfirmedLineUp } from '../../analysis/encounters/encounters.js';
import type { LineUpKind } from '../../analysis/encounters/line-up-kinds.js';
import type { SummaryRow } from '../../analysis/metrics/result.js';
import { findSummaryRow } from '../../analysis/metrics/summary.js';
import { FIGHT_SUBJECT } from '../../scenario/metric-names.js';
import { describeCopies, formatList } from '../text/format.js';
import { partyName } from '../text/names.js';

export const KIND_LABELS: Readonly<Record<LineUpKind, string>> = {
  boss: 'boss with minions',
  band: 'mixed band',
  pair: 'pair',
  pack: 'pack',
  horde: 'horde',
  lone: 'lone monster',
};

export const describeLineUp = (lineUp: LineUp): string =>
  formatList(lineUp.map(([creature, count]) => describeCopies(creature, count)));

export function mainFigures({ summary, matchup }: ConfirmedLineUp) {
  const party = partyName(matchup);
  const find = (subject: string, metric: string) => findSummaryRow(summary, subject, metric) as SummaryRow;
  return {
    wins: find(party, 'win_rate'),
    deaths: find(party, 'death_or_wipe_rate'),
    rounds: find(FIGHT_SUBJECT, 'rounds_mean'),
  };
}
