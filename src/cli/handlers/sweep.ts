import { gridOf } from '../../analysis/grid.js';
import { sweep } from '../../analysis/sweep/sweep.js';
import { sweepReport } from '../../report/sweep/sweep.js';
import { InputError } from '../../scenario/input-error.js';
import { readAxes } from '../../scenario/ranges.js';
import { sumOf } from '../../stats/sum-of.js';
import type { flags } from '../commands/sweep.js';
import { interruptibly } from '../exit.js';
import type { Given } from '../flags.js';
import type { Session } from '../session.js';

export async function handle(session: Session, given: Given<typeof flags>): Promise<void> {
  const axes = readAxes(given.vary);
  if (axes.length > 2) throw new InputError('sweep takes one or two --vary; tune takes more');
  const scenario = session.loadOne();
  const grids = interruptibly(() => session.chosenCases(scenario).map((played) => gridOf(scenario, played, axes)));
  session.warn(grids.flatMap(({ varies, warnings }) => (varies || grids.length === 1 ? warnings : [])));
  const folder = session.folderFor(scenario);
  const fights = sumOf(grids, ({ played, cells, varies }) => played.runs * (varies ? cells.length : 1));
  const sweeps = await session.during(fights, () => sweep(session.pool, axes, grids, given.metric));
  const report = interruptibly(() => sweepReport(axes, sweeps));
  await session.answer(report, folder, [scenario]);
}
