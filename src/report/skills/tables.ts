/** The CSV and XLSX tables of `skills`. */

import { type Difference, labelOf } from '../../analysis/metrics/result.js';
import { characterName, gainResult, type SkillStudy, subjectLabel } from '../../analysis/skills/analyse.js';
import type { ListJudgement } from '../../analysis/skills/judge-list.js';
import { BEYOND_NOISE_COLUMN, dataTable, FIGURE_COLUMNS, hasRows, LABEL_COLUMNS } from '../model/data-table.js';
import type { DataTable } from '../model/report.js';
import { decidingFinding, describeBuild } from './format.js';

const LEADING = [...LABEL_COLUMNS, 'character'] as const;
const TRAILING = [...FIGURE_COLUMNS, BEYOND_NOISE_COLUMN, 'runs'] as const;

/** Returns the average's traits, followed by those of each matchup if there are several. */
function labelledTraits({ subject, valuation }: SkillStudy) {
  const overall = subjectLabel(subject);
  const perMatchup = subject.roles.length > 1 ? valuation.byMatchup : [];
  return [
    ...valuation.traits.map((value) => ({ ...overall, ...value })),
    ...perMatchup.flatMap(({ traits }, index) =>
      traits.map((value) => ({ ...overall, ...labelOf(subject.roles[index].matchup), ...value })),
    ),
  ];
}

/** Repeats a row for each of the figures that exists, with its key as the `measure`. */
const measureRows = <Row>(row: Row, figures: Record<string, Partial<Difference> | undefined>) =>
  Object.entries(figures).flatMap(([measure, figure]) => (figure ? { ...row, measure, ...figure } : []));

export function skillsTables(studies: readonly SkillStudy[]): DataTable[] {
  const traits = studies.flatMap(labelledTraits);
  const skills = traits.map((row) => ({ ...row, ...row.trait, trait: row.trait.name, ...row.overall }));
  const ranks = traits.flatMap((row) =>
    row.byRank.flatMap(({ rank, price, result, worth, rolls }) =>
      measureRows({ ...row, trait: row.trait.name, rank, price }, { result, worth, rolls }),
    ),
  );
  const placed = studies.flatMap(({ subject, best }) => {
    if (!best) return [];
    const shared = { ...subjectLabel(subject), best };
    return best.builds.map((build, index) => ({
      ...shared,
      ...build,
      place: index + 1,
      build: describeBuild(best, build),
    }));
  });
  const builds = placed.flatMap((row) =>
    measureRows(row, { result: row.result, against_best: row.againstBest, against_written: row.againstWritten }),
  );
  const buildRanks = placed.flatMap((row) =>
    row.best.searched.map(({ trait, index }) => ({ ...row, trait: trait.name, rank: row.ranks[index] })),
  );
  return [
    dataTable('skills', skills, [...LEADING, 'trait', 'kind', 'tree', 'rank', 'verdict', 'metric', ...TRAILING]),
    dataTable('skill_ranks', ranks, [...LEADING, 'trait', 'rank', 'price', 'metric', 'measure', ...TRAILING]),
    dataTable('builds', builds, [...LEADING, 'place', 'build', 'cost', 'metric', 'measure', ...TRAILING]),
    dataTable('build_ranks', buildRanks, [...LEADING, 'place', 'trait', 'rank']),
  ].filter(hasRows);
}

export function listTables(lists: readonly ListJudgement[]): DataTable[] {
  const skills = lists.flatMap((list) =>
    list.skills.map((skill) => {
      const { trait, verdict, neededBy } = skill;
      const finding = decidingFinding(skill);
      const deciding = finding && gainResult(list, finding);
      const must_for = neededBy.map((subject) => characterName(list, subject)).join(', ');
      const judgement = { system: list.system, trait: trait.name, tree: trait.tree, verdict, must_for };
      return { ...judgement, ...deciding, scenarios: deciding?.scenarios.join(', '), ...deciding?.gain };
    }),
  );
  const trees = lists.flatMap(({ system, trees }) => trees.map((tree) => ({ system, tree: tree.name, ...tree })));
  const skillColumns = ['system', 'trait', 'tree', 'verdict', 'must_for', 'character', 'scenarios'] as const;
  return [
    dataTable('skill_list', skills, [...skillColumns, 'metric', ...FIGURE_COLUMNS, BEYOND_NOISE_COLUMN]),
    dataTable('skill_trees', trees, ['system', 'tree', 'verdict', 'skills', 'worthwhile', 'unsettled']),
  ].filter(hasRows);
}
