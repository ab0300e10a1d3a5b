import { CLOSE, type Conversion, type Converted, type Trial } from '../../analysis/convert/convert.js';
import { labelOf } from '../../analysis/summary.js';
import { MOST_FOES } from '../../analysis/telling-number.js';
import { plural } from '../../engine/narrator.js';
import { sidesOf } from '../../scenario/encounter.js';
import { READERS } from '../../systems/all-readers.js';
import { assumed, lineUp, seedWords, timeoutWarning } from '../assumptions.js';
import { COLOURS, chart, names, panels, quantity, TIP, WHOLE_SHARE } from '../chart.js';
import { castOf, type PageParts, partsOf, withoutVerdict } from '../parts.js';
import type { Block, Chart, CsvTable, Report } from '../report.js';
import { csvTable, LABEL_COLUMNS, SUMMARY_COLUMNS } from '../tables.js';
import { bareFigure, count, firstFew, listed, marginWords, rate, systemTitle } from '../words.js';

const FILE = 'converted.yaml';
const MOST_NAMES = 6;
/** A party that wins less, or more, than this learns little of a creature's strength. */
const ONE_SIDED = 0.02;
const FIGURES = [
  { figure: 'winRate', words: 'The party wins' },
  { figure: 'hpLost', words: 'Share of its HP that it loses' },
] as const;

const POINTS = `${CLOSE * 100} points`;
const namesOf = (creatures: readonly Converted[]): string =>
  listed(
    firstFew(
      creatures.map(({ creature }) => creature),
      MOST_NAMES,
    ),
  );
const foes = ({ count, creature }: Converted): string => `${count} × ${creature}`;

function headline({ creatures, from, to }: Conversion): string {
  const far = creatures.filter(({ isClose }) => !isClose);
  const close = creatures.length - far.length;
  const share =
    far.length === 0
      ? close === 1
        ? 'The creature'
        : `All ${close} creatures`
      : `${close} of ${plural(creatures.length, 'creature')}`;
  const verdict = `${share} ${close === 1 ? 'is' : 'are'} about as dangerous in ${systemTitle(to)} as in ${systemTitle(from)}`;
  return `${verdict}${far.length > 0 ? `; no close match was found for ${namesOf(far)}` : ''}`.replace(/\.?$/, '.');
}

function shortfall(converted: Converted): string {
  const { before, after, instead, isWeakest } = converted;
  const gap = (figure: 'winRate' | 'hpLost'): number => after[figure].value - before[figure].value;
  const how =
    Math.abs(gap('winRate')) > CLOSE
      ? `${foes(converted)} is now ${gap('winRate') > 0 ? 'an easier' : 'a harder'} fight`
      : `${foes(converted)} is won about as often, but costs the party ${gap('hpLost') > 0 ? 'more' : 'less'}`;
  const why = isWeakest && gap('hpLost') > 0 ? ', even at the lowest stats' : '';
  if (instead === undefined) return `${how}${why}.`;
  const [wins, loses] = FIGURES.map(({ figure }) => bareFigure('win_rate', instead[figure], true));
  return `${how}${why}. Use ${instead.count} instead: the party then wins ${wins}, and loses ${loses} of its HP.`;
}

function answerOf(conversion: Conversion): Block[] {
  const { creatures, from, to, leftOut } = conversion;
  const [{ before, after }] = creatures;
  const both = (converted: Converted, figure: 'winRate' | 'hpLost'): string =>
    [converted.before, converted.after].map((trial) => bareFigure('win_rate', trial[figure], true)).join(' → ');
  const figures = creatures.flatMap((each) =>
    FIGURES.flatMap(({ figure }) => [each.before[figure], each.after[figure]]),
  );
  const list = (text: string, items: readonly string[]): Block[] => (items.length > 0 ? [{ text }, { items }] : []);
  const oneSided = creatures.filter((each) => Math.abs(each.before.winRate.value - 0.5) > 0.5 - ONE_SIDED);
  const replaced = creatures.filter(({ isReplaced }) => isReplaced);
  const runs = creatures.map((each) => each.before.runs);
  const [fewest, most] = [Math.min(...runs), Math.max(...runs)];
  const lacksSpace = READERS[from].hasSpace && !READERS[to].hasSpace;
  return [
    { headline: headline(conversion) },
    {
      head: ['', `In ${systemTitle(to)}`, 'The party wins', 'HP lost', 'Match'],
      rows: creatures.map((each) => [
        foes(each),
        each.after.stats,
        both(each, 'winRate'),
        both(each, 'hpLost'),
        each.isClose ? 'close' : 'not close',
      ]),
      labels: 2,
    },
    {
      text:
        `Before → after, for the party (${lineUp(sidesOf(before.played.encounter)[0])}), against the number, up to ${MOST_FOES}, that came nearest to an even fight. ` +
        `Close is within ${POINTS} in both. ${fewest < most ? `${count(fewest)} to ` : ''}${plural(most, 'fresh fight')} each, ${seedWords([before.played])}. ${marginWords('win_rate', figures)}`,
    },
    ...list(
      `The steps between stats in ${systemTitle(to)} gave nothing closer that keeps the character of these:`,
      creatures.filter(({ isClose }) => !isClose).map(shortfall),
    ),
    ...list(
      'Not carried over (for an ability, with the keys that have no counterpart):',
      creatures.flatMap(({ creature, lost }) => (lost.length > 0 ? `${creature}: ${lost.join('; ')}` : [])),
    ),
    ...[
      `Skills outside a fight${lacksSpace ? ', speeds, ranges' : ''} and the difficulty of checks are never carried over.`,
      oneSided.length > 0 &&
        `These fights are too one-sided for a sure match, so try another party: ${namesOf(oneSided)}.`,
      replaced.length > 0 &&
        `${FILE} replaces the stats that these already had under ${systemTitle(to)}: ${namesOf(replaced)}.`,
      leftOut.length > 0 &&
        `Copied as they are, having no stats under ${systemTitle(from)}: ${listed(firstFew(leftOut, MOST_NAMES))}.`,
      `Before: ${assumed(
        before.played,
        creatures.map((each) => each.before.played),
      )}`,
      `After: ${assumed(
        after.played,
        creatures.map((each) => each.after.played),
      )}`,
      `The new bestiary, with weapons and abilities, is ${FILE}.`,
    ].flatMap((text) => (text ? { text } : [])),
  ];
}

