/** The report of `encounters`: line-ups of foes that make a fight of one grade. */

import type { ConfirmedLineUp, EncounterProposals } from '../../analysis/encounters/analyse.js';
import { LINE_UP_KINDS, type LineUpKind, membersYaml } from '../../analysis/encounters/result.js';
import { figureOf, type SummaryRow } from '../../analysis/metrics/result.js';
import { findSummaryRow } from '../../analysis/metrics/summary.js';
import { plural } from '../../engine/narrator.js';
import { FIGHT_SUBJECT } from '../../scenario/metric-names.js';
import { capitalise } from '../../schema/spelling.js';
import { sumOf } from '../../stats/lists.js';
import {
  buildChart,
  COLOURS,
  FULL_PERCENT_AXIS,
  nominal,
  PERCENT_AXIS,
  panels,
  quantitative,
  TOOLTIP,
} from '../charts/chart.js';
import { categoryPoints, categoryText, INTERVAL_LINES, intervalRule } from '../charts/marks.js';
import {
  code,
  createReport,
  EXPANDED,
  fighters,
  files,
  keyFigures,
  pageOnly,
  pageSection,
  section,
  table,
  terminalOnly,
  terms,
  verdict,
} from '../model/build.js';
import { dataTable, labelledRows, SUMMARY_COLUMNS } from '../model/data-table.js';
import type { Chart, Report } from '../model/report.js';
import { briefFooter, describeRuns, sampleNote, timeoutRateOf, timeoutWarning } from '../sections/assumptions.js';
import { describeParty, leftOutNotes, matchupPrefix } from '../sections/party.js';
import { distinctFighters, MAX_KEY_FIGURES, resultParts, whoFought } from '../sections/results.js';
import {
  describeCopies,
  formatCoarse,
  formatList,
  formatRate,
  formatRoughRate,
  listSentence,
  sentences,
} from '../text/format.js';
import { describeGrade, describeRiskRange, EVEN_WINS, RISK_MEANING, sharedScale } from '../text/grades.js';
import { type MatchupNamer, matchupNamer, matchupsOf, partyName } from '../text/names.js';
import { displayNamer, inEachStyle, type PathStyle } from '../text/paths.js';
import { printable } from '../text/printable.js';

const KIND_LABELS: Readonly<Record<LineUpKind, string>> = {
  boss: 'boss with minions',
  band: 'mixed band',
  pair: 'pair',
  pack: 'pack',
  horde: 'horde',
  lone: 'lone monster',
};
const AXIS_TITLE = 'Share of fights';
const SERIES = [
  { key: 'wins', label: 'the party wins', colour: COLOURS.blue, shape: 'circle', dy: -12 },
  { key: 'risk', label: 'risk', colour: COLOURS.blue, shape: 'circle', dy: -12 },
  { key: 'deaths', label: 'a hero dies', colour: COLOURS.vermilion, shape: 'triangle-up', dy: 13 },
] as const;

const describeLineUp = ({ lineUp }: ConfirmedLineUp): string =>
  formatList(lineUp.map(([creature, count]) => describeCopies(creature, count)));

function mainFigures({ summary, matchup }: ConfirmedLineUp) {
  const party = partyName(matchup);
  // Every fight's summary has these rows.
  const find = (subject: string, metric: string) => findSummaryRow(summary, subject, metric) as SummaryRow;
  return {
    wins: find(party, 'win_rate'),
    risk: find(party, 'risk_rate'),
    deaths: find(party, 'any_death_rate'),
    rounds: find(FIGHT_SUBJECT, 'rounds_mean'),
  };
}

const shownLineUps = ({ found, nearest }: EncounterProposals): ConfirmedLineUp[] => (nearest ? [nearest] : found);

/** Says what the grade that was asked for means, as in "the risk is 5% to 20%". */
const describeGoal = ({ grade, matchup }: EncounterProposals): string =>
  grade === 'even'
    ? `the party wins ${EVEN_WINS} of the time`
    : `the risk is ${describeRiskRange(grade, matchup.grades)}`;

const membersLine = ({ lineUp }: ConfirmedLineUp): string => `members: ${membersYaml(lineUp)}`;

