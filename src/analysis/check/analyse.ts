/** The analysis behind `check`: it plans the comparisons, plays them, and lists the creatures that they miss. */

import { allMembersOf } from '../../scenario/encounter.js';
import type { Scenario } from '../../scenario/scenario.js';
import { child } from '../../scenario/tree/tree.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { PartyAndFoes } from '../arena/party-and-foes.js';
import { runCheck } from './check.js';
import { assertSkippable, type CheckPlan, planCheck } from './plan.js';
import { planBestiaryCheck } from './plan-bestiary.js';
import { type CheckRun, checkResult, type UnusedCreature } from './result.js';

/** A bestiary with a party, or scenarios. `loaded` also has the bestiaries that were found beside the scenarios. */
type CheckInputs = PartyAndFoes | { scenarios: readonly Scenario[]; loaded?: readonly Scenario[] };

interface CheckOptions {
  update?: boolean;
  strict?: boolean;
  /** It is called before the check's fights are played. It may add warnings to the plan, or throw. */
  onPlan?(plan: CheckPlan): void;
}

/** Lists the creatures that these files define or include, but that no matchup plays, summons or extends. */
export function unusedCreatures(scenarios: readonly Scenario[]): UnusedCreature[] {
  const defined = new Map<string, UnusedCreature>();
  const used = new Set<string>();
  for (const scenario of scenarios) {
    const bestiary = scenario.bestiary();
    const creatures = child(bestiary.parsed.tree, 'creatures');
    const inUse = new Set(
      scenario.matchups.flatMap(({ encounter }) => allMembersOf(encounter)).map(({ creature }) => creature),
    );
    // Iterating a Set also visits the items added during the loop, so this reaches every ancestor.
    for (const creature of inUse) {
      const parent = scenario.parentOf(creature);
      if (parent !== undefined) inUse.add(bestiary.find(parent) ?? parent);
    }
    for (const [creature, { keyOrigin }] of creatures?.kind === 'map' ? creatures.entries : []) {
      // A key on line 0 has no place in a file, as when `--set` adds the creature.
      if (!bestiary.names.includes(creature) || bestiary.isBuiltIn(creature) || keyOrigin.line === 0) continue;
      const key = JSON.stringify([scenario.fileSystem.fullPath(keyOrigin.source), creature]);
      defined.set(key, { creature, file: scenario.fileSystem.publicName(keyOrigin.source) });
      if (inUse.has(creature)) used.add(key);
    }
  }
  return [...defined].filter(([key]) => !used.has(key)).map(([, unused]) => unused);
}

/** Checks scenarios, or a bestiary against a party. `played` has the snapshots that new baselines are made of. */
export async function analyseCheck(simulator: Simulator, inputs: CheckInputs, options: CheckOptions) {
  const { update = false, strict = false, onPlan } = options;
  const isBestiary = 'arenas' in inputs;
  const loaded = isBestiary ? [] : (inputs.loaded ?? []);
  for (const scenario of loaded) assertSkippable(scenario);
  const unused = unusedCreatures(loaded);
  const plan = await (isBestiary ? planBestiaryCheck(simulator, inputs, update) : planCheck(inputs.scenarios, update));
  onPlan?.(plan);
  const played = await runCheck(simulator, plan);
  // A matchup that was compared with nothing must not be reported as passed.
  const results = played.filter(({ findings, unknown }) => findings.length > 0 || unknown.length > 0);
  const regraded = played.filter(({ verdict, gradeChange }) => verdict === 'passed' && gradeChange !== undefined);
  const run: CheckRun = { plan, results, regraded, strict, unused };
  return { result: checkResult(run), run, played };
}
