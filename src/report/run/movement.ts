import { difference, NO_DIFFERENCE, playAlike } from '../../analysis/differences.js';
import type { RunResult } from '../../analysis/run/run.js';
import { isSameCase } from '../../scenario/variants.js';
import type { Block } from '../report.js';
import { caseNamer, change, noiseMark } from '../words.js';

/** How the headline figures moved between two runs of one file. */
export function movement(before: readonly RunResult[], after: readonly RunResult[]): Block[] {
  const nameOf = caseNamer(after.map(({ played }) => played));
  const pairs = after.flatMap(({ played, runs, ratios }) => {
    const old = before.find((each) => isSameCase(each.played, played));
    return [...ratios].flatMap(([metric, now]) => {
      const then = old?.ratios.get(metric);
      return old && then
        ? [{ name: nameOf(played), metric, then, now, same: playAlike(old.played, played) && old.runs === runs }]
        : [];
    });
  });
  const rows = pairs.flatMap(({ name, metric, then, now, same }) => {
    const moved = same ? NO_DIFFERENCE : difference(then, now, pairs.length);
    return moved ? [[name, metric, change(metric, moved), noiseMark(moved)]] : [];
  });
  return rows.length === 0
    ? []
    : [{ heading: 'Since the last save' }, { head: ['', '', 'Moved by', ''], rows, labels: 2 }];
}
