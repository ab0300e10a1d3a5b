import type { Pairing, PlayRange } from '../../analysis/compare/pairings.js';
import { labelOf } from '../../analysis/summary.js';
import { PLAYS } from '../../engine/matchup.js';
import { sideName } from '../../scenario/encounter.js';
import { withPlay } from '../../scenario/players.js';
import type { Case } from '../../scenario/scenario.js';
import { assumed, runsWords, sampleNote, timeoutWarning } from '../assumptions.js';
import { barsWithIntervals, COLOURS, chart, chartOfFirst, panels, WHOLE_SHARE } from '../chart.js';
import { fightersOf, type PageParts, partsOf, withoutVerdict } from '../parts.js';
import { planBlocks, planJson } from '../plans.js';
import type { Block, Chart, Report } from '../report.js';
import { plainNamer } from '../settings.js';
import { csvTable, FIGURE_COLUMNS, LABEL_COLUMNS } from '../tables.js';
import {
  bareFigure,
  capitalised,
  caseHeadings,
  caseNamer,
  count,
  type Namer,
  percent,
  rate,
  the,
  titleOf,
} from '../words.js';

const MOST_CHARTED = 4;
/** The bars are the party's figures: the darker, the better its foes play. */
const SHADES = ['#b5dcf5', COLOURS.sky, COLOURS.blue];
const MEASURES = [
  { key: 'wins', metric: 'win_rate', title: 'Wins' },
  { key: 'deathOrWipe', metric: 'death_or_wipe_rate', title: 'Death or wipe' },
] as const;

/** Gives the command that replays a fight of a pairing. */
type ReplayCommand = (played: Case, fight: number, pairing: Pairing) => string;

export function pairingsReport(results: readonly PlayRange[], replayCommand: ReplayCommand): Report {
  const cases = results.map(({ played }) => played);
  const nameOf = caseNamer(cases);
  const headingOf = caseHeadings(cases);
  const rows = results.flatMap(({ played, pairings }) =>
    pairings.flatMap((pairing) =>
      MEASURES.map(({ key, metric }) => ({
        ...labelOf(played),
        party_play: pairing.party,
        foes_play: pairing.foes,
        subject: sideName(played.encounter, 0),
        metric,
        ...pairing[key],
        runs: played.runs,
      })),
    ),
  );
  const columns = [
    ...LABEL_COLUMNS,
    'party_play',
    'foes_play',
    'subject',
    'metric',
    ...FIGURE_COLUMNS,
    'runs',
  ] as const;
  return {
    title: titleOf(cases),
    answer: results.flatMap((result) => [headingOf(result.played), ...section(result, replayCommand)]),
    ...pairingsPage(results, replayCommand),
    warnings: results.flatMap(({ played, pairings }) =>
      pairings.flatMap((pairing) =>
        timeoutWarning(`${nameOf(played)}, ${wordsFor(played, pairing)}`, pairing.timeoutRate, played),
      ),
    ),
    tables: [csvTable('play', columns, rows)],
    charts: [chartOfFirst(MOST_CHARTED, results, (some) => rangeChart(some, plainNamer(cases)))],
    json: results.map(({ played, pairings, decidedBy }) => ({
      ...labelOf(played),
      runs: played.runs,
      decided_by: decidedBy,
      pairings: pairings.map(({ party, foes, wins, deathOrWipe }) => ({
        party,
        foes,
        win_rate: wins,
        death_or_wipe_rate: deathOrWipe,
      })),
      plans: pairings.flatMap(({ plans }) => plans.map((plan) => planJson(played.encounter, plan))),
    })),
  };
}

const wordsFor = ({ encounter }: Case, { party, foes }: Pairing): string =>
  `${party} ${sideName(encounter, 0)} against ${foes} ${sideName(encounter, 1)}`;

function verdict({ played, worst, best, decidedBy }: PlayRange): string {
  const party = sideName(played.encounter, 0);
  const [least, most] = [worst, best].map(({ wins }) => percent(wins.value, 0));
  if (decidedBy === 'play')
    return `Play decides this: wins for ${party} run from ${least} (${wordsFor(played, worst)}) to ${most} (${wordsFor(played, best)}).`;
  return `The stats decide this: however the sides play, wins for ${party} stay ${least === most ? `at about ${most}` : `between ${least} and ${most}`}.`;
}

const extreme = (played: Case, pairing: Pairing, label: string) => ({
  label,
  text: rate(pairing.wins),
  note: capitalised(wordsFor(played, pairing)),
});

