import { analyseRun, type RunResult } from '../../analysis/run/analyse.js';
import { type Content, GAP } from '../../report/model/build.js';
import type { PageSource, Report } from '../../report/model/report.js';
import { headlineFigures } from '../../report/run/figures.js';
import { changesSinceSave } from '../../report/run/overview.js';
import { runReport } from '../../report/run/run.js';
import { matchupNamer } from '../../report/text/names.js';
import { InputError } from '../../scenario/input-error.js';
import { readFlag } from '../../scenario/read-flag.js';
import type { Scenario, ScenarioOptions } from '../../scenario/scenario.js';
import { privateAssignments, replacedBuiltIns } from '../../scenario/standalone/omitted.js';
import { standaloneText } from '../../scenario/standalone/standalone.js';
import { FieldError, readFraction } from '../../schema/fields.js';
import type { ArgsOf } from '../args/flags.js';
import type { run } from '../commands.js';
import { interruptibly } from '../exit.js';
import type { Session } from '../session.js';

const FOR_EACH_FILE = { mayRepeat: true };

/** Rejects a bare value such as 0.2: as a fraction it means 20%, but the user almost certainly means 0.2%. */
function readPrecision(text: string): number {
  const fraction = readFraction(text);
  if (fraction >= 0.1 && !text.includes('%'))
    throw new FieldError(`does ${text} mean ${text}%? Write it with a % sign`);
  if (fraction === 0) throw new FieldError('give a margin above 0, such as 0.2%');
  return fraction;
}

/** Builds one scenario's report, its JSON, and anything to print after it. */
type Reporter = (scenario: Scenario) => Promise<{ report: Report; json: unknown[]; footer?: Content }>;

/** Returns what the HTML page needs to be editable. Returns undefined if there is no page, or it must be read-only. */
function pageSourceOf(session: Session, scenario: Scenario, details: readonly RunResult[]): PageSource | undefined {
  if (!session.formats.includes('html')) return undefined;
  const text = interruptibly(() => standaloneText(scenario));
  if (text === undefined) {
    session.warn([`${scenario.file} cannot be written as one file of at most 1 MB, so its page cannot be edited.`]);
    return undefined;
  }
  const privateValues = privateAssignments(scenario, session.flags.set ?? []);
  return {
    file: `${scenario.stem}.yaml`,
    text,
    command: session.publicCommand([scenario.file], ['runs', 'seed', 'system', 'set'], privateValues),
    replaced: replacedBuiltIns(scenario),
    figures: details.map(headlineFigures),
  };
}

function samplingReporter(session: Session, args: ArgsOf<typeof run>): Reporter {
  const precision = args.precision === undefined ? undefined : readFlag('precision', args.precision, readPrecision);
  const previousResults = new Map<string, RunResult[]>();
  return async (scenario) => {
    const { result, details } = await session.simulate(
      (simulator) => analyseRun(simulator, scenario, precision),
      FOR_EACH_FILE,
    );
    const footer = changesSinceSave(previousResults.get(scenario.file) ?? [], details);
    if (args.watch) previousResults.set(scenario.file, details);
    const report = interruptibly(() =>
      runReport(details, (matchup, fight) => session.replayCommand(scenario, matchup, fight)),
    );
    return { report: { ...report, source: pageSourceOf(session, scenario, details) }, json: result, footer };
  };
}

/** The solver is loaded only here, so that an ordinary run starts sooner. */
async function exactReporter(session: Session, args: ArgsOf<typeof run>): Promise<Reporter> {
  if (args.precision !== undefined) throw new InputError('--exact leaves no margin for --precision: give only one');
  if (args.runs !== undefined) session.warn(['--exact plays no runs, so --runs changes nothing.']);
  const { analyseExact } = await import('../../analysis/run/exact.js');
  const { exactReport } = await import('../../report/run/exact.js');
  return async (scenario) => {
    const nameOf = matchupNamer(scenario.matchups);
    const { result, details } = await session.simulate(
      (simulator) => analyseExact(simulator, scenario, nameOf),
      FOR_EACH_FILE,
    );
    return { report: exactReport(details), json: result };
  };
}

/** Writes a separate report for each scenario. With `--watch`, it does so again whenever a file changes. */
export async function handle(session: Session, args: ArgsOf<typeof run>): Promise<void> {
  const buildReport = args.exact ? await exactReporter(session, args) : samplingReporter(session, args);

  async function reportAll(selection?: ScenarioOptions): Promise<void> {
    const scenarios = session.load(selection);
    const publishers = scenarios.map((scenario) =>
      session.publisherFor([scenario], {
        privateValues: privateAssignments(scenario, args.set ?? []),
        describesLimits: true,
      }),
    );
    const allJson: unknown[][] = [];
    for (const [index, scenario] of scenarios.entries()) {
      const { report, json, footer } = await buildReport(scenario);
      if (index > 0) session.print(GAP);
      await publishers[index](report);
      session.print(footer);
      allJson.push(json);
    }
    session.printJson(allJson.flat());
  }

  await (args.watch ? (await import('../watch.js')).watch(session, reportAll) : reportAll());
}
