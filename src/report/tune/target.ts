/** The text of `tune --target`, which looks for the values that bring one metric nearest to a number. */

import { bracketsTarget, type TriedCandidate, type TuningResult } from '../../analysis/tune/tune.js';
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

const formatTarget = ({ goals: [{ metric, min }] }: TuningResult): string => formatValue(metric.metric, min);

export const bestSettings = (axes: Axes, tunings: readonly TuningResult[]): string[] => [
  ...new Set(tunings.map(({ best }) => READABLE_PATHS.settings(axes, best.values))),
];

export function targetHeadline(axes: Axes, tunings: readonly TuningResult[]): string {
  const label = metricLabel(tunings[0].goals[0].metric);
  const target = formatTarget(tunings[0]);
  const settings = bestSettings(axes, tunings);
  const metCount = tunings.filter(({ met }) => met).length;
  const total = `${formatCount(tunings.length)} results`;
  if (metCount === 0)
    return sentences(
      `Nothing that was tried brings the ${label} to ${target}.`,
      tunings.length === 1 && `It is nearest with ${settings[0]}.`,
    );
  if (metCount < tunings.length) return `The ${label} can be brought near ${target} in ${metCount} of ${total}.`;
  if (settings.length === 1) return `The ${label} comes closest to ${target} with ${settings[0]}.`;
  return `The ${label} can be brought near ${target} in all ${total}, but not by the same values.`;
}

export function targetFigures(axes: Axes, tunings: readonly TuningResult[], nameOf: MatchupNamer): Content {
  const [{ metric }] = tunings[0].goals;
  const isOnlyResult = tunings.length === 1;
  const figures = tunings.slice(0, MAX_KEY_FIGURES).map(({ best, met }) => ({
    label: isOnlyResult ? metricTitle(metric) : nameOf(best.matchups[0]),
    text: formatFigure(metric.metric, best.figures[0]),
    note: `${met ? 'With' : 'At the nearest, with'} ${READABLE_PATHS.settings(axes, best.values)}`,
  }));
  const target = isOnlyResult && { label: 'Target', text: formatTarget(tunings[0]) };
  return [keyFigures(...figures, target), metricTerms(metric)];
}

/** Marks the best candidate, and any other whose interval could be as near to the target. */
function candidateMark({ goals: [{ min: target }], best, met }: TuningResult, candidate: TriedCandidate): string {
  if (candidate === best) return met ? 'best' : 'nearest';
  const nearest = ({ low, high }: Estimate): number => Math.max(low - target, target - high);
  const furthest = ({ low, high }: Estimate): number => Math.max(high - target, target - low);
  const [[figure], [bestFigure]] = [candidate.figures, best.figures];
  return figure && bestFigure && nearest(figure) <= furthest(bestFigure) ? 'about as near' : '';
}

function describeMiss({ goals: [goal], tried, best, isFar }: TuningResult): string {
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

export function targetDetails(axes: Axes, tuning: TuningResult, style: PathStyle): Content {
  const { goals, tried, best, neighbours, rivals, met } = tuning;
  const [{ metric, min }] = goals;
  const target = formatTarget(tuning);
  const format = ({ figures }: TriedCandidate): string => formatFigure(metric.metric, figures[0]);
  const result = `${style.settings(axes, best.values)}, where the ${metricLabel(metric)} is ${format(best)}`;
  const failure = bracketsTarget(min, tried) ? `Nothing comes near ${target}` : `${target} is unreachable`;
  const shown = new Set([...neighbours, ...rivals.toSorted((a, b) => a.miss - b.miss || 0).slice(0, MAX_RIVALS)]);
  const rows = tried
    .filter((candidate) => shown.has(candidate))
    .map((candidate) => [...candidate.values, format(candidate), candidateMark(tuning, candidate)]);
  const figureTitle = style.medium === 'terminal' ? metricLabel(metric) : metricTitle(metric);
  const answer = met ? `Closest to ${target}: ${result}.` : `${failure} with these values. The nearest is ${result}.`;
  return [
    terminalOnly(verdict(answer)),
    table([...style.titles(axes), figureTitle, ''], rows, axes.length),
    !met && describeMiss(tuning),
    metricTerms(metric),
  ];
}
