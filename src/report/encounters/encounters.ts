import type { ConfirmedLineUp, EncounterProposals, EncounterRequest } from '../../analysis/encounters/encounters.js';
import { LINE_UP_KINDS } from '../../analysis/encounters/line-ups.js';
import { GRADE_WIN_RATES } from '../../analysis/metrics/grades.js';
import { labelOf } from '../../analysis/metrics/summary.js';
import { plural } from '../../engine/narrator.js';
import { csvTable, labelledRows, SUMMARY_COLUMNS } from '../model/csv-tables.js';
import type { Report, ReportBlock } from '../model/report.js';
import {
  describeAssumptions,
  describeRuns,
  describeSeeds,
  INTERVAL_NOTE,
  timeoutRateOf,
  timeoutWarning,
} from '../sections/assumptions.js';
import { distinctFighters, expandFirst, MAX_KEY_FIGURES, resultSections } from '../sections/page-sections.js';
import { describeGrade, describeParty, leftOutNotes, matchupPrefix } from '../sections/party.js';
import { capitalise, formatCompact, formatList, formatMean, formatRate, matchupNamer } from '../text/format.js';
import { displayNamer } from '../text/paths.js';
import { encountersChart } from './chart.js';
import { describeLineUp, describeWinRange, KIND_LABELS, mainFigures, membersYaml } from './format.js';

const shownLineUps = ({ found, nearest }: EncounterProposals): ConfirmedLineUp[] => (nearest ? [nearest] : found);

export function encountersReport(
  bestiary: string,
  request: EncounterRequest,
  results: readonly EncounterProposals[],
): Report {
  const matchups = results.map(({ sampleMatchup }) => sampleMatchup);
  const nameOf = matchupNamer(matchups);
  const shown = results.flatMap(shownLineUps);
  const isFound = results.some(({ found }) => found.length > 0);
  const answers = results.map((result) =>
    capitalise(`${matchupPrefix(result.sampleMatchup, matchups)}${headline(result, request)}`),
  );
  const rows = labelledRows(shown, ({ summary, grade, lineUp }) =>
    summary.map((row) => ({ ...row, grade, line_up: membersYaml(lineUp) })),
  );
  const displayNameOf = displayNamer(matchups);
  const charts = shown.length > 0 ? [encountersChart(shown, request.grade, isFound, displayNameOf)] : [];
  const foundCount = `${results.filter(({ found }) => found.length > 0).length} of ${results.length}`;
  const figures = (results.length > 1 ? results.flatMap((result) => shownLineUps(result).slice(0, 1)) : shown)
    .slice(0, MAX_KEY_FIGURES)
    .map((proposal) => ({
      label: describeLineUp(proposal.lineUp),
      text: formatRate(mainFigures(proposal).wins),
      note: `Wins for the party${results.length > 1 ? `: ${displayNameOf(proposal.matchup)}` : ''}`,
    }));
  return {
    title: `${bestiary}: which line-ups make ${describeGrade(request.grade)}?`,
    answer: [
      { headline: answers.join(' ') },
      ...results.flatMap((result) => resultBlocks(result, request, nameOf(result.sampleMatchup))),
      ...(shown.length > 0
        ? [{ text: 'Paste a line-up after "members:" of the foes, in a scenario that includes the bestiary.' }]
        : []),
    ],
    lead: [
      {
        headline:
          results.length > 1
            ? `Line-ups that make ${describeGrade(request.grade)} were found for ${foundCount} parties.`
            : answers[0],
      },
      { figures },
      ...charts.map((chart) => ({ chart })),
    ],
    details: resultSections(
      results.map((result, index) => ({
        matchup: result.sampleMatchup,
        lead: [{ headline: answers[index] }],
        sections: [
          ...expandFirst(resultBlocks(result, request, displayNameOf(result.sampleMatchup), describeLineUp)),
          { heading: 'To paste into a scenario' },
          { preformatted: shownLineUps(result).map(({ lineUp }) => `members: ${membersYaml(lineUp)}`) },
        ],
        roster: [{ fighters: distinctFighters(shownLineUps(result).map(({ matchup }) => matchup)) }],
      })),
    ),
    warnings: shown.flatMap(({ matchup, lineUp, summary }) =>
      timeoutWarning(`${nameOf(matchup)}, ${describeLineUp(lineUp)}`, timeoutRateOf(summary), matchup),
    ),
    tables: [csvTable('encounters', [...SUMMARY_COLUMNS, 'grade', 'line_up'], rows)],
    charts,
    json: results.map(({ sampleMatchup, found, nearest, leftOut, stalling }) => ({
      ...labelOf(sampleMatchup),
      seed: sampleMatchup.seed,
      grade: request.grade,
      encounters: found.map(encounterJson),
      nearest: nearest ? encounterJson(nearest) : null,
      leftOut,
      stalemates: stalling,
    })),
  };
}

