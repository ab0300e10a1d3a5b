import type { Finding, ListJudgement } from '../../analysis/skills/list.js';
import type { CsvTable } from '../report.js';
import { csvTable, FIGURE_COLUMNS } from '../tables.js';
import { castNamer, metricIn, restsOn } from './list-words.js';
import { cells } from './tables.js';

const FINDING_COLUMNS = ['character', 'scenarios', 'metric', ...FIGURE_COLUMNS, 'beyond_noise'] as const;

function metricName(finding: Finding): string {
  const { subject, metric } = metricIn(finding);
  return finding.isScore ? `${subject}.${metric}` : finding.subject.metric.name;
}

export function listTables(lists: readonly ListJudgement[]): CsvTable[] {
  const skills = lists.flatMap((list) =>
    list.skills.map((skill) => {
      const finding = restsOn(skill);
      return {
        system: list.system,
        trait: skill.trait.name,
        tree: skill.trait.tree,
        verdict: skill.verdict,
        must_for: skill.neededBy.map(castNamer(list)).join(', '),
        character: finding && castNamer(list)(finding.subject),
        scenarios: finding?.scenarios.join(', '),
        metric: finding && metricName(finding),
        ...cells(finding?.gain),
      };
    }),
  );
  const trees = lists.flatMap(({ system, trees: own }) => own.map((tree) => ({ system, tree: tree.name, ...tree })));
  return [
    csvTable('skill_list', ['system', 'trait', 'tree', 'verdict', 'must_for', ...FINDING_COLUMNS], skills),
    csvTable('skill_trees', ['system', 'tree', 'verdict', 'skills', 'worthwhile', 'unsettled'], trees),
  ].filter(({ rows }) => rows.length > 0);
}

export function listJson(list: ListJudgement) {
  const nameOf = castNamer(list);
  return {
    system: list.system,
    builds: list.builds,
    skills: list.skills.map(({ trait: { name, tree }, verdict, neededBy, findings }) => ({
      name,
      tree,
      verdict,
      mustFor: neededBy.map(nameOf),
      gains: findings.map((finding) => ({
        character: nameOf(finding.subject),
        scenarios: finding.scenarios,
        metric: metricName(finding),
        gain: finding.gain,
      })),
    })),
    trees: list.trees,
    characters: list.seats.map(({ subject, allowance, best, doingWithout }) => ({
      name: nameOf(subject),
      [subject.builds.allowance.key]: allowance,
      metric: subject.metric.name,
      best: {
        ranks: Object.fromEntries(subject.builds.traits.map(({ name }, at) => [name, best.ranks[at]])),
        result: best.level,
      },
      without: doingWithout.map(({ trait, change }) => ({ name: trait.name, againstBest: change })),
    })),
  };
}
