/** The text of `tune` without a target, which looks for the values that keep every bound of `expect`. */

import type { CompletedSearch, TriedCandidate, TuningGoal } from '../../analysis/tune/tune.js';
import type { Estimate } from '../../stats/intervals.js';
import { type Content, keyFigures, table, terminalOnly, terms, verdict } from '../model/build.js';
import { variantTerms } from '../sections/assumptions.js';
import { firstFew, formatCount, formatFigure, formatRange, sentences } from '../text/format.js';
import { metricTerms } from '../text/glossary.js';
import { metricTitle } from '../text/metrics.js';
import { type Axes, type PathStyle, READABLE_PATHS } from '../text/paths.js';

const MAX_OTHERS = 10;
/** With more goals than this, the terminal shows only the worst `WORST_GOAL_ROWS`. */
const MAX_GOAL_ROWS = 12;
const WORST_GOAL_ROWS = 5;

/** How one candidate did against one goal. It is sure if the figure's whole interval is on one side of the limit. */
interface GoalOutcome extends TuningGoal {
  figure: Estimate | undefined;
  /** How far the figure is outside the range, on a scale that all goals share. It is negative if there is room. */
  miss: number;
  isMet: boolean;
  isSure: boolean;
}

export const outcomesOf = (goals: readonly TuningGoal[], { figures, misses }: TriedCandidate): GoalOutcome[] =>
  goals.map((goal, index) => {
    const { min, max } = goal;
    const figure = figures[index];
    const isMet = figure !== undefined && figure.value >= min && figure.value <= max;
    const isSure =
      figure === undefined || (isMet ? figure.low >= min && figure.high <= max : figure.high < min || figure.low > max);
    return { ...goal, figure, miss: misses[index], isMet, isSure };
  });

export const worstFirst = (outcomes: readonly GoalOutcome[]): GoalOutcome[] =>
  outcomes.toSorted((a, b) => b.miss - a.miss);

const surelyMeetsAll = (outcomes: readonly GoalOutcome[]): boolean =>
  outcomes.every(({ isMet, isSure }) => isMet && isSure);

const describeOutcome = ({ metric: { metric }, min, max, figure, isMet, isSure }: GoalOutcome) => ({
  range: formatRange(metric, min, max),
  figure: formatFigure(metric, figure),
  status: `${isMet ? 'met' : 'missed'}${isSure ? '' : ', within noise of its limit'}`,
});

const outcomeTerms = (outcomes: readonly GoalOutcome[]): Content =>
  outcomes.map(({ metric, isSure }) => [metricTerms(metric), terms(!isSure && 'noise')]);

export function expectHeadline(axes: Axes, { goals, best, met }: CompletedSearch): string {
  const setting = READABLE_PATHS.settings(axes, best.values);
  const bounds = goals.length === 1 ? 'its one bound' : `all ${formatCount(goals.length)} of its bounds`;
  if (!met) return `Nothing that was tried lets the scenario keep ${bounds}. It is nearest with ${setting}.`;
  const caveat = surelyMeetsAll(outcomesOf(goals, best)) ? '' : ', though only within noise';
  return `With ${setting}, the scenario keeps ${bounds}${caveat}.`;
}

/** `prefixFor` says which matchup an outcome belongs to, where that is not obvious. */
export function outcomeFigures(outcomes: readonly GoalOutcome[], prefixFor = (_: GoalOutcome) => ''): Content {
  const figures = outcomes.map((outcome) => {
    const { range, figure, status } = describeOutcome(outcome);
    const note = `${prefixFor(outcome)}${range} is asked: ${status}`;
    return { label: metricTitle(outcome.metric), text: figure, note };
  });
  return [keyFigures(...figures), outcomeTerms(outcomes)];
}

export function expectDetails(axes: Axes, search: CompletedSearch, style: PathStyle): Content {
  const { goals, tried, best, neighbours, met } = search;
  const nameOf = style.namer(best.matchups);
  const labelFor = ({ matchupIndex, metric }: TuningGoal): string =>
    `${nameOf(best.matchups[matchupIndex])}: ${style.metric(metric)}`;
  const missedBy = (candidate: TriedCandidate): GoalOutcome[] =>
    worstFirst(outcomesOf(goals, candidate)).filter(({ isMet }) => !isMet);
  const describeNeighbour = (candidate: TriedCandidate): string => {
    const missed = missedBy(candidate);
    const worst =
      missed.length > 0 && `misses ${missed.length}: ${labelFor(missed[0])} is ${describeOutcome(missed[0]).figure}`;
    return `Beside it, ${style.settings(axes, candidate.values)} ${worst || 'meets them all too'}.`;
  };
  const outcomes = outcomesOf(goals, best);
  const isLong = style.medium === 'terminal' && goals.length > MAX_GOAL_ROWS;
  const rows = (isLong ? worstFirst(outcomes).slice(0, WORST_GOAL_ROWS) : outcomes).map((outcome) => {
    const { range, figure, status } = describeOutcome(outcome);
    return [labelFor(outcome), range, figure, status];
  });
  const tally = met ? 'meets all' : `misses ${formatCount(missedBy(best).length)} of`;
  const others = tried
    .filter((candidate) => candidate !== best && surelyMeetsAll(outcomesOf(goals, candidate)))
    .map(({ values }) => style.shortSettings(axes, values));
  const setting = style.settings(axes, best.values);
  const doubt = !surelyMeetsAll(outcomes) && 'That room is within noise: more --runs would settle it.';
  const answer = met
    ? sentences(`${setting} meets every line of expect, with the most room to spare.`, doubt)
    : `No candidate meets every line of expect. The nearest is ${setting}.`;
  return [
    terminalOnly(verdict(answer)),
    isLong &&
      `It ${tally} ${formatCount(goals.length)} lines. These are its worst ${WORST_GOAL_ROWS}; tune.csv has the rest.`,
    table(['', 'Expected', 'It is', ''], rows),
    neighbours.filter((candidate) => candidate !== best).map(describeNeighbour),
    others.length > 0 && `Others that met them all in the search: ${firstFew(others, MAX_OTHERS).join('; ')}.`,
    outcomeTerms(outcomes),
    variantTerms(best.matchups),
  ];
}
