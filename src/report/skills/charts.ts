import type { BestBuilds } from '../../analysis/skills/best-builds.js';
import type { SkillStudy } from '../../analysis/skills/result.js';
import type { SkillSubject } from '../../analysis/skills/subject.js';
import { isFraction } from '../../scenario/metrics.js';
import {
  buildChart,
  CHART_WIDTH,
  COLOURS,
  nominal,
  quantitative,
  smallPanels,
  TOOLTIP,
  wide,
} from '../charts/chart.js';
import { barsWithIntervals, colourByCategory, intervalRule } from '../charts/marks.js';
import type { Chart } from '../model/report.js';
import { formatChange, formatFigure, sentences, toDisplayUnits } from '../text/format.js';
import { metricTitle } from '../text/metrics.js';
import { describeBuild, describeCharacter, directionNote, formatGain, gainUnit, VERDICT_LABELS } from './format.js';

const CELL_SIZE = 26;
const NOISE = { label: 'within noise', colour: COLOURS.grey };
const TRAIT_GROUPS = {
  stat: { label: 'stat', colour: COLOURS.orange },
  skill: { label: 'skill', colour: COLOURS.sky },
  hp: { label: 'HP', colour: COLOURS.green },
  noise: NOISE,
};
const RANK_GROUPS = {
  owned: { label: 'has it', colour: COLOURS.green },
  available: { label: 'could buy it', colour: COLOURS.orange },
  noise: NOISE,
};

export function overallChart({ subject, valuation }: SkillStudy): Chart {
  const { metric } = subject.metric;
  const rows = valuation.traits.flatMap(({ trait, overall, verdict }) => {
    if (overall === undefined) return [];
    return {
      label: trait.name,
      group: TRAIT_GROUPS[overall.beyondNoise ? trait.kind : 'noise'].label,
      ...toDisplayUnits(metric, overall),
      text: `${formatGain(subject, overall)}${verdict === 'weak' || verdict === 'never rolled' ? `, ${VERDICT_LABELS[verdict]}` : ''}`,
      tip: `${trait.name}: ${formatChange(metric, overall)} per ${subject.builds.unit}; ${VERDICT_LABELS[verdict]}`,
    };
  });
  const omitted = valuation.traits.length - rows.length;
  const subtitle = sentences(
    'From the lowest rank to the highest, with 95% intervals.',
    directionNote(subject),
    omitted > 0 && `Not shown: ${omitted} never rolled.`,
  );
  const colour = colourByCategory(rows, TRAIT_GROUPS);
  const bars = barsWithIntervals(gainUnit(subject), { axis: { tickCount: 6, labelFlush: false } }, { colour });
  const view = { ...wide(bars, { step: 22 }), width: CHART_WIDTH - 100 };
  const title = `What each is worth for its price: ${describeCharacter(subject)}`;
  return buildChart(`skills_${subject.system}`, title, subtitle, rows, view);
}

export function ranksChart({ subject, valuation }: SkillStudy): Chart {
  const rows = valuation.traits.flatMap(({ trait, byRank }, panelOrder) =>
    byRank.flatMap(({ rank, price, worth }) => {
      if (worth === undefined) return [];
      const ownership = rank <= trait.rank ? 'owned' : 'available';
      const group = RANK_GROUPS[worth.beyondNoise ? ownership : 'noise'].label;
      const tip = `${trait.name}, rank ${rank}, price ${price}${ownership === 'owned' ? ', has it' : ''}: ${formatGain(subject, worth)}`;
      return { panel: trait.name, panelOrder, rank, group, ...toDisplayUnits(subject.metric.metric, worth), tip };
    }),
  );
  const panelCount = new Set(rows.map(({ panel }) => panel)).size;
  const x = { field: 'rank', type: 'ordinal', title: 'Rank', axis: { labelAngle: 0, labelOverlap: true } };
  const y = quantitative('value', null, { axis: { tickCount: 4 } });
  const layer = [{ mark: 'bar', encoding: { y, color: colourByCategory(rows, RANK_GROUPS) } }, intervalRule(null, 'y')];
  const panel = { height: panelCount > 6 ? 80 : 120, encoding: { x, tooltip: TOOLTIP }, layer };
  const subtitle = sentences(`${gainUnit(subject)} on each rank, with 95% intervals.`, directionNote(subject));
  const view = smallPanels(panelCount, { axis: { x: 'independent' } }, panel);
  const title = `Rank by rank: ${describeCharacter(subject)}`;
  return buildChart(`skill_ranks_${subject.system}`, title, subtitle, rows, view);
}

function rankCellsView(columnCount: number, maxRank: number): object {
  const scale = { domain: [0, maxRank], range: ['#f4f4f4', COLOURS.sky], interpolate: 'rgb' };
  return {
    transform: [{ filter: { field: 'part', equal: 'rank' } }],
    width: { step: columnCount > 8 ? CELL_SIZE - 4 : CELL_SIZE + 14 },
    height: { step: CELL_SIZE },
    encoding: { x: nominal('trait', { axis: { labelAngle: -45 } }), y: nominal('label'), tooltip: TOOLTIP },
    layer: [
      {
        mark: { type: 'rect', stroke: 'white' },
        encoding: { color: quantitative('rank', null, { scale, legend: null }) },
      },
      {
        transform: [{ filter: 'datum.rank > 0' }],
        mark: { type: 'text', color: 'black' },
        encoding: { text: { field: 'rank' } },
      },
    ],
  };
}

function resultsView({ metric }: SkillSubject): object {
  const axis = { tickCount: 4, labelFlush: false, ...(isFraction(metric.metric) && { format: '.3~p' }) };
  const x = quantitative('value', metricTitle(metric), { scale: { zero: false }, axis });
  return {
    transform: [{ filter: { field: 'part', equal: 'result' } }],
    width: 220,
    height: { step: CELL_SIZE },
    encoding: { y: nominal('label', { axis: { labels: false, domain: false, grid: true } }), tooltip: TOOLTIP },
    layer: [
      { mark: { type: 'point', filled: true, size: 70, opacity: 1, color: COLOURS.green }, encoding: { x } },
      intervalRule(metricTitle(metric)),
    ],
  };
}

/** Draws each build's ranks as a row of cells, beside its result. */
export function buildsChart(subject: SkillSubject, best: BestBuilds): Chart {
  const { metric, builds } = subject;
  const { traits } = builds;
  const entries = [
    ...best.builds.map((build, index) => ({ label: String(index + 1), text: describeBuild(best, build), ...build })),
    { label: 'as written', text: 'as written', ranks: traits.map(({ rank }) => rank), result: best.asWritten },
  ];
  const columns = [...traits.keys()].filter((index) => entries.some(({ ranks }) => ranks[index] > 0));
  const rows = entries.flatMap(({ label, text, ranks, result }) => {
    const tip = `${text}: ${formatFigure(metric.metric, result)}`;
    const cellAt = (index: number) => ({ label, part: 'rank', trait: traits[index].name, rank: ranks[index], tip });
    return [{ label, part: 'result', ...result, tip }, ...columns.map(cellAt)];
  });
  const maxRank = Math.max(1, ...entries.flatMap(({ ranks }) => ranks));
  const title = `The best builds of ${builds.allowance.words(best.allowance)}: ${describeCharacter(subject)}`;
  const legend = 'The ranks of each, and how it did on fresh fights, with 95% intervals.';
  const subtitle = sentences(legend, directionNote(subject));
  const view = { spacing: 18, hconcat: [rankCellsView(columns.length, maxRank), resultsView(subject)] };
  return buildChart(`builds_${subject.system}`, title, subtitle, rows, view);
}
