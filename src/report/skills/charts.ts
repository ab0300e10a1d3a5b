import { figureOf } from '../../analysis/metrics/result.js';
import type { SkillStudy } from '../../analysis/skills/analyse.js';
import type { BestBuilds } from '../../analysis/skills/best-builds.js';
import { scaledDown } from '../../analysis/skills/gains.js';
import type { ListJudgement, SkillJudgement } from '../../analysis/skills/judge-list.js';
import type { SkillSubject } from '../../analysis/skills/subject.js';
import { isFraction } from '../../scenario/metrics.js';
import {
  buildChart,
  CHART_WIDTH,
  COLOURS,
  nominal,
  panels,
  quantitative,
  smallPanels,
  TOOLTIP,
  wide,
} from '../charts/chart.js';
import { barsWithIntervals, type Category, colourByCategory, intervalRule } from '../charts/marks.js';
import type { Chart } from '../model/report.js';
import { formatChange, formatFigure, sentences, systemTitle, toDisplayUnits } from '../text/format.js';
import { metricLabel, metricTitle } from '../text/metrics.js';
import {
  decidingFinding,
  describeBuild,
  describeCharacter,
  describeGain,
  describeNeededBy,
  directionNote,
  formatGain,
  gainUnit,
  VERDICT_LABELS,
} from './format.js';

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
const VERDICT_GROUPS = {
  mustHave: { label: VERDICT_LABELS['must-have'], colour: COLOURS.orange },
  worthwhile: { label: VERDICT_LABELS.worthwhile, colour: COLOURS.green },
  forScore: { label: 'worthwhile for its score', colour: COLOURS.sky },
  worthless: { label: VERDICT_LABELS['never worth a point'], colour: COLOURS.purple },
  unjudged: { label: 'not judged', colour: COLOURS.grey },
};

/** Draws what all the ranks of each trait are worth, per unit of price. */
export function overallChart({ subject, valuation }: SkillStudy): Chart {
  const { metric } = subject.metric;
  const rows = valuation.traits.flatMap(({ trait, overall, verdict }) => {
    if (overall === undefined) return [];
    const note = verdict === 'weak' || verdict === 'never rolled' ? `, ${VERDICT_LABELS[verdict]}` : '';
    return {
      label: trait.name,
      group: TRAIT_GROUPS[overall.beyondNoise ? trait.kind : 'noise'].label,
      ...toDisplayUnits(metric, overall),
      text: formatGain(subject, overall) + note,
      tip: `${trait.name}: ${formatChange(metric, overall)} per ${subject.rules.unit}; ${VERDICT_LABELS[verdict]}`,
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

/** Draws what each rank is worth, with one panel per trait. */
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
  const { metric, rules, writtenRanks } = subject;
  const { traits } = rules;
  const entries = [
    ...best.builds.map((build, index) => ({ label: String(index + 1), text: describeBuild(best, build), ...build })),
    { label: 'as written', text: 'as written', ranks: writtenRanks, result: best.asWritten },
  ];
  const columns = [...traits.keys()].filter((index) => entries.some(({ ranks }) => ranks[index] > 0));
  const rows = entries.flatMap(({ label, text, ranks, result }) => {
    const tip = `${text}: ${formatFigure(metric.metric, result)}`;
    const cellAt = (index: number) => ({ label, part: 'rank', trait: traits[index].name, rank: ranks[index], tip });
    return [{ label, part: 'result', ...result, tip }, ...columns.map(cellAt)];
  });
  const maxRank = Math.max(1, ...entries.flatMap(({ ranks }) => ranks));
  const title = `The best builds of ${rules.allowance.words(best.allowance)}: ${describeCharacter(subject)}`;
  const legend = 'The ranks of each, and how it did on fresh fights, with 95% intervals.';
  const subtitle = sentences(legend, directionNote(subject));
  const view = { spacing: 18, hconcat: [rankCellsView(columns.length, maxRank), resultsView(subject)] };
  return buildChart(`builds_${subject.system}`, title, subtitle, rows, view);
}

const isForScore = (skill: SkillJudgement): boolean => decidingFinding(skill)?.measure === 'score';

function groupOf(skill: SkillJudgement): Category {
  if (skill.verdict === 'must-have') return VERDICT_GROUPS.mustHave;
  if (skill.verdict === 'worthwhile') return isForScore(skill) ? VERDICT_GROUPS.forScore : VERDICT_GROUPS.worthwhile;
  return skill.verdict === 'never worth a point' ? VERDICT_GROUPS.worthless : VERDICT_GROUPS.unjudged;
}

function skillRow(list: ListJudgement, skill: SkillJudgement, firstPanel: number) {
  const { trait, verdict, neededBy } = skill;
  const finding = decidingFinding(skill);
  const tree = list.trees.find(({ name }) => name === trait.tree);
  const label = VERDICT_LABELS[verdict];
  const measuredText =
    verdict === 'worthwhile' && neededBy.length > 0 ? `a must for ${describeNeededBy(list, skill)}` : label;
  return {
    panel: tree ? `${tree.name}: ${tree.worthwhile} of ${tree.skills} worthwhile` : systemTitle(list.system),
    panelOrder: firstPanel + (tree ? list.trees.indexOf(tree) : 0),
    label: trait.name,
    group: groupOf(skill).label,
    // The smallest gain that matters is one point, or 1% of a mean, so dividing by it gives the axis's unit.
    ...(finding?.minGain ? figureOf(scaledDown(finding.gain, finding.minGain)) : { value: 0, low: 0, high: 0 }),
    text: finding ? measuredText : `unmeasured: ${label}`,
    tip: `${trait.name}: ${label}${finding ? `; ${describeGain(finding)}` : ''}`,
  };
}

/** Draws every skill's gain and verdict, with one panel per skill tree. */
export function listChart(lists: readonly ListJudgement[]): Chart {
  const rows = lists.flatMap((list, index) =>
    list.skills.map((skill) => skillRow(list, skill, index * lists[0].trees.length)),
  );
  const [{ subject }] = lists[0].characters;
  const { metric } = subject;
  const unit = isFraction(metric.metric) ? 'percentage points' : 'per cent';
  const hasScore = lists.some(({ skills }) => skills.some(isForScore));
  const title = `Gain: ${metricLabel(metric, metric.subject)} in ${unit}${hasScore ? ', or score in per cent' : ''}`;
  const bars = barsWithIntervals(title, { axis: { tickCount: 6 } }, { colour: colourByCategory(rows, VERDICT_GROUPS) });
  const legend = 'What builds gain from each, with 95% intervals. Unmeasured is not worthless.';
  const subtitle = sentences(legend, directionNote(subject));
  const view = panels(new Set(rows.map(({ panel }) => panel)).size, bars, {
    independent: ['y'],
    height: { step: 20 },
    columns: 1,
  });
  return buildChart('skill_list', 'Which skills earn their place?', subtitle, rows, view);
}
