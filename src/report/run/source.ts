import type { RunResult } from '../../analysis/run/run.js';
import type { Scenario } from '../../scenario/scenario.js';
import type { Shelf } from '../../scenario/shelf.js';
import { inline } from '../../scenario/tree.js';
import type { Estimate } from '../../stats/intervals.js';
import type { Source } from '../report.js';

const HEADLINE_METRICS = ['win_rate', 'death_or_wipe_rate', 'rounds_mean', 'draw_rate', 'timeout_rate'];

export const headlineFigures = ({ summary }: RunResult): Record<string, Estimate> =>
  Object.fromEntries(
    summary
      .filter(({ metric }) => HEADLINE_METRICS.includes(metric))
      .map(({ subject, metric, ...figure }) => [`${subject}.${metric}`, figure]),
  );

export const sourceOf = ({ selection }: Scenario, shelf: Shelf, results: readonly RunResult[]): Source => ({
  shelf,
  overrides: (selection.overrides ?? []).map(({ path, value }) => [path, inline(value)]),
  systems: selection.systems ?? [],
  figures: results.map(headlineFigures),
});
