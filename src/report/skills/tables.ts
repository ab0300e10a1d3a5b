import type { Difference } from '../../analysis/metrics/differences.js';
import { labelOf, type MatchupLabel } from '../../analysis/metrics/summary.js';
import type { SkillSubject } from '../../analysis/skills/subject.js';
import type { Valuation } from '../../analysis/skills/trait-values.js';
import type { Estimate } from '../../stats/intervals.js';
import { csvTable, FIGURE_COLUMNS, LABEL_COLUMNS } from '../model/csv-tables.js';
import type { CsvTable } from '../model/report.js';
import { describeBuild, type SkillStudy } from './format.js';

/** Replaces the scenario and variant names in rows that average several matchups. */
const ALL = '(all)';

const overallLabel = ({ roles, system }: SkillSubject): MatchupLabel =>
  roles.length > 1 ? { scenario: ALL, variant: ALL, system } : labelOf(roles[0].matchup);

const commonColumns = ({ name, metric, runs }: SkillSubject) => ({ character: name, metric: metric.name, runs });

/** Returns the rows for the average, followed by the rows for each matchup if there are several. */
function labelledRows<Row>({ subject, valuation }: SkillStudy, rowsOf: (valuation: Valuation) => Row[]) {
  const perMatchup = subject.roles.length > 1 ? valuation.byMatchup : [];
  return [
    ...rowsOf(valuation).map((row) => ({ ...overallLabel(subject), ...commonColumns(subject), ...row })),
    ...perMatchup.flatMap((result, index) =>
      rowsOf(result).map((row) => ({ ...labelOf(subject.roles[index].matchup), ...commonColumns(subject), ...row })),
    ),
  ];
}

export const figureCells = (estimate: (Estimate & Partial<Difference>) | undefined) => ({
  value: estimate?.value,
  low: estimate?.low,
  high: estimate?.high,
  beyond_noise: estimate?.beyondNoise,
});

const measureRows = (figures: Record<string, Estimate | undefined>) =>
  Object.entries(figures).flatMap(([measure, estimate]) => (estimate ? [{ measure, ...figureCells(estimate) }] : []));

export function skillsTables(studies: readonly SkillStudy[]): CsvTable[] {
  const leadingColumns = [...LABEL_COLUMNS, 'character'] as const;
  const trailingColumns = [...FIGURE_COLUMNS, 'beyond_noise', 'runs'] as const;
  const skills = studies.flatMap((study) =>
    labelledRows(study, ({ traits }) =>
      traits.map(({ trait: { name, kind, tree, rank }, verdict, overall }) => ({
        trait: name,
        kind,
        tree,
        rank,
        verdict,
        ...figureCells(overall),
      })),
    ),
  );
  const ranks = studies.flatMap((study) =>
    labelledRows(study, ({ traits }) =>
      traits.flatMap(({ trait, byRank }) =>
        byRank.flatMap(({ rank, price, result, worth, rolls }) =>
          measureRows({ result, worth, rolls }).map((row) => ({ trait: trait.name, rank, price, ...row })),
        ),
      ),
    ),
  );
  const placedBuilds = studies.flatMap(({ subject, best }) =>
    (best?.builds ?? []).flatMap((build, index) =>
      best ? [{ row: { ...overallLabel(subject), ...commonColumns(subject), place: index + 1 }, best, build }] : [],
    ),
  );
  const builds = placedBuilds.flatMap(({ row, best, build }) =>
    measureRows({ result: build.result, against_best: build.versusFirst, against_written: build.versusWritten }).map(
      (cells) => ({ ...row, build: describeBuild(best, build), cost: build.cost, ...cells }),
    ),
  );
  const buildRanks = placedBuilds.flatMap(({ row, best, build }) =>
    best.searched.map(({ trait, index }) => ({ ...row, trait: trait.name, rank: build.ranks[index] })),
  );
  return [
    csvTable(
      'skills',
      [...leadingColumns, 'trait', 'kind', 'tree', 'rank', 'verdict', 'metric', ...trailingColumns],
      skills,
    ),
    csvTable(
      'skill_ranks',
      [...leadingColumns, 'trait', 'rank', 'price', 'metric', 'measure', ...trailingColumns],
      ranks,
    ),
    csvTable('builds', [...leadingColumns, 'place', 'build', 'cost', 'metric', 'measure', ...trailingColumns], builds),
    csvTable('build_ranks', [...leadingColumns, 'place', 'trait', 'rank'], buildRanks),
  ].filter(({ rows }) => rows.length > 0);
}

export const skillsJson = ({ subject, valuation, best }: SkillStudy) => ({
  ...overallLabel(subject),
  ...commonColumns(subject),
  unit: subject.builds.unit,
  asWritten: valuation.asWritten,
  traits: valuation.traits.map(({ trait: { name, kind, tree, rank }, verdict, overall, byRank }) => ({
    name,
    kind,
    tree,
    rank,
    verdict,
    worth: overall,
    ranks: byRank.map(({ result, ...fields }) => ({ ...fields, result })),
  })),
  trees: valuation.trees,
  dwarfsTheRest: valuation.dominant?.name ?? null,
  best: best && {
    [subject.builds.allowance.key]: best.allowance,
    tried: best.tried,
    triedAll: best.isExhaustive,
    asWritten: best.asWritten,
    builds: best.builds.map(({ ranks, cost, result, versusFirst, versusWritten }) => ({
      ranks: Object.fromEntries(best.searched.map(({ trait, index }) => [trait.name, ranks[index]])),
      cost,
      result,
      againstBest: versusFirst,
      againstWritten: versusWritten,
    })),
  },
});
