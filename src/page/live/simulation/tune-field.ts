import { chooseMetric } from '../../../analysis/metrics/choose-metric.js';
import { buildGrid } from '../../../analysis/sweep/grid.js';
import { tune } from '../../../analysis/tune/tune.js';
import { targetProblem } from '../../../analysis/tune/tuning-problem.js';
import { ignoringInputError } from '../../../scenario/input-error.js';
import { parseOverride } from '../../../scenario/resolve/overrides.js';
import type { EditableField } from '../state/editable-fields.js';
import type { Store } from '../state/store.js';

const MAX_VALUES_PER_PASS = 24;
/** The search can use few fights, because the chosen value is simulated in full once it is applied. */
const MAX_RUNS = 10_000;

/**
 * Searches for the whole number for `field` that brings the party's win rate closest to `target`, by a coarse-to-fine
 * grid search. The first pass covers the legal values from about 0 to about four times its value. Each later pass
 * covers one stride on either side of the best value so far, until the stride is 1.
 */
export async function tuneField(store: Store, field: EditableField, target: number) {
  const simulator = store.pool.value;
  const { scenario } = store.parsed.value;
  const [matchup] = store.matchups.value;
  const { path } = field;
  const isLegal = (value: string): boolean => {
    const load = () => scenario.matchupsWith(matchup.variant, [parseOverride(path, value)], matchup.system);
    return (ignoringInputError(load) ?? []).length > 0;
  };
  const current = Number(field.value);
  let from = Math.min(0, current - 5);
  let to = Math.max(4 * current, current + 10);
  while (true) {
    const stride = Math.ceil((to - from) / MAX_VALUES_PER_PASS);
    const length = Math.ceil((to - from) / stride) + 1;
    const values = Array.from({ length }, (_, index) => String(from + index * stride));
    const axes = [{ path, values: values.filter(isLegal) }];
    const grid = buildGrid(scenario, matchup, axes);
    if (!grid.varies) throw new Error('That number changes nothing in this fight.');
    const runs = Math.min(MAX_RUNS, matchup.runs);
    const cells = grid.cells.map((cell) => ({ ...cell, matchup: { ...cell.matchup, runs } }));
    const search = await tune(
      simulator,
      axes,
      targetProblem({ ...grid, cells }, chooseMetric(matchup.encounter), target),
    );
    if (stride === 1) return { axes, search };
    const best = Number(search.best.values[0]);
    from = best - stride;
    to = best + stride;
  }
}
