import type { RunResult } from '../../analysis/run/run.js';
import { figureOf } from '../../analysis/summary.js';
import { combatantName, type Member, type Side } from '../../engine/matchup.js';
import { FIGHT } from '../../scenario/metrics.js';
import { assumed, rulingsOf, sampleNote } from '../assumptions.js';
import type { ResultName } from '../heading.js';
import { fightersOf, MOST_WITH_STORIES, type PageParts, storyOf } from '../parts.js';
import { planBlocks } from '../plans.js';
import type { Block, KeyFigure } from '../report.js';
import { plainNamer } from '../settings.js';
import { caseHeadings, figure, type Namer, rate, the } from '../words.js';
import { runCharts } from './charts.js';
import { gradesChart } from './grades-chart.js';
import { overviewOf } from './overview.js';
import { endedBy, particulars, stepsInBrief, usualLength } from './sections.js';
import { byDanger, type Outcome, ofParty, partyOf, verdictOn, verdictOnAll } from './verdict.js';

/** The page of `run`. */

function keyFigures(result: RunResult): KeyFigure[] {
  const { played, summary, careless } = result;
  const party = partyOf(result);
  const isFight = played.encounter.kind === 'fight';
  const of = (subject: string, metric: string, label: string, note?: string): KeyFigure => ({
    label,
    text: figure(metric, figureOf(summary, subject, metric)),
    note,
    metric: `${subject}.${metric}`,
  });
  const rarely = Object.entries({ draw_rate: 'Draws', timeout_rate: 'Timeouts' })
    .filter(([metric]) => (figureOf(summary, FIGHT, metric)?.value ?? 0) >= 0.005)
    .map(([metric, label]) => of(FIGHT, metric, label));
  return [
    of(party, 'win_rate', isFight ? `Wins for ${the(party)}` : 'Chance to finish'),
    of(party, 'death_or_wipe_rate', 'Death or wipe'),
    of(FIGHT, 'rounds_mean', isFight ? 'Rounds' : 'Rounds of fighting', usualLength(played, summary)),
    ...(careless ? [{ label: `${isFight ? 'Wins' : 'Chance'} if careless`, text: rate(careless.wins) }] : []),
    ...rarely,
  ];
}

export function figuresOfAll(results: readonly Outcome[], nameOf: Namer): KeyFigure[] {
  const sorted = byDanger(results);
  const [grimmest] = results.toSorted(
    (one, other) => ofParty(other, 'death_or_wipe_rate').value - ofParty(one, 'death_or_wipe_rate').value,
  );
  const of = (result: Outcome, metric: string, label: string): KeyFigure => ({
    label,
    text: rate(ofParty(result, metric)),
    note: nameOf(result.played),
  });
  return [
    of(sorted[0], 'win_rate', 'Fewest wins'),
    of(sorted[sorted.length - 1], 'win_rate', 'Most wins'),
    of(grimmest, 'death_or_wipe_rate', 'Death or wipe, at worst'),
  ];
}

/** Of several alike, the figures are for each one. */
function didOf({ summary, combatants, abilities }: RunResult, side: Side, member: Member): KeyFigure[] {
  const fates = Object.entries({ down_rate: 'Goes down', death_rate: 'Dies' }).flatMap(([metric, label]) => {
    const own = figureOf(summary, `${side.name}.${member.name}`, metric);
    return own ? { label, text: rate(own), metric: `${side.name}.${member.name}.${metric}` } : [];
  });
  const first = combatantName(member, 0);
  const dealt = combatants.find(
    (row) => row.side === side.name && row.combatant === first && row.metric === 'damage_dealt',
  );
  const uses = abilities.filter((row) => row.side === side.name && row.member === member.name && row.metric === 'uses');
  return [
    ...fates,
    ...(dealt
      ? [{ label: member.count > 1 ? `Damage by ${first}` : 'Damage dealt', text: figure(dealt.metric, dealt) }]
      : []),
    ...uses.map((row) => ({ label: `Uses of ${row.ability.replaceAll('_', ' ')}`, text: figure(row.metric, row) })),
  ];
}

function storiesOf(result: RunResult): Block[] {
  const { practised, played, replays } = result;
  const fights = {
    'A typical fight': replays.typical,
    'The closest': replays.closest,
    [`The worst for ${the(partyOf(result))}`]: replays.worst,
  };
  return Object.entries(fights).flatMap(([title, fight]) =>
    fight ? storyOf(`${title}: number ${fight}`, practised, played.seed, fight) : [],
  );
}

function sectionsOn(result: RunResult, of: ResultName | undefined, hasStories: boolean): Block[] {
  const { played, practised } = result;
  const plans = result.plans.flatMap((plan) =>
    planBlocks(played.encounter, plan, (fight) => storyOf(`Fight ${fight}`, practised, played.seed, fight)),
  );
  const steps = stepsInBrief(result);
  const charts = runCharts([result]);
  const chartsOf = (...wanted: string[]): Block[] =>
    charts.filter(({ name }) => wanted.includes(name)).map((chart) => ({ chart }));
  return [
    ...(plans.length > 0 ? [{ heading: 'How to play it', of, isOpen: true }, ...plans] : []),
    ...(steps.length > 0
      ? [{ heading: 'Step by step', of, isOpen: true }, ...chartsOf('attrition', 'endings'), ...steps]
      : []),
    { heading: 'Who fought', of, isOpen: true },
    { fighters: fightersOf(played, (side, member) => didOf(result, side, member)) },
    { heading: 'Who wins, who goes down and who dies', of },
    ...chartsOf('win_rates', 'fates'),
    { heading: 'Round by round', of },
    ...chartsOf('hp_left', 'cumulative_damage', 'fight_length'),
    { heading: 'What each did, in an average run', of },
    ...particulars(result),
    ...(hasStories ? [{ heading: 'Telling fights', of }, ...storiesOf(result)] : []),
    { heading: 'How it was played', of },
    { text: assumed(played) },
    { text: `${sampleNote(result.runs, [played])}${endedBy(result)}` },
  ];
}

export function runPage(results: readonly RunResult[]): PageParts {
  const cases = results.map(({ played }) => played);
  const nameOf = plainNamer(cases);
  const headingOf = caseHeadings(cases);
  const isAlone = results.length === 1;
  const answerOf = (result: RunResult): Block[] => [{ headline: verdictOn(result) }, { figures: keyFigures(result) }];
  return {
    lead: [
      ...(isAlone
        ? answerOf(results[0])
        : [{ headline: verdictOnAll(results, nameOf) }, { figures: figuresOfAll(results, nameOf) }]),
      { chart: gradesChart(results, nameOf) },
    ],
    details: [
      ...(isAlone ? [] : [{ heading: 'All results in one table' }, ...overviewOf(results, nameOf)]),
      ...results.flatMap((result, at) => {
        const heading = headingOf(result.played);
        return [
          { ...heading, isOpen: true },
          ...(isAlone ? [] : answerOf(result)),
          ...sectionsOn(result, heading.of, at < MOST_WITH_STORIES),
        ];
      }),
      ...rulingsOf(cases),
    ],
  };
}
