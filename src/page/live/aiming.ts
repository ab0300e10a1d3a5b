import { gridOf } from '../../analysis/grid.js';
import { searchForTarget } from '../../analysis/tune/searches.js';
import { type Tuning, tune } from '../../analysis/tune/tune.js';
import { override } from '../../scenario/overrides.js';
import type { Axis } from '../../scenario/ranges.js';
import type { Case, Scenario } from '../../scenario/scenario.js';
import type { Simulator } from '../../simulate/simulator.js';
import { problemsOf } from './reading.js';

const MOST_VALUES = 24;
/** The answer is played in full once it is taken. */
const MOST_RUNS = 10_000;

/** `tune` over the legal whole numbers from a little below nothing to a few times `value`: in strides, and then finely. */
export async function aim(
  pool: Simulator,
  scenario: Scenario,
  played: Case,
  path: string,
  value: number,
  target: string,
): Promise<{ axes: Axis[]; tuning: Tuning }> {
  const isLegal = (typed: string): boolean => {
    try {
      return scenario.vary(played.variant, [override(path, typed)], played.system).length > 0;
    } catch (error) {
      return problemsOf(error).length === 0;
    }
  };
  let [from, to] = [Math.min(0, value - 5), Math.max(4 * value, value + 10)];
  for (;;) {
    const stride = Math.ceil((to - from) / MOST_VALUES);
    const all = Array.from({ length: Math.ceil((to - from) / stride) + 1 }, (_, at) => String(from + at * stride));
    const axes = [{ path, values: all.filter(isLegal) }];
    const grid = gridOf(scenario, played, axes);
    if (!grid.varies) throw new Error('That number changes nothing in this fight.');
    const cells = grid.cells.map((cell) => ({
      ...cell,
      played: { ...cell.played, runs: Math.min(MOST_RUNS, played.runs) },
    }));
    const tuning = await tune(pool, axes, searchForTarget({ ...grid, cells }, target));
    if (stride === 1) return { axes, tuning };
    [from, to] = [-stride, stride].map((by) => Number(tuning.best.values[0]) + by);
  }
}
