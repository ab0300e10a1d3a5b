import { type PrecisionTarget, type RunResult, runMatchup } from '../../analysis/run/run.js';
import type { PageSource } from '../../report/model/report.js';
import { changesSinceSave } from '../../report/run/changes-since-save.js';
import { headlineFigures } from '../../report/run/headline-figures.js';
import { runJson } from '../../report/run/json.js';
import { runReport } from '../../report/run/run.js';
import type { Scenario } from '../../scenario/scenario.js';
import { replacedBuiltIns } from '../../scenario/standalone/omitted.js';
import { standaloneText } from '../../scenario/standalone/standalone.js';
import { FieldError, LIMITS, readFraction } from '../../schema/fields.js';
import { sumOf } from '../../stats/lists.js';
import type { ParsedArgs } from '../args/flags.js';
import { readFlag } from '../args/read-flags.js';
import type { flags } from '../commands/run.js';
import { interruptibly } from '../exit.js';
import { reportOnEach } from '../report-on-each.js';
import type { Session } from '../session.js';

/** Rejects a bare value such as 0.2: as a fraction it means 20%, but the user almost certainly means 0.2%. */
function readPrecision(text: string): number {
  const fraction = readFraction(text);
  if (fraction >= 0.1 && !text.includes('%'))
    throw new FieldError(`does ${text} mean ${text}%? Write it with a % sign`);
  if (fraction === 0) throw new FieldError('give a margin above 0, such as 0.2%');
  return fraction;
}

/** Returns what the HTML page needs to be editable. Returns undefined if there is no page, or it must be read-only. */
function pageSourceOf(
  session: Session,
  scenario: Scenario,
  results: readonly RunResult[],
  privateValues: readonly string[],
): PageSource | undefined {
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

export async function handle(session: Session, args: ParsedArgs<typeof flags>): Promise<void> {
  if (args.exact) return (await import('./run-exact.js')).handle(session, args);
  const margin = args.precision === undefined ? undefined : readFlag('precision', args.precision, readPrecision);
  const previousResults = new Map<string, RunResult[]>();

  async function simulate(scenario: Scenario): Promise<RunResult[]> {
    const { pool } = session;
    const precision = (runs: number): PrecisionTarget | undefined =>
      margin ? { wanted: margin, maxRuns: args.runs ? runs : LIMITS.runs } : undefined;
    const fights = margin ? 0 : sumOf(scenario.matchups, ({ runs }) => runs);
    const simulateAll = () =>
      pool.map(scenario.matchups, (matchup) => runMatchup(pool, matchup, precision(matchup.runs)));
    return session.withProgress(fights, simulateAll, scenario.matchups.length === 1);
  }

  await reportOnEach(session, args.watch ?? false, async (scenario, privateValues) => {
    const results = await simulate(scenario);
    const footer = changesSinceSave(previousResults.get(scenario.file) ?? [], results);
    if (args.watch) previousResults.set(scenario.file, results);
    const report = interruptibly(() =>
      runReport(results, (matchup, fight) => session.replayCommand(scenario, matchup, fight)),
    );
    return {
      report: { ...report, source: pageSourceOf(session, scenario, results, privateValues) },
      json: runJson(results),
      footer,
    };
  });
}
