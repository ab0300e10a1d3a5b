import { type ExactResult, solveCase } from '../../analysis/run/exact.js';
import { exactReport } from '../../report/run/exact.js';
import { caseNamer } from '../../report/words.js';
import { InputError } from '../../scenario/input-error.js';
import type { flags } from '../commands/run.js';
import { reportOnEach } from '../each-scenario.js';
import type { Given } from '../flags.js';
import type { Session } from '../session.js';

export async function handle(session: Session, given: Given<typeof flags>): Promise<void> {
  if (given.precision !== undefined) throw new InputError('--exact leaves no margin for --precision: give only one');
  if (given.runs !== undefined) session.warn(['--exact plays no runs, so --runs changes nothing.']);

  await reportOnEach(session, given.watch ?? false, async ({ file, cases }) => {
    const nameOf = caseNamer(cases);
    const others = cases.length > 1 ? ' To solve the others, choose them with --system or --variant.' : '';
    const results: ExactResult[] = [];
    for (const played of cases) {
      const encounter = await session.during(0, () => session.pool.practised(played.encounter));
      results.push({ ...(await solveCase({ ...played, encounter }, `${file}: ${nameOf(played)}`, others)), played });
    }
    return { report: exactReport(results) };
  });
}
