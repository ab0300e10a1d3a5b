import { type ExactResult, solveCase } from '../../analysis/run/exact.js';
import { exactReport } from '../../report/run/exact.js';
import { caseNamer } from '../../report/words.js';
import { InputError } from '../../scenario/input-error.js';
import type { Selection } from '../../scenario/scenario.js';
import type { flags } from '../commands/run.js';
import type { Given } from '../flags.js';
import type { Session } from '../session.js';

export async function handle(session: Session, given: Given<typeof flags>): Promise<void> {
  if (given.precision !== undefined) throw new InputError('--exact leaves no margin for --precision: give only one');
  if (given.runs !== undefined) session.warn(['--exact plays no runs, so --runs changes nothing.']);

  async function solveAll(selection?: Selection): Promise<void> {
    const scenarios = session.load(selection);
    const folders = scenarios.map((scenario) => session.folderFor(scenario));
    const json: unknown[] = [];
    for (const [index, scenario] of scenarios.entries()) {
      const nameOf = caseNamer(scenario.cases);
      const results: ExactResult[] = [];
      for (const played of scenario.cases) {
        const others = scenario.cases.length > 1 ? ' To solve the others, choose them with --system or --variant.' : '';
        results.push(await solveCase(played, `${scenario.file}: ${nameOf(played)}`, others));
      }
      const report = exactReport(results);
      if (index > 0) session.print([{ text: '' }]);
      await session.publish(report, folders[index], [scenario]);
      json.push(report.json);
    }
    session.printJson(json.flat());
  }

  await (given.watch ? (await import('../watch.js')).watch(session, solveAll) : solveAll());
}
