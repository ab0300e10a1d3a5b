import type { BestBuilds } from '../../analysis/skills/best-builds.js';
import type { Subject } from '../../analysis/skills/subject.js';
import { isShare } from '../../scenario/metrics.js';
import { COLOURS, chart, names, quantity, smallPanels, TIP, WIDTH } from '../chart.js';
import type { Chart } from '../report.js';
import { asShown, capitalised, change, figure, metricWords, systemTitle } from '../words.js';
import { betterWay, buildWords, gain, type Study, worthUnit } from './words.js';

const NOISE = 'within noise';
const CELL = 26;

/** Those that show the headline come first. */
export const skillsCharts = (studies: readonly Study[]): Chart[] => [
  ...studies.flatMap(({ subject, best }) => (best ? buildsChart(subject, best) : [])),
  ...studies.map(overallChart),
  ...studies.map(ranksChart),
];

/** Colours by `group`, with a legend of those that occur. */
export function colourBy(rows: readonly { group: string }[], colours: Record<string, string>): object {
  const domain = Object.keys(colours).filter((group) => rows.some((row) => row.group === group));
  return names('group', {
    scale: { domain, range: domain.map((group) => colours[group]) },
    ...(domain.length < 2 && { legend: null }),
  });
}

const who = ({ name, system }: Subject): string => `${name} under ${systemTitle(system)}`;

export function overallChart({ subject, worth }: Study): Chart {
  const kinds = { stat: 'stat', skill: 'skill', hp: 'HP' };
  const rows = worth.traits.flatMap(({ trait, overall, verdict }) =>
    overall === undefined
      ? []
      : {
          label: trait.name,
          group: overall.beyondNoise ? kinds[trait.kind] : NOISE,
          ...asShown(subject.metric.metric, overall),
          text: `${gain(subject, overall)}${verdict === 'weak' || verdict === 'never rolled' ? `, ${verdict}` : ''}`,
          tip: `${trait.name}: ${change(subject.metric.metric, overall)} per ${subject.builds.unit}; ${verdict}`,
        },
  );
  const idle = worth.traits.length - rows.length;
  const unshown = idle > 0 ? ` Not shown: ${idle} never rolled.` : '';
  const x = (field: string) => quantity(field, worthUnit(subject), { axis: { tickCount: 6, labelFlush: false } });
  const colours = { stat: COLOURS.orange, skill: COLOURS.sky, HP: COLOURS.green, [NOISE]: COLOURS.grey };
  return chart(
    `skills_${subject.system}`,
    `What each is worth for its price: ${who(subject)}`,
    `From the lowest rank to the highest, with 95% intervals.${betterWay(subject)}${unshown}`,
    rows,
    {
      width: WIDTH - 100,
      height: { step: 22 },
      encoding: { y: names('label'), tooltip: TIP },
      layer: [
        { mark: 'bar', encoding: { x: x('value'), color: colourBy(rows, colours) } },
        { mark: { type: 'rule', strokeWidth: 1.5 }, encoding: { x: x('low'), x2: { field: 'high' } } },
        {
          transform: [{ calculate: 'max(datum.high, 0)', as: 'end' }],
          mark: { type: 'text', align: 'left', dx: 5 },
          encoding: { x: x('end'), text: { field: 'text' } },
        },
      ],
    },
  );
}

