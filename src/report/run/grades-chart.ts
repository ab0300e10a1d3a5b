import { figureOf } from '../../analysis/metrics/result.js';
import { GRADES, type GradeScale, riskRangeOf } from '../../scenario/grade-scale.js';
import { withArticle } from '../../schema/spelling.js';
import { buildChart, COLOURS, nominal, quantitative, TOOLTIP, wide } from '../charts/chart.js';
import { categoriesIn, categoryScale, INTERVAL_LINES, intervalRule } from '../charts/marks.js';
import type { Chart } from '../model/report.js';
import { formatRate, sentences, systemTitle } from '../text/format.js';
import { RISK_MEANING, sharedScale } from '../text/grades.js';
import { matchupsOf, partyName } from '../text/names.js';
import { displayNamer } from '../text/paths.js';
import { type AnyResult, isExact, partyFigure } from './figures.js';

/** With more results than this, all results of a system share one row. */
const MAX_ROWS = 16;
const SERIES = {
  risk: { label: 'risk', colour: COLOURS.blue, shape: 'circle', dash: [1, 0], size: 170 },
  death: { label: 'a hero dies', colour: COLOURS.vermilion, shape: 'triangle-up', dash: [1, 0], size: 70 },
  careless: { label: 'risk if careless', colour: 'transparent', shape: 'diamond', dash: [1, 3], size: 130 },
};
/** The subtitle names the marks, which keeps this chart low enough for a page's first screen. */
const NO_LEGEND = { legend: null };

/** The grades are drawn as bands behind the points, and get darker towards deadly. */
const bandsOf = (scale: GradeScale) =>
  GRADES.map((grade, index) => {
    const { low, high } = riskRangeOf(grade, scale);
    // The label goes in the middle of the band as it is drawn, on a square-root scale.
    return { grade, low, high, middle: ((Math.sqrt(low) + Math.sqrt(high)) / 2) ** 2, shade: 0.03 + 0.07 * index };
  });

/** Plots every result's risk and chance of a death on one scale, which is stretched so that the low grades show. */
export function gradesChart(results: readonly AnyResult[]): Chart {
  const matchups = matchupsOf(results);
  const nameOf = displayNamer(matchups);
  const isCrowded = results.length > MAX_ROWS;
  const rows = results.flatMap((result) => {
    const name = nameOf(result.matchup);
    const label = isCrowded ? systemTitle(result.matchup.system) : name;
    return [
      { group: SERIES.risk.label, rate: partyFigure(result, 'risk_rate') },
      { group: SERIES.death.label, rate: partyFigure(result, 'any_death_rate') },
      { group: SERIES.careless.label, rate: isCrowded ? undefined : result.careless?.risk_rate },
    ].flatMap(({ group, rate }) =>
      rate ? { label, group, ...figureOf(rate), tip: `${name}, ${group}: ${formatRate(rate)}` } : [],
    );
  });
  const scale = sharedScale(matchups);
  const bands = scale ? bandsOf(scale) : [];
  const title = `Risk for ${withArticle(partyName(matchups[0]))}: ${RISK_MEANING}`;
  const ticks = scale && { values: [...bands.map(({ low }) => low), 1] };
  const axis = { axis: { format: '~%', grid: false, ...ticks }, scale: { type: 'sqrt', domain: [0, 1] } };
  const x = (field: string) => quantitative(field, title, axis);
  const y = nominal('label', { axis: { domain: false, ...(results.length === 1 && { labels: false }) } });
  const series = categoriesIn(rows, SERIES);
  const rule = intervalRule(title);
  const layer = [
    {
      data: { values: bands },
      mark: { type: 'rect', color: COLOURS.grey, aria: false },
      encoding: { x: x('low'), x2: { field: 'high' }, opacity: { field: 'shade', type: 'quantitative', scale: null } },
    },
    {
      data: { values: bands },
      mark: { type: 'text', y: -8, fontWeight: 'bold', aria: false },
      encoding: { x: x('middle'), text: { field: 'grade' } },
    },
    { ...rule, encoding: { ...rule.encoding, y, strokeDash: categoryScale(series, 'dash', NO_LEGEND) } },
    {
      mark: { type: 'point', stroke: COLOURS.blue, strokeWidth: 1.5, opacity: isCrowded ? 0.5 : 1 },
      encoding: {
        y,
        x: x('value'),
        shape: categoryScale(series, 'shape', NO_LEGEND),
        size: categoryScale(series, 'size', NO_LEGEND),
        fill: categoryScale(series, 'colour', NO_LEGEND),
        tooltip: TOOLTIP,
      },
    },
  ];
  const note = isExact(results[0]) ? 'These chances are worked out exactly, so they have no margin.' : INTERVAL_LINES;
  const subtitle = sentences(
    'A dot is the risk, and a triangle the chance that a hero dies.',
    series.includes(SERIES.careless) && 'A hollow diamond is the risk for a careless party.',
    note,
  );
  const view = wide({ layer }, { step: results.length > 2 && !isCrowded ? 24 : 40 });
  return buildChart('grades', 'How hard it is', subtitle, rows, view);
}
