import { analyseExact } from '../../analysis/run/analyse-exact.js';
import { exactReport } from '../../report/run/exact.js';
import { matchupNamer } from '../../report/text/names.js';
import { InputError } from '../../scenario/input-error.js';
import type { ArgsOf } from '../args/flags.js';
import type { run } from '../commands/run.js';
import { reportOnEach } from '../report-on-each.js';
import type { Session } from '../session.js';

export async function handle(session: Session, args: ArgsOf<typeof run>): Promise<void> {
  if (args.precision !== undefined) throw new InputError('--exact leaves no margin for --precision: give only one');
  if (args.runs !== undefined) session.warn(['--exact plays no runs, so --runs changes nothing.']);

  await reportOnEach(session, args.watch ?? false, async (scenario) => {
    const { result, details } = await session.simulate((pool) =>
      analyseExact(pool, scenario, matchupNamer(scenario.matchups)),
    );
    return { report: exactReport(details), json: result };
  });
}
