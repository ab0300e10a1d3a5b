import { type Precision, type RunResult, runCase } from '../../analysis/run/run.js';
import type { Source } from '../../report/report.js';
import { headlineFigures } from '../../report/run/headline-figures.js';
import { movement } from '../../report/run/movement.js';
import { runReport } from '../../report/run/run.js';
import type { Scenario } from '../../scenario/scenario.js';
import { replacedBuiltIns } from '../../scenario/standalone/left-out.js';
import { standaloneText } from '../../scenario/standalone/standalone.js';
import { LIMITS, readShare, Unreadable } from '../../schema/fields.js';
import { sumOf } from '../../stats/sum-of.js';
import type { flags } from '../commands/run.js';
import { reportOnEach } from '../each-scenario.js';
import { interruptibly } from '../exit.js';
import type { Given } from '../flags.js';
import { readFlag } from '../read-flags.js';
import type { Session } from '../session.js';

/** A bare 0.2 could mean 0.2% as well as 20%, and nobody wants the second. */
function readPrecision(typed: string): number {
  const share = readShare(typed);
  if (share >= 0.1 && !typed.includes('%'))
    throw new Unreadable(`does ${typed} mean ${typed}%? Write it with a % sign`);
  if (share === 0) throw new Unreadable('give a margin above 0, such as 0.2%');
  return share;
}

function sourceOf(
  session: Session,
  scenario: Scenario,
  results: readonly RunResult[],
  privateValues: readonly string[],
): Source | undefined {
  if (!session.formats.includes('html')) return undefined;
  const text = interruptibly(() => standaloneText(scenario));
  if (text === undefined) {
    session.warn([`${scenario.file} cannot be written as one file of at most 1 MB, so its page cannot be edited.`]);
    return undefined;
  }
  const command = session.publicCommand([scenario.file], ['runs', 'seed', 'system', 'set'], privateValues);
  return {
    file: `${scenario.stem}.yaml`,
    text,
    command,
    replaced: replacedBuiltIns(scenario),
    figures: results.map(headlineFigures),
  };
}

export async function handle(session: Session, given: Given<typeof flags>): Promise<void> {
  if (given.exact) return (await import('./run-exact.js')).handle(session, given);
  const wanted = given.precision === undefined ? undefined : readFlag('precision', given.precision, readPrecision);
  const latest = new Map<string, RunResult[]>();

  async function play(scenario: Scenario): Promise<RunResult[]> {
    const { pool } = session;
    const precision = (runs: number): Precision | undefined =>
      wanted ? { wanted, mostRuns: given.runs ? runs : LIMITS.runs } : undefined;
    const fights = wanted ? 0 : sumOf(scenario.cases, ({ runs }) => runs);
    const playAll = () => pool.map(scenario.cases, (played) => runCase(pool, played, precision(played.runs)));
    return session.during(fights, playAll, scenario.cases.length === 1);
  }

  await reportOnEach(session, given.watch ?? false, async (scenario, privateValues) => {
    const results = await play(scenario);
    const afterwards = movement(latest.get(scenario.file) ?? [], results);
    if (given.watch) latest.set(scenario.file, results);
    const report = interruptibly(() =>
      runReport(results, (played, fight) => session.replayCommand(scenario, played, fight)),
    );
    return { report: { ...report, source: sourceOf(session, scenario, results, privateValues) }, afterwards };
  });
}
