import type { LineUp } from '../../analysis/arena/arena.js';
import type { ConfirmedLineUp, EncounterProposals, EncounterRequest } from '../../analysis/encounters/encounters.js';
import type { LineUpKind } from '../../analysis/encounters/line-ups.js';
import type { Grade } from '../../analysis/metrics/grades.js';
import { type LabelJson, labelJson, type MetricJson, metricJson } from '../model/json.js';

/** The line-ups for one party under one system. `encounters --json` prints a list of them. */
export interface EncountersJson extends LabelJson {
  seed: number;
  /** The grade that was asked for. */
  grade: Grade;
  encounters: LineUpJson[];
  /** This is null unless no line-up has the grade. */
  nearest: LineUpJson | null;
  leftOut: string[];
  stalemates: string[];
}

export interface LineUpJson {
  kind: LineUpKind;
  members: Record<string, number>;
  /** The members as YAML. */
  lineUp: string;
  grade: Grade;
  runs: number;
  summary: MetricJson[];
}

const yamlKey = (name: string): string =>
  /^(?!null$)\p{L}( ?[\p{L}\p{N}_-])*$/iu.test(name) ? name : JSON.stringify(name);

/** Formats a line-up as a value for `members`, to paste into a file or after `--set`. */
export const membersYaml = (lineUp: LineUp): string =>
  `{ ${lineUp.map(([creature, count]) => `${yamlKey(creature)}: ${count}`).join(', ')} }`;

const lineUpJson = ({ kind, lineUp, grade, runs, summary }: ConfirmedLineUp): LineUpJson => ({
  kind,
  members: Object.fromEntries(lineUp),
  lineUp: membersYaml(lineUp),
  grade,
  runs,
  summary: summary.map(metricJson),
});

export const encountersJson = ({ grade }: EncounterRequest, results: readonly EncounterProposals[]): EncountersJson[] =>
  results.map(({ sampleMatchup, found, nearest, leftOut, stalling }) => ({
    ...labelJson(sampleMatchup),
    seed: sampleMatchup.seed,
    grade,
    encounters: found.map(lineUpJson),
    nearest: nearest ? lineUpJson(nearest) : null,
    leftOut: [...leftOut],
    stalemates: [...stalling],
  }));
