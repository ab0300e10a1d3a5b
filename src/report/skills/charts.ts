import type { BestBuilds } from '../../analysis/skills/best-builds.js';
import type { SkillSubject } from '../../analysis/skills/subject.js';
import { isFraction } from '../../scenario/metrics.js';
import { buildChart, CHART_WIDTH, COLOURS, nominal, quantitative, smallPanels, TOOLTIP } from '../charts/chart.js';
import type { Chart } from '../model/report.js';
import { capitalise, formatChange, formatFigure, metricLabel, systemTitle, toDisplayUnits } from '../text/format.js';
import { describeBuild, directionNote, formatGain, gainUnit, type SkillStudy } from './format.js';

const NOISE_GROUP = 'within noise';
const CELL_SIZE = 26;

/** Returns every chart of `skills`, starting with those that illustrate the headline. */
export const skillsCharts = (studies: readonly SkillStudy[]): Chart[] => [
  ...studies.flatMap(({ subject, best }) => (best ? buildsChart(subject, best) : [])),
  ...studies.map(overallChart),
  ...studies.map(ranksChart),
];

/** Colours marks by their `group` field. The legend lists only the groups that occur. */
export function colourByGroup(rows: readonly { group: string }[], colours: Record<string, string>): object {
  const domain = Object.keys(colours).filter((group) => rows.some((row) => row.group === group));
  return nominal('group', {
    scale: { domain, range: domain.map((group) => colours[group]) },
    ...(domain.length < 2 && { legend: null }),
  });
}

const describeCharacter = ({ name, system }: SkillSubject): string => `${name} under ${systemTitle(system)}`;

