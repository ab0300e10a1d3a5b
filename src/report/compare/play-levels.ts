/** The report of `compare --play`: the party's results under every pairing of the two sides' play levels. */

import type { PlayComparison, PlayPairing } from '../../analysis/compare/play-levels.js';
import { labelOf } from '../../analysis/metrics/result.js';
import { PLAY_LEVELS, type PlayLevel } from '../../engine/setup/fight-setup.js';
import { sideName } from '../../scenario/encounter.js';
import { withPlayLevel } from '../../scenario/encounters/play-levels.js';
import type { Matchup } from '../../scenario/scenario.js';
import { capitalise, withArticle } from '../../schema/spelling.js';
import { minOfNonEmpty } from '../../stats/lists.js';
import { buildChart, COLOURS, chartOfFirst, FULL_PERCENT_AXIS, panels } from '../charts/chart.js';
import { barsWithIntervals, INTERVAL_LINES } from '../charts/marks.js';
import {
  type Content,
  command,
  EXPANDED,
  fighters,
  files,
  keyFigures,
  pageOnly,
  pageSection,
  table,
  terminalOnly,
  terms,
  verdict,
} from '../model/build.js';
import { dataTable, FIGURE_COLUMNS, LABEL_COLUMNS } from '../model/data-table.js';
import type { Chart, DataTable, Report } from '../model/report.js';
import { describeRules, describeRuns, sampleNote, timeoutWarning } from '../sections/assumptions.js';
import { planContent } from '../sections/expert-plan.js';
import { fightersOf, matchupReport, whoFought } from '../sections/results.js';
import { formatCoarse, formatCount, formatPercent, formatRate, sentences, withFullStop } from '../text/format.js';
import { RATE_TITLES } from '../text/metrics.js';
import { type MatchupNamer, matchupsOf, partyName, reportTitle } from '../text/names.js';
import { displayNamer } from '../text/paths.js';
import { describePlay } from '../text/tactics.js';

const MAX_CHARTED = 4;
/** The bars show the party's figures, and get darker as its foes play better. */
const FOE_COLOURS: Record<PlayLevel, string> = { careless: '#b5dcf5', sensible: COLOURS.sky, expert: COLOURS.blue };
const METRICS = ['win_rate', 'death_or_wipe_rate'] as const;

/** Returns the command that replays one fight of a result, with `extraArgs` added. */
type ReplayCommand<Result> = (result: Result, fight: number, extraArgs: readonly string[]) => string;

export function playLevelsReport<Result extends PlayComparison>(
  results: readonly Result[],
  replayCommand: ReplayCommand<Result>,
): Report {
  const nameOf = displayNamer(matchupsOf(results));
  const spread = ({ worst, best }: PlayComparison): number => best.win_rate.value - worst.win_rate.value;
  const widest = minOfNonEmpty(results, (result) => -spread(result));
  return matchupReport(results, {
    headline: results.length === 1 ? describeResult(widest) : describeAll(results, nameOf(widest.matchup)),
    firstScreen: () => [
      extremeFigures(widest, results.length > 1 ? ' there' : ''),
      playChart(results, nameOf, ['win_rate']),
    ],
    lead: (result) => [verdict(describeResult(result)), extremeFigures(result)],
    content: (result) => [
      terminalOnly(verdict(describeResult(result))),
      pageSection('Every pairing, and how to play it', pairingDetails(result, replayCommand), EXPANDED),
      pageOnly(() => pageSection('Wins beside deaths', playChart([result], nameOf))),
      whoFought(() => fighters(fightersOf(result.matchup))),
    ],
    warnings: ({ matchup, pairings }, name) =>
      pairings.flatMap((pairing) =>
        timeoutWarning(`${name}, ${describePairing(matchup, pairing)}`, pairing.timeoutRate, matchup),
      ),
    ending: files(playTable(results), playChart(results, nameOf)),
  });
}

function playTable(results: readonly PlayComparison[]): DataTable {
  const rows = results.flatMap(({ matchup, pairings }) => {
    const labels = { ...labelOf(matchup), subject: partyName(matchup), runs: matchup.runs };
    return pairings.flatMap(({ party, foes, ...rates }) =>
      METRICS.map((metric) => ({ ...labels, party_play: party, foes_play: foes, metric, ...rates[metric] })),
    );
  });
  return dataTable('play', rows, [
    ...LABEL_COLUMNS,
    'party_play',
    'foes_play',
    'subject',
    'metric',
    ...FIGURE_COLUMNS,
    'runs',
  ]);
}

const describePairing = ({ encounter }: Matchup, { party, foes }: PlayPairing): string =>
  `${party} ${sideName(encounter, 0)} against ${foes} ${sideName(encounter, 1)}`;