export function encountersReport(bestiary: string, results: readonly EncounterProposals[]): Report {
  const matchups = matchupsOf(results);
  // Warnings are read in the terminal, where a variant keeps the name that the user would type.
  const terminalNameOf = matchupNamer(matchups);
  const pageNameOf = displayNamer(matchups);
  const shown = results.flatMap(shownLineUps);
  const charts = shown.length > 0 ? [lineUpsChart(results, pageNameOf)] : [];
  const answerFor = (result: EncounterProposals): string =>
    capitalise(`${matchupPrefix(result.matchup, matchups)}${describeProposals(result)}`);
  const featured = results.length > 1 ? results.flatMap((result) => shownLineUps(result).slice(0, 1)) : shown;
  const figures = featured.slice(0, MAX_KEY_FIGURES).map((proposal) => ({
    label: describeLineUp(proposal),
    text: formatRate(mainFigures(proposal).deaths),
    note: `The chance that a hero dies${results.length > 1 ? `: ${pageNameOf(proposal.matchup)}` : ''}`,
  }));
  const rows = labelledRows(shown, ({ summary, grade, lineUp }) =>
    summary.map((row) => ({ ...row, grade, line_up: membersYaml(lineUp) })),
  );
  const warnings = shown.flatMap((proposal) => {
    const { matchup, summary } = proposal;
    return timeoutWarning(`${terminalNameOf(matchup)}, ${describeLineUp(proposal)}`, timeoutRateOf(summary), matchup);
  });
  const contents = results.map((result) => ({
    matchup: result.matchup,
    lead: () => [verdict(answerFor(result)), terms('risk')],
    content: [
      inEachStyle((style) => lineUpsSection(result, style.namer(matchups)(result.matchup), style)),
      pageOnly(() => pageSection('To paste into a scenario', code(shownLineUps(result).map(membersLine)))),
      whoFought(() => fighters(distinctFighters(matchupsOf(shownLineUps(result))))),
    ],
  }));
  const title = `${bestiary}: which line-ups make ${describeGrade(results[0].grade)}?`;
  return createReport({ title, headline: results.map(answerFor).join(' '), warnings }, [
    keyFigures(...figures),
    charts,
    terms('risk', 'interval'),
    resultParts(contents),
    shown.length > 0 &&
      terminalOnly('Paste a line-up after "members:" of the foes, in a scenario that includes the bestiary.'),
    files(dataTable('encounters', rows, [...SUMMARY_COLUMNS, 'grade', 'line_up']), ...charts),
  ]);
}

function describeProposals({ found, nearest, required, grade, tooFewRuns, maxRuns }: EncounterProposals): string {
  const withRequired = required.length > 0 ? ` with ${formatList(required)}` : '';
  const fight = describeGrade(grade);
  const describe = (proposal: ConfirmedLineUp): string => {
    const { wins, deaths } = mainFigures(proposal);
    const outcome = `The party wins ${formatRoughRate(wins)} of the time, and a hero dies in ${formatRoughRate(deaths)}`;
    return `${describeLineUp(proposal)}. ${outcome}`;
  };
  if (found.length === 1) return `1 line-up${withRequired} makes ${fight}: ${describe(found[0])}.`;
  if (found.length > 1) return `${found.length} line-ups${withRequired} make ${fight}, such as ${describe(found[0])}.`;
  const noneFound = tooFewRuns
    ? `a limit of ${plural(maxRuns, 'run')} is too few to confirm that a line-up${withRequired} makes ${fight}.`
    : `no line-up${withRequired} was found that surely makes ${fight}.`;
  return nearest ? `${noneFound} The nearest is ${describe(nearest)}.` : `${noneFound} The fights run out of rounds.`;
}

/** Says what to try when no line-up has the grade. */
function nextStep(nearest: ConfirmedLineUp, { grade, goal, maxFoes, tooFewRuns }: EncounterProposals): string {
  if (tooFewRuns) return 'Raise --runs.';
  if (nearest.grade === grade)
    return `It is ${grade} in these fights, but too near a line to be sure. More --runs may confirm it.`;
  const isTooEasy = nearest.danger < goal.low;
  const isAtMaxFoes = sumOf(nearest.lineUp, ([, count]) => count) === maxFoes;
  const advice =
    isTooEasy && isAtMaxFoes ? 'Raise --max-foes, or add stronger creatures' : 'Try more creatures or another party';
  return `That is ${describeGrade(nearest.grade)}. ${advice}; "fairfight tune" can adjust one of them.`;
}