export function ranksChart({ subject, worth }: Study): Chart {
  const rows = worth.traits.flatMap(({ trait, rungs }, panelOrder) =>
    rungs.flatMap(({ rank, price, worth: each }) =>
      each === undefined
        ? []
        : {
            panel: trait.name,
            panelOrder,
            rank,
            group: each.beyondNoise ? (rank <= trait.rank ? 'has it' : 'could buy it') : NOISE,
            ...asShown(subject.metric.metric, each),
            tip: `${trait.name}, rank ${rank}, price ${price}${rank <= trait.rank ? ', has it' : ''}: ${gain(subject, each)}`,
          },
    ),
  );
  const colours = { 'has it': COLOURS.green, 'could buy it': COLOURS.orange, [NOISE]: COLOURS.grey };
  const panelCount = new Set(rows.map(({ panel }) => panel)).size;
  const y = (field: string) => quantity(field, null, { axis: { tickCount: 4 } });
  return chart(
    `skill_ranks_${subject.system}`,
    `Rank by rank: ${who(subject)}`,
    `${worthUnit(subject)} on each rank, with 95% intervals.${betterWay(subject)}`,
    rows,
    smallPanels(
      panelCount,
      { axis: { x: 'independent' } },
      {
        height: panelCount > 6 ? 80 : 120,
        encoding: {
          x: { field: 'rank', type: 'ordinal', title: 'Rank', axis: { labelAngle: 0, labelOverlap: true } },
          tooltip: TIP,
        },
        layer: [
          { mark: 'bar', encoding: { y: y('value'), color: colourBy(rows, colours) } },
          { mark: { type: 'rule', strokeWidth: 1.5 }, encoding: { y: y('low'), y2: { field: 'high' } } },
        ],
      },
    ),
  );
}

/** Each build's ranks as a row of cells, beside how it did. */
export function buildsChart(subject: Subject, best: BestBuilds): Chart {
  const { metric, builds } = subject;
  const lines = [
    ...best.builds.map((build, place) => ({ label: String(place + 1), words: buildWords(best, build), ...build })),
    { label: 'as written', words: 'as written', ranks: builds.traits.map(({ rank }) => rank), level: best.asWritten },
  ];
  const columns = builds.traits
    .map((trait, at) => ({ trait, at }))
    .filter(({ at }) => lines.some(({ ranks }) => ranks[at] > 0));
  const rows = lines.flatMap(({ label, words, ranks, level }) => {
    const tip = `${words}: ${figure(metric.metric, level)}`;
    return [
      { label, part: 'result', ...level, tip },
      ...columns.map(({ trait, at }) => ({ label, part: 'rank', trait: trait.name, rank: ranks[at], tip })),
    ];
  });
  const only = (part: string) => [{ filter: { field: 'part', equal: part } }];
  const top = Math.max(1, ...lines.flatMap(({ ranks }) => columns.map(({ at }) => ranks[at])));
  const axis = {
    scale: { zero: false },
    axis: { tickCount: 4, labelFlush: false, ...(isShare(metric.metric) && { format: '.3~p' }) },
  };
  const height = { step: CELL };
  return chart(
    `builds_${subject.system}`,
    `The best builds of ${builds.allowance.words(best.allowance)}: ${who(subject)}`,
    `The ranks of each, and how it did on fresh fights, with 95% intervals.${betterWay(subject)}`,
    rows,
    {
      spacing: 18,
      hconcat: [
        {
          transform: only('rank'),
          width: { step: columns.length > 8 ? CELL - 4 : CELL + 14 },
          height,
          encoding: { x: names('trait', { axis: { labelAngle: -45 } }), y: names('label'), tooltip: TIP },
          layer: [
            {
              mark: { type: 'rect', stroke: 'white' },
              encoding: {
                color: quantity('rank', null, {
                  scale: { domain: [0, top], range: ['#f4f4f4', COLOURS.sky], interpolate: 'rgb' },
                  legend: null,
                }),
              },
            },
            {
              transform: [{ filter: 'datum.rank > 0' }],
              mark: { type: 'text', color: 'black' },
              encoding: { text: { field: 'rank' } },
            },
          ],
        },
        {
          transform: only('result'),
          width: 220,
          height,
          encoding: { y: names('label', { axis: { labels: false, domain: false, grid: true } }), tooltip: TIP },
          layer: [
            {
              mark: { type: 'point', filled: true, size: 70, opacity: 1, color: COLOURS.green },
              encoding: { x: quantity('value', capitalised(metricWords(metric)), axis) },
            },
            {
              mark: { type: 'rule', strokeWidth: 1.5 },
              encoding: { x: quantity('low', capitalised(metricWords(metric))), x2: { field: 'high' } },
            },
          ],
        },
      ],
    },
  );
}
