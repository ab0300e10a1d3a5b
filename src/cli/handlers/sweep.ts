import { buildGrid } from '../../analysis/sweep/grid.js';
import { sweep } from '../../analysis/sweep/sweep.js';
import { sweepJson } from '../../report/sweep/json.js';
import { sweepReport } from '../../report/sweep/sweep.js';
import { InputError } from '../../scenario/input-error.js';
import { parseAxes } from '../../scenario/resolve/ranges.js';
import { sumOf } from '../../stats/lists.js';
import type { ParsedArgs } from '../args/flags.js';
import type { flags } from '../commands/sweep.js';
import { interruptibly } from '../exit.js';
import type { Session } from '../session.js';

export async function handle(session: Session, args: ParsedArgs<typeof flags>): Promise<void> {
  const axes = parseAxes(args.vary);
  if (axes.length > 2) throw new InputError('sweep takes one or two --vary; tune takes more');
  const scenario = session.loadOne();
  const grids = interruptibly(() =>
    session.selectedMatchups(scenario).map((matchup) => buildGrid(scenario, matchup, axes)),
  );
  session.warn(grids.flatMap(({ varies, warnings }) => (varies || grids.length === 1 ? warnings : [])));
  const publish = session.publisherFor([scenario]);
  const fights = sumOf(grids, ({ matchup, cells, varies }) => matchup.runs * (varies ? cells.length : 1));
  const sweeps = await session.withProgress(fights, () => sweep(session.pool, axes, grids, args.metric));
  const report = interruptibly(() => sweepReport(axes, sweeps));
  await publish(report, sweepJson(axes, sweeps));
}
