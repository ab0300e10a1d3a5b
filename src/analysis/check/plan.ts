import type { Bestiary } from '../../scenario/bestiary.js';
import { systemOfLine } from '../../scenario/expectations.js';
import { InputError, unlessRefused } from '../../scenario/input-error.js';
import { metricsOf } from '../../scenario/metrics.js';
import { isPlayable } from '../../scenario/read-encounter.js';
import type { Case, Scenario, Selection } from '../../scenario/scenario.js';
import { isSameCase } from '../../scenario/variants.js';
import { sumOf } from '../../stats/sum-of.js';
import {
  type Baseline,
  baselineFile,
  DamagedBaseline,
  type Held,
  isOfBestiary,
  readBaseline,
  type Snapshot,
} from './baseline.js';
import { FINE, type Fineness } from './verdicts.js';

/** What a check will compare. All that is wrong with it is found before a fight is played. */

interface Bound {
  metric: string;
  end: 'min' | 'max';
  limit: number;
}

export interface Planned {
  scenario: Scenario;
  baselineFile: string;
  /** What `played` was read from. */
  bestiary: Bestiary;
  played: Case;
  held?: Held;
  /** At the first look. */
  runs: number;
  fineness: Fineness;
  bounds: Bound[];
  before: Snapshot | undefined;
  /** The variant or the members that the file's baseline does not know. */
  unknown: string[];
}

export interface Plan {
  cases: Planned[];
  comparisons: number;
  updating: boolean;
  warnings: string[];
  /** For a bestiary: the creatures that its baseline does not know, that only it knows, and that cannot be played. */
  roll?: { added: string[]; removed: string[]; unplayable: string[] };
}

export const NOT_WHOLE =
  '--update takes the baseline of a whole file as it is saved: leave out --set, --system and --variant';
const UPDATE = '"fairfight check --update"';
const outOfDate = (file: string, gap: string): string =>
  `${file}: ${gap}. Bring the baseline up to date with ${UPDATE}.`;

export const setsRuns = ({ overrides = [] }: Selection): boolean => overrides.some(({ path }) => path === 'runs');

/** A damaged one counts as none, if it is about to be replaced. */
export function earlierBaseline(
  scenario: Scenario,
  file: string,
  updating: boolean,
  warnings: string[],
): Baseline | undefined {
  try {
    return readBaseline(scenario, file);
  } catch (error) {
    if (!(updating && error instanceof DamagedBaseline)) throw error;
    warnings.push(`${scenario.fileSystem.publicName(file)} was damaged, and is taken anew.`);
    return undefined;
  }
}

const named = ({ variant, system }: Snapshot | Case): string => `${variant} under ${system}`;

const boundsOf = ({ expectations }: Case): Bound[] =>
  expectations
    .flatMap((line) => (['min', 'max'] as const).map((end) => ({ metric: line.metric, end, limit: line[end] })))
    .filter(({ limit }) => Number.isFinite(limit));

/** `updating` asks for new baselines, and so needs neither an old one nor an `expect`. */
export function planCheck(scenarios: readonly Scenario[], updating = false): Plan {
  const problems: string[] = [];
  const warnings: string[] = [];
  const owners = new Map<string, Scenario>();
  const cases = scenarios.flatMap((scenario): Planned[] => {
    const { fullPath } = scenario.fileSystem;
    const file = baselineFile(scenario);
    const owner = owners.get(fullPath(file));
    const isSameFile = owner !== undefined && fullPath(owner.file) === fullPath(scenario.file);
    if (isSameFile && updating) return [];
    if (owner && !isSameFile)
      problems.push(`${scenario.file}: it would share the baseline ${file} with ${owner.file}; rename one`);
    owners.set(fullPath(file), scenario);
    if (updating && !scenario.isWhole) problems.push(NOT_WHOLE);
    let baseline: Snapshot[] | undefined;
    try {
      baseline = earlierBaseline(scenario, file, updating, warnings)?.snapshots;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(error.message);
      return [];
    }
    // A spreadsheet of the same name may have left its own baseline there, which says nothing of this scenario.
    if (isOfBestiary(baseline ?? [])) baseline = undefined;
    const planned = scenario.cases.map((played): Planned => {
      const before = baseline?.find((snapshot) => isSameCase(snapshot, played));
      return {
        scenario,
        baselineFile: file,
        bestiary: scenario.bestiary(played.variant),
        played,
        runs: setsRuns(scenario.selection) ? played.runs : Math.max(played.runs, FINE.runs),
        fineness: FINE,
        bounds: boundsOf(played),
        before,
        unknown: updating || baseline === undefined ? [] : unknownIn(scenario.file, played, before, problems),
      };
    });
    if (!updating) findGaps(scenario, planned, baseline, problems, warnings);
    return planned;
  });
  return planOf(cases, updating, problems, warnings);
}

