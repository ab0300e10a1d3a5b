import { findSummaryRow } from '../../analysis/metrics/summary.js';
import type { RunResult } from '../../analysis/run/run.js';
import { regularMembers, sidesOf } from '../../scenario/encounter.js';
import { FIGHT_SUBJECT } from '../../scenario/metrics.js';
import type { ReportBlock } from '../model/report.js';
import { describeMargin, formatCompact, formatCount, type MatchupNamer } from '../text/format.js';
import { gradeOfResult, hardestFirst, partyFigure, partyOf } from './headline.js';

const RATE_LABELS = { win_rate: 'Wins', any_down_rate: 'Someone down', any_death_rate: 'Someone dies' };

/** Names the party member who goes down most often, with its chances to go down and to die. */
function mostAtRisk(result: RunResult): string {
  const rateOf = (name: string, metric: string) => findSummaryRow(result.summary, `${partyOf(result)}.${name}`, metric);
  const [name] = regularMembers(sidesOf(result.matchup.encounter)[0])
    .map((member) => member.name)
    .sort((a, b) => (rateOf(b, 'down_rate')?.value ?? 0) - (rateOf(a, 'down_rate')?.value ?? 0));
  const [down, dies] = ['down_rate', 'death_rate'].map((metric) => rateOf(name, metric));
  return down && dies
    ? `${name} ${formatCompact('down_rate', down, true)} / ${formatCompact('death_rate', dies, true)}`
    : '–';
}

/** Returns a table with one row per result. Beyond `maxRows`, it keeps only the hardest and the easiest. */
export function overviewTable(
  results: readonly RunResult[],
  nameOf: MatchupNamer,
  maxRows = results.length,
): ReportBlock[] {
  const sorted = hardestFirst(results);
  const shown = results.length > maxRows ? [...sorted.slice(0, maxRows / 2), ...sorted.slice(-maxRows / 2)] : results;
  const rows = shown.map((result) => [
    nameOf(result.matchup),
    gradeOfResult(result),
    ...Object.keys(RATE_LABELS).map((metric) => formatCompact(metric, partyFigure(result, metric))),
    mostAtRisk(result),
    (findSummaryRow(result.summary, FIGHT_SUBJECT, 'rounds_mean')?.value ?? 0).toFixed(1),
    result.careless ? formatCompact('win_rate', result.careless.wins, true) : '–',
  ]);
  const margin = describeMargin(
    'win_rate',
    shown.flatMap((result) => Object.keys(RATE_LABELS).map((metric) => partyFigure(result, metric))),
  );
  const truncation =
    shown === results ? '' : `These are the hardest and the easiest of ${formatCount(results.length)}. `;
  return [
    {
      head: [
        `For ${partyOf(results[0])}`,
        'Grade',
        ...Object.values(RATE_LABELS),
        'Most down / dies',
        'Rounds',
        'Careless',
      ],
      rows,
      labels: 2,
    },
    { text: `${truncation}${margin} Careless is the wins of a careless party, from fewer fights.` },
  ];
}
