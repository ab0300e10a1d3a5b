import type { Confirmed, Proposals, Wish } from '../../analysis/encounters/encounters.js';
import { KINDS } from '../../analysis/encounters/line-ups.js';
import { WIN_RATES } from '../../analysis/grades.js';
import { labelOf } from '../../analysis/summary.js';
import { plural } from '../../engine/narrator.js';
import { assumed, INTERVAL_NOTE, runsWords, seedWords, timeoutsIn, timeoutWarning } from '../assumptions.js';
import { castOf, MOST_FIGURES, opened, partsOf } from '../parts.js';
import { aFight, forWhom, leftOutWords, partyWords } from '../party.js';
import type { Block, Report } from '../report.js';
import { plainNamer } from '../settings.js';
import { csvTable, labelled, SUMMARY_COLUMNS } from '../tables.js';
import { bareFigure, capitalised, caseNamer, listed, mean, rate } from '../words.js';
import { encountersChart } from './chart.js';
import { asMembers, figuresOf, foesWords, gradeSpan, KIND_WORDS } from './words.js';

const shownOf = ({ found, nearest }: Proposals): Confirmed[] => (nearest ? [nearest] : found);

export function encountersReport(bestiary: string, wish: Wish, all: readonly Proposals[]): Report {
  const cases = all.map(({ sample }) => sample);
  const nameOf = caseNamer(cases);
  const shown = all.flatMap(shownOf);
  const isFound = all.some(({ found }) => found.length > 0);
  const answers = all.map((each) => capitalised(`${forWhom(each.sample, cases)}${answerOf(each, wish)}`));
  const rows = labelled(shown, ({ summary, grade, lineUp }) =>
    summary.map((row) => ({ ...row, grade, line_up: asMembers(lineUp) })),
  );
  const plainNameOf = plainNamer(cases);
  const charts = shown.length > 0 ? [encountersChart(shown, wish.grade, isFound, plainNameOf)] : [];
  const served = `${all.filter(({ found }) => found.length > 0).length} of ${all.length}`;
  const figures = (all.length > 1 ? all.flatMap((each) => shownOf(each).slice(0, 1)) : shown)
    .slice(0, MOST_FIGURES)
    .map((each) => ({
      label: foesWords(each.lineUp),
      text: rate(figuresOf(each).wins),
      note: `Wins for the party${all.length > 1 ? `: ${plainNameOf(each.played)}` : ''}`,
    }));
  return {
    title: `${bestiary}: which line-ups make ${aFight(wish.grade)}?`,
    answer: [
      { headline: answers.join(' ') },
      ...all.flatMap((each) => blocksOf(each, wish, nameOf(each.sample))),
      ...(shown.length > 0
        ? [{ text: 'Paste a line-up after "members:" of the foes, in a scenario that includes the bestiary.' }]
        : []),
    ],
    lead: [
      {
        headline:
          all.length > 1 ? `Line-ups that make ${aFight(wish.grade)} were found for ${served} parties.` : answers[0],
      },
      { figures },
      ...charts.map((chart) => ({ chart })),
    ],
    details: partsOf(
      all.map((each, at) => ({
        played: each.sample,
        gist: [{ headline: answers[at] }],
        sections: [
          ...opened(blocksOf(each, wish, plainNameOf(each.sample), foesWords)),
          { heading: 'To paste into a scenario' },
          { preformatted: shownOf(each).map(({ lineUp }) => `members: ${asMembers(lineUp)}`) },
        ],
        cast: [{ fighters: castOf(shownOf(each).map(({ played }) => played)) }],
      })),
    ),
    warnings: shown.flatMap(({ played, lineUp, summary }) =>
      timeoutWarning(`${nameOf(played)}, ${foesWords(lineUp)}`, timeoutsIn(summary), played),
    ),
    tables: [csvTable('encounters', [...SUMMARY_COLUMNS, 'grade', 'line_up'], rows)],
    charts,
    json: all.map(({ sample, found, nearest, leftOut, stalling }) => ({
      ...labelOf(sample),
      seed: sample.seed,
      grade: wish.grade,
      encounters: found.map(asJson),
      nearest: nearest ? asJson(nearest) : null,
      leftOut,
      stalemates: stalling,
    })),
  };
}

