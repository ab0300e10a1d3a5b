import { GRADE_WIN_RATES, GRADES } from '../../analysis/metrics/grades.js';
import { figureOf } from '../../analysis/metrics/result.js';
import { withArticle } from '../../schema/spelling.js';
import { buildChart, COLOURS, nominal, quantitative, TOOLTIP, wide } from '../charts/chart.js';
import { categoriesIn, categoryScale, INTERVAL_LINES, intervalRule } from '../charts/marks.js';
import type { Chart } from '../model/report.js';
import { formatRate, sentences, systemTitle } from '../text/format.js';
import { matchupsOf, partyName } from '../text/names.js';
import { displayNamer } from '../text/paths.js';
import { type AnyResult, isExact, partyFigure, winVerb } from './figures.js';

/** With more results than this, all results of a system share one row. */
const MAX_ROWS = 16;
const PLAY_STYLES = {
  written: { label: 'as written', colour: COLOURS.blue, shape: 'circle', dash: [1, 0] },
  careless: { label: 'played carelessly', colour: 'transparent', shape: 'diamond', dash: [1, 3] },
};

/** The grades are drawn as bands behind the points, and get darker towards deadly. */
const BANDS = GRADES.map((grade, index) => {
  const { low, high } = GRADE_WIN_RATES[grade];
  return { grade, low, high, middle: (low + high) / 2, shade: 0.03 + 0.07 * index };
});
const AXIS = {
  axis: { format: '~%', values: BANDS.map(({ low }) => low).toReversed(), grid: false },
  scale: { domain: [0, 1] },
};

/** Plots every result's win rate on one scale, from deadly to easy. */
export function gradesChart(results: readonly AnyResult[]): Chart {
  const nameOf = displayNamer(matchupsOf(results));
  const isCrowded = results.length > MAX_ROWS;
  const rows = results.flatMap((result) => {
    const name = nameOf(result.matchup);
    const label = isCrowded ? systemTitle(result.matchup.system) : name;
    return [
      { group: PLAY_STYLES.written.label, wins: partyFigure(result, 'win_rate') },
      { group: PLAY_STYLES.careless.label, wins: isCrowded ? undefined : result.careless?.win_rate },
    ].flatMap(({ group, wins }) =>
      wins ? { label, group, ...figureOf(wins), tip: `${name}, ${group}: ${formatRate(wins)}` } : [],
    );
  });
  const title = `Chance to ${winVerb(results[0])} for ${withArticle(partyName(results[0].matchup))}`;
  const x = (field: string) => quantitative(field, title, AXIS);
  const y = nominal('label', { axis: { domain: false, ...(results.length === 1 && { labels: false }) } });
  const plays = categoriesIn(rows, PLAY_STYLES);
  const legend = plays.length > 1 ? {} : null;
  const rule = intervalRule(title);
  const layer = [
    {
      data: { values: BANDS },
      mark: { type: 'rect', color: COLOURS.grey, aria: false },
      encoding: { x: x('low'), x2: { field: 'high' }, opacity: { field: 'shade', type: 'quantitative', scale: null } },
    },
    {
      data: { values: BANDS },
      mark: { type: 'text', y: -8, fontWeight: 'bold', aria: false },
      encoding: { x: x('middle'), text: { field: 'grade' } },
    },
    { ...rule, encoding: { ...rule.encoding, y, strokeDash: categoryScale(plays, 'dash', { legend: null }) } },
    {
      mark: { type: 'point', size: 130, stroke: COLOURS.blue, strokeWidth: 2, opacity: isCrowded ? 0.5 : 1 },
      encoding: {
        y,
        x: x('value'),
        shape: categoryScale(plays, 'shape', { legend }),
        fill: categoryScale(plays, 'colour', { legend }),
        tooltip: TOOLTIP,
      },
    },
  ];
  const note = isExact(results[0]) ? 'These chances are worked out exactly, so they have no margin.' : INTERVAL_LINES;
  const subtitle = sentences(note, plays.length > 1 && 'A hollow diamond is careless play.');
  const view = wide({ layer }, { step: results.length > 2 && !isCrowded ? 24 : 40 });
  return buildChart('grades', 'How hard it is', subtitle, rows, view);
}
