import { type ExactResult, solveMatchup } from '../../analysis/run/exact.js';
import { exactReport } from '../../report/run/exact.js';
import { exactJson } from '../../report/run/json.js';
import { matchupNamer } from '../../report/text/names.js';
import { InputError } from '../../scenario/input-error.js';
import type { ParsedArgs } from '../args/flags.js';
import type { flags } from '../commands/run.js';
import { reportOnEach } from '../report-on-each.js';
import type { Session } from '../session.js';

export async function handle(session: Session, args: ParsedArgs<typeof flags>): Promise<void> {
  if (args.precision !== undefined) throw new InputError('--exact leaves no margin for --precision: give only one');
  if (args.runs !== undefined) session.warn(['--exact plays no runs, so --runs changes nothing.']);

  await reportOnEach(session, args.watch ?? false, async ({ file, matchups }) => {
    const nameOf = matchupNamer(matchups);
    const hint = matchups.length > 1 ? ' To solve the others, choose them with --system or --variant.' : '';
    const results: ExactResult[] = [];
    for (const matchup of matchups) {
      const encounter = await session.withProgress(0, () => session.pool.trained(matchup.encounter));
      results.push({
        ...(await solveMatchup({ ...matchup, encounter }, `${file}: ${nameOf(matchup)}`, hint)),
        matchup,
      });
    }
    return { report: exactReport(results), json: exactJson(results) };
  });
}