function chartOf(conversion: Conversion): Chart {
  const systems = [`Before: ${systemTitle(conversion.from)}`, `After: ${systemTitle(conversion.to)}`];
  const rows = FIGURES.flatMap(({ figure, words }, panelOrder) =>
    conversion.creatures.flatMap((converted) =>
      [converted.before, converted.after].map((trial, at) => ({
        panel: words,
        panelOrder,
        label: `${foes(converted)}${converted.isClose ? '' : ' (not close)'}`,
        system: systems[at],
        ...trial[figure],
        tip: `${foes(converted)}, ${systemTitle(trial.played.system)}. ${words}: ${rate(trial[figure])}`,
      })),
    ),
  );
  const bySystem = (range: readonly (string | number)[]) => names('system', { scale: { domain: systems, range } });
  const view = {
    encoding: {
      y: names('label'),
      x: quantity('value', null, { ...WHOLE_SHARE, scale: { domain: [0, 1], padding: 8 } }),
    },
    layer: [
      { mark: { type: 'line', color: '#999', strokeWidth: 2 }, encoding: { detail: { field: 'label' } } },
      {
        mark: { type: 'point', filled: true, opacity: 1 },
        encoding: { color: bySystem([COLOURS.orange, COLOURS.green]), size: bySystem([170, 55]), tooltip: TIP },
      },
    ],
  };
  return chart('convert', 'The same fights, before and after', 'The nearer the two dots, the better the match.', rows, {
    ...panels(FIGURES.length, { ...view, width: 200 }, [], { step: 22 }),
    resolve: { axis: { x: 'independent' } },
  });
}

function convertPage(conversion: Conversion): PageParts {
  const { creatures, from, to } = conversion;
  const gap = ({ before, after }: Converted): number => Math.abs(after.winRate.value - before.winRate.value);
  const [worst] = creatures.toSorted((one, other) => gap(other) - gap(one));
  const wins = (trial: Trial) => ({
    label: `Wins in ${systemTitle(trial.played.system)}`,
    text: rate(trial.winRate),
    note: `Against ${foes(worst)}${creatures.length > 1 ? ', the widest gap' : ''}`,
  });
  const close = {
    label: 'Close matches',
    text: `${creatures.filter(({ isClose }) => isClose).length} of ${creatures.length}`,
    note: `Within ${POINTS} in wins and in HP lost`,
  };
  const partOf = (when: 'before' | 'after') => ({
    played: creatures[0][when].played,
    gist: [{ text: when === 'after' ? 'The new stats.' : 'The stats that they had.' }],
    sections: [],
    cast: [{ fighters: castOf(creatures.map((each) => each[when].played)) }],
  });
  return {
    lead: [
      { headline: headline(conversion) },
      { figures: [close, wins(worst.before), wins(worst.after)] },
      { chart: chartOf(conversion) },
    ],
    details: [
      { heading: 'Creature by creature', isOpen: true },
      ...withoutVerdict(answerOf(conversion)),
      { heading: 'Stats before and after' },
      {
        head: ['', systemTitle(from), systemTitle(to)],
        rows: creatures.map((each) => [each.creature, each.before.stats, each.after.stats]),
        labels: 3,
      },
      ...partsOf([partOf('after'), partOf('before')]),
    ],
  };
}

function tablesOf({ creatures, from, to }: Conversion): CsvTable[] {
  const figures = creatures.flatMap(({ creature, count, before, after }) =>
    [before, after].flatMap(({ played, summary, runs }) =>
      summary.map((row) => ({ ...labelOf(played), ...row, runs, creature, count })),
    ),
  );
  const matches = creatures.map(({ creature, count, before, after, isClose, instead, lost }) => ({
    ...labelOf(after.played),
    system: to,
    from,
    creature,
    count,
    stats_before: before.stats,
    stats_after: after.stats,
    close: isClose,
    count_instead: instead?.count,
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
  const trialJson = ({ stats, runs, winRate, hpLost }: Trial) => ({ stats, runs, winRate, hpLostShare: hpLost });
  return {
    title: `${name} in ${systemTitle(to)}`,
    answer: answerOf(conversion),
    ...convertPage(conversion),
    warnings: creatures.flatMap((each) =>
      [each.before, each.after].flatMap(({ played, timeoutRate }) =>
        timeoutWarning(`${foes(each)}, ${systemTitle(played.system)}`, timeoutRate, played),
      ),
    ),
    tables: tablesOf(conversion),
    charts: [chartOf(conversion)],
    files: { [FILE]: conversion.file },
    json: {
      from,
      to,
      variant: before.played.variant,
      seed: before.played.seed,
      creatures: creatures.map(({ creature, count, before, after, isClose, instead, lost }) => ({
        creature,
        count,
        before: trialJson(before),
        after: trialJson(after),
        close: isClose,
        countInstead: instead?.count ?? null,
        notCarried: lost,
      })),
      leftOut,
    },
  };
}
