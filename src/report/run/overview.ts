import { findSummaryRow } from '../../analysis/metrics/summary.js';
import type { RunResult } from '../../analysis/run/run.js';
import { regularMembers, sidesOf } from '../../scenario/encounter.js';
import { type Content, table, terms } from '../model/build.js';
import { variantTerms } from '../sections/assumptions.js';
import { describeMargin, formatCompact, formatCount, sentences } from '../text/format.js';
import { RATE_TITLES } from '../text/metrics.js';
import { type MatchupNamer, matchupsOf, partyName } from '../text/names.js';
import { fightValue, gradeOfResult, hardestFirst, partyFigure } from './headline.js';

const RATES = ['win_rate', 'any_down_rate', 'any_death_rate'] as const;

/** Names the party member who goes down most often, with its chances to go down and to die. */
function mostAtRisk(result: RunResult): string {
  const rateOf = (name: string, metric: string) =>
    findSummaryRow(result.summary, `${partyName(result.matchup)}.${name}`, metric);
  const [name] = regularMembers(sidesOf(result.matchup.encounter)[0])
    .map((member) => member.name)
    .sort((a, b) => (rateOf(b, 'down_rate')?.value ?? 0) - (rateOf(a, 'down_rate')?.value ?? 0));
  const [down, dies] = ['down_rate', 'death_rate'].map((metric) => rateOf(name, metric));
  return down && dies
    ? `${name} ${formatCompact('down_rate', down, true)} / ${formatCompact('death_rate', dies, true)}`
    : '–';
}

/** Returns a table with one row per result. Beyond `maxRows`, it keeps only the hardest and the easiest. */
export function overviewTable(results: readonly RunResult[], nameOf: MatchupNamer, maxRows = results.length): Content {
  const sorted = hardestFirst(results);
  const shown = results.length > maxRows ? [...sorted.slice(0, maxRows / 2), ...sorted.slice(-maxRows / 2)] : results;
  const rows = shown.map((result) => [
    nameOf(result.matchup),
    gradeOfResult(result),
    ...RATES.map((metric) => formatCompact(metric, partyFigure(result, metric))),
    mostAtRisk(result),
    fightValue(result, 'rounds_mean').toFixed(1),
    result.careless ? formatCompact('win_rate', result.careless.wins, true) : '–',
  ]);
  const rates = shown.flatMap((result) => RATES.map((metric) => partyFigure(result, metric)));
  const rateTitles = RATES.map((metric) => RATE_TITLES[metric]);
  const head = [
    `For ${partyName(results[0].matchup)}`,
    'Grade',
    ...rateTitles,
    'Most down / dies',
    'Rounds',
    'Careless',
  ];
  return [
    table(head, rows, 2),
    sentences(
      shown !== results && `These are the hardest and the easiest of ${formatCount(results.length)}.`,
      describeMargin('win_rate', rates),
      'Careless is the wins of a careless party, from fewer fights.',
    ),
    terms('down', 'grades', 'careless'),
    variantTerms(matchupsOf(results)),
  ];
}
