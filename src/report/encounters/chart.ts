import type { Confirmed } from '../../analysis/encounters/encounters.js';
import { type Grade, WIN_RATES } from '../../analysis/grades.js';
import { COLOURS, chart, names, panels, quantity, TIP, WHOLE_SHARE } from '../chart.js';
import { aFight } from '../party.js';
import type { Chart } from '../report.js';
import { bareFigure, type Namer, rate } from '../words.js';
import { figuresOf, foesWords, gradeSpan, KIND_WORDS } from './words.js';

const SERIES = ['the party wins', 'a death or a wipe'];

export function encountersChart(shown: readonly Confirmed[], grade: Grade, isFound: boolean, nameOf: Namer): Chart {
  const panelNames = [...new Set(shown.map(({ played }) => nameOf(played)))];
  const rows = shown.flatMap((each) => {
    const { wins, deaths } = figuresOf(each);
    const panel = nameOf(each.played);
    return [wins, deaths].map((figure, at) => ({
      panel,
      panelOrder: panelNames.indexOf(panel),
      label: [KIND_WORDS[each.kind], foesWords(each.lineUp)].join(': '),
      series: SERIES[at],
      value: figure.value,
      low: figure.low,
      high: figure.high,
      text: bareFigure(figure.metric, figure, true),
      tip: `${panelNames.length > 1 ? `${panel}, ` : ''}${foesWords(each.lineUp)}: ${SERIES[at]}, ${rate(figure)}`,
    }));
  });
  const x = (field: string) => quantity(field, 'Share of fights', WHOLE_SHARE);
  const bySeries = (range: readonly string[]) => names('series', { scale: { domain: SERIES, range } });
  // The kind on one line, and the foes on the next.
  const labelExpr =
    "[slice(datum.label, 0, indexof(datum.label, ':')), slice(datum.label, indexof(datum.label, ':') + 2)]";
  const { low, high } = WIN_RATES[grade];
  const view = {
    layer: [
      {
        transform: [{ aggregate: [{ op: 'count', as: 'rows' }] }],
        mark: { type: 'rect', color: COLOURS.grey, opacity: 0.2 },
        encoding: { x: { datum: low, type: 'quantitative' }, x2: { datum: high } },
      },
      {
        encoding: {
          y: names('label', { axis: { labelExpr, labelOffset: -7, maxExtent: 360, grid: true } }),
          tooltip: TIP,
        },
        layer: [
          { mark: { type: 'rule', strokeWidth: 1.5 }, encoding: { x: x('low'), x2: { field: 'high' } } },
          {
            mark: { type: 'point', filled: true, size: 90, opacity: 0.9 },
            encoding: {
              x: x('value'),
              color: bySeries([COLOURS.blue, COLOURS.purple]),
              shape: bySeries(['circle', 'triangle-up']),
            },
          },
          ...SERIES.map((series, at) => ({
            transform: [{ filter: { field: 'series', equal: series } }],
            mark: { type: 'text', dy: at === 0 ? -12 : 13 },
            encoding: { x: x('value'), text: { field: 'text' } },
          })),
        ],
      },
    ],
  };
  return chart(
    'encounters',
    `${isFound ? 'Line-ups for' : 'What came nearest to'} ${aFight(grade)}`,
    `In the band the party wins ${gradeSpan(grade)} of the time; with 95% intervals.`,
    rows,
    panels(panelNames.length, view, ['y'], { step: 44 }, 1),
  );
}
