/** The analysis behind `run`, which samples each matchup and measures everything about it. */

import type { SpaceLimitKey } from '../../engine/rules/space-limits.js';
import { SPACE_LIMIT_KEYS } from '../../engine/rules/space-limits.js';
import { type Encounter, membersOfSide, sidesOf } from '../../scenario/encounter.js';
import { withPlayLevel } from '../../scenario/encounters/play-levels.js';
import { metricsOf } from '../../scenario/metrics.js';
import type { Matchup, Scenario } from '../../scenario/scenario.js';
import { LIMITS } from '../../schema/limits.js';
import { Sample } from '../../search/sample.js';
import { type Schedule, sampleUntil } from '../../search/sequential.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import { EMPTY_PLAN, needsTraining, withPlans } from '../../simulate/training/plan.js';
import type { Ratio } from '../../stats/block-ratios.js';
import type { Estimate } from '../../stats/intervals.js';
import { binomialInterval } from '../../stats/intervals.js';
import { sumOf } from '../../stats/lists.js';
import { ratioInterval } from '../../stats/ratio-intervals.js';
import { gradeOfSummary } from '../metrics/grades.js';
import { metricRatio, sideRatio } from '../metrics/ratios.js';
import { labelOf, type SummaryRow } from '../metrics/result.js';
import { type PartyRates, partyRatesOf, summarise } from '../metrics/summary.js';
import { type AbilityRow, abilityRows, type CombatantRow, combatantRows } from './combatants.js';
import { type CurveRow, curveRows } from './curves.js';
import { describePlan, type ExplainedPlan, explainPlans } from './expert-plans.js';
import { type LengthRow, lengthRows, typicalFight } from './lengths.js';
import { type StepRow, stepRows } from './steps.js';

/** Precision is tested only at multiples of this, so the number of workers cannot change where a run stops. */
const PRECISION_STRIDE = 10_000;

/** The sample for a careless party is the main one's size divided by this, up to `MAX_CARELESS_RUNS`. */
const CARELESS_RUNS_DIVISOR = 10;
/** A smaller sample is out by more than ten points too often to be worth showing. */
const MIN_CARELESS_RUNS = 100;
const MAX_CARELESS_RUNS = 10_000;

interface PrecisionTarget {
  /** The margin of error for win rates, as a fraction. */
  wanted: number;
  maxRuns: number;
}

export interface RunResult {
  matchup: Matchup;
  runs: number;
  /** Set with `--precision`: the margin of error that was asked for, and the one that was reached. */
  precision?: { wanted: number; reached: number; met: boolean };
  summary: SummaryRow[];
  combatants: CombatantRow[];
  abilities: AbilityRow[];
  curves: CurveRow[];
  lengths: LengthRow[];
  steps: StepRow[];
  /** The limits of space that held somebody back, each with the fraction of runs in which it did. */
  heldBack: ({ limit: SpaceLimitKey } & Estimate)[];
  /** The numbers of the fights worth replaying. `closest` is null if nobody ever won. */
  replays: { typical: number; closest: number | null; worst: number };
  /** The encounter with its experts' trained plans, which replays need. */
  trained: Encounter;
  plans: ExplainedPlan[];
  /** How the party would do if it played carelessly. It is undefined if it already does, or if the runs are too few. */
  careless: ({ runs: number } & PartyRates) | undefined;
  /** The headline metrics by block, for paired comparison with a later run. */
  ratios: Map<string, Ratio>;
}

/** Returns the largest distance from any win rate to an end of its interval. */
function winRateMargin(tallies: Tallies): number {
  const rates = sidesOf(tallies.encounter).map((_, side) => ratioInterval(sideRatio(tallies, side, 'win_rate')));
  return Math.max(...rates.flatMap(({ value, low, high }) => [value - low, high - value]));
}

/**
 * Skips the sample sizes that are sure to fall short: a margin shrinks no faster than 1 / runs. The caller must grow
 * `tallies` to each size before it asks for the next.
 */
function* precisionSchedule(tallies: Tallies, { wanted, maxRuns }: PrecisionTarget): Schedule {
  for (let runs = PRECISION_STRIDE; runs < maxRuns; ) {
    yield runs;
    const minNeeded = 0.9 * runs * (winRateMargin(tallies) / wanted);
    runs = Math.max(runs + PRECISION_STRIDE, Math.floor(minNeeded / PRECISION_STRIDE) * PRECISION_STRIDE);
  }
  yield maxRuns;
}

