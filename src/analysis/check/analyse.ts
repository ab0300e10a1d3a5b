import type { Scenario } from '../../scenario/scenario.js';
import type { Simulator } from '../../simulate/simulator.js';
import { sumOf } from '../../stats/lists.js';
import type { PartyAndFoes } from '../arena/party-and-foes.js';
import { runCheck, wasCompared } from './check.js';
import { DIGEST_FIGHTS } from './fight-sequence.js';
import { assertSkippable, type CheckPlan, planCheck } from './plan.js';
import { planBestiaryCheck } from './plan-bestiary.js';
import { type CheckRun, checkResult } from './result.js';
import { unusedCreatures } from './unused.js';

/** A bestiary with a party, or scenarios. `loaded` also has the bestiaries that were found beside the scenarios. */
type CheckInputs = PartyAndFoes | { scenarios: readonly Scenario[]; loaded?: readonly Scenario[] };

interface CheckOptions {
  update?: boolean;
  strict?: boolean;
  /** Called before the check's fights are played. It may add warnings to the plan, or throw. */
  onPlan?(plan: CheckPlan): void;
}

/** Returns the plan of what to check, and the creatures that no checked matchup uses. */
async function prepare(simulator: Simulator, inputs: CheckInputs, update: boolean) {
  if ('arenas' in inputs)
    return { plan: await planBestiaryCheck(simulator, inputs, inputs.selection, update), unused: [] };
  const { scenarios, loaded = [] } = inputs;
  for (const scenario of loaded) assertSkippable(scenario);
  return { plan: planCheck(scenarios, update), unused: unusedCreatures(loaded) };
}

/** Checks scenarios, or a bestiary against a party. `played` has the snapshots that new baselines are made of. */
export async function analyseCheck(simulator: Simulator, inputs: CheckInputs, options: CheckOptions) {
  const { update = false, strict = false, onPlan } = options;
  const { plan, unused } = await prepare(simulator, inputs, update);
  onPlan?.(plan);
  simulator.expectFights(
    sumOf(plan.matchups, ({ runs, before, bounds }) => (before?.opening && bounds.length === 0 ? DIGEST_FIGHTS : runs)),
  );
  const played = await runCheck(simulator, plan);
  const run: CheckRun = { plan, results: played.filter(wasCompared), strict, unused };
  return { result: checkResult(run), run, played };
}
