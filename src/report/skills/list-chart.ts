import type { ListJudgement, SkillJudgement } from '../../analysis/skills/list.js';
import { per } from '../../analysis/skills/worth.js';
import { isShare } from '../../scenario/metrics.js';
import { COLOURS, chart, names, panels, quantity, TIP } from '../chart.js';
import type { Chart } from '../report.js';
import { metricWords, systemTitle } from '../words.js';
import { colourBy } from './charts.js';
import { gainWords, needWords, restsOn } from './list-words.js';
import { betterWay } from './words.js';

const UNJUDGED = 'not judged';
const GROUPS: Record<string, string> = {
  'must-have': COLOURS.orange,
  worthwhile: COLOURS.green,
  'worthwhile for its score': COLOURS.sky,
  'never worth a point': COLOURS.purple,
  [UNJUDGED]: COLOURS.grey,
};

function panelOf({ system, trees }: ListJudgement, { trait }: SkillJudgement): string {
  const tree = trees.find(({ name }) => name === trait.tree);
  return tree ? `${tree.name}: ${tree.worthwhile} of ${tree.skills} worthwhile` : systemTitle(system);
}

/** Every skill with its verdict, tree by tree. */
export function listChart(lists: readonly ListJudgement[]): Chart {
  const rows = lists.flatMap((list, place) =>
    list.skills.map((skill) => {
      const { trait, verdict, neededBy } = skill;
      const finding = restsOn(skill);
      const isForScore = verdict === 'worthwhile' && finding?.isScore;
      const words = verdict === 'worthwhile' && neededBy.length > 0 ? `a must for ${needWords(list, skill)}` : verdict;
      const { value, low, high } = finding?.least ? per(finding.least, finding.gain) : { value: 0, low: 0, high: 0 };
      return {
        panel: panelOf(list, skill),
        panelOrder:
          place * lists[0].trees.length +
          Math.max(
            0,
            list.trees.findIndex(({ name }) => name === trait.tree),
          ),
        label: trait.name,
        group: isForScore ? 'worthwhile for its score' : verdict in GROUPS ? verdict : UNJUDGED,
        value,
        low,
        high,
        text: finding ? words : `unmeasured: ${verdict}`,
        tip: `${trait.name}: ${verdict}${finding ? `; ${gainWords(finding)}` : ''}`,
      };
    }),
  );
  const [{ subject }] = lists[0].seats;
  const unit = `${metricWords(subject.metric, subject.metric.subject)} in ${isShare(subject.metric.metric) ? 'percentage points' : 'per cent'}`;
  const hasScore = lists.some(({ skills }) => skills.some((skill) => restsOn(skill)?.isScore));
  const x = (field: string) =>
    quantity(field, `Gain: ${unit}${hasScore ? ', or score in per cent' : ''}`, { axis: { tickCount: 6 } });
  const color = colourBy(rows, GROUPS);
  const view = {
    encoding: { y: names('label'), tooltip: TIP },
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
  return chart(
    'skill_list',
    'Which skills earn their place?',
    `What builds gain from each, with 95% intervals. Unmeasured is not worthless.${betterWay(subject)}`,
    rows,
    panels(new Set(rows.map(({ panel }) => panel)).size, view, ['y'], { step: 20 }, 1),
  );
}