export function overallChart({ subject, valuation }: SkillStudy): Chart {
  const kindLabels = { stat: 'stat', skill: 'skill', hp: 'HP' };
  const rows = valuation.traits.flatMap(({ trait, overall, verdict }) =>
    overall === undefined
      ? []
      : {
          label: trait.name,
          group: overall.beyondNoise ? kindLabels[trait.kind] : NOISE_GROUP,
          ...toDisplayUnits(subject.metric.metric, overall),
          text: `${formatGain(subject, overall)}${verdict === 'weak' || verdict === 'never rolled' ? `, ${verdict}` : ''}`,
          tip: `${trait.name}: ${formatChange(subject.metric.metric, overall)} per ${subject.builds.unit}; ${verdict}`,
        },
  );
  const omitted = valuation.traits.length - rows.length;
  const omittedNote = omitted > 0 ? ` Not shown: ${omitted} never rolled.` : '';
  const x = (field: string) => quantitative(field, gainUnit(subject), { axis: { tickCount: 6, labelFlush: false } });
  const colours = { stat: COLOURS.orange, skill: COLOURS.sky, HP: COLOURS.green, [NOISE_GROUP]: COLOURS.grey };
  return buildChart(
    `skills_${subject.system}`,
    `What each is worth for its price: ${describeCharacter(subject)}`,
    `From the lowest rank to the highest, with 95% intervals.${directionNote(subject)}${omittedNote}`,
    rows,
    {
      width: CHART_WIDTH - 100,
      height: { step: 22 },
      encoding: { y: nominal('label'), tooltip: TOOLTIP },
      layer: [
        { mark: 'bar', encoding: { x: x('value'), color: colourByGroup(rows, colours) } },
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

export function ranksChart({ subject, valuation }: SkillStudy): Chart {
  const rows = valuation.traits.flatMap(({ trait, byRank }, panelOrder) =>
    byRank.flatMap(({ rank, price, worth: gain }) =>
      gain === undefined
        ? []
        : {
            panel: trait.name,
            panelOrder,
            rank,
            group: gain.beyondNoise ? (rank <= trait.rank ? 'has it' : 'could buy it') : NOISE_GROUP,
            ...toDisplayUnits(subject.metric.metric, gain),
            tip: `${trait.name}, rank ${rank}, price ${price}${rank <= trait.rank ? ', has it' : ''}: ${formatGain(subject, gain)}`,
          },
    ),
  );
  const colours = { 'has it': COLOURS.green, 'could buy it': COLOURS.orange, [NOISE_GROUP]: COLOURS.grey };
  const panelCount = new Set(rows.map(({ panel }) => panel)).size;
  const y = (field: string) => quantitative(field, null, { axis: { tickCount: 4 } });
  return buildChart(
    `skill_ranks_${subject.system}`,
    `Rank by rank: ${describeCharacter(subject)}`,
    `${gainUnit(subject)} on each rank, with 95% intervals.${directionNote(subject)}`,
    rows,
    smallPanels(
      panelCount,
      { axis: { x: 'independent' } },
      {
        height: panelCount > 6 ? 80 : 120,
        encoding: {
          x: { field: 'rank', type: 'ordinal', title: 'Rank', axis: { labelAngle: 0, labelOverlap: true } },
          tooltip: TOOLTIP,
        },
        layer: [
          { mark: 'bar', encoding: { y: y('value'), color: colourByGroup(rows, colours) } },
          { mark: { type: 'rule', strokeWidth: 1.5 }, encoding: { y: y('low'), y2: { field: 'high' } } },
        ],
      },
    ),
  );
}

/** Draws each build's ranks as a row of cells, beside its result. */
export function buildsChart(subject: SkillSubject, best: BestBuilds): Chart {
  const { metric, builds } = subject;
  const entries = [
    ...best.builds.map((build, index) => ({
      label: String(index + 1),
      buildText: describeBuild(best, build),
      ...build,
    })),
    {
      label: 'as written',
      buildText: 'as written',
      ranks: builds.traits.map(({ rank }) => rank),
      result: best.asWritten,
    },
  ];
  const columns = builds.traits
    .map((trait, index) => ({ trait, index }))
    .filter(({ index }) => entries.some(({ ranks }) => ranks[index] > 0));
  const rows = entries.flatMap(({ label, buildText, ranks, result }) => {
    const tip = `${buildText}: ${formatFigure(metric.metric, result)}`;
    return [
      { label, part: 'result', ...result, tip },
      ...columns.map(({ trait, index }) => ({ label, part: 'rank', trait: trait.name, rank: ranks[index], tip })),
    ];
  });
  const filterPart = (part: string) => [{ filter: { field: 'part', equal: part } }];
  const maxRank = Math.max(1, ...entries.flatMap(({ ranks }) => columns.map(({ index }) => ranks[index])));
  const axis = {
    scale: { zero: false },
    axis: { tickCount: 4, labelFlush: false, ...(isFraction(metric.metric) && { format: '.3~p' }) },
  };
  const height = { step: CELL_SIZE };
  return buildChart(
    `builds_${subject.system}`,
    `The best builds of ${builds.allowance.words(best.allowance)}: ${describeCharacter(subject)}`,
    `The ranks of each, and how it did on fresh fights, with 95% intervals.${directionNote(subject)}`,
    rows,
    {
      spacing: 18,
      hconcat: [
        {
          transform: filterPart('rank'),
          width: { step: columns.length > 8 ? CELL_SIZE - 4 : CELL_SIZE + 14 },
          height,
          encoding: { x: nominal('trait', { axis: { labelAngle: -45 } }), y: nominal('label'), tooltip: TOOLTIP },
          layer: [
            {
              mark: { type: 'rect', stroke: 'white' },
              encoding: {
                color: quantitative('rank', null, {
                  scale: { domain: [0, maxRank], range: ['#f4f4f4', COLOURS.sky], interpolate: 'rgb' },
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
          transform: filterPart('result'),
          width: 220,
          height,
          encoding: { y: nominal('label', { axis: { labels: false, domain: false, grid: true } }), tooltip: TOOLTIP },
          layer: [
            {
              mark: { type: 'point', filled: true, size: 70, opacity: 1, color: COLOURS.green },
              encoding: { x: quantitative('value', capitalise(metricLabel(metric)), axis) },
            },
            {
              mark: { type: 'rule', strokeWidth: 1.5 },
              encoding: { x: quantitative('low', capitalise(metricLabel(metric))), x2: { field: 'high' } },
            },
          ],
        },
      ],
    },
  );
}
