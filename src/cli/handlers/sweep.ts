import { analyseSweep } from '../../analysis/sweep/analyse.js';
import { sweepReport } from '../../report/sweep/sweep.js';
import { parseAxes } from '../../scenario/resolve/ranges.js';
import type { ArgsOf } from '../args/flags.js';
import type { sweep } from '../commands.js';
import { interruptibly } from '../exit.js';
import type { Session } from '../session.js';

export async function handle(session: Session, args: ArgsOf<typeof sweep>): Promise<void> {
  const axes = parseAxes(args.vary);
  const scenario = session.loadOne();
  const publish = session.publisherFor([scenario]);
  const { result, sweeps } = await session.simulate((simulator) =>
    analyseSweep(simulator, scenario, { axes, metric: args.metric, onWarnings: (warnings) => session.warn(warnings) }),
  );
  const report = interruptibly(() => sweepReport(axes, sweeps));
  await publish(report, result);
}
