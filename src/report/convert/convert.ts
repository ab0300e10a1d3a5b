import {
  CLOSE_MATCH_GAP,
  type Conversion,
  type ConversionTrial,
  type ConvertedCreature,
} from '../../analysis/convert/convert.js';
import { labelOf } from '../../analysis/metrics/summary.js';
import { MAX_EVEN_COUNT } from '../../analysis/search/even-count.js';
import { plural } from '../../engine/narrator.js';
import { sidesOf } from '../../scenario/encounter.js';
import { READERS } from '../../systems/all-readers.js';
import { buildChart, COLOURS, FULL_PERCENT_AXIS, nominal, panels, quantitative, TOOLTIP } from '../charts/chart.js';
import { csvTable, LABEL_COLUMNS, SUMMARY_COLUMNS } from '../model/csv-tables.js';
import type { Chart, CsvTable, Report, ReportBlock } from '../model/report.js';
import { describeAssumptions, describeSeeds, describeSide, timeoutWarning } from '../sections/assumptions.js';
import { distinctFighters, type PageContent, resultSections, withoutHeadline } from '../sections/page-sections.js';
import {
  describeMargin,
  firstFew,
  formatCompact,
  formatCount,
  formatList,
  formatRate,
  systemTitle,
} from '../text/format.js';

const OUTPUT_FILE = 'converted.yaml';
const MAX_NAMES = 6;
/** A win rate within this distance of 0 or 1 says little about a creature's strength. */
const ONE_SIDED_RATE = 0.02;
const MEASURES = [
  { key: 'winRate', title: 'The party wins' },
  { key: 'hpLost', title: 'Share of its HP that it loses' },
] as const;

const TOLERANCE_TEXT = `${CLOSE_MATCH_GAP * 100} points`;
const listNames = (creatures: readonly ConvertedCreature[]): string =>
  formatList(
    firstFew(
      creatures.map(({ creature }) => creature),
      MAX_NAMES,
    ),
  );
const describeFoes = ({ count, creature }: ConvertedCreature): string => `${count} × ${creature}`;

function headline({ creatures, from, to }: Conversion): string {
  const mismatched = creatures.filter(({ isClose }) => !isClose);
  const closeCount = creatures.length - mismatched.length;
  const subject =
    mismatched.length === 0
      ? closeCount === 1
        ? 'The creature'
        : `All ${closeCount} creatures`
      : `${closeCount} of ${plural(creatures.length, 'creature')}`;
  const verdict = `${subject} ${closeCount === 1 ? 'is' : 'are'} about as dangerous in ${systemTitle(to)} as in ${systemTitle(from)}`;
  return `${verdict}${mismatched.length > 0 ? `; no close match was found for ${listNames(mismatched)}` : ''}`.replace(
    /\.?$/,
    '.',
  );
}

function describeMismatch(converted: ConvertedCreature): string {
  const { before, after, otherCount, isWeakest } = converted;
  const gap = (key: 'winRate' | 'hpLost'): number => after[key].value - before[key].value;
  const difference =
    Math.abs(gap('winRate')) > CLOSE_MATCH_GAP
      ? `${describeFoes(converted)} is now ${gap('winRate') > 0 ? 'an easier' : 'a harder'} fight`
      : `${describeFoes(converted)} is won about as often, but costs the party ${gap('hpLost') > 0 ? 'more' : 'less'}`;
  const reason = isWeakest && gap('hpLost') > 0 ? ', even at the lowest stats' : '';
  if (otherCount === undefined) return `${difference}${reason}.`;
  const [wins, loses] = MEASURES.map(({ key }) => formatCompact('win_rate', otherCount[key], true));
  return `${difference}${reason}. Use ${otherCount.count} instead: the party then wins ${wins}, and loses ${loses} of its HP.`;
}

