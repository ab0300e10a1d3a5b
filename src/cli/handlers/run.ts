import { analyseRun } from '../../analysis/run/analyse.js';
import type { RunResult } from '../../analysis/run/run.js';
import type { PageSource } from '../../report/model/report.js';
import { changesSinceSave } from '../../report/run/changes-since-save.js';
import { headlineFigures } from '../../report/run/headline-figures.js';
import { runReport } from '../../report/run/run.js';
import { readFlag } from '../../scenario/read-flag.js';
import type { Scenario } from '../../scenario/scenario.js';
import { replacedBuiltIns } from '../../scenario/standalone/omitted.js';
import { standaloneText } from '../../scenario/standalone/standalone.js';
import { FieldError, readFraction } from '../../schema/fields.js';
import type { ArgsOf } from '../args/flags.js';
import type { run } from '../commands/run.js';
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
  details: readonly RunResult[],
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
    figures: details.map(headlineFigures),
  };
}

export async function handle(session: Session, args: ArgsOf<typeof run>): Promise<void> {
  if (args.exact) return (await import('./run-exact.js')).handle(session, args);
  const precision = args.precision === undefined ? undefined : readFlag('precision', args.precision, readPrecision);
  const previousResults = new Map<string, RunResult[]>();

  await reportOnEach(session, args.watch ?? false, async (scenario, privateValues) => {
    const { result, details } = await session.simulate((pool) => analyseRun(pool, scenario, { precision }));
    const footer = changesSinceSave(previousResults.get(scenario.file) ?? [], details);
    if (args.watch) previousResults.set(scenario.file, details);
    const report = interruptibly(() =>
      runReport(details, (matchup, fight) => session.replayCommand(scenario, matchup, fight)),
    );
    return {
      report: { ...report, source: pageSourceOf(session, scenario, details, privateValues) },
      json: result,
      footer,
    };
  });
}
