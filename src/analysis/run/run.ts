import type { Encounter } from '../../scenario/encounter.js';
import { metricsOf } from '../../scenario/metrics.js';
import type { Matchup } from '../../scenario/scenario.js';
import { Sample } from '../../search/sample.js';
import { type Schedule, sampleUntil } from '../../search/sequential.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import type { Ratio } from '../../stats/block-ratios.js';
import { ratioInterval } from '../../stats/ratio-intervals.js';
import { metricRatio } from '../metrics/ratios.js';
import type { SummaryRow } from '../metrics/result.js';
import { summarise } from '../metrics/summary.js';
import { type CarelessResult, simulateCarelessParty } from './careless.js';
import { type AbilityRow, abilityRows, type CombatantRow, combatantRows } from './combatants.js';
import { type CurveRow, curveRows } from './curves.js';
import { type ExplainedPlan, explainPlans } from './expert-plans.js';
import { type LengthRow, sampledLengths, typicalFight } from './lengths.js';
import { type StepRow, stepRows } from './steps.js';

/** Precision is tested only at multiples of this, so the number of workers cannot change where a run stops. */
const PRECISION_STRIDE = 10_000;

export interface PrecisionTarget {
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
  /** The numbers of the fights worth replaying. `closest` is null if nobody ever won. */
  replays: { typical: number; closest: number | null; worst: number };
  /** The encounter with its experts' trained plans, which replays need. */
  trained: Encounter;
  plans: ExplainedPlan[];
  careless: CarelessResult | undefined;
  /** The headline metrics by block, for paired comparison with a later run. */
  ratios: Map<string, Ratio>;
}

/** Returns the largest distance from any win rate to an end of its interval. */
function winRateMargin(tallies: Tallies): number {
  const rates = metricsOf(tallies.encounter).filter(({ metric }) => metric === 'win_rate');
  const estimates = rates.map((metric) => ratioInterval(metricRatio(tallies, metric)));
  return Math.max(...estimates.flatMap(({ value, low, high }) => [value - low, high - value]));
}

/** Skips the looks that are sure to fail: a margin shrinks no faster than 1 / runs. */
function* precisionSchedule(tallies: Tallies, { wanted, maxRuns }: PrecisionTarget): Schedule {
  for (let runs = PRECISION_STRIDE; runs < maxRuns; ) {
    yield runs;
    const minNeeded = 0.9 * runs * (winRateMargin(tallies) / wanted);
    runs = Math.max(runs + PRECISION_STRIDE, Math.floor(minNeeded / PRECISION_STRIDE) * PRECISION_STRIDE);
  }
  yield maxRuns;
}

/** With `precision`, this samples until every win rate is within the wanted margin, or `maxRuns` is reached. */
export async function runMatchup(
  simulator: Simulator,
  matchup: Matchup,
  precision?: PrecisionTarget,
): Promise<RunResult> {
  const sample = new Sample(simulator, matchup, { curves: true });
  const tallies = precision
    ? await sampleUntil(
        precisionSchedule(sample.tallies, precision),
        (runs) => sample.growTo(runs),
        (played) => winRateMargin(played) <= precision.wanted,
      )
    : await sample.growTo(matchup.runs);
  return buildRunResult(simulator, matchup, tallies, precision);
}

/** Builds the result from the fights played so far. The tallies must include curves. */
export async function buildRunResult(
  simulator: Simulator,
  matchup: Matchup,
  tallies: Tallies,
  precision?: PrecisionTarget,
): Promise<RunResult> {
  const trained = await simulator.trained(matchup.encounter);
  // The workers simulate the careless party while this thread computes the statistics.
  const [careless, statistics] = await Promise.all([
    simulateCarelessParty(simulator, matchup, tallies.runs),
    explainPlans(simulator, tallies).then((plans) => ({ plans, ...statisticsOf(matchup, tallies, precision) })),
  ]);
  return { ...statistics, trained, careless };
}

function statisticsOf(matchup: Matchup, tallies: Tallies, precision?: PrecisionTarget) {
  const reached = winRateMargin(tallies);
  return {
    matchup,
    runs: tallies.runs,
    precision: precision && { wanted: precision.wanted, reached, met: reached <= precision.wanted },
    summary: summarise(tallies),
    combatants: combatantRows(tallies),
    abilities: abilityRows(tallies),
    curves: curveRows(tallies),
    lengths: sampledLengths(tallies),
    steps: stepRows(tallies),
    replays: { typical: typicalFight(tallies), closest: tallies.closest.fight || null, worst: tallies.worst.fight },
    ratios: new Map(
      metricsOf(matchup.encounter)
        .filter(({ metric }) => ['win_rate', 'death_or_wipe_rate', 'rounds_mean'].includes(metric))
        .map((metric) => [metric.name, metricRatio(tallies, metric)]),
    ),
  };
}
