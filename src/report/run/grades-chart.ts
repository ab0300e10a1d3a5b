import { GRADES, WIN_RATES } from '../../analysis/grades.js';
import { COLOURS, chart, names, quantity, TIP, WIDTH } from '../chart.js';
import type { Chart } from '../report.js';
import { type Namer, rate, systemTitle, the } from '../words.js';
import { type Outcome, ofParty, partyOf } from './verdict.js';

/** Of more results than this, each system has one line for all of its own. */
const MOST_LINES = 16;
const PLAYS = ['as written', 'played carelessly'];

/** Every result on one scale, from deadly to easy. */
export function gradesChart(results: readonly Outcome[], nameOf: Namer, subtitle = 'Lines are 95% intervals.'): Chart {
  const isCrowded = results.length > MOST_LINES;
  const rows = results.flatMap((result) => {
    const name = nameOf(result.played);
    const label = isCrowded ? systemTitle(result.played.system) : name;
    const figures = [ofParty(result, 'win_rate'), isCrowded ? undefined : result.careless?.wins];
    return figures.flatMap((own, at) =>
      own ? { label, play: PLAYS[at], ...own, tip: `${name}, ${PLAYS[at]}: ${rate(own)}` } : [],
    );
  });
  const title = results[0].played.encounter.kind === 'fight' ? 'Chance to win' : 'Chance to finish';
  const axis = { axis: { format: '~%', values: [0, 0.3, 0.7, 0.9], grid: false }, scale: { domain: [0, 1] } };
  const x = (field: string) => quantity(field, `${title} for ${the(partyOf(results[0]))}`, axis);
  const bands = {
    values: GRADES.map((grade, at) => ({
      grade,
      ...WIN_RATES[grade],
      middle: (WIN_RATES[grade].low + WIN_RATES[grade].high) / 2,
      shade: 0.03 + 0.07 * at,
    })),
  };
  const y = names('label', { axis: { domain: false, ...(results.length === 1 && { labels: false }) } });
  const plays = { domain: PLAYS.filter((play) => rows.some((row) => row.play === play)) };
  const legend = plays.domain.length > 1 ? {} : null;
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
        strokeDash: names('play', {
          scale: {
            ...plays,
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
        shape: names('play', { scale: { ...plays, range: ['circle', 'diamond'] }, legend }),
        fill: names('play', { scale: { ...plays, range: [COLOURS.blue, 'transparent'] }, legend }),
        tooltip: TIP,
      },
    },
  ];
  const height = { step: results.length > 2 && !isCrowded ? 24 : 40 };
  return chart('grades', 'How hard it is', `${subtitle}${legend ? ' A hollow diamond is careless play.' : ''}`, rows, {
    width: WIDTH,
    height,
    layer,
  });
}
