import type { TriedCandidate, TuningGoal, TuningResult } from '../../analysis/tune/tune.js';
import type { SweepAxis } from '../../scenario/resolve/ranges.js';
import { figureJson, type LabelJson, labelJson, type MetricJson, valuesJson } from '../model/json.js';

/** The outcome of one search. `tune --json` prints a list of them. */
export interface TuneJson {
  met: boolean;
  best: CandidateJson;
  neighbours: CandidateJson[];
}

export interface CandidateJson {
  /** The value of each varied path. */
  values: Record<string, string>;
  runs: number;
  /** One figure for each goal that could be measured. */
  figures: (LabelJson & MetricJson)[];
}

export const goalFigures = (
  { matchups, figures }: TriedCandidate,
  goals: readonly TuningGoal[],
): CandidateJson['figures'] =>
  goals.flatMap(({ matchupIndex, metric: { subject, metric } }, index) => {
    const figure = figures[index];
    return figure ? { ...labelJson(matchups[matchupIndex]), subject, metric, ...figureJson(figure) } : [];
  });

export const tuneJson = (axes: readonly SweepAxis[], tunings: readonly TuningResult[]): TuneJson[] =>
  tunings.map(({ met, best, neighbours, goals }) => {
    const candidateJson = (tried: TriedCandidate): CandidateJson => ({
      values: valuesJson(axes, tried.values),
      runs: tried.runs,
      figures: goalFigures(tried, goals),
    });
    return {
      met,
      best: candidateJson(best),
      neighbours: neighbours.filter((other) => other !== best).map(candidateJson),
    };
  });