function describeResult({ matchup, worst, best, decidedBy }: PlayComparison): string {
  const wins = `wins for ${partyName(matchup)}`;
  const [lowest, highest] = [worst, best].map((pairing) => formatCoarse('win_rate', pairing.win_rate));
  if (decidedBy === 'play') {
    const [from, to] = [worst, best].map((pairing) => describePairing(matchup, pairing));
    return `Play decides this: ${wins} run from ${lowest} (${from}) to ${highest} (${to}).`;
  }
  // Two rates that print alike are given once.
  const range = lowest === highest ? `at about ${highest}` : `between ${lowest} and ${highest}`;
  return `The stats decide this: however the sides play, ${wins} stay ${range}.`;
}

function describeAll(results: readonly PlayComparison[], widestName: string): string {
  const byPlay = results.filter(({ decidedBy }) => decidedBy === 'play').length;
  const share = byPlay === results.length ? 'all' : `${formatCount(byPlay)} of`;
  const opening = byPlay === 0 ? 'The stats decide all' : `Play decides ${share}`;
  return withFullStop(`${opening} ${formatCount(results.length)} results. Play counts most in ${widestName}`);
}

function extremeFigures({ matchup, worst, best }: PlayComparison, suffix = ''): Content {
  const figure = (pairing: PlayPairing, label: string) => ({
    label: label + suffix,
    text: formatRate(pairing.win_rate),
    note: capitalise(describePairing(matchup, pairing)),
  });
  return [keyFigures(figure(worst, 'Fewest wins'), figure(best, 'Most wins')), terms(...PLAY_LEVELS, 'interval')];
}

function pairingDetails<Result extends PlayComparison>(result: Result, replayCommand: ReplayCommand<Result>): Content {
  const { matchup, pairings } = result;
  const { encounter } = matchup;
  const tables = METRICS.map((metric) =>
    table(
      [RATE_TITLES[metric], ...PLAY_LEVELS.map((level) => `${level} ${sideName(encounter, 1)}`)],
      PLAY_LEVELS.map((level) => [
        `${level} ${sideName(encounter, 0)}`,
        ...pairings.filter(({ party }) => party === level).map((pairing) => formatRate(pairing[metric])),
      ]),
    ),
  );
  const plans = pairings.toReversed().map(({ party, foes, plans }) => {
    const showFight = (fight: number) => command(replayCommand(result, fight, ['--play', `${party},${foes}`]));
    return plans.map((plan) => planContent(encounter, plan, showFight));
  });
  const bothSensible = withPlayLevel(withPlayLevel(encounter, 0, 'sensible'), 1, 'sensible');
  const play = describePlay([bothSensible], 'Your orders hold in every pairing; in the middle one, play is');
  return [
    tables,
    plans,
    sentences('Plans are against sensible play.', play, describeRules(matchup)),
    sampleNote(matchup.runs, [matchup]),
    terms(...PLAY_LEVELS, 'deathOrWipe', 'interval'),
  ];
}

const playChart = (all: readonly PlayComparison[], nameOf: MatchupNamer, metrics = METRICS.slice()): Chart =>
  chartOfFirst(MAX_CHARTED, all, (results, note) => {
    const matchups = matchupsOf(results);
    // The panels share their labels, so a side keeps its name only if it has the same one in all of them.
    const [party, foes] = ['party', 'foes'].map((fallback, side) => {
      const names = new Set(matchups.map(({ encounter }) => sideName(encounter, side)));
      return names.size === 1 ? [...names][0] : fallback;
    });
    const groupFor = (level: PlayLevel) => ({ label: `against ${level} ${foes}`, colour: FOE_COLOURS[level] });
    const rows = results.flatMap(({ matchup, pairings }, resultIndex) =>
      metrics.flatMap((metric, metricIndex) =>
        pairings.map((pairing) => ({
          panel: results.length > 1 ? `${RATE_TITLES[metric]}: ${nameOf(matchup)}` : RATE_TITLES[metric],
          panelOrder: resultIndex * METRICS.length + metricIndex,
          label: `${pairing.party} ${party}`,
          group: groupFor(pairing.foes).label,
          ...pairing[metric],
          text: formatPercent(pairing[metric].value, 0),
          tip: `${nameOf(matchup)}. ${RATE_TITLES[metric]}, ${describePairing(matchup, pairing)}: ${formatRate(pairing[metric])}`,
        })),
      ),
    );
    const title = metrics.length > 1 ? 'Share of fights' : `Wins for ${withArticle(party)}`;
    const bars = barsWithIntervals(title, FULL_PERCENT_AXIS, { groups: PLAY_LEVELS.map(groupFor) });
    const context = `${reportTitle(matchups)}, for ${party}; ${describeRuns(matchups)} of each pairing.`;
    const subtitle = sentences(context, INTERVAL_LINES, note);
    const view = panels(results.length * metrics.length, bars, { height: 200 });
    return buildChart('play', 'How far it hangs on play', subtitle, rows, view);
  });
