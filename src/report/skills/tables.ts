import type { Difference } from '../../analysis/differences.js';
import type { Subject } from '../../analysis/skills/subject.js';
import type { Worth } from '../../analysis/skills/worth.js';
import { type Label, labelOf } from '../../analysis/summary.js';
import type { Estimate } from '../../stats/intervals.js';
import type { CsvTable } from '../report.js';
import { csvTable, FIGURE_COLUMNS, LABEL_COLUMNS } from '../tables.js';
import { buildWords, type Study } from './words.js';

/** Stands for the scenario and the variant in rows that average several. */
const ALL = '(all)';

const overallLabel = ({ roles, system }: Subject): Label =>
  roles.length > 1 ? { scenario: ALL, variant: ALL, system } : labelOf(roles[0].played);

const common = ({ name, metric, runs }: Subject) => ({ character: name, metric: metric.name, runs });

/** The average, then each case if there are several. */
function labelled<Row>({ subject, worth }: Study, rows: (worth: Worth) => Row[]) {
  const apart = subject.roles.length > 1 ? worth.byCase : [];
  return [
    ...rows(worth).map((row) => ({ ...overallLabel(subject), ...common(subject), ...row })),
    ...apart.flatMap((each, at) =>
      rows(each).map((row) => ({ ...labelOf(subject.roles[at].played), ...common(subject), ...row })),
    ),
  ];
}

export const cells = (figure: (Estimate & Partial<Difference>) | undefined) => ({
  value: figure?.value,
  low: figure?.low,
  high: figure?.high,
  beyond_noise: figure?.beyondNoise,
});

const measures = (figures: Record<string, Estimate | undefined>) =>
  Object.entries(figures).flatMap(([measure, figure]) => (figure ? [{ measure, ...cells(figure) }] : []));

export function skillsTables(studies: readonly Study[]): CsvTable[] {
  const start = [...LABEL_COLUMNS, 'character'] as const;
  const end = [...FIGURE_COLUMNS, 'beyond_noise', 'runs'] as const;
  const skills = studies.flatMap((study) =>
    labelled(study, ({ traits }) =>
      traits.map(({ trait: { name, kind, tree, rank }, verdict, overall }) => ({
        trait: name,
        kind,
        tree,
        rank,
        verdict,
        ...cells(overall),
      })),
    ),
  );
  const ranks = studies.flatMap((study) =>
    labelled(study, ({ traits }) =>
      traits.flatMap(({ trait, rungs }) =>
        rungs.flatMap(({ rank, price, level, worth, rolls }) =>
          measures({ result: level, worth, rolls }).map((row) => ({ trait: trait.name, rank, price, ...row })),
        ),
      ),
    ),
  );
  const listed = studies.flatMap(({ subject, best }) =>
    (best?.builds ?? []).flatMap((build, at) =>
      best ? [{ row: { ...overallLabel(subject), ...common(subject), place: at + 1 }, best, build }] : [],
    ),
  );
  const builds = listed.flatMap(({ row, best, build }) =>
    measures({ result: build.level, against_best: build.versusFirst, against_written: build.versusWritten }).map(
      (figure) => ({ ...row, build: buildWords(best, build), cost: build.cost, ...figure }),
    ),
  );
  const buildRanks = listed.flatMap(({ row, best, build }) =>
    best.searched.map(({ trait, at }) => ({ ...row, trait: trait.name, rank: build.ranks[at] })),
  );
  return [
    csvTable('skills', [...start, 'trait', 'kind', 'tree', 'rank', 'verdict', 'metric', ...end], skills),
    csvTable('skill_ranks', [...start, 'trait', 'rank', 'price', 'metric', 'measure', ...end], ranks),
    csvTable('builds', [...start, 'place', 'build', 'cost', 'metric', 'measure', ...end], builds),
    csvTable('build_ranks', [...start, 'place', 'trait', 'rank'], buildRanks),
  ].filter(({ rows }) => rows.length > 0);
}

export const skillsJson = ({ subject, worth, best }: Study) => ({
  ...overallLabel(subject),
  ...common(subject),
  unit: subject.builds.unit,
  asWritten: worth.asWritten,
  traits: worth.traits.map(({ trait: { name, kind, tree, rank }, verdict, overall, rungs }) => ({
    name,
    kind,
    tree,
    rank,
    verdict,
    worth: overall,
    ranks: rungs.map(({ level, ...rung }) => ({ ...rung, result: level })),
  })),
  trees: worth.trees,
  dwarfsTheRest: worth.giant?.name ?? null,
  best: best && {
    [subject.builds.allowance.key]: best.allowance,
    tried: best.tried,
    triedAll: best.isExhaustive,
    asWritten: best.asWritten,
    builds: best.builds.map(({ ranks, cost, level, versusFirst, versusWritten }) => ({
      ranks: Object.fromEntries(best.searched.map(({ trait, at }) => [trait.name, ranks[at]])),
      cost,
      result: level,
      againstBest: versusFirst,
      againstWritten: versusWritten,
    })),
  },
});
