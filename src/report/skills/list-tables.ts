import type { ListJudgement, SkillFinding } from '../../analysis/skills/judge-list.js';
import { csvTable, FIGURE_COLUMNS } from '../model/csv-tables.js';
import type { CsvTable } from '../model/report.js';
import { characterNamer, decidingFinding, metricOf } from './list-format.js';
import { figureCells } from './tables.js';

const FINDING_COLUMNS = ['character', 'scenarios', 'metric', ...FIGURE_COLUMNS, 'beyond_noise'] as const;

function metricName(finding: SkillFinding): string {
  const { subject, metric } = metricOf(finding);
  return finding.isScore ? `${subject}.${metric}` : finding.subject.metric.name;
}

export function listTables(lists: readonly ListJudgement[]): CsvTable[] {
  const skills = lists.flatMap((list) =>
    list.skills.map((skill) => {
      const finding = decidingFinding(skill);
      return {
        system: list.system,
        trait: skill.trait.name,
        tree: skill.trait.tree,
        verdict: skill.verdict,
        must_for: skill.neededBy.map(characterNamer(list)).join(', '),
        character: finding && characterNamer(list)(finding.subject),
        scenarios: finding?.scenarios.join(', '),
        metric: finding && metricName(finding),
        ...figureCells(finding?.gain),
      };
    }),
  );
  const trees = lists.flatMap(({ system, trees: systemTrees }) =>
    systemTrees.map((tree) => ({ system, tree: tree.name, ...tree })),
  );
  return [
    csvTable('skill_list', ['system', 'trait', 'tree', 'verdict', 'must_for', ...FINDING_COLUMNS], skills),
    csvTable('skill_trees', ['system', 'tree', 'verdict', 'skills', 'worthwhile', 'unsettled'], trees),
  ].filter(({ rows }) => rows.length > 0);
}

export function listJson(list: ListJudgement) {
  const nameOf = characterNamer(list);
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
    characters: list.characters.map(({ subject, allowance, best, ablations }) => ({
      name: nameOf(subject),
      [subject.builds.allowance.key]: allowance,
      metric: subject.metric.name,
      best: {
        ranks: Object.fromEntries(subject.builds.traits.map(({ name }, index) => [name, best.ranks[index]])),
        result: best.result,
      },
      without: ablations.map(({ trait, change }) => ({ name: trait.name, againstBest: change })),
    })),
  };
}
