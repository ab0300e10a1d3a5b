import type { ConfirmedLineUp } from '../../analysis/encounters/encounters.js';
import { GRADE_WIN_RATES, type Grade } from '../../analysis/metrics/grades.js';
import { figureOf } from '../../analysis/metrics/result.js';
import { buildChart, COLOURS, FULL_PERCENT_AXIS, nominal, panels, quantitative, TOOLTIP } from '../charts/chart.js';
import { categoryPoints, categoryText, intervalRule } from '../charts/marks.js';
import type { Chart } from '../model/report.js';
import { formatCompact, formatRate } from '../text/format.js';
import { describeGrade, describeWinRange } from '../text/metrics.js';
import type { MatchupNamer } from '../text/names.js';
import { printable } from '../text/printable.js';
import { describeLineUp, KIND_LABELS, mainFigures } from './format.js';

const AXIS_TITLE = 'Share of fights';
const SERIES = [
  { key: 'wins', label: 'the party wins', colour: COLOURS.blue, shape: 'circle', dy: -12 },
  { key: 'deaths', label: 'a death or a wipe', colour: COLOURS.purple, shape: 'triangle-up', dy: 13 },
] as const;

export function encountersChart(
  shown: readonly ConfirmedLineUp[],
  grade: Grade,
  isFound: boolean,
  nameOf: MatchupNamer,
): Chart {
  const panelNames = [...new Set(shown.map(({ matchup }) => nameOf(matchup)))];
  const linesOf = ({ kind, lineUp }: ConfirmedLineUp): string[] => [KIND_LABELS[kind], describeLineUp(lineUp)];
  const labelOf = (proposal: ConfirmedLineUp): string => linesOf(proposal).join(': ');
  const rows = shown.flatMap((proposal) => {
    const panel = nameOf(proposal.matchup);
    const panelOrder = panelNames.indexOf(panel);
    return SERIES.map(({ key, label: group }) => {
      const rate = mainFigures(proposal)[key];
      const text = formatCompact(rate.metric, rate, true);
      const tip = `${panelNames.length > 1 ? `${panel}, ` : ''}${describeLineUp(proposal.lineUp)}: ${group}, ${formatRate(rate)}`;
      return { panel, panelOrder, label: labelOf(proposal), group, ...figureOf(rate), text, tip };
    });
  });
  const x = quantitative('value', AXIS_TITLE, FULL_PERCENT_AXIS);
  const { low, high } = GRADE_WIN_RATES[grade];
  const band = {
    transform: [{ aggregate: [{ op: 'count', as: 'rows' }] }],
    mark: { type: 'rect', color: COLOURS.grey, opacity: 0.2 },
    encoding: { x: { datum: low, type: 'quantitative' }, x2: { datum: high } },
  };
  // The axis looks up each label's two lines, the kind and the foes, in this parameter.
  const lines = Object.fromEntries(shown.map((proposal) => [printable(labelOf(proposal)), linesOf(proposal)]));
  const params = [{ name: 'lines', value: lines }];
  const y = nominal('label', {
    axis: { labelExpr: 'lines[datum.value]', labelOffset: -7, maxExtent: 360, grid: true },
  });
  const texts = SERIES.map((series) => categoryText(series, { dy: series.dy }, { x, text: { field: 'text' } }));
  const points = {
    encoding: { y, tooltip: TOOLTIP },
    layer: [intervalRule(AXIS_TITLE), categoryPoints(SERIES, { x }), ...texts],
  };
  const title = `${isFound ? 'Line-ups for' : 'What came nearest to'} ${describeGrade(grade)}`;
  const subtitle = `In the band the party wins ${describeWinRange(grade)} of the time; with 95% intervals.`;
  const view = panels(panelNames.length, { layer: [band, points] }, ['y'], { step: 44 }, 1);
  return buildChart('encounters', title, subtitle, rows, { params, ...view });
}
