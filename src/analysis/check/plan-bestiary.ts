/** Plans the check of a bestiary: one matchup for each creature, against a count that the baseline stores. */

import { InputError } from '../../scenario/input-error.js';
import { fileProblem } from '../../scenario/problems.js';
import { BASE_VARIANT, isSameMatchup } from '../../scenario/resolve/variants.js';
import { isUnmodified, type ScenarioOptions } from '../../scenario/scenario.js';
import type { Simulator } from '../../simulate/simulator.js';
import { READERS } from '../../systems/all-readers.js';
import type { Arena } from '../arena/arena.js';
import { findHardCount } from '../arena/nearest-count.js';
import type { PartyAndFoes } from '../arena/party-and-foes.js';
import { type Baseline, type BaselineSnapshot, bestiaryBaselineFile } from './baseline.js';
import {
  type CheckPlan,
  finishPlan,
  loadBaseline,
  missingFromBaseline,
  overridesRuns,
  PARTIAL_UPDATE_ERROR,
  type PlanDraft,
  type PlannedMatchup,
} from './plan.js';
import { changesBetween, scenarioValues } from './scenario-values.js';
import { BESTIARY_RESOLUTION, SCENARIO_RESOLUTION } from './verdicts.js';

/** Identifies one entry of a bestiary's baseline. */
interface CreatureKey {
  creature: string;
  variant: string;
  system: string;
}

/** Names the entries that `others` lacks. If `others` has the creature elsewhere, the variant and system are added. */
function namesMissingFrom(entries: readonly CreatureKey[], others: readonly CreatureKey[]): string[] {
  const nameOf = ({ creature, variant, system }: CreatureKey): string =>
    others.some((other) => other.creature === creature)
      ? `${creature} (${variant === BASE_VARIANT ? '' : `${variant}, `}${READERS[system]?.title ?? system})`
      : creature;
  const isMissing = (entry: CreatureKey): boolean =>
    !others.some((other) => other.creature === entry.creature && isSameMatchup(other, entry));
  return [...new Set(entries.filter(isMissing).map(nameOf))];
}

/** Returns true if no value that affects the snapshot's matchup has changed. */
const hasSameValues = ({ bestiary, matchupAgainst }: Arena, { held, values }: BaselineSnapshot): boolean =>
  held !== undefined &&
  changesBetween(values, scenarioValues(bestiary, matchupAgainst([[held.creature, held.count]]))).length === 0;

/** Lists the creatures that were added or removed since the baseline, and those that cannot be played. */
function rosterOf(
  arenas: readonly Arena[],
  entries: readonly CreatureKey[],
  baseline: Baseline | undefined,
  selection: ScenarioOptions,
): NonNullable<CheckPlan['roster']> {
  const stored =
    baseline?.snapshots.flatMap(({ held, variant, system }) => (held ? { ...held, variant, system } : [])) ?? [];
  const isSelected = (entry: CreatureKey): boolean =>
    isUnmodified(selection) || arenas.some((arena) => isSameMatchup(arena, entry));
  const [{ leftOut, bestiary }] = arenas;
  const unplayable = leftOut.filter(
    (creature) => !bestiary.isBuiltIn(creature) && !entries.some((entry) => entry.creature === creature),
  );
  // Losing its stats must not let a creature escape the check. So an unplayable one counts as added, which fails the
  // check, unless the baseline lists it as unplayable or has it under a variant or system that is not being checked.
  const isKnownToBaseline = (creature: string): boolean =>
    baseline?.unplayable.includes(creature) ||
    stored.some((entry) => entry.creature === creature && !isSelected(entry));
  const added = [...namesMissingFrom(entries, stored), ...unplayable.filter((name) => !isKnownToBaseline(name))];
  const removed = namesMissingFrom(stored.filter(isSelected), entries);
  return { added: stored.length > 0 ? added : [], removed, unplayable };
}

/** When `updating`, this searches for the count of each new or changed creature. The rest keep the baseline's count. */
export async function planBestiaryCheck(simulator: Simulator, inputs: PartyAndFoes, updating: boolean) {
  const { firstFile, arenas, selection } = inputs;
  if (updating && !isUnmodified(selection)) throw new InputError(PARTIAL_UPDATE_ERROR);
  const draft: PlanDraft = { updating, problems: [], warnings: [] };
  const baselineFile = bestiaryBaselineFile(firstFile);
  const baseline = loadBaseline(firstFile, baselineFile, draft);
  const snapshots = baseline?.snapshots ?? [];
  const entries = arenas.flatMap((arena) =>
    arena.creatures
      .filter((creature) => !arena.bestiary.isBuiltIn(creature))
      .map((creature) => ({ arena, creature, variant: arena.variant, system: arena.system })),
  );
  if (entries.length === 0)
    throw new InputError(`${firstFile.file}: it has no creature of its own for the party to meet`);
  // A baseline that has more runs than the default keeps them.
  const defaultRuns = Math.max(BESTIARY_RESOLUTION.runs, ...snapshots.map(({ runs }) => runs));
  const planned = await simulator.map(entries, async ({ arena, creature }): Promise<PlannedMatchup | undefined> => {
    const before = snapshots.find((snapshot) => snapshot.held?.creature === creature && isSameMatchup(snapshot, arena));
    const keepsCount = !updating || (before !== undefined && hasSameValues(arena, before));
    const count = keepsCount ? before?.held?.count : await findHardCount(simulator, arena, creature);
    if (count === undefined) return undefined;
    const matchup = arena.matchupAgainst([[creature, count]]);
    const unknown = updating ? [] : missingFromBaseline(firstFile.file, matchup, before, draft.problems);
    const runs = overridesRuns(selection) ? matchup.runs : defaultRuns;
    // A user who took a baseline as large as a scenario's wants changes as small to be found. An update finds none.
    const hasLargeBaseline = !updating && (before?.runs ?? 0) >= SCENARIO_RESOLUTION.runs;
    const resolution = hasLargeBaseline ? SCENARIO_RESOLUTION : BESTIARY_RESOLUTION;
    const source = { scenario: firstFile, baselineFile, bestiary: arena.bestiary };
    return { ...source, matchup, held: { creature, count }, runs, resolution, bounds: [], before, unknown };
  });
  const matchups = planned.filter((matchup) => matchup !== undefined);
  if (matchups.length === 0) {
    const reason = `${baselineFile} ${snapshots.length > 0 ? 'has none of these creatures' : 'is not there'}`;
    const problem = `there is nothing to check it against: ${reason}. Take a baseline with --update.`;
    draft.problems.push(fileProblem(firstFile.file, problem));
  }
  const roster = rosterOf(arenas, entries, baseline, selection);
  if (roster.unplayable.length > 0)
    draft.warnings.push(
      `Nothing guards these, which have no stats under a system that the party is played under: ${roster.unplayable.join(', ')}.`,
    );
  return { ...finishPlan(matchups, draft), roster };
}
