import { compareCases } from '../../analysis/compare/compare.js';
import { measureSensitivity, planTrial } from '../../analysis/compare/sensitivity.js';
import { compareReport } from '../../report/compare/compare.js';
import { sensitivityReport } from '../../report/compare/sensitivity.js';
import type { Report } from '../../report/report.js';
import { casesOfAll } from '../../scenario/many-scenarios.js';
import type { flags } from '../commands/compare.js';
import type { Given } from '../flags.js';
import type { Session } from '../session.js';

export async function handle(session: Session, given: Given<typeof flags>): Promise<void> {
  const { pool } = session;
  const scenarios = session.load();
  const all = casesOfAll(scenarios);
  const folder = session.folderFor(scenarios[0]);
  let report: Report;
  if (given.rulings || given.tactics) {
    const trials = all
      .filter(({ played }) => session.isChosen(played))
      .map(({ scenario, played }) => planTrial(scenario, played, given));
    const fights = trials.reduce((sum, { played, alternatives }) => sum + played.runs * (alternatives.length + 1), 0);
    const results = await session.during(fights, () => measureSensitivity(pool, trials, given.metric));
    report = sensitivityReport(
      results,
      trials.flatMap(({ refusals }) => refusals),
    );
  } else {
    const cases = all.map(({ played }) => played);
    report = compareReport(
      await session.during(cases.length * cases[0].runs, () => compareCases(pool, cases, given.metric)),
    );
  }
  await session.publish(report, folder, scenarios);
  session.printJson(report.json);
}
