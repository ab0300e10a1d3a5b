/** The text of `tune --target`, which looks for the values that bring one metric nearest to a number. */

import { bracketsTarget, type CompletedSearch, type TriedCandidate } from '../../analysis/tune/tune.js';
import { isFraction } from '../../scenario/metrics.js';
import type { Estimate } from '../../stats/intervals.js';
import { type Content, keyFigures, table, terminalOnly, verdict } from '../model/build.js';
import { MAX_KEY_FIGURES } from '../sections/results.js';
import { formatCount, formatFigure, formatValue, sentences } from '../text/format.js';
import { metricTerms } from '../text/glossary.js';
import { metricLabel, metricTitle } from '../text/metrics.js';
import type { MatchupNamer } from '../text/names.js';
import { type Axes, type PathStyle, READABLE_PATHS } from '../text/paths.js';

const MAX_RIVALS = 5;

/** A search for a target has one goal, whose `min` and `max` are both the target. */
const formatTarget = ({ goals: [{ metric, min }] }: CompletedSearch): string => formatValue(metric.metric, min);

export const bestSettings = (axes: Axes, searches: readonly CompletedSearch[]): string[] => [
  ...new Set(searches.map(({ best }) => READABLE_PATHS.settings(axes, best.values))),
];

export function targetHeadline(axes: Axes, searches: readonly CompletedSearch[]): string {
  const label = metricLabel(searches[0].goals[0].metric);
  const target = formatTarget(searches[0]);
  const settings = bestSettings(axes, searches);
  const metCount = searches.filter(({ met }) => met).length;
  const total = `${formatCount(searches.length)} results`;
  if (metCount === 0)
    return sentences(
      `Nothing that was tried brings the ${label} to ${target}.`,
      searches.length === 1 && `It is nearest with ${settings[0]}.`,
    );
  if (metCount < searches.length) return `The ${label} can be brought near ${target} in ${metCount} of ${total}.`;
  if (settings.length === 1) return `The ${label} comes closest to ${target} with ${settings[0]}.`;
  return `The ${label} can be brought near ${target} in all ${total}, but not by the same values.`;
}

export function targetFigures(axes: Axes, searches: readonly CompletedSearch[], nameOf: MatchupNamer): Content {
  const [{ metric }] = searches[0].goals;
  const isOnlyResult = searches.length === 1;
  const figures = searches.slice(0, MAX_KEY_FIGURES).map(({ best, met }) => ({
    label: isOnlyResult ? metricTitle(metric) : nameOf(best.matchups[0]),
    text: formatFigure(metric.metric, best.figures[0]),
    note: `${met ? 'With' : 'At the nearest, with'} ${READABLE_PATHS.settings(axes, best.values)}`,
  }));
  const target = isOnlyResult && { label: 'Target', text: formatTarget(searches[0]) };
  return [keyFigures(...figures, target), metricTerms(metric)];
}

/** Marks the best candidate, and any other whose interval could be as near to the target. */
function candidateMark({ goals: [{ min: target }], best, met }: CompletedSearch, candidate: TriedCandidate): string {
  if (candidate === best) return met ? 'best' : 'nearest';
  const nearest = ({ low, high }: Estimate): number => Math.max(low - target, target - high);
  const furthest = ({ low, high }: Estimate): number => Math.max(high - target, target - low);
  const [figure] = candidate.figures;
  const [bestFigure] = best.figures;
  return figure && bestFigure && nearest(figure) <= furthest(bestFigure) ? 'about as near' : '';
}

function describeMiss({ goals: [goal], tried, best, isFar }: CompletedSearch): string {
  const [figure] = best.figures;
  const gap = Math.abs((figure?.value ?? 0) - goal.min);
  const gapText = isFraction(goal.metric.metric)
    ? `${Number((gap * 100).toPrecision(2))} points`
    : Number(gap.toPrecision(2));
  const advice = bracketsTarget(goal.min, tried)
    ? 'One step jumps past the target. Vary something finer as well, such as HP.'
    : 'Widen the range, or vary something else as well.';
  return sentences(isFar && figure && `That is ${gapText} off.`, advice);
}

export function targetDetails(axes: Axes, search: CompletedSearch, style: PathStyle): Content {
  const { goals, tried, best, neighbours, rivals, met } = search;
  const [{ metric, min }] = goals;
  const target = formatTarget(search);
  const format = ({ figures }: TriedCandidate): string => formatFigure(metric.metric, figures[0]);
  const result = `${style.settings(axes, best.values)}, where the ${metricLabel(metric)} is ${format(best)}`;
  const failure = bracketsTarget(min, tried) ? `Nothing comes near ${target}` : `${target} is unreachable`;
  const shown = new Set([...neighbours, ...rivals.toSorted((a, b) => a.miss - b.miss).slice(0, MAX_RIVALS)]);
  const rows = tried
    .filter((candidate) => shown.has(candidate))
    .map((candidate) => [...candidate.values, format(candidate), candidateMark(search, candidate)]);
  const figureTitle = style.medium === 'terminal' ? metricLabel(metric) : metricTitle(metric);
  const answer = met ? `Closest to ${target}: ${result}.` : `${failure} with these values. The nearest is ${result}.`;
  return [
    terminalOnly(verdict(answer)),
    table([...style.titles(axes), figureTitle, ''], rows, axes.length),
    !met && describeMiss(search),
    metricTerms(metric),
  ];
}