function lineUpsSection(result: EncounterProposals, name: string, style: PathStyle) {
  const { matchup, grade, maxFoes, unsettledKinds, found, nearest, leftOut, stalemates } = result;
  const shown = shownLineUps(result);
  const missingKinds = LINE_UP_KINDS.filter(
    (kind) => !found.some((proposal) => proposal.kind === kind) && !unsettledKinds.includes(kind),
  );
  const labelsOf = (kinds: readonly LineUpKind[]): string => kinds.map((kind) => KIND_LABELS[kind]).join(', ');
  const rows = shown.map((proposal) => {
    const { risk, deaths, wins, rounds } = mainFigures(proposal);
    const lineUp = style.medium === 'terminal' ? membersYaml(proposal.lineUp) : describeLineUp(proposal);
    return [
      KIND_LABELS[proposal.kind],
      lineUp,
      ...[risk, deaths, wins].map(formatRate),
      formatCoarse('rounds_mean', rounds),
    ];
  });
  const content = [
    describeParty(matchup),
    shown.length > 0 && table(['Kind', 'Line-up', 'Risk', 'A hero dies', 'The party wins', 'Rounds'], rows, 2),
    nearest && nextStep(nearest, result),
    `${capitalise(grade)}: ${describeGoal(result)}. Risk is ${RISK_MEANING}.`,
    found.length > 0 &&
      missingKinds.length > 0 &&
      `No other was found, with up to ${plural(maxFoes, 'foe')}, of these kinds: ${labelsOf(missingKinds)}.`,
    found.length > 0 &&
      unsettledKinds.length > 0 &&
      `The runs were too few to confirm these kinds, so raise --runs: ${labelsOf(unsettledKinds)}.`,
    leftOutNotes(leftOut),
    listSentence('Left out, since many fights with one run out of rounds', stalemates),
    shown.length > 0 &&
      briefFooter(matchupsOf(shown), `Each was played afresh: ${sampleNote(describeRuns(shown), [matchup])}`),
    terms('risk', 'interval'),
  ];
  return section(`${nearest ? 'The nearest line-up' : 'Line-ups'}: ${name}`, content, EXPANDED);
}

/** Draws each line-up's rates, over a band that marks the grade that was asked for. */
function lineUpsChart(results: readonly EncounterProposals[], nameOf: MatchupNamer): Chart {
  const [{ grade, goal }] = results;
  const series = SERIES.filter(({ key }) => key !== (grade === 'even' ? 'risk' : 'wins'));
  const shown = results.flatMap(shownLineUps);
  const isFound = results.some(({ found }) => found.length > 0);
  const panelNames = [...new Set(shown.map(({ matchup }) => nameOf(matchup)))];
  const linesOf = (proposal: ConfirmedLineUp): string[] => [KIND_LABELS[proposal.kind], describeLineUp(proposal)];
  const labelOf = (proposal: ConfirmedLineUp): string => linesOf(proposal).join(': ');
  const rows = shown.flatMap((proposal) => {
    const panel = nameOf(proposal.matchup);
    const panelOrder = panelNames.indexOf(panel);
    const tipPrefix = panelNames.length > 1 ? `${panel}, ` : '';
    return series.map(({ key, label: group }) => {
      const rate = mainFigures(proposal)[key];
      const text = formatCoarse(rate.metric, rate);
      const tip = `${tipPrefix}${describeLineUp(proposal)}: ${group}, ${formatRate(rate)}`;
      return { panel, panelOrder, label: labelOf(proposal), group, ...figureOf(rate), text, tip };
    });
  });
  const x = quantitative('value', AXIS_TITLE, goal.high < 0.5 ? PERCENT_AXIS : FULL_PERCENT_AXIS);
  const { low, high } = goal;
  const band = {
    transform: [{ aggregate: [{ op: 'count', as: 'rows' }] }],
    mark: { type: 'rect', color: COLOURS.grey, opacity: 0.2 },
    encoding: { x: { datum: low, type: 'quantitative' }, x2: { datum: high } },
  };
  // The axis looks up each label's two lines, the kind and the foes, in this parameter.
  const lines = Object.fromEntries(shown.map((proposal) => [printable(labelOf(proposal)), linesOf(proposal)]));
  const params = [{ name: 'lines', value: lines }];
  const y = nominal('label', {
    axis: { labelExpr: 'lines[datum.value]', labelOffset: -7, labelPadding: 18, maxExtent: 360, grid: true },
  });
  const texts = series.map((each) => categoryText(each, { dy: each.dy }, { x, text: { field: 'text' } }));
  const points = {
    encoding: { y, tooltip: TOOLTIP },
    layer: [intervalRule(AXIS_TITLE), categoryPoints(series, { x }), ...texts],
  };
  const title = `${isFound ? 'Line-ups for' : 'What came nearest to'} ${describeGrade(grade)}`;
  const hasBand = grade === 'even' || sharedScale(matchupsOf(results)) !== undefined;
  const subtitle = sentences(hasBand && `In the band ${describeGoal(results[0])}.`, INTERVAL_LINES);
  const view = panels(
    panelNames.length,
    { layer: hasBand ? [band, points] : [points] },
    { independent: ['y'], height: { step: 44 }, columns: 1 },
  );
  return buildChart('encounters', title, subtitle, rows, { params, ...view });
}
