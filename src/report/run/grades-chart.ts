import { GRADE_WIN_RATES, GRADES } from '../../analysis/metrics/grades.js';
import { buildChart, CHART_WIDTH, COLOURS, nominal, quantitative, TOOLTIP } from '../charts/chart.js';
import type { Chart } from '../model/report.js';
import { formatRate, type MatchupNamer, systemTitle, withArticle } from '../text/format.js';
import { partyFigure, partyOf, type RunSummary } from './headline.js';

/** With more results than this, all results of a system share one row. */
const MAX_ROWS = 16;
const PLAY_LABELS = ['as written', 'played carelessly'];

/** Plots every result's win rate on one scale, from deadly to easy. */
export function gradesChart(
  results: readonly RunSummary[],
  nameOf: MatchupNamer,
  subtitle = 'Lines are 95% intervals.',
): Chart {
  const isCrowded = results.length > MAX_ROWS;
  const rows = results.flatMap((result) => {
    const name = nameOf(result.matchup);
    const label = isCrowded ? systemTitle(result.matchup.system) : name;
    const figures = [partyFigure(result, 'win_rate'), isCrowded ? undefined : result.careless?.wins];
    return figures.flatMap((estimate, index) =>
      estimate
        ? {
            label,
            play: PLAY_LABELS[index],
            ...estimate,
            tip: `${name}, ${PLAY_LABELS[index]}: ${formatRate(estimate)}`,
          }
        : [],
    );
  });
  const title = results[0].matchup.encounter.kind === 'fight' ? 'Chance to win' : 'Chance to finish';
  const axis = { axis: { format: '~%', values: [0, 0.3, 0.7, 0.9], grid: false }, scale: { domain: [0, 1] } };
  const x = (field: string) => quantitative(field, `${title} for ${withArticle(partyOf(results[0]))}`, axis);
  const bands = {
    values: GRADES.map((grade, index) => ({
      grade,
      ...GRADE_WIN_RATES[grade],
      middle: (GRADE_WIN_RATES[grade].low + GRADE_WIN_RATES[grade].high) / 2,
      shade: 0.03 + 0.07 * index,
    })),
  };
  const y = nominal('label', { axis: { domain: false, ...(results.length === 1 && { labels: false }) } });
  const playScale = { domain: PLAY_LABELS.filter((play) => rows.some((row) => row.play === play)) };
  const legend = playScale.domain.length > 1 ? {} : null;
  const layer = [
    {
      data: bands,
      mark: { type: 'rect', color: COLOURS.grey, aria: false },
      encoding: { x: x('low'), x2: { field: 'high' }, opacity: { field: 'shade', type: 'quantitative', scale: null } },
    },
    {
      data: bands,
      mark: { type: 'text', y: -8, fontWeight: 'bold', aria: false },
      encoding: { x: x('middle'), text: { field: 'grade' } },
    },
    {
      mark: { type: 'rule', strokeWidth: 1.5 },
      encoding: {
        y,
        x: x('low'),
        x2: { field: 'high' },
        strokeDash: nominal('play', {
          scale: {
            ...playScale,
            range: [
              [1, 0],
              [1, 3],
            ],
          },
          legend: null,
        }),
      },
    },
    {
      mark: { type: 'point', size: 130, stroke: COLOURS.blue, strokeWidth: 2, opacity: isCrowded ? 0.5 : 1 },
      encoding: {
        y,
        x: x('value'),
        shape: nominal('play', { scale: { ...playScale, range: ['circle', 'diamond'] }, legend }),
        fill: nominal('play', { scale: { ...playScale, range: [COLOURS.blue, 'transparent'] }, legend }),
        tooltip: TOOLTIP,
      },
    },
  ];
  const height = { step: results.length > 2 && !isCrowded ? 24 : 40 };
  return buildChart(
    'grades',
    'How hard it is',
    `${subtitle}${legend ? ' A hollow diamond is careless play.' : ''}`,
    rows,
    {
      width: CHART_WIDTH,
      height,
      layer,
    },
  );
}
