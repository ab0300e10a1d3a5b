import { findSummaryRow } from '../../analysis/metrics/summary.js';
import type { RunResult } from '../../analysis/run/run.js';
import { combatantName, type Member, type Side } from '../../engine/setup/fight-setup.js';
import { FIGHT_SUBJECT } from '../../scenario/metrics.js';
import type { ResultName } from '../model/heading.js';
import type { KeyFigure, ReportBlock } from '../model/report.js';
import { describeAssumptions, rulingBlocks, sampleNote } from '../sections/assumptions.js';
import { planBlocks } from '../sections/expert-plan.js';
import { fightersOf, MAX_RESULTS_WITH_REPLAYS, type PageContent, replayBlock } from '../sections/page-sections.js';
import { formatFigure, formatRate, type MatchupNamer, matchupHeadings, withArticle } from '../text/format.js';
import { displayNamer } from '../text/paths.js';
import { runCharts } from './charts.js';
import { gradesChart } from './grades-chart.js';
import { hardestFirst, overallHeadline, partyFigure, partyOf, type RunSummary, resultHeadline } from './headline.js';
import { overviewTable } from './overview.js';
import { describeTypicalLength, detailTables, precisionNote, stepBlocks } from './sections.js';

/** Builds the HTML page of `run`. */

function keyFigures(result: RunResult): KeyFigure[] {
  const { matchup, summary, careless } = result;
  const party = partyOf(result);
  const isFight = matchup.encounter.kind === 'fight';
  const keyFigure = (subject: string, metric: string, label: string, note?: string): KeyFigure => ({
    label,
    text: formatFigure(metric, findSummaryRow(summary, subject, metric)),
    note,
    metric: `${subject}.${metric}`,
  });
  const undecided = Object.entries({ draw_rate: 'Draws', timeout_rate: 'Timeouts' })
    .filter(([metric]) => (findSummaryRow(summary, FIGHT_SUBJECT, metric)?.value ?? 0) >= 0.005)
    .map(([metric, label]) => keyFigure(FIGHT_SUBJECT, metric, label));
  return [
    keyFigure(party, 'win_rate', isFight ? `Wins for ${withArticle(party)}` : 'Chance to finish'),
    keyFigure(party, 'death_or_wipe_rate', 'Death or wipe'),
    keyFigure(
      FIGHT_SUBJECT,
      'rounds_mean',
      isFight ? 'Rounds' : 'Rounds of fighting',
      describeTypicalLength(matchup, summary),
    ),
    ...(careless ? [{ label: `${isFight ? 'Wins' : 'Chance'} if careless`, text: formatRate(careless.wins) }] : []),
    ...undecided,
  ];
}

export function overallKeyFigures(results: readonly RunSummary[], nameOf: MatchupNamer): KeyFigure[] {
  const sorted = hardestFirst(results);
  const [deadliest] = results.toSorted(
    (a, b) => partyFigure(b, 'death_or_wipe_rate').value - partyFigure(a, 'death_or_wipe_rate').value,
  );
  const keyFigure = (result: RunSummary, metric: string, label: string): KeyFigure => ({
    label,
    text: formatRate(partyFigure(result, metric)),
    note: nameOf(result.matchup),
  });
  return [
    keyFigure(sorted[0], 'win_rate', 'Fewest wins'),
    keyFigure(sorted[sorted.length - 1], 'win_rate', 'Most wins'),
    keyFigure(deadliest, 'death_or_wipe_rate', 'Death or wipe, at worst'),
  ];
}

