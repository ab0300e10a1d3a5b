import { compareCases } from '../../analysis/compare/compare.js';
import { measureRange, type PlayRange } from '../../analysis/compare/pairings.js';
import { measureSensitivity, planTrial } from '../../analysis/compare/sensitivity.js';
import { compareReport } from '../../report/compare/compare.js';
import { pairingsReport } from '../../report/compare/pairings.js';
import { sensitivityReport } from '../../report/compare/sensitivity.js';
import type { Report } from '../../report/report.js';
import { InputError } from '../../scenario/input-error.js';
import { casesOfAll } from '../../scenario/many-scenarios.js';
import { sumOf } from '../../stats/sum-of.js';
import type { flags } from '../commands/compare.js';
import type { Given } from '../flags.js';
import type { Session } from '../session.js';

/** There are nine pairings, and play moves them far more than the dice do. */
const RUNS_OF_A_PAIRING = 10_000;

type Cases = ReturnType<typeof casesOfAll>;
type Question = (session: Session, all: Cases, given: Given<typeof flags>) => Promise<Report>;

const chosenOf = (session: Session, all: Cases): Cases => all.filter(({ played }) => session.isChosen(played));

const ofPlay: Question = async (session, all, given) => {
  if (given.rulings || given.tactics || given.metric !== undefined)
    throw new InputError('--play has a table of its own: give it without --rulings, --tactics and --metric');
  const chosen = chosenOf(session, all);
  const results: PlayRange[] = [];
  for (const { played } of chosen) {
    const runs = Math.min(played.runs, session.mostRuns(RUNS_OF_A_PAIRING));
    results.push(await session.during(0, () => measureRange(session.pool, { ...played, runs })));
  }
  return pairingsReport(results, (played, fight, { party, foes }) => {
    const { scenario } = chosen[results.findIndex((result) => result.played === played)];
    return session.replayCommand(scenario, played, fight, ['--play', `${party},${foes}`]);
  });
};

const ofAssumptions: Question = async (session, all, given) => {
  const trials = chosenOf(session, all).map(({ scenario, played }) => planTrial(scenario, played, given));
  const fights = sumOf(trials, ({ played, alternatives }) => played.runs * (alternatives.length + 1));
  const results = await session.during(fights, () => measureSensitivity(session.pool, trials, given.metric));
  return sensitivityReport(
    results,
    trials.flatMap(({ refusals }) => refusals),
  );
};

const ofCases: Question = async (session, all, given) => {
  const cases = all.map(({ played }) => played);
  return compareReport(
    await session.during(cases.length * cases[0].runs, () => compareCases(session.pool, cases, given.metric)),
  );
};

export async function handle(session: Session, given: Given<typeof flags>): Promise<void> {
  const scenarios = session.load();
  const all = casesOfAll(scenarios);
  const folder = session.folderFor(scenarios[0]);
  const ask = given.play ? ofPlay : given.rulings || given.tactics ? ofAssumptions : ofCases;
  const report = await ask(session, all, given);
  await session.answer(report, folder, scenarios);
}
