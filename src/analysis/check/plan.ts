import { InputError } from '../../scenario/input-error.js';
import { metricsOf } from '../../scenario/metrics.js';
import type { Case, Scenario } from '../../scenario/scenario.js';
import { isSameCase } from '../../scenario/variants.js';
import { baselineFile, DamagedBaseline, readBaseline, type Snapshot } from './baseline.js';

/** What a check will compare. All that is wrong with it is found before a fight is played. */

/** With fewer, a move of 2 points would not be sure to show. */
const FEWEST_RUNS = 100_000;

interface Bound {
  metric: string;
  end: 'min' | 'max';
  limit: number;
}

export interface Planned {
  scenario: Scenario;
  played: Case;
  /** At the first look. */
  runs: number;
  bounds: Bound[];
  before: Snapshot | undefined;
}

export interface Plan {
  cases: Planned[];
  comparisons: number;
  updating: boolean;
  warnings: string[];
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
    if (updating && !scenario.isWhole) {
      problems.push(
        '--update takes the baseline of a whole file as it is saved: leave out --set, --system and --variant',
      );
    }
    let baseline: Snapshot[] | undefined;
    try {
      baseline = readBaseline(scenario);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (updating && error instanceof DamagedBaseline) warnings.push(`${file} was damaged, and is taken anew.`);
      else {
        problems.push(error.message);
        return [];
      }
    }
    const areRunsGiven = scenario.selection.overrides?.some(({ path }) => path === 'runs');
    const planned = scenario.cases.map((played) => ({
      scenario,
      played,
      runs: areRunsGiven ? played.runs : Math.max(played.runs, FEWEST_RUNS),
      bounds: boundsOf(played),
      before: baseline?.find((snapshot) => isSameCase(snapshot, played)),
    }));
    if (!updating) findGaps(scenario, planned, baseline, problems, warnings);
    else if (planned.some(({ runs }) => runs < FEWEST_RUNS))
      warnings.push('A baseline of so few runs will miss small moves. Leave out --runs for one that will not.');
    return planned;
  });
  if (problems.length > 0) throw new InputError([...new Set(problems)].join('\n'));
  const drifts = ({ played, before }: Planned): number =>
    updating ? 0 : metricsOf(played.encounter).filter(({ name }) => before?.metrics.has(name)).length;
  const comparisons = cases.reduce((sum, planned) => sum + planned.bounds.length + drifts(planned), 0);
  return { cases, comparisons, updating, warnings };
}

/** What would go unchecked. It is an error where a pass would then mean nothing. */
function findGaps(
  scenario: Scenario,
  planned: readonly Planned[],
  baseline: readonly Snapshot[] | undefined,
  problems: string[],
  warnings: string[],
): void {
  const { file } = scenario;
  const update = '"fairfight check --update"';
  if (baseline === undefined) {
    const unchecked = planned.filter(({ bounds }) => bounds.length === 0);
    const remedy = `Take a baseline with ${update}, or add an expect with a min or a max.`;
    if (unchecked.length === planned.length) problems.push(`${file}: there is nothing to check it against. ${remedy}`);
    else warnings.push(...unchecked.map(({ played }) => `${file}: nothing checks ${named(played)}. ${remedy}`));
    return;
  }
  const outOfDate = (gap: string): string => `${file}: ${gap}. Bring the baseline up to date with ${update}.`;
  for (const { played, bounds, before } of planned) {
    if (before === undefined) {
      (bounds.length > 0 ? warnings : problems).push(outOfDate(`its baseline has nothing on ${named(played)}`));
      continue;
    }
    // By subject, since one figure may have had nothing to measure: a side of nobody has no share of HP to lose.
    const metrics = metricsOf(played.encounter);
    const known = new Set(metrics.filter(({ name }) => before.metrics.has(name)).map(({ subject }) => subject));
    const unknown = metrics.filter(({ subject }) => !known.has(subject));
    // A new member leaves its side's figures to be compared. A renamed side leaves next to nothing.
    for (const { of, subject } of unknown)
      (of === 'member' ? warnings : problems).push(outOfDate(`its baseline has nothing on ${subject}`));
  }
  for (const snapshot of scenario.isWhole ? baseline : []) {
    if (!planned.some(({ played }) => isSameCase(snapshot, played)))
      warnings.push(outOfDate(`it no longer has ${named(snapshot)}`));
  }
}