/** For a member with several copies, the chances are per copy and the damage is that of the first copy. */
function memberKeyFigures({ summary, combatants, abilities }: RunResult, side: Side, member: Member): KeyFigure[] {
  const casualties = Object.entries({ down_rate: 'Goes down', death_rate: 'Dies' }).flatMap(([metric, label]) => {
    const estimate = findSummaryRow(summary, `${side.name}.${member.name}`, metric);
    return estimate ? { label, text: formatRate(estimate), metric: `${side.name}.${member.name}.${metric}` } : [];
  });
  const firstCopy = combatantName(member, 0);
  const dealt = combatants.find(
    (row) => row.side === side.name && row.combatant === firstCopy && row.metric === 'damage_dealt',
  );
  const uses = abilities.filter((row) => row.side === side.name && row.member === member.name && row.metric === 'uses');
  return [
    ...casualties,
    ...(dealt
      ? [
          {
            label: member.count > 1 ? `Damage by ${firstCopy}` : 'Damage dealt',
            text: formatFigure(dealt.metric, dealt),
          },
        ]
      : []),
    ...uses.map((row) => ({
      label: `Uses of ${row.ability.replaceAll('_', ' ')}`,
      text: formatFigure(row.metric, row),
    })),
  ];
}

function notableReplays(result: RunResult): ReportBlock[] {
  const { trained, matchup, replays } = result;
  const fights = {
    'A typical fight': replays.typical,
    'The closest': replays.closest,
    [`The worst for ${withArticle(partyOf(result))}`]: replays.worst,
  };
  return Object.entries(fights).flatMap(([title, fight]) =>
    fight ? replayBlock(`${title}: number ${fight}`, trained, matchup.seed, fight) : [],
  );
}

function detailSections(result: RunResult, resultName: ResultName | undefined, hasReplays: boolean): ReportBlock[] {
  const { matchup, trained } = result;
  const plans = result.plans.flatMap((plan) =>
    planBlocks(matchup.encounter, plan, (fight) => replayBlock(`Fight ${fight}`, trained, matchup.seed, fight)),
  );
  const steps = stepBlocks(result);
  const charts = runCharts([result]);
  const chartsNamed = (...wanted: string[]): ReportBlock[] =>
    charts.filter(({ name }) => wanted.includes(name)).map((chart) => ({ chart }));
  return [
    ...(plans.length > 0 ? [{ heading: 'How to play it', resultName, isOpen: true }, ...plans] : []),
    ...(steps.length > 0
      ? [{ heading: 'Step by step', resultName, isOpen: true }, ...chartsNamed('attrition', 'endings'), ...steps]
      : []),
    { heading: 'Who fought', resultName, isOpen: true },
    { fighters: fightersOf(matchup, (side, member) => memberKeyFigures(result, side, member)) },
    { heading: 'Who wins, who goes down and who dies', resultName },
    ...chartsNamed('win_rates', 'fates'),
    { heading: 'Round by round', resultName },
    ...chartsNamed('hp_left', 'cumulative_damage', 'fight_length'),
    { heading: 'What each did, in an average run', resultName },
    ...detailTables(result),
    ...(hasReplays ? [{ heading: 'Telling fights', resultName }, ...notableReplays(result)] : []),
    { heading: 'How it was played', resultName },
    { text: describeAssumptions(matchup) },
    { text: `${sampleNote(result.runs, [matchup])}${precisionNote(result)}` },
  ];
}

export function runPage(results: readonly RunResult[]): PageContent {
  const matchups = results.map(({ matchup }) => matchup);
  const nameOf = displayNamer(matchups);
  const headingOf = matchupHeadings(matchups);
  const isOnlyResult = results.length === 1;
  const leadBlocks = (result: RunResult): ReportBlock[] => [
    { headline: resultHeadline(result) },
    { figures: keyFigures(result) },
  ];
  return {
    lead: [
      ...(isOnlyResult
        ? leadBlocks(results[0])
        : [{ headline: overallHeadline(results, nameOf) }, { figures: overallKeyFigures(results, nameOf) }]),
      { chart: gradesChart(results, nameOf) },
    ],
    details: [
      ...(isOnlyResult ? [] : [{ heading: 'All results in one table' }, ...overviewTable(results, nameOf)]),
      ...results.flatMap((result, index) => {
        const heading = headingOf(result.matchup);
        return [
          { ...heading, isOpen: true },
          ...(isOnlyResult ? [] : leadBlocks(result)),
          ...detailSections(result, heading.resultName, index < MAX_RESULTS_WITH_REPLAYS),
        ];
      }),
      ...rulingBlocks(matchups),
    ],
  };
}
