import { figureOf } from '../../analysis/metrics/result.js';
import type { ListJudgement, SkillJudgement } from '../../analysis/skills/judge-list.js';
import { perPrice } from '../../analysis/skills/trait-values.js';
import { isFraction } from '../../scenario/metrics.js';
import { buildChart, COLOURS, panels } from '../charts/chart.js';
import { barsWithIntervals, type Category, colourByCategory } from '../charts/marks.js';
import type { Chart } from '../model/report.js';
import { sentences, systemTitle } from '../text/format.js';
import { metricLabel } from '../text/metrics.js';
import { decidingFinding, describeGain, describeNeededBy, directionNote, VERDICT_LABELS } from './format.js';

const GROUPS = {
  mustHave: { label: VERDICT_LABELS['must-have'], colour: COLOURS.orange },
  worthwhile: { label: VERDICT_LABELS.worthwhile, colour: COLOURS.green },
  forScore: { label: 'worthwhile for its score', colour: COLOURS.sky },
  worthless: { label: VERDICT_LABELS['never worth a point'], colour: COLOURS.purple },
  unjudged: { label: 'not judged', colour: COLOURS.grey },
};

function groupOf(skill: SkillJudgement): Category {
  if (skill.verdict === 'must-have') return GROUPS.mustHave;
  if (skill.verdict === 'worthwhile') return decidingFinding(skill)?.isScore ? GROUPS.forScore : GROUPS.worthwhile;
  return skill.verdict === 'never worth a point' ? GROUPS.worthless : GROUPS.unjudged;
}

function skillRow(list: ListJudgement, skill: SkillJudgement, firstPanel: number) {
  const { trait, verdict, neededBy } = skill;
  const finding = decidingFinding(skill);
  const tree = list.trees.find(({ name }) => name === trait.tree);
  const label = VERDICT_LABELS[verdict];
  const measuredText =
    verdict === 'worthwhile' && neededBy.length > 0 ? `a must for ${describeNeededBy(list, skill)}` : label;
  return {
    panel: tree ? `${tree.name}: ${tree.worthwhile} of ${tree.skills} worthwhile` : systemTitle(list.system),
    panelOrder: firstPanel + (tree ? list.trees.indexOf(tree) : 0),
    label: trait.name,
    group: groupOf(skill).label,
    ...(finding?.minGain ? figureOf(perPrice(finding.minGain, finding.gain)) : { value: 0, low: 0, high: 0 }),
    text: finding ? measuredText : `unmeasured: ${label}`,
    tip: `${trait.name}: ${label}${finding ? `; ${describeGain(finding)}` : ''}`,
  };
}

/** Draws every skill's gain and verdict, with one panel per skill tree. */
export function listChart(lists: readonly ListJudgement[]): Chart {
  const rows = lists.flatMap((list, index) =>
    list.skills.map((skill) => skillRow(list, skill, index * lists[0].trees.length)),
  );
  const [{ subject }] = lists[0].characters;
  const unit = `${metricLabel(subject.metric, subject.metric.subject)} in ${isFraction(subject.metric.metric) ? 'percentage points' : 'per cent'}`;
  const hasScore = lists.some(({ skills }) => skills.some((skill) => decidingFinding(skill)?.isScore));
  const title = `Gain: ${unit}${hasScore ? ', or score in per cent' : ''}`;
  const bars = barsWithIntervals(title, { axis: { tickCount: 6 } }, { colour: colourByCategory(rows, GROUPS) });
  const legend = 'What builds gain from each, with 95% intervals. Unmeasured is not worthless.';
  const subtitle = sentences(legend, directionNote(subject));
  const view = panels(new Set(rows.map(({ panel }) => panel)).size, bars, ['y'], { step: 20 }, 1);
  return buildChart('skill_list', 'Which skills earn their place?', subtitle, rows, view);
}
