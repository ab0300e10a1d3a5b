/** The sections on who wins and who falls, which sampled and exact results share. */

import { regularMembers, sidesOf } from '../../scenario/encounter.js';
import { FIGHT_SUBJECT } from '../../scenario/metric-names.js';
import { withArticle } from '../../schema/spelling.js';
import { INTERVAL_LINES } from '../charts/marks.js';
import { type Content, keyFigures, table, terminalOnly, terms, verdict } from '../model/build.js';
import type { KeyFigure } from '../model/report.js';
import { variantTerms } from '../sections/assumptions.js';
import { formatRate, sentences } from '../text/format.js';
import { RATE_TITLES } from '../text/metrics.js';
import { matchupsOf, partyName } from '../text/names.js';
import { displayNamer } from '../text/paths.js';
import { gradesChart } from './grades-chart.js';
import { fightValue, hardestFirst, isFight, partyFigure, type RunSummary, resultHeadline } from './headline.js';

/** Looks up and formats one figure of a result's summary. */
export type FigureFormatter = (subject: string, metric: string) => string;

const UNDECIDED = [
  { metric: 'draw_rate', label: 'Draws' },
  { metric: 'timeout_rate', label: 'Timeouts' },
];
/** Draws and timeouts become key figures at this rate. */
const NOTABLE_RATE = 0.005;

const roundsLabel = (result: RunSummary): string => (isFight(result) ? 'Rounds' : 'Rounds of fighting');

/** Gives the 5th to 95th percentile of rounds, as in "9 fights in 10 take 2 to 7". */
function describeTypicalLength(result: RunSummary): string {
  const [p5, p95] = [fightValue(result, 'rounds_p5'), fightValue(result, 'rounds_p95')];
  return `9 ${result.matchup.encounter.kind}s in 10 take ${p5 === p95 ? p5 : `${p5} to ${p95}`}`;
}

function describeWins({ matchup: { encounter } }: RunSummary, format: FigureFormatter): string {
  const names = sidesOf(encounter).map(({ name }) => name);
  if (encounter.kind === 'fight')
    return `Wins: ${names.map((name) => `${name} ${format(name, 'win_rate')}`).join(', ')}.`;
  const keepsScore = encounter.steps.some(({ consequences }) => consequences.flat().some(({ score }) => score !== 0));
  return sentences(
    `Chance to finish: ${format(names[0], 'win_rate')}.`,
    keepsScore && `Score: ${format(names[0], 'score_mean')}.`,
  );
}

/** Gives the key figures as sentences. Only an exact result mentions draws and timeouts that never happened. */
export function outcomeLines(result: RunSummary, format: FigureFormatter, { isExact = false } = {}): Content {
  const party = partyName(result.matchup);
  const deaths = `Death or wipe for ${party}: ${format(party, 'death_or_wipe_rate')}.`;
  const undecided = UNDECIDED.filter(({ metric }) => isExact || fightValue(result, metric) > 0).map(
    ({ metric, label }) => `${label}: ${format(FIGHT_SUBJECT, metric)}.`,
  );
  return [
    terminalOnly(verdict(describeWins(result, format))),
    isExact ? [deaths, sentences(...undecided)] : sentences(deaths, ...undecided),
    `${roundsLabel(result)}: ${format(FIGHT_SUBJECT, 'rounds_mean')} on average; ${describeTypicalLength(result)}.`,
    terms('deathOrWipe', 'timeout'),
  ];
}

export function casualtiesTable({ matchup }: RunSummary, format: FigureFormatter): Content {
  const rows = sidesOf(matchup.encounter).flatMap((side) => [
    [`${side.name}: anyone`, format(side.name, 'any_down_rate'), format(side.name, 'any_death_rate')],
    ...regularMembers(side).map(({ name, count }) => [
      count === 1 ? `  ${name}` : `  ${name}, each of ${count}`,
      ...['down_rate', 'death_rate'].map((metric) => format(`${side.name}.${name}`, metric)),
    ]),
  ]);
  return [table(['', 'Goes down', 'Dies'], rows), terms('down')];
}

function resultFigures(result: RunSummary, format: FigureFormatter): Content {
  const party = partyName(result.matchup);
  const figure = (subject: string, metric: string, label: string, note?: string): KeyFigure => ({
    label,
    text: format(subject, metric),
    note,
    metric: `${subject}.${metric}`,
  });
  const undecided = UNDECIDED.filter(({ metric }) => fightValue(result, metric) >= NOTABLE_RATE);
  const { careless } = result;
  return [
    keyFigures(
      figure(party, 'win_rate', isFight(result) ? `Wins for ${withArticle(party)}` : 'Chance to finish'),
      figure(party, 'death_or_wipe_rate', RATE_TITLES.death_or_wipe_rate),
      figure(FIGHT_SUBJECT, 'rounds_mean', roundsLabel(result), describeTypicalLength(result)),
      careless && { label: `${isFight(result) ? 'Wins' : 'Chance'} if careless`, text: formatRate(careless.wins) },
      ...undecided.map(({ metric, label }) => figure(FIGHT_SUBJECT, metric, label)),
    ),
    terms(careless !== undefined && 'careless', fightValue(result, 'timeout_rate') >= NOTABLE_RATE && 'timeout'),
  ];
}

function extremeFigures(results: readonly RunSummary[]): Content {
  const nameOf = displayNamer(matchupsOf(results));
  const sorted = hardestFirst(results);
  const deathRate = (result: RunSummary): number => partyFigure(result, 'death_or_wipe_rate').value;
  const [deadliest] = results.toSorted((a, b) => deathRate(b) - deathRate(a));
  const figure = (result: RunSummary, metric: string, label: string): KeyFigure => ({
    label,
    text: formatRate(partyFigure(result, metric)),
    note: nameOf(result.matchup),
  });
  return keyFigures(
    figure(sorted[0], 'win_rate', 'Fewest wins'),
    figure(sorted[sorted.length - 1], 'win_rate', 'Most wins'),
    figure(deadliest, 'death_or_wipe_rate', 'Death or wipe, at worst'),
  );
}

/** Returns the builders of the page's first screen, and of each result's lead. */
export function leadsOf<Result extends RunSummary>(
  results: readonly Result[],
  formatterFor: (result: Result) => FigureFormatter,
  { isExact = false } = {},
) {
  const leadTerms = terms('grades', 'deathOrWipe', !isExact && 'interval');
  const chartNote = isExact ? 'These chances are worked out exactly, so they have no margin.' : INTERVAL_LINES;
  const figuresOf = (result: Result): Content => resultFigures(result, formatterFor(result));
  return {
    firstScreen: (): Content => [
      results.length === 1 ? figuresOf(results[0]) : [extremeFigures(results), variantTerms(matchupsOf(results))],
      gradesChart(results, chartNote),
      leadTerms,
      terms(results.some(({ careless }) => careless) && 'careless'),
    ],
    lead: (result: Result): Content => [verdict(resultHeadline(result)), figuresOf(result), leadTerms],
  };
}
