import { difference, NO_DIFFERENCE, playIdentically } from '../../analysis/metrics/differences.js';
import type { RunResult } from '../../analysis/run/run.js';
import { isSameMatchup } from '../../scenario/tree/variants.js';
import type { ReportBlock } from '../model/report.js';
import { formatChange, matchupNamer, noiseMark } from '../text/format.js';

/** Shows how the headline figures changed between two runs of a watched file. */
export function changesSinceSave(before: readonly RunResult[], after: readonly RunResult[]): ReportBlock[] {
  const nameOf = matchupNamer(after.map(({ matchup }) => matchup));
  const pairs = after.flatMap(({ matchup, runs, ratios }) => {
    const oldResult = before.find((result) => isSameMatchup(result.matchup, matchup));
    return [...ratios].flatMap(([metric, current]) => {
      const previous = oldResult?.ratios.get(metric);
      return oldResult && previous
        ? [
            {
              name: nameOf(matchup),
              metric,
              previous,
              current,
              isUnchanged: playIdentically(oldResult.matchup, matchup) && oldResult.runs === runs,
            },
          ]
        : [];
    });
  });
  const rows = pairs.flatMap(({ name, metric, previous, current, isUnchanged }) => {
    const delta = isUnchanged ? NO_DIFFERENCE : difference(previous, current, pairs.length);
    return delta ? [[name, metric, formatChange(metric, delta), noiseMark(delta)]] : [];
  });
  return rows.length === 0
    ? []
    : [{ heading: 'Since the last save' }, { head: ['', '', 'Moved by', ''], rows, labels: 2 }];
}
