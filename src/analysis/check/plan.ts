/** Plans what a check will compare, so that every problem with its input is found before any fight is simulated. */

import type { Bestiary } from '../../scenario/encounters/bestiary.js';
import { systemOfExpectation } from '../../scenario/encounters/expectations.js';
import { isPlayable } from '../../scenario/encounters/read-encounter.js';
import { InputError, ignoringInputError, type Problem, throwIfAny } from '../../scenario/input-error.js';
import { metricsOf } from '../../scenario/metrics.js';
import { fileProblem } from '../../scenario/problems.js';
import { isSameMatchup } from '../../scenario/resolve/variants.js';
import type { Matchup, Scenario, ScenarioOptions } from '../../scenario/scenario.js';
import { sumOf } from '../../stats/lists.js';
import type { FoeCount } from '../arena/arena.js';
import {
  type Baseline,
  type BaselineSnapshot,
  baselineFile,
  DamagedBaselineError,
  isBestiaryBaseline,
  readBaseline,
} from './baseline.js';
import { type Bound, type CheckResolution, SCENARIO_RESOLUTION } from './verdicts.js';

export interface PlannedMatchup {
  scenario: Scenario;
  baselineFile: string;
  /** The bestiary that `matchup` was read from. */
  bestiary: Bestiary;
  matchup: Matchup;
  /** In a check of a bestiary, the creature that is played and how many of it. */
  held?: FoeCount;
  /** The number of runs at the first look. */
  runs: number;
  resolution: CheckResolution;
  bounds: Bound[];
  /** The matchup's entry in the baseline, if it has one. */
  before: BaselineSnapshot | undefined;
  /** The variant or members that the baseline lacks. If there are any, the matchup fails. */
  unknown: string[];
}

export interface CheckPlan {
  matchups: PlannedMatchup[];
  /** The number of tests in the whole check, which share its risk of a false alarm. */
  comparisons: number;
  updating: boolean;
  warnings: string[];
  /** Set for a bestiary: the creatures added and removed since its baseline, and those that cannot be played. */
  roster?: { added: string[]; removed: string[]; unplayable: string[] };
}

/** Collects the problems and warnings of a plan while it is made. */
export interface PlanDraft extends Pick<CheckPlan, 'updating' | 'warnings'> {
  problems: Problem[];
}

export const PARTIAL_UPDATE_ERROR =
  '--update takes the baseline of a whole file as it is saved: leave out --set, --system and --variant';
const UPDATE_COMMAND = '"fairfight check --update"';
const outOfDate = (file: string, gap: string): Problem =>
  fileProblem(file, `${gap}. Bring the baseline up to date with ${UPDATE_COMMAND}.`);

export const overridesRuns = ({ overrides = [] }: ScenarioOptions): boolean =>
  overrides.some(({ path }) => path === 'runs');

/** When `updating`, a damaged baseline gives a warning and is treated as missing. */
export function loadBaseline(scenario: Scenario, file: string, draft: PlanDraft): Baseline | undefined {
  try {
    return readBaseline(scenario.fileSystem, file);
  } catch (error) {
    if (!(draft.updating && error instanceof DamagedBaselineError)) throw error;
    draft.warnings.push(`${scenario.fileSystem.publicName(file)} was damaged, and is taken anew.`);
    return undefined;
  }
}

const describeMatchup = ({ variant, system }: BaselineSnapshot | Matchup): string => `${variant} under ${system}`;

const boundsOf = ({ expectations }: Matchup): Bound[] =>
  expectations
    .flatMap((range) => (['min', 'max'] as const).map((end) => ({ metric: range.metric, end, limit: range[end] })))
    .filter(({ limit }) => Number.isFinite(limit));

function planScenario(scenario: Scenario, draft: PlanDraft): PlannedMatchup[] {
  const { updating, problems } = draft;
  const file = baselineFile(scenario);
  const stored = loadBaseline(scenario, file, draft)?.snapshots;
  // A spreadsheet with the same name may have left its own baseline here, which does not apply to this scenario.
  const baseline = isBestiaryBaseline(stored ?? []) ? undefined : stored;
  const planned = scenario.matchups.map((matchup): PlannedMatchup => {
    const before = baseline?.find((snapshot) => isSameMatchup(snapshot, matchup));
    return {
      scenario,
      baselineFile: file,
      bestiary: scenario.bestiary(matchup.variant),
      matchup,
      runs: overridesRuns(scenario.options) ? matchup.runs : Math.max(matchup.runs, SCENARIO_RESOLUTION.runs),
      resolution: SCENARIO_RESOLUTION,
      bounds: boundsOf(matchup),
      before,
      unknown: updating || baseline === undefined ? [] : missingFromBaseline(scenario.file, matchup, before, problems),
    };
  });
  if (!updating) reportCoverageGaps(scenario, planned, baseline, draft);
  return planned;
}

