import { difference, NO_DIFFERENCE, playIdentically } from '../../analysis/metrics/differences.js';
import type { RunResult } from '../../analysis/run/run.js';
import { isSameMatchup } from '../../scenario/resolve/variants.js';
import { type Content, section, table } from '../model/build.js';
import { formatChange, noiseMark } from '../text/format.js';
import { matchupNamer, matchupsOf } from '../text/names.js';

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