function answerBlocks(conversion: Conversion): ReportBlock[] {
  const { creatures, from, to, leftOut } = conversion;
  const [{ before, after }] = creatures;
  const beforeAndAfter = (converted: ConvertedCreature, key: 'winRate' | 'hpLost'): string =>
    [converted.before, converted.after].map((trial) => formatCompact('win_rate', trial[key], true)).join(' → ');
  const figures = creatures.flatMap((converted) =>
    MEASURES.flatMap(({ key }) => [converted.before[key], converted.after[key]]),
  );
  const titledList = (text: string, items: readonly string[]): ReportBlock[] =>
    items.length > 0 ? [{ text }, { items }] : [];
  const oneSided = creatures.filter(
    (converted) => Math.abs(converted.before.winRate.value - 0.5) > 0.5 - ONE_SIDED_RATE,
  );
  const replaced = creatures.filter(({ isReplaced }) => isReplaced);
  const runs = creatures.map((converted) => converted.before.runs);
  const [minRuns, maxRuns] = [Math.min(...runs), Math.max(...runs)];
  const lacksSpace = READERS[from].hasSpace && !READERS[to].hasSpace;
  return [
    { headline: headline(conversion) },
    {
      head: ['', `In ${systemTitle(to)}`, 'The party wins', 'HP lost', 'Match'],
      rows: creatures.map((converted) => [
        describeFoes(converted),
        converted.after.stats,
        beforeAndAfter(converted, 'winRate'),
        beforeAndAfter(converted, 'hpLost'),
        converted.isClose ? 'close' : 'not close',
      ]),
      labels: 2,
    },
    {
      text:
        `Before → after, for the party (${describeSide(sidesOf(before.matchup.encounter)[0])}), against the number, up to ${MAX_EVEN_COUNT}, that came nearest to an even fight. ` +
        `Close is within ${TOLERANCE_TEXT} in both. ${minRuns < maxRuns ? `${formatCount(minRuns)} to ` : ''}${plural(maxRuns, 'fresh fight')} each, ${describeSeeds([before.matchup])}. ${describeMargin('win_rate', figures)}`,
    },
    ...titledList(
      `The steps between stats in ${systemTitle(to)} gave nothing closer that keeps the character of these:`,
      creatures.filter(({ isClose }) => !isClose).map(describeMismatch),
    ),
    ...titledList(
      'Not carried over (for an ability, with the keys that have no counterpart):',
      creatures.flatMap(({ creature, lost }) => (lost.length > 0 ? `${creature}: ${lost.join('; ')}` : [])),
    ),
    ...[
      `Skills outside a fight${lacksSpace ? ', speeds, ranges' : ''} and the difficulty of checks are never carried over.`,
      oneSided.length > 0 &&
        `These fights are too one-sided for a sure match, so try another party: ${listNames(oneSided)}.`,
      replaced.length > 0 &&
        `${OUTPUT_FILE} replaces the stats that these already had under ${systemTitle(to)}: ${listNames(replaced)}.`,
      leftOut.length > 0 &&
        `Copied as they are, having no stats under ${systemTitle(from)}: ${formatList(firstFew(leftOut, MAX_NAMES))}.`,
      `Before: ${describeAssumptions(
        before.matchup,
        creatures.map((converted) => converted.before.matchup),
      )}`,
      `After: ${describeAssumptions(
        after.matchup,
        creatures.map((converted) => converted.after.matchup),
      )}`,
      `The new bestiary, with weapons and abilities, is ${OUTPUT_FILE}.`,
    ].flatMap((text) => (text ? { text } : [])),
  ];
}

function conversionChart(conversion: Conversion): Chart {
  const systems = [`Before: ${systemTitle(conversion.from)}`, `After: ${systemTitle(conversion.to)}`];
  const rows = MEASURES.flatMap(({ key, title }, panelOrder) =>
    conversion.creatures.flatMap((converted) =>
      [converted.before, converted.after].map((trial, index) => ({
        panel: title,
        panelOrder,
        label: `${describeFoes(converted)}${converted.isClose ? '' : ' (not close)'}`,
        system: systems[index],
        ...trial[key],
        tip: `${describeFoes(converted)}, ${systemTitle(trial.matchup.system)}. ${title}: ${formatRate(trial[key])}`,
      })),
    ),
  );
  const bySystem = (range: readonly (string | number)[]) => nominal('system', { scale: { domain: systems, range } });
  const view = {
    encoding: {
      y: nominal('label'),
      x: quantitative('value', null, { ...FULL_PERCENT_AXIS, scale: { domain: [0, 1], padding: 8 } }),
    },
    layer: [
      { mark: { type: 'line', color: '#999', strokeWidth: 2 }, encoding: { detail: { field: 'label' } } },
      {
        mark: { type: 'point', filled: true, opacity: 1 },
        encoding: { color: bySystem([COLOURS.orange, COLOURS.green]), size: bySystem([170, 55]), tooltip: TOOLTIP },
      },
    ],
  };
  return buildChart(
    'convert',
    'The same fights, before and after',
    'The nearer the two dots, the better the match.',
    rows,
    {
      ...panels(MEASURES.length, { ...view, width: 200 }, [], { step: 22 }),
      resolve: { axis: { x: 'independent' } },
    },
  );
}

