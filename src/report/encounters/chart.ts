import type { ConfirmedLineUp } from '../../analysis/encounters/encounters.js';
import { GRADE_WIN_RATES, type Grade } from '../../analysis/metrics/grades.js';
import { buildChart, COLOURS, FULL_PERCENT_AXIS, nominal, panels, quantitative, TOOLTIP } from '../charts/chart.js';
import type { Chart } from '../model/report.js';
import { describeGrade } from '../sections/party.js';
import { formatCompact, formatRate, type MatchupNamer } from '../text/format.js';
import { describeLineUp, describeWinRange, KIND_LABELS, mainFigures } from './format.js';

const SERIES = ['the party wins', 'a death or a wipe'];

export function encountersChart(
  shown: readonly ConfirmedLineUp[],
  grade: Grade,
  isFound: boolean,
  nameOf: MatchupNamer,
): Chart {
  const panelNames = [...new Set(shown.map(({ matchup }) => nameOf(matchup)))];
  const rows = shown.flatMap((proposal) => {
    const { wins, deaths } = mainFigures(proposal);
    const panel = nameOf(proposal.matchup);
    return [wins, deaths].map((estimate, index) => ({
      panel,
      panelOrder: panelNames.indexOf(panel),
      label: [KIND_LABELS[proposal.kind], describeLineUp(proposal.lineUp)].join(': '),
      series: SERIES[index],
      value: estimate.value,
      low: estimate.low,
      high: estimate.high,
      text: formatCompact(estimate.metric, estimate, true),
      tip: `${panelNames.length > 1 ? `${panel}, ` : ''}${describeLineUp(proposal.lineUp)}: ${SERIES[index]}, ${formatRate(estimate)}`,
    }));
  });
  const x = (field: string) => quantitative(field, 'Share of fights', FULL_PERCENT_AXIS);
  const bySeries = (range: readonly string[]) => nominal('series', { scale: { domain: SERIES, range } });
  // This Vega expression splits the label at its colon, putting the kind and the foes on separate lines.
  const labelExpr =
    "[slice(datum.label, 0, indexof(datum.label, ':')), slice(datum.label, indexof(datum.label, ':') + 2)]";
  const { low, high } = GRADE_WIN_RATES[grade];
  const view = {
    layer: [
      {
        transform: [{ aggregate: [{ op: 'count', as: 'rows' }] }],
        mark: { type: 'rect', color: COLOURS.grey, opacity: 0.2 },
        encoding: { x: { datum: low, type: 'quantitative' }, x2: { datum: high } },
      },
      {
        encoding: {
          y: nominal('label', { axis: { labelExpr, labelOffset: -7, maxExtent: 360, grid: true } }),
          tooltip: TOOLTIP,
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
          ...SERIES.map((series, index) => ({
            transform: [{ filter: { field: 'series', equal: series } }],
            mark: { type: 'text', dy: index === 0 ? -12 : 13 },
            encoding: { x: x('value'), text: { field: 'text' } },
          })),
        ],
      },
    ],
  };
  return buildChart(
    'encounters',
    `${isFound ? 'Line-ups for' : 'What came nearest to'} ${describeGrade(grade)}`,
    `In the band the party wins ${describeWinRange(grade)} of the time; with 95% intervals.`,
    rows,
    panels(panelNames.length, view, ['y'], { step: 44 }, 1),
  );
}
