/** The report of `compare --play`: the party's results under every pairing of the two sides' play levels. */

import type { PlayComparison, PlayPairing } from '../../analysis/compare/play-levels.js';
import { labelOf } from '../../analysis/metrics/summary.js';
import { PLAY_LEVELS } from '../../engine/setup/fight-setup.js';
import { sideName } from '../../scenario/encounter.js';
import { withPlayLevel } from '../../scenario/encounters/play-levels.js';
import type { Matchup } from '../../scenario/scenario.js';
import { barsWithIntervals, buildChart, COLOURS, chartOfFirst, FULL_PERCENT_AXIS, panels } from '../charts/chart.js';
import { csvTable, FIGURE_COLUMNS, LABEL_COLUMNS } from '../model/csv-tables.js';
import type { Chart, Report, ReportBlock } from '../model/report.js';
import { describeAssumptions, describeRuns, sampleNote, timeoutWarning } from '../sections/assumptions.js';
import { planBlocks, planJson } from '../sections/expert-plan.js';
import { fightersOf, type PageContent, resultSections, withoutHeadline } from '../sections/page-sections.js';
import {
  capitalise,
  formatCompact,
  formatCount,
  formatPercent,
  formatRate,
  type MatchupNamer,
  matchupHeadings,
  matchupNamer,
  reportTitle,
  withArticle,
} from '../text/format.js';
import { displayNamer } from '../text/paths.js';

const MAX_CHARTED = 4;
/** The bars show the party's figures, and get darker as its foes play better. */
const FOE_LEVEL_COLOURS = ['#b5dcf5', COLOURS.sky, COLOURS.blue];
const MEASURES = [
  { key: 'wins', metric: 'win_rate', title: 'Wins' },
  { key: 'deathOrWipe', metric: 'death_or_wipe_rate', title: 'Death or wipe' },
] as const;

/** Returns the command that replays one fight of a pairing. */
type ReplayCommand = (matchup: Matchup, fight: number, pairing: PlayPairing) => string;