function gistOf({ played, worst, best, decidedBy }: PlayRange): Block[] {
  const [least, most] = [worst, best].map(({ wins }) => bareFigure('win_rate', wins, true));
  const wins = `${the(sideName(played.encounter, 0))} would win ${least === most ? `about ${most}` : `from ${least} to ${most}`} of the time`;
  const headline =
    decidedBy === 'play'
      ? `Play decides this: ${wins}, by how well each side plays.`
      : `The stats decide this: ${wins}, however the sides play.`;
  return [{ headline }, { figures: [extreme(played, worst, 'Fewest wins'), extreme(played, best, 'Most wins')] }];
}

function gistOfAll(results: readonly PlayRange[], nameOf: Namer): Block[] {
  const reach = ({ worst, best }: PlayRange): number => best.wins.value - worst.wins.value;
  const [{ played, worst, best }] = results.toSorted((one, other) => reach(other) - reach(one));
  const byPlay = results.filter(({ decidedBy }) => decidedBy === 'play').length;
  const all = `${count(results.length)} results`;
  const who =
    byPlay === 0
      ? `The stats decide all ${all}`
      : `Play decides ${byPlay === results.length ? 'all' : `${count(byPlay)} of`} ${all}`;
  return [
    { headline: `${who}. Play counts most in ${nameOf(played)}`.replace(/\.?$/, '.') },
    { figures: [extreme(played, worst, 'Fewest wins there'), extreme(played, best, 'Most wins there')] },
  ];
}

function pairingsPage(results: readonly PlayRange[], replayCommand: ReplayCommand): PageParts {
  const nameOf = plainNamer(results.map(({ played }) => played));
  return {
    lead: [
      ...(results.length === 1 ? gistOf(results[0]) : gistOfAll(results, nameOf)),
      { chart: chartOfFirst(MOST_CHARTED, results, (some) => rangeChart(some, nameOf, MEASURES.slice(0, 1))) },
    ],
    details: partsOf(
      results.map((result) => ({
        played: result.played,
        gist: gistOf(result),
        sections: [
          { heading: 'Every pairing, and how to play it', isOpen: true },
          ...withoutVerdict(section(result, replayCommand)),
          { heading: 'Wins beside deaths' },
          { chart: rangeChart([result], nameOf) },
        ],
        cast: [{ fighters: fightersOf(result.played) }],
      })),
    ),
  };
}

function section(result: PlayRange, replayCommand: ReplayCommand): Block[] {
  const { played, pairings } = result;
  const [party, foes] = [0, 1].map((side) => sideName(played.encounter, side));
  const tables = MEASURES.map(({ key, title }) => ({
    head: [title, ...PLAYS.map((play) => `${play} ${foes}`)],
    rows: PLAYS.map((play) => [
      `${play} ${party}`,
      ...pairings.filter((each) => each.party === play).map((each) => rate(each[key])),
    ]),
  }));
  const plans = pairings.toReversed().flatMap((pairing) =>
    pairing.plans.flatMap((plan) =>
      planBlocks(played.encounter, plan, (fight) => ({
        preformatted: [`  ${replayCommand(played, fight, pairing)}`],
      })),
    ),
  );
  const middle = withPlay(withPlay(played.encounter, 0, 'sensible'), 1, 'sensible');
  return [
    { headline: verdict(result) },
    ...tables,
    ...plans,
    {
      text: `Plans are against sensible play. Your orders hold in every pairing; in the middle one, ${assumed({ ...played, encounter: middle }).replace('Play:', 'play is')}`,
    },
    { text: sampleNote(played.runs, [played]) },
  ];
}

function rangeChart(results: readonly PlayRange[], nameOf: Namer, measures = MEASURES.slice()): Chart {
  const cases = results.map(({ played }) => played);
  const [party, foes] = [0, 1].map((side) => sideName(cases[0].encounter, side));
  const rows = results.flatMap(({ played, pairings }, at) =>
    measures.flatMap(({ key, title }, place) =>
      pairings.map((pairing) => ({
        panel: results.length > 1 ? `${title}: ${nameOf(played)}` : title,
        panelOrder: at * MEASURES.length + place,
        label: `${pairing.party} ${party}`,
        group: `against ${pairing.foes} ${foes}`,
        ...pairing[key],
        text: percent(pairing[key].value, 0),
        tip: `${nameOf(played)}. ${title}, ${wordsFor(played, pairing)}: ${rate(pairing[key])}`,
      })),
    ),
  );
  const groups = PLAYS.map((play) => `against ${play} ${foes}`);
  const bars = barsWithIntervals(
    measures.length > 1 ? 'Share of fights' : `Wins for ${the(party)}`,
    WHOLE_SHARE,
    groups,
    SHADES,
  );
  return chart(
    'play',
    'How far it hangs on play',
    `${titleOf(cases)}, for ${party}; ${runsWords(cases)} of each pairing. Lines are 95% intervals.`,
    rows,
    panels(results.length * measures.length, bars, [], 200),
  );
}