const carelessRunsFor = (mainRuns: number): number =>
  Math.min(MAX_CARELESS_RUNS, Math.ceil(mainRuns / CARELESS_RUNS_DIVISOR));

/** Expert foes keep the plan that they trained for the main sample. */
async function simulateCarelessParty(simulator: Simulator, matchup: Matchup, mainRuns: number) {
  const runs = carelessRunsFor(mainRuns);
  if (runs < MIN_CARELESS_RUNS) return undefined;
  if (membersOfSide(matchup.encounter, 0).every(({ tactics }) => tactics.play === 'careless')) return undefined;
  const careless = withPlayLevel(matchup.encounter, 0, 'careless');
  const encounter = needsTraining(careless)
    ? withPlans(careless, [EMPTY_PLAN, (await simulator.train(matchup.encounter)).plans[1]])
    : careless;
  const tallies = await simulator.simulate({ ...matchup, encounter }, runs, { counters: false });
  return { runs: tallies.runs, ...partyRatesOf(tallies) };
}

const statisticsOf = (tallies: Tallies) => ({
  runs: tallies.runs,
  summary: summarise(tallies),
  combatants: combatantRows(tallies),
  abilities: abilityRows(tallies),
  curves: curveRows(tallies),
  lengths: lengthRows(tallies, (fights) => binomialInterval(fights / tallies.runs, tallies.runs)),
  steps: stepRows(tallies),
  heldBack: SPACE_LIMIT_KEYS.map((limit, index) => ({
    limit,
    ...binomialInterval(tallies.runsHeldBack(index) / tallies.runs, tallies.runs),
  })).filter(({ value }) => value > 0),
  replays: { typical: typicalFight(tallies), closest: tallies.closest.fight || null, worst: tallies.worst.fight },
  ratios: new Map(
    metricsOf(tallies.encounter)
      .filter(({ metric }) => ['win_rate', 'risk_rate', 'any_death_rate', 'rounds_mean'].includes(metric))
      .map((metric) => [metric.name, metricRatio(tallies, metric)]),
  ),
});

/** Builds the result from the fights played so far. The tallies must include curves. */
export async function buildRunResult(simulator: Simulator, matchup: Matchup, tallies: Tallies): Promise<RunResult> {
  const trained = await simulator.trained(matchup.encounter);
  // The workers simulate the careless party while this thread computes the statistics.
  const [careless, statistics] = await Promise.all([
    simulateCarelessParty(simulator, matchup, tallies.runs),
    explainPlans(simulator, tallies).then((plans) => ({ plans, ...statisticsOf(tallies) })),
  ]);
  return { matchup, trained, careless, ...statistics };
}

/** With a `target`, this samples until every win rate is within the wanted margin, or `maxRuns` is reached. */
export async function runMatchup(simulator: Simulator, matchup: Matchup, target?: PrecisionTarget): Promise<RunResult> {
  const sample = new Sample(simulator, matchup, { curves: true });
  if (target === undefined) return buildRunResult(simulator, matchup, await sample.growTo(matchup.runs));
  const { wanted } = target;
  const reached = await sampleUntil(
    precisionSchedule(sample.tallies, target),
    async (runs) => winRateMargin(await sample.growTo(runs)),
    (margin) => margin <= wanted,
  );
  const result = await buildRunResult(simulator, matchup, sample.tallies);
  return { ...result, precision: { wanted, reached, met: reached <= wanted } };
}

/** Returns what `run --json` prints for one matchup. Its keys are public. */
const runJson = ({ matchup, runs, precision, summary, heldBack, replays, careless, plans }: RunResult) => ({
  ...labelOf(matchup),
  runs,
  seed: matchup.seed,
  precision,
  grade: gradeOfSummary({ matchup, summary }),
  summary,
  heldBack,
  replays,
  careless,
  plans: plans.map((plan) => describePlan(matchup.encounter, plan)),
});

/** Samples every matchup. With `precision`, each plays until its win rates are within that margin. */
export async function analyseRun(simulator: Simulator, scenario: Scenario, precision?: number) {
  const { matchups, options } = scenario;
  const onlyEncounter = matchups.length === 1 ? matchups[0].encounter : undefined;
  simulator.expectFights(precision ? 0 : sumOf(matchups, ({ runs }) => runs + carelessRunsFor(runs)), onlyEncounter);
  const details = await simulator.map(matchups, (matchup) => {
    const maxRuns = options.hasExplicitRuns ? matchup.runs : LIMITS.runs;
    return runMatchup(simulator, matchup, precision ? { wanted: precision, maxRuns } : undefined);
  });
  return { result: details.map(runJson), details };
}
