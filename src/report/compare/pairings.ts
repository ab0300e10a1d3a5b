import type { Pairing, PlayRange } from '../../analysis/compare/pairings.js';
import { labelOf } from '../../analysis/summary.js';
import { PLAYS } from '../../engine/matchup.js';
import { sideName } from '../../scenario/encounter.js';
import type { Case } from '../../scenario/scenario.js';
import { withPlay } from '../../scenario/versions.js';
import { assumed, groundsOf, runsWords, sampleNote, timeoutWarning } from '../assumptions.js';
import { barsWithIntervals, COLOURS, chart, panels, WHOLE_SHARE } from '../chart.js';
import { planBlocks, planJson } from '../plans.js';
import type { Block, Chart, Report } from '../report.js';
import { csvTable, FIGURE_COLUMNS, LABEL_COLUMNS } from '../tables.js';
import { caseHeadings, caseNamer, type Namer, percent, rate, titleOf } from '../words.js';

const MOST_CHARTED = 4;
const SHADES_OF_FOES = ['#f2b48a', COLOURS.vermilion, '#96420a'];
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
    details: groundsOf(cases, null),
    warnings: results.flatMap(({ played, pairings }) =>
      pairings.flatMap((pairing) =>
        timeoutWarning(`${nameOf(played)}, ${wordsFor(played, pairing)}`, pairing.timeoutRate, played),
      ),
    ),
    tables: [csvTable('play', columns, rows)],
    charts: [rangeChart(results.slice(0, MOST_CHARTED), nameOf)],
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

function rangeChart(results: readonly PlayRange[], nameOf: Namer): Chart {
  const cases = results.map(({ played }) => played);
  const [party, foes] = [0, 1].map((side) => sideName(cases[0].encounter, side));
  const rows = results.flatMap(({ played, pairings }, at) =>
    MEASURES.flatMap(({ key, title }, place) =>
      pairings.map((pairing) => ({
        panel: results.length > 1 ? `${title}: ${nameOf(played)}` : title,
        panelOrder: at * MEASURES.length + place,
        label: `${pairing.party} ${party}`,
        group: `${pairing.foes} ${foes}`,
        ...pairing[key],
        text: percent(pairing[key].value, 0),
        tip: `${title}, ${wordsFor(played, pairing)}: ${rate(pairing[key])}`,
      })),
    ),
  );
  const groups = PLAYS.map((play) => `${play} ${foes}`);
  const bars = barsWithIntervals('Share of fights', WHOLE_SHARE, groups, SHADES_OF_FOES);
  return chart(
    'play',
    'How far it hangs on play',
    `${titleOf(cases)}, for ${party}; ${runsWords(cases)} of each pairing. Lines are 95% intervals.`,
    rows,
    panels(results.length * MEASURES.length, bars, [], 200),
  );
}
