/** The tables that sum up several results of `run` together. */

import { difference, NO_DIFFERENCE, playIdentically } from '../../analysis/metrics/differences.js';
import { gradeOfSummary } from '../../analysis/metrics/grades.js';
import { findSummaryRow } from '../../analysis/metrics/summary.js';
import type { RunResult } from '../../analysis/run/analyse.js';
import { regularMembers, sidesOf } from '../../scenario/encounter.js';
import { isSameMatchup } from '../../scenario/resolve/variants.js';
import type { Estimate } from '../../stats/intervals.js';
import { type Content, section, table, terms } from '../model/build.js';
import { describeRuns, variantTerms } from '../sections/assumptions.js';
import {
  describeMargin,
  formatChange,
  formatCoarse,
  formatCompact,
  formatCount,
  noiseMark,
  present,
  sentences,
} from '../text/format.js';
import { gradeScaleNote } from '../text/grades.js';
import { RATE_TITLES } from '../text/metrics.js';
import { type MatchupNamer, matchupNamer, matchupsOf, partyName } from '../text/names.js';
import { fightValue, partyFigure } from './figures.js';
import { hardestFirst } from './headline.js';

const RATES = ['risk_rate', 'any_death_rate', 'win_rate'] as const;

/** Formats a rate as a whole percentage. */
const wholePercent = (rate: Estimate): string => formatCoarse('win_rate', rate);

/** Names the party member who goes down most often, with its chances to go down and to die. */
function mostAtRisk(result: RunResult): string {
  const rateOf = (name: string, metric: string) =>
    findSummaryRow(result.summary, `${partyName(result.matchup)}.${name}`, metric);
  const [name] = regularMembers(sidesOf(result.matchup.encounter)[0])
    .map((member) => member.name)
    .sort((a, b) => (rateOf(b, 'down_rate')?.value ?? 0) - (rateOf(a, 'down_rate')?.value ?? 0));
  const [down, dies] = ['down_rate', 'death_rate'].map((metric) => rateOf(name, metric));
  return down && dies ? `${name} ${wholePercent(down)} / ${wholePercent(dies)}` : '–';
}

/** Returns a table with one row per result. Beyond `maxRows`, it keeps only the hardest and the easiest. */
export function overviewTable(results: readonly RunResult[], nameOf: MatchupNamer, maxRows = results.length): Content {
  const sorted = hardestFirst(results);
  const shown = results.length > maxRows ? [...sorted.slice(0, maxRows / 2), ...sorted.slice(-maxRows / 2)] : results;
  const careless = shown.flatMap((result) => result.careless ?? []);
  const rows = shown.map((result) => [
    nameOf(result.matchup),
    gradeOfSummary(result),
    ...RATES.map((metric) => formatCompact(metric, partyFigure(result, metric))),
    mostAtRisk(result),
    fightValue(result, 'rounds_mean').toFixed(1),
    ...(careless.length > 0 ? [result.careless ? wholePercent(result.careless.win_rate) : '–'] : []),
  ]);
  const rates = shown.flatMap((result) => RATES.map((metric) => partyFigure(result, metric)));
  const rateTitles = RATES.map((metric) => RATE_TITLES[metric]);
  const party = partyName(results[0].matchup);
  const head = [
    `For ${party}`,
    'Grade',
    ...rateTitles,
    'Most down / dies',
    'Rounds',
    careless.length > 0 && 'Careless',
  ];
  return [
    table(present(...head), rows, 2),
    sentences(
      shown !== results && `These are the hardest and the easiest of ${formatCount(results.length)}.`,
      describeMargin('win_rate', rates),
      careless.length > 0 && `Careless is the wins of a careless party, from ${describeRuns(careless)}.`,
    ),
    gradeScaleNote(matchupsOf(results)),
    terms('down', careless.length > 0 && 'careless'),
    variantTerms(matchupsOf(results)),
  ];
}

/** Shows how the headline figures changed between two runs of a watched file. */
export function changesSinceSave(before: readonly RunResult[], after: readonly RunResult[]): Content {
  const nameOf = matchupNamer(matchupsOf(after));
  const pairs = after.flatMap(({ matchup, runs, ratios }) => {
    const old = before.find((result) => isSameMatchup(result.matchup, matchup));
    if (old === undefined) return [];
    const isUnchanged = playIdentically(old.matchup, matchup) && old.runs === runs;
    return [...ratios].flatMap(([metric, current]) => {
      const previous = old.ratios.get(metric);
      return previous ? { matchup, metric, previous, current, isUnchanged } : [];
    });
  });
  const rows = pairs.flatMap(({ matchup, metric, previous, current, isUnchanged }) => {
    const delta = isUnchanged ? NO_DIFFERENCE : difference(previous, current, pairs.length);
    return delta ? [[nameOf(matchup), metric, formatChange(metric, delta), noiseMark(delta)]] : [];
  });
  return rows.length > 0 && section('Since the last save', table(['', '', 'Moved by', ''], rows, 2));
}