/** When `updating`, the plan is for new baselines, so it needs neither an old one nor an `expect`. */
export function planCheck(scenarios: readonly Scenario[], updating = false): CheckPlan {
  const draft: PlanDraft = { updating, problems: [], warnings: [] };
  const { problems } = draft;
  const baselineOwners = new Map<string, Scenario>();
  const matchups = scenarios.flatMap((scenario): PlannedMatchup[] => {
    const { fullPath } = scenario.fileSystem;
    const file = baselineFile(scenario);
    const owner = baselineOwners.get(fullPath(file));
    const isSameFile = owner !== undefined && fullPath(owner.file) === fullPath(scenario.file);
    if (isSameFile && updating) return [];
    if (owner && !isSameFile)
      problems.push(fileProblem(scenario.file, `it would share the baseline ${file} with ${owner.file}; rename one`));
    baselineOwners.set(fullPath(file), scenario);
    if (updating && !scenario.isUnmodified) problems.push({ message: PARTIAL_UPDATE_ERROR });
    try {
      return planScenario(scenario, draft);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(...error.problems);
      return [];
    }
  });
  return finishPlan(matchups, draft);
}

/** Throws if the draft has any problems. */
export function finishPlan(matchups: PlannedMatchup[], { updating, problems, warnings }: PlanDraft): CheckPlan {
  throwIfAny(problems);
  if (updating && matchups.some(({ runs, resolution }) => runs < resolution.runs))
    warnings.push(
      'A baseline of so few runs may be too small to judge a change, and the check then fails. Leave out --runs for a larger one.',
    );
  const driftCount = ({ matchup, before }: PlannedMatchup): number =>
    updating ? 0 : metricsOf(matchup.encounter).filter(({ name }) => before?.metrics.has(name)).length;
  const comparisons = sumOf(matchups, (planned) => planned.bounds.length + driftCount(planned));
  return { matchups, comparisons, updating, warnings };
}

/** Lists the `expect` keys that are for a system under which nothing is played. */
function expectationsForUnplayedSystems(planned: readonly PlannedMatchup[]): string[] {
  const isPlayed = (system: string): boolean => planned.some(({ matchup }) => matchup.system === system);
  return planned.flatMap(({ bestiary, matchup }) =>
    [...bestiary.parsed.document.expect.keys()].filter(
      (key) => !isPlayed(systemOfExpectation(key, matchup.encounter) ?? matchup.system),
    ),
  );
}

/** Reports what would go unchecked: as a problem if a pass would be meaningless, and otherwise as a warning. */
function reportCoverageGaps(
  scenario: Scenario,
  planned: readonly PlannedMatchup[],
  baseline: readonly BaselineSnapshot[] | undefined,
  { problems, warnings }: PlanDraft,
): void {
  const { file, publicName } = scenario;
  for (const key of scenario.isUnmodified ? expectationsForUnplayedSystems(planned) : []) {
    const problem = `expect.${key} is for a system that this scenario is not played under`;
    problems.push(fileProblem(file, `${problem}; remove the line, or add the system`));
  }
  if (baseline === undefined) {
    const unchecked = planned.filter(({ bounds }) => bounds.length === 0);
    const remedy = `Take a baseline with ${UPDATE_COMMAND}, or add an expect with a min or a max.`;
    if (unchecked.length === planned.length)
      problems.push(fileProblem(file, `there is nothing to check it against. ${remedy}`));
    else
      warnings.push(
        ...unchecked.map(({ matchup }) => `${publicName}: nothing checks ${describeMatchup(matchup)}. ${remedy}`),
      );
    return;
  }
  for (const snapshot of scenario.isUnmodified ? baseline : []) {
    if (!planned.some(({ matchup }) => isSameMatchup(snapshot, matchup)))
      warnings.push(outOfDate(publicName, `it no longer has ${describeMatchup(snapshot)}`).message);
  }
}

/** Lists what the baseline lacks of a matchup. If almost nothing is left to compare, it also adds a problem. */
export function missingFromBaseline(
  file: string,
  matchup: Matchup,
  before: BaselineSnapshot | undefined,
  problems: Problem[],
): string[] {
  const refuse = (subject: string) => problems.push(outOfDate(file, `its baseline has nothing on ${subject}`));
  if (before === undefined) {
    if (boundsOf(matchup).length === 0) refuse(describeMatchup(matchup));
    return [describeMatchup(matchup)];
  }
  // Compare subjects, not metrics: a metric may have had no value, such as the HP lost by an empty side.
  const metrics = metricsOf(matchup.encounter);
  const known = new Set(metrics.filter(({ name }) => before.metrics.has(name)).map(({ subject }) => subject));
  const unknown = metrics.filter(({ subject }) => !known.has(subject));
  for (const { scope, subject } of unknown) if (scope !== 'member') refuse(subject);
  return [...new Set(unknown.map(({ subject }) => subject))];
}

/** A folder may hold bestiaries, which are skipped. Throws if an unplayable file has a baseline or an `expect`. */
export function assertSkippable(scenario: Scenario): void {
  const bestiary = scenario.bestiary();
  if (isPlayable(bestiary)) return;
  const baseline = ignoringInputError(() => readBaseline(scenario.fileSystem, baselineFile(scenario)));
  // Only the snapshots of a bestiary have `held`.
  const hasScenarioBaseline = baseline?.snapshots.some(({ held }) => held === undefined);
  if (hasScenarioBaseline || bestiary.parsed.document.expect.size > 0) scenario.requireMatchups();
}
