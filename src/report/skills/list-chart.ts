import type { ListJudgement, SkillJudgement } from '../../analysis/skills/judge-list.js';
import { perPrice } from '../../analysis/skills/trait-values.js';
import { isFraction } from '../../scenario/metrics.js';
import { buildChart, COLOURS, nominal, panels, quantitative, TOOLTIP } from '../charts/chart.js';
import type { Chart } from '../model/report.js';
import { metricLabel, systemTitle } from '../text/format.js';
import { colourByGroup } from './charts.js';
import { directionNote } from './format.js';
import { decidingFinding, describeGain, describeNeededBy } from './list-format.js';

const UNJUDGED = 'not judged';
const VERDICT_COLOURS: Record<string, string> = {
  'must-have': COLOURS.orange,
  worthwhile: COLOURS.green,
  'worthwhile for its score': COLOURS.sky,
  'never worth a point': COLOURS.purple,
  [UNJUDGED]: COLOURS.grey,
};

function panelTitle({ system, trees }: ListJudgement, { trait }: SkillJudgement): string {
  const tree = trees.find(({ name }) => name === trait.tree);
  return tree ? `${tree.name}: ${tree.worthwhile} of ${tree.skills} worthwhile` : systemTitle(system);
}

/** Draws every skill's gain and verdict, with one panel per skill tree. */
export function listChart(lists: readonly ListJudgement[]): Chart {
  const rows = lists.flatMap((list, listIndex) =>
    list.skills.map((skill) => {
      const { trait, verdict, neededBy } = skill;
      const finding = decidingFinding(skill);
      const isForScore = verdict === 'worthwhile' && finding?.isScore;
      const verdictText =
        verdict === 'worthwhile' && neededBy.length > 0 ? `a must for ${describeNeededBy(list, skill)}` : verdict;
      const { value, low, high } = finding?.minGain
        ? perPrice(finding.minGain, finding.gain)
        : { value: 0, low: 0, high: 0 };
      return {
        panel: panelTitle(list, skill),
        panelOrder:
          listIndex * lists[0].trees.length +
          Math.max(
            0,
            list.trees.findIndex(({ name }) => name === trait.tree),
          ),
        label: trait.name,
        group: isForScore ? 'worthwhile for its score' : verdict in VERDICT_COLOURS ? verdict : UNJUDGED,
        value,
        low,
        high,
        text: finding ? verdictText : `unmeasured: ${verdict}`,
        tip: `${trait.name}: ${verdict}${finding ? `; ${describeGain(finding)}` : ''}`,
      };
    }),
  );
  const [{ subject }] = lists[0].characters;
  const unit = `${metricLabel(subject.metric, subject.metric.subject)} in ${isFraction(subject.metric.metric) ? 'percentage points' : 'per cent'}`;
  const hasScore = lists.some(({ skills }) => skills.some((skill) => decidingFinding(skill)?.isScore));
  const x = (field: string) =>
    quantitative(field, `Gain: ${unit}${hasScore ? ', or score in per cent' : ''}`, { axis: { tickCount: 6 } });
  const color = colourByGroup(rows, VERDICT_COLOURS);
  const view = {
    encoding: { y: nominal('label'), tooltip: TOOLTIP },
    layer: [
      { mark: 'bar', encoding: { x: x('value'), color } },
      { mark: { type: 'rule', strokeWidth: 1.5 }, encoding: { x: x('low'), x2: { field: 'high' } } },
      {
        transform: [{ calculate: 'max(datum.high, 0)', as: 'end' }],
        mark: { type: 'text', align: 'left', dx: 5 },
        encoding: { x: x('end'), text: { field: 'text' } },
      },
    ],
  };
  return buildChart(
    'skill_list',
    'Which skills earn their place?',
    `What builds gain from each, with 95% intervals. Unmeasured is not worthless.${directionNote(subject)}`,
    rows,
    panels(new Set(rows.map(({ panel }) => panel)).size, view, ['y'], { step: 20 }, 1),
  );
}