const asJson = ({ kind, lineUp, grade, runs, summary }: Confirmed) => ({
  kind,
  members: Object.fromEntries(lineUp),
  lineUp: asMembers(lineUp),
  grade,
  runs,
  summary,
});

function answerOf({ found, nearest, required }: Proposals, { grade }: Wish): string {
  const having = required.length > 0 ? ` with ${listed(required)}` : '';
  const told = (each: Confirmed): string =>
    `${foesWords(each.lineUp)}, which the party beats ${bareFigure('win_rate', figuresOf(each).wins, true)} of the time`;
  if (found.length > 0)
    return `${plural(found.length, 'line-up')}${having} ${found.length > 1 ? 'make' : 'makes'} ${aFight(grade)}${found.length > 1 ? ', such as' : ':'} ${told(found[0])}.`;
  const none = `no line-up${having} was found that surely makes ${aFight(grade)}.`;
  return nearest ? `${none} The nearest is ${told(nearest)}.` : `${none} The fights run out of rounds.`;
}

function remedyFor(nearest: Confirmed, { grade, mostFoes }: Wish): string {
  if (nearest.grade === grade)
    return `It is ${grade} in these fights, but too near a line to be sure. More --runs may confirm it.`;
  const isTooEasy = nearest.winRate > WIN_RATES[grade].low;
  const isFull = nearest.lineUp.reduce((foes, [, count]) => foes + count, 0) === mostFoes;
  const advice =
    isTooEasy && isFull ? 'Raise --max-foes, or add stronger creatures' : 'Try more creatures or another party';
  return `That is ${aFight(nearest.grade)}. ${advice}; "fairfight tune" can adjust one of them.`;
}

function blocksOf(proposals: Proposals, wish: Wish, name: string, lineUpWords = asMembers): Block[] {
  const { sample, found, nearest, leftOut, stalling } = proposals;
  const shown = shownOf(proposals);
  const lacking = KINDS.filter((kind) => !found.some((each) => each.kind === kind));
  const table = {
    head: ['Kind', 'Line-up', 'The party wins', 'A death or a wipe', 'Rounds'],
    labels: 2,
    rows: shown.map((each) => {
      const { wins, deaths, rounds } = figuresOf(each);
      return [KIND_WORDS[each.kind], lineUpWords(each.lineUp), rate(wins), rate(deaths), mean(rounds)];
    }),
  };
  const notes = [
    ...(nearest ? [remedyFor(nearest, wish)] : []),
    `${capitalised(wish.grade)}: the party wins ${gradeSpan(wish.grade)} of the time.`,
    ...(found.length > 0 && lacking.length > 0
      ? [
          `No other was found, with up to ${plural(wish.mostFoes, 'foe')}, of these kinds: ${lacking.map((kind) => KIND_WORDS[kind]).join(', ')}.`,
        ]
      : []),
    ...leftOutWords(leftOut),
    ...(stalling.length > 0 ? [`Left out, since most fights with one run out of rounds: ${listed(stalling)}.`] : []),
    ...(shown.length > 0
      ? [
          `${assumed(
            shown[0].played,
            shown.map(({ played }) => played),
          )} Each was played afresh: ${runsWords(shown)}, ${seedWords([sample])}; ${INTERVAL_NOTE}`,
        ]
      : []),
  ];
  return [
    { heading: `${found.length > 0 ? 'Line-ups' : 'The nearest line-up'}: ${name}` },
    { text: partyWords(sample) },
    ...(shown.length > 0 ? [table] : []),
    ...notes.map((text) => ({ text })),
  ];
}