function convertPage(conversion: Conversion): PageContent {
  const { creatures, from, to } = conversion;
  const gap = ({ before, after }: ConvertedCreature): number => Math.abs(after.winRate.value - before.winRate.value);
  const [worst] = creatures.toSorted((a, b) => gap(b) - gap(a));
  const winsFigure = (trial: ConversionTrial) => ({
    label: `Wins in ${systemTitle(trial.matchup.system)}`,
    text: formatRate(trial.winRate),
    note: `Against ${describeFoes(worst)}${creatures.length > 1 ? ', the widest gap' : ''}`,
  });
  const closeFigure = {
    label: 'Close matches',
    text: `${creatures.filter(({ isClose }) => isClose).length} of ${creatures.length}`,
    note: `Within ${TOLERANCE_TEXT} in wins and in HP lost`,
  };
  const sectionFor = (stage: 'before' | 'after') => ({
    matchup: creatures[0][stage].matchup,
    lead: [{ text: stage === 'after' ? 'The new stats.' : 'The stats that they had.' }],
    sections: [],
    roster: [{ fighters: distinctFighters(creatures.map((converted) => converted[stage].matchup)) }],
  });
  return {
    lead: [
      { headline: headline(conversion) },
      { figures: [closeFigure, winsFigure(worst.before), winsFigure(worst.after)] },
      { chart: conversionChart(conversion) },
    ],
    details: [
      { heading: 'Creature by creature', isOpen: true },
      ...withoutHeadline(answerBlocks(conversion)),
      { heading: 'Stats before and after' },
      {
        head: ['', systemTitle(from), systemTitle(to)],
        rows: creatures.map((converted) => [converted.creature, converted.before.stats, converted.after.stats]),
        labels: 3,
      },
      ...resultSections([sectionFor('after'), sectionFor('before')]),
    ],
  };
}

function conversionTables({ creatures, from, to }: Conversion): CsvTable[] {
  const figures = creatures.flatMap(({ creature, count, before, after }) =>
    [before, after].flatMap(({ matchup, summary, runs }) =>
      summary.map((row) => ({ ...labelOf(matchup), ...row, runs, creature, count })),
    ),
  );
  const matches = creatures.map(({ creature, count, before, after, isClose, otherCount, lost }) => ({
    ...labelOf(after.matchup),
    system: to,
    from,
    creature,
    count,
    stats_before: before.stats,
    stats_after: after.stats,
    close: isClose,
    count_instead: otherCount?.count,
    not_carried: lost.join('; '),
  }));
  const columns = [
    'from',
    'creature',
    'count',
    'stats_before',
    'stats_after',
    'close',
    'count_instead',
    'not_carried',
  ] as const;
  return [
    csvTable('convert', [...SUMMARY_COLUMNS, 'creature', 'count'], figures),
    csvTable('convert_creatures', [...LABEL_COLUMNS, ...columns], matches),
  ];
}

export function convertReport(name: string, conversion: Conversion): Report {
  const { creatures, from, to, leftOut } = conversion;
  const [{ before }] = creatures;
  const trialJson = ({ stats, runs, winRate, hpLost }: ConversionTrial) => ({
    stats,
    runs,
    winRate,
    hpLostShare: hpLost,
  });
  return {
    title: `${name} in ${systemTitle(to)}`,
    answer: answerBlocks(conversion),
    ...convertPage(conversion),
    warnings: creatures.flatMap((converted) =>
      [converted.before, converted.after].flatMap(({ matchup, timeoutRate }) =>
        timeoutWarning(`${describeFoes(converted)}, ${systemTitle(matchup.system)}`, timeoutRate, matchup),
      ),
    ),
    tables: conversionTables(conversion),
    charts: [conversionChart(conversion)],
    files: { [OUTPUT_FILE]: conversion.file },
    json: {
      from,
      to,
      variant: before.matchup.variant,
      seed: before.matchup.seed,
      creatures: creatures.map(({ creature, count, before, after, isClose, otherCount, lost }) => ({
        creature,
        count,
        before: trialJson(before),
        after: trialJson(after),
        close: isClose,
        countInstead: otherCount?.count ?? null,
        notCarried: lost,
      })),
      leftOut,
    },
  };
}