export function pairingsReport(results: readonly PlayComparison[], replayCommand: ReplayCommand): Report {
  const matchups = results.map(({ matchup }) => matchup);
  const nameOf = matchupNamer(matchups);
  const headingOf = matchupHeadings(matchups);
  const rows = results.flatMap(({ matchup, pairings }) =>
    pairings.flatMap((pairing) =>
      MEASURES.map(({ key, metric }) => ({
        ...labelOf(matchup),
        party_play: pairing.party,
        foes_play: pairing.foes,
        subject: sideName(matchup.encounter, 0),
        metric,
        ...pairing[key],
        runs: matchup.runs,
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
    title: reportTitle(matchups),
    answer: results.flatMap((result) => [headingOf(result.matchup), ...resultBlocks(result, replayCommand)]),
    ...pairingsPage(results, replayCommand),
    warnings: results.flatMap(({ matchup, pairings }) =>
      pairings.flatMap((pairing) =>
        timeoutWarning(`${nameOf(matchup)}, ${describePairing(matchup, pairing)}`, pairing.timeoutRate, matchup),
      ),
    ),
    tables: [csvTable('play', columns, rows)],
    charts: [chartOfFirst(MAX_CHARTED, results, (shown) => rangeChart(shown, displayNamer(matchups)))],
    json: results.map(({ matchup, pairings, decidedBy }) => ({
      ...labelOf(matchup),
      runs: matchup.runs,
      decided_by: decidedBy,
      pairings: pairings.map(({ party, foes, wins, deathOrWipe }) => ({
        party,
        foes,
        win_rate: wins,
        death_or_wipe_rate: deathOrWipe,
      })),
      plans: pairings.flatMap(({ plans }) => plans.map((plan) => planJson(matchup.encounter, plan))),
    })),
  };
}

const describePairing = ({ encounter }: Matchup, { party, foes }: PlayPairing): string =>
  `${party} ${sideName(encounter, 0)} against ${foes} ${sideName(encounter, 1)}`;

function terminalHeadline({ matchup, worst, best, decidedBy }: PlayComparison): string {
  const party = sideName(matchup.encounter, 0);
  const [lowest, highest] = [worst, best].map(({ wins }) => formatPercent(wins.value, 0));
  if (decidedBy === 'play')
    return `Play decides this: wins for ${party} run from ${lowest} (${describePairing(matchup, worst)}) to ${highest} (${describePairing(matchup, best)}).`;
  return `The stats decide this: however the sides play, wins for ${party} stay ${lowest === highest ? `at about ${highest}` : `between ${lowest} and ${highest}`}.`;
}

const winsFigure = (matchup: Matchup, pairing: PlayPairing, label: string) => ({
  label,
  text: formatRate(pairing.wins),
  note: capitalise(describePairing(matchup, pairing)),
});

function leadBlocks({ matchup, worst, best, decidedBy }: PlayComparison): ReportBlock[] {
  const [lowest, highest] = [worst, best].map(({ wins }) => formatCompact('win_rate', wins, true));
  const wins = `${withArticle(sideName(matchup.encounter, 0))} would win ${lowest === highest ? `about ${highest}` : `from ${lowest} to ${highest}`} of the time`;
  const headline =
    decidedBy === 'play'
      ? `Play decides this: ${wins}, by how well each side plays.`
      : `The stats decide this: ${wins}, however the sides play.`;
  return [
    { headline },
    { figures: [winsFigure(matchup, worst, 'Fewest wins'), winsFigure(matchup, best, 'Most wins')] },
  ];
}

function overallLeadBlocks(results: readonly PlayComparison[], nameOf: MatchupNamer): ReportBlock[] {
  const spread = ({ worst, best }: PlayComparison): number => best.wins.value - worst.wins.value;
  const [{ matchup, worst, best }] = results.toSorted((a, b) => spread(b) - spread(a));
  const decidedByPlay = results.filter(({ decidedBy }) => decidedBy === 'play').length;
  const totalText = `${formatCount(results.length)} results`;
  const summary =
    decidedByPlay === 0
      ? `The stats decide all ${totalText}`
      : `Play decides ${decidedByPlay === results.length ? 'all' : `${formatCount(decidedByPlay)} of`} ${totalText}`;
  return [
    { headline: `${summary}. Play counts most in ${nameOf(matchup)}`.replace(/\.?$/, '.') },
    { figures: [winsFigure(matchup, worst, 'Fewest wins there'), winsFigure(matchup, best, 'Most wins there')] },
  ];
}

function pairingsPage(results: readonly PlayComparison[], replayCommand: ReplayCommand): PageContent {
  const nameOf = displayNamer(results.map(({ matchup }) => matchup));
  return {
    lead: [
      ...(results.length === 1 ? leadBlocks(results[0]) : overallLeadBlocks(results, nameOf)),
      { chart: chartOfFirst(MAX_CHARTED, results, (shown) => rangeChart(shown, nameOf, MEASURES.slice(0, 1))) },
    ],
    details: resultSections(
      results.map((result) => ({
        matchup: result.matchup,
        lead: leadBlocks(result),
        sections: [
          { heading: 'Every pairing, and how to play it', isOpen: true },
          ...withoutHeadline(resultBlocks(result, replayCommand)),
          { heading: 'Wins beside deaths' },
          { chart: rangeChart([result], nameOf) },
        ],
        roster: [{ fighters: fightersOf(result.matchup) }],
      })),
    ),
  };
}

function resultBlocks(result: PlayComparison, replayCommand: ReplayCommand): ReportBlock[] {
  const { matchup, pairings } = result;
  const [party, foes] = [0, 1].map((side) => sideName(matchup.encounter, side));
  const tables = MEASURES.map(({ key, title }) => ({
    head: [title, ...PLAY_LEVELS.map((level) => `${level} ${foes}`)],
    rows: PLAY_LEVELS.map((level) => [
      `${level} ${party}`,
      ...pairings.filter((pairing) => pairing.party === level).map((pairing) => formatRate(pairing[key])),
    ]),
  }));
  const plans = pairings.toReversed().flatMap((pairing) =>
    pairing.plans.flatMap((plan) =>
      planBlocks(matchup.encounter, plan, (fight) => ({
        preformatted: [`  ${replayCommand(matchup, fight, pairing)}`],
      })),
    ),
  );
  const bothSensible = withPlayLevel(withPlayLevel(matchup.encounter, 0, 'sensible'), 1, 'sensible');
  return [
    { headline: terminalHeadline(result) },
    ...tables,
    ...plans,
    {
      text: `Plans are against sensible play. Your orders hold in every pairing; in the middle one, ${describeAssumptions({ ...matchup, encounter: bothSensible }).replace('Play:', 'play is')}`,
    },
    { text: sampleNote(matchup.runs, [matchup]) },
  ];
}

function rangeChart(results: readonly PlayComparison[], nameOf: MatchupNamer, measures = MEASURES.slice()): Chart {
  const matchups = results.map(({ matchup }) => matchup);
  const [party, foes] = [0, 1].map((side) => sideName(matchups[0].encounter, side));
  const rows = results.flatMap(({ matchup, pairings }, resultIndex) =>
    measures.flatMap(({ key, title }, measureIndex) =>
      pairings.map((pairing) => ({
        panel: results.length > 1 ? `${title}: ${nameOf(matchup)}` : title,
        panelOrder: resultIndex * MEASURES.length + measureIndex,
        label: `${pairing.party} ${party}`,
        group: `against ${pairing.foes} ${foes}`,
        ...pairing[key],
        text: formatPercent(pairing[key].value, 0),
        tip: `${nameOf(matchup)}. ${title}, ${describePairing(matchup, pairing)}: ${formatRate(pairing[key])}`,
      })),
    ),
  );
  const groups = PLAY_LEVELS.map((level) => `against ${level} ${foes}`);
  const bars = barsWithIntervals(
    measures.length > 1 ? 'Share of fights' : `Wins for ${withArticle(party)}`,
    FULL_PERCENT_AXIS,
    groups,
    FOE_LEVEL_COLOURS,
  );
  return buildChart(
    'play',
    'How far it hangs on play',
    `${reportTitle(matchups)}, for ${party}; ${describeRuns(matchups)} of each pairing. Lines are 95% intervals.`,
    rows,
    panels(results.length * measures.length, bars, [], 200),
  );
}
