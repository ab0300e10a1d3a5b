import type { Comparison, Gap, Pair } from '../../analysis/compare/compare.js';
import { labelOf } from '../../analysis/summary.js';
import { sidesOf } from '../../scenario/encounter.js';
import type { Case } from '../../scenario/scenario.js';
import { assumptionsOf, groundsOf, sampleNote, timeoutsIn, timeoutWarning } from '../assumptions.js';
import type { Block, Report } from '../report.js';
import { csvTable, FIGURE_COLUMNS, LABEL_COLUMNS, labelled, summaryTable } from '../tables.js';
import {
  capitalised,
  caseNamer,
  change,
  figure,
  metricWords,
  type Namer,
  NOISE_NOTE,
  noiseMark,
  systemTitle,
  titleOf,
} from '../words.js';
import { compareCharts } from './charts.js';

const MOST_TABLES = 20;
const BLOCKS_NOTE =
  "Each system's stat blocks were written separately, so this is a verdict on these stat blocks, not on the systems. " +
  'Other blocks could turn it round.';

export function compareReport(comparison: Comparison): Report {
  const { contenders, pairs } = comparison;
  const cases = contenders.map(({ played }) => played);
  const nameOf = caseNamer(cases);
  const [first, ...others] = pairs;
  const title = titleOf(cases);
  const differences = pairs.flatMap(({ before, after, gaps }) =>
    gaps.flatMap(({ subject, metric, difference }) => {
      if (difference === undefined) return [];
      const { beyondNoise, ...size } = difference;
      const against = {
        against_scenario: before.scenario,
        against_variant: before.variant,
        against_system: before.system,
      };
      return { ...labelOf(after), ...against, subject, metric, ...size, beyond_noise: beyondNoise, runs: after.runs };
    }),
  );
  const survival = labelled(contenders, (contender) => contender.survival);
  const against = ['against_scenario', 'against_variant', 'against_system'] as const;
  return {
    title,
    answer: [
      { heading: title },
      { headline: `${scopeOf(first, cases)}${verdict(first, nameOf)}` },
      table(first, nameOf),
      ...(['systems', 'versions'] as const).flatMap((across) =>
        overview(
          others.filter((pair) => pair.across === across),
          nameOf,
        ),
      ),
      { text: '' },
      ...(pairs.some(({ before, after }) => before.system !== after.system) ? [{ text: BLOCKS_NOTE }] : []),
      ...assumptionsOf(cases),
      { text: `${sampleNote(cases[0].runs, cases)} ${NOISE_NOTE}` },
    ],
    details: [
      ...others
        .slice(0, MOST_TABLES)
        .flatMap((pair) => [{ heading: `${nameOf(pair.after)} against ${nameOf(pair.before)}` }, table(pair, nameOf)]),
      ...groundsOf(cases),
    ],
    warnings: contenders.flatMap(({ played, summary }) => timeoutWarning(nameOf(played), timeoutsIn(summary), played)),
    tables: [
      { ...summaryTable(contenders), name: 'compare' },
      csvTable(
        'differences',
        [...LABEL_COLUMNS, ...against, 'subject', 'metric', ...FIGURE_COLUMNS, 'beyond_noise', 'runs'],
        differences,
      ),
      csvTable('survival', [...LABEL_COLUMNS, 'round', 'step', ...FIGURE_COLUMNS, 'runs'], survival),
    ],
    charts: compareCharts(comparison, title),
    json: {
      results: contenders.map(({ played, runs, summary }) => ({
        ...labelOf(played),
        runs,
        seed: played.seed,
        summary,
      })),
      differences,
    },
  };
}

/** The two names, less what they share. */
function namesOf({ before, after, across }: Pair, nameOf: Namer): string[] {
  const isOneVersion = before.scenario === after.scenario && before.variant === after.variant;
  return [before, after].map((played) =>
    across === 'systems' && isOneVersion ? systemTitle(played.system) : nameOf(played),
  );
}

/** A verdict on the systems holds for one file and variant, which is named where there are others. */
function scopeOf({ before, across }: Pair, cases: readonly Case[]): string {
  const isAlone = cases.every(({ scenario, variant }) => scenario === before.scenario && variant === before.variant);
  if (across !== 'systems' || isAlone) return '';
  return `${caseNamer(cases.map((each) => ({ ...each, system: before.system })))(before)}: `;
}

function verdict(pair: Pair, nameOf: Namer): string {
  const [gap] = pair.gaps;
  const [from, to] = namesOf(pair, nameOf);
  const [before, after] = [gap.before, gap.after].map((each) => (each ? figure(gap.metric, each) : 'has none'));
  const words = capitalised(metricWords(gap));
  const figures = `${words}: ${from} ${before}; ${to} ${after}.`;
  if (gap.difference === undefined) return figures;
  if (gap.difference.low === gap.difference.high) return `They are the same encounter. ${words}: ${after}.`;
  if (!gap.difference.beyondNoise) return `The difference is within noise. ${figures}`;
  if (gap.metric !== 'death_or_wipe_rate') return figures;
  const scope = pair.before.system === pair.after.system ? '' : 'With these stat blocks, ';
  return `${scope}${gap.difference.value > 0 ? to : from} is deadlier. ${figures}`;
}

const cellsOf = ({ metric, before, after, difference }: Gap): string[] => [
  figure(metric, before),
  figure(metric, after),
  difference ? change(metric, difference) : '–',
  noiseMark(difference),
];

const partyOf = ({ after }: Pair): string => sidesOf(after.encounter)[0].name;

const table = (pair: Pair, nameOf: Namer): Block => ({
  head: [`For ${partyOf(pair)}`, ...namesOf(pair, nameOf), 'Difference', ''],
  rows: pair.gaps.map((gap) => [capitalised(metricWords(gap, partyOf(pair))), ...cellsOf(gap)]),
});

/** A line for each pair, of the figure that leads. */
function overview(pairs: readonly Pair[], nameOf: Namer): Block[] {
  if (pairs.length === 0) return [];
  const [{ across, gaps }] = pairs;
  const rows = pairs.map(({ before, after, gaps: [gap] }) => {
    const [, own, moved, mark] = cellsOf(gap);
    return [nameOf(after), nameOf(before), own, moved, mark];
  });
  return [
    {
      heading: `${across === 'systems' ? 'System against system' : 'Version against version'}: ${metricWords(gaps[0])}`,
    },
    { head: ['', 'Against', 'Its figure', 'Difference', ''], rows, labels: 2 },
  ];
}
