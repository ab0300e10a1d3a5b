import type { Encounter } from '../../scenario/encounter.js';
import { metricsOf } from '../../scenario/metrics.js';
import type { Case } from '../../scenario/scenario.js';
import type { Simulator } from '../../simulate/simulator.js';
import { Tallies } from '../../simulate/tallies.js';
import type { Ratio } from '../../stats/blocks.js';
import { intervalOf } from '../../stats/estimates.js';
import { plansOf, type ToldPlan } from '../plans.js';
import { ratioOf } from '../ratios.js';
import { type SummaryRow, summarise } from '../summary.js';
import { type Careless, playCarelessly } from './careless.js';
import { type AbilityRow, abilityRows, type CombatantRow, combatantRows } from './combatants.js';
import { type CurveRow, curveRows } from './curves.js';
import { type LengthRow, sampledLengths, typicalFight } from './lengths.js';
import { type StepRow, stepRows } from './steps.js';

/** Precision is judged at multiples of this, so that the number of workers cannot change where a run stops. */
const STRIDE = 10_000;

export interface Precision {
  /** Plus or minus this, as a fraction. */
  wanted: number;
  mostRuns: number;
}

export interface RunResult {
  played: Case;
  runs: number;
  /** For a run to a precision: how well the win rates are known, and whether that is as well as was asked. */
  precision?: { wanted: number; reached: number; met: boolean };
  summary: SummaryRow[];
  combatants: CombatantRow[];
  abilities: AbilityRow[];
  curves: CurveRow[];
  lengths: LengthRow[];
  steps: StepRow[];
  /** The numbers of fights worth replaying. There may be no closest, if nobody ever won. */
  replays: { typical: number; closest: number | null; worst: number };
  /** As it was played, for replays: with what its experts have learnt. */
  practised: Encounter;
  plans: ToldPlan[];
  careless: Careless | undefined;
  /** The headline metrics, block by block, to tell how a later run differs. */
  ratios: Map<string, Ratio>;
}

/** The furthest that any win rate's interval reaches from its value. */
function margin(tallies: Tallies): number {
  const rates = metricsOf(tallies.encounter).filter(({ metric }) => metric === 'win_rate');
  const figures = rates.map((metric) => intervalOf(ratioOf(tallies, metric)));
  return Math.max(...figures.flatMap(({ value, low, high }) => [value - low, high - value]));
}

async function playToPrecision(pool: Simulator, tallies: Tallies, { wanted, mostRuns }: Precision): Promise<void> {
  for (let runs = STRIDE; ; ) {
    await pool.extend(tallies, Math.min(runs, mostRuns));
    const reached = margin(tallies);
    if (reached <= wanted || tallies.runs >= mostRuns) return;
    // Skips the looks that would surely fail. A margin shrinks no faster than the runs grow.
    const surelyNeeded = 0.9 * runs * (reached / wanted);
    runs = Math.max(runs + STRIDE, Math.floor(surelyNeeded / STRIDE) * STRIDE);
  }
}

export async function runCase(pool: Simulator, played: Case, precision?: Precision): Promise<RunResult> {
  const tallies = new Tallies(played.encounter, played.seed, { curves: true });
  if (precision) await playToPrecision(pool, tallies, precision);
  else await pool.extend(tallies, played.runs);
  return resultOf(pool, played, tallies, precision);
}

/** What has been played so far. The tallies must have curves. */
export async function resultOf(
  pool: Simulator,
  played: Case,
  tallies: Tallies,
  precision?: Precision,
): Promise<RunResult> {
  const practised = await pool.practised(played.encounter);
  // The workers play these while the figures are worked out.
  const [careless, figures] = await Promise.all([
    playCarelessly(pool, played, tallies.runs),
    plansOf(pool, tallies).then((plans) => ({ plans, ...figuresOf(played, tallies, precision) })),
  ]);
  return { ...figures, practised, careless };
}

function figuresOf(
  played: Case,
  tallies: Tallies,
  precision?: Precision,
): Omit<RunResult, 'practised' | 'plans' | 'careless'> {
  const reached = margin(tallies);
  return {
    played,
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
      metricsOf(played.encounter)
        .filter(({ metric }) => ['win_rate', 'death_or_wipe_rate', 'rounds_mean'].includes(metric))
        .map((metric) => [metric.name, ratioOf(tallies, metric)]),
    ),
  };
}