export function planOf(cases: Planned[], updating: boolean, problems: readonly string[], warnings: string[]): Plan {
  if (problems.length > 0) throw new InputError([...new Set(problems)].join('\n'));
  if (updating && cases.some(({ runs, fineness }) => runs < fineness.runs))
    warnings.push(
      'A baseline of so few runs may be too small to judge a change, and the check then fails. Leave out --runs for a larger one.',
    );
  const drifts = ({ played, before }: Planned): number =>
    updating ? 0 : metricsOf(played.encounter).filter(({ name }) => before?.metrics.has(name)).length;
  const comparisons = sumOf(cases, (planned) => planned.bounds.length + drifts(planned));
  return { cases, comparisons, updating, warnings };
}

/** Lists the lines of `expect` that are for a system under which nothing is played. */
function linesForUnplayedSystems(planned: readonly Planned[]): string[] {
  const isPlayed = (system: string): boolean => planned.some(({ played }) => played.system === system);
  return planned.flatMap(({ bestiary, played }) =>
    [...bestiary.parsed.document.expect.keys()].filter(
      (key) => !isPlayed(systemOfLine(key, played.encounter) ?? played.system),
    ),
  );
}

/** What would go unchecked. It is an error where a pass would then mean nothing. */
function findGaps(
  scenario: Scenario,
  planned: readonly Planned[],
  baseline: readonly Snapshot[] | undefined,
  problems: string[],
  warnings: string[],
): void {
  const { file, publicName } = scenario;
  for (const key of scenario.isWhole ? linesForUnplayedSystems(planned) : [])
    problems.push(
      `${file}: expect.${key} is for a system that this scenario is not played under; remove the line, or add the system`,
    );
  if (baseline === undefined) {
    const unchecked = planned.filter(({ bounds }) => bounds.length === 0);
    const remedy = `Take a baseline with ${UPDATE}, or add an expect with a min or a max.`;
    if (unchecked.length === planned.length) problems.push(`${file}: there is nothing to check it against. ${remedy}`);
    else warnings.push(...unchecked.map(({ played }) => `${publicName}: nothing checks ${named(played)}. ${remedy}`));
    return;
  }
  for (const snapshot of scenario.isWhole ? baseline : []) {
    if (!planned.some(({ played }) => isSameCase(snapshot, played)))
      warnings.push(outOfDate(publicName, `it no longer has ${named(snapshot)}`));
  }
}

/** Lists what a baseline does not know of a case. If that leaves next to nothing to compare, it is a problem instead. */
export function unknownIn(file: string, played: Case, before: Snapshot | undefined, problems: string[]): string[] {
  const refuse = (subject: string) => problems.push(outOfDate(file, `its baseline has nothing on ${subject}`));
  if (before === undefined) {
    if (boundsOf(played).length === 0) refuse(named(played));
    return [named(played)];
  }
  // This goes by subject, since one figure may have had nothing to measure: a side of nobody has no share of HP to lose.
  const metrics = metricsOf(played.encounter);
  const known = new Set(metrics.filter(({ name }) => before.metrics.has(name)).map(({ subject }) => subject));
  const unknown = metrics.filter(({ subject }) => !known.has(subject));
  for (const { of, subject } of unknown) if (of !== 'member') refuse(subject);
  return [...new Set(unknown.map(({ subject }) => subject))];
}

/** A folder may hold bestiaries, which have nothing to play. But one that was meant to be checked must not be skipped. */
export function refuseUnplayable(scenario: Scenario): void {
  const bestiary = scenario.bestiary();
  if (isPlayable(bestiary)) return;
  const wasChecked = unlessRefused(() => readBaseline(scenario))?.snapshots.some(({ held }) => held === undefined);
  if (wasChecked || bestiary.parsed.document.expect.size > 0) scenario.playable();
}