const encounterJson = ({ kind, lineUp, grade, runs, summary }: ConfirmedLineUp) => ({
  kind,
  members: Object.fromEntries(lineUp),
  lineUp: membersYaml(lineUp),
  grade,
  runs,
  summary,
});

function headline({ found, nearest, required }: EncounterProposals, { grade }: EncounterRequest): string {
  const withRequired = required.length > 0 ? ` with ${formatList(required)}` : '';
  const describe = (proposal: ConfirmedLineUp): string =>
    `${describeLineUp(proposal.lineUp)}, which the party beats ${formatCompact('win_rate', mainFigures(proposal).wins, true)} of the time`;
  if (found.length > 0)
    return `${plural(found.length, 'line-up')}${withRequired} ${found.length > 1 ? 'make' : 'makes'} ${describeGrade(grade)}${found.length > 1 ? ', such as' : ':'} ${describe(found[0])}.`;
  const noneFound = `no line-up${withRequired} was found that surely makes ${describeGrade(grade)}.`;
  return nearest ? `${noneFound} The nearest is ${describe(nearest)}.` : `${noneFound} The fights run out of rounds.`;
}

function nextStep(nearest: ConfirmedLineUp, { grade, maxFoes }: EncounterRequest): string {
  if (nearest.grade === grade)
    return `It is ${grade} in these fights, but too near a line to be sure. More --runs may confirm it.`;
  const isTooEasy = nearest.winRate > GRADE_WIN_RATES[grade].low;
  const isAtMaxFoes = nearest.lineUp.reduce((foes, [, count]) => foes + count, 0) === maxFoes;
  const advice =
    isTooEasy && isAtMaxFoes ? 'Raise --max-foes, or add stronger creatures' : 'Try more creatures or another party';
  return `That is ${describeGrade(nearest.grade)}. ${advice}; "fairfight tune" can adjust one of them.`;
}

function resultBlocks(
  proposals: EncounterProposals,
  request: EncounterRequest,
  name: string,
  formatLineUp = membersYaml,
): ReportBlock[] {
  const { sampleMatchup, found, nearest, leftOut, stalling } = proposals;
  const shown = shownLineUps(proposals);
  const missingKinds = LINE_UP_KINDS.filter((kind) => !found.some((proposal) => proposal.kind === kind));
  const table = {
    head: ['Kind', 'Line-up', 'The party wins', 'A death or a wipe', 'Rounds'],
    labels: 2,
    rows: shown.map((proposal) => {
      const { wins, deaths, rounds } = mainFigures(proposal);
      return [
        KIND_LABELS[proposal.kind],
        formatLineUp(proposal.lineUp),
        formatRate(wins),
        formatRate(deaths),
        formatMean(rounds),
      ];
    }),
  };
  const notes = [
    ...(nearest ? [nextStep(nearest, request)] : []),
    `${capitalise(request.grade)}: the party wins ${describeWinRange(request.grade)} of the time.`,
    ...(found.length > 0 && missingKinds.length > 0
      ? [
          `No other was found, with up to ${plural(request.maxFoes, 'foe')}, of these kinds: ${missingKinds.map((kind) => KIND_LABELS[kind]).join(', ')}.`,
        ]
      : []),
    ...leftOutNotes(leftOut),
    ...(stalling.length > 0
      ? [`Left out, since most fights with one run out of rounds: ${formatList(stalling)}.`]
      : []),
    ...(shown.length > 0
      ? [
          `${describeAssumptions(
            shown[0].matchup,
            shown.map(({ matchup }) => matchup),
          )} Each was played afresh: ${describeRuns(shown)}, ${describeSeeds([sampleMatchup])}; ${INTERVAL_NOTE}`,
        ]
      : []),
  ];
  return [
    { heading: `${found.length > 0 ? 'Line-ups' : 'The nearest line-up'}: ${name}` },
    { text: describeParty(sampleMatchup) },
    ...(shown.length > 0 ? [table] : []),
    ...notes.map((text) => ({ text })),
  ];
}
