import type { BookChapter } from '../../analysis/book/chapters.js';
import { GRADES } from '../../analysis/metrics/grades.js';
import { displayName } from '../../engine/system/stat-block-view.js';
import type { NamedText } from '../creatures/stat-block.js';
import { BORDERLINE_MARK, explainGrades, formatGradeCount, TIMEOUT_MARK } from '../rank/format.js';
import { describeAssumptions, describeRuns, describeSeeds } from '../sections/assumptions.js';
import { describeParty } from '../sections/party.js';
import { capitalise } from '../text/format.js';
import { tierName } from './format.js';

/** Builds the book's "How to read an entry" notes, for a reader who has never heard of fairfight. */

const GENERAL_NOTES: NamedText[] = [
  {
    name: 'Abilities',
    text:
      '“It” is the creature, and “they” are whoever it affects. An ability needs no roll to hit, and one with a ' +
      'trigger costs no action. Roll damage for each target, and round halves down. A day ends with a night’s rest.',
  },
  {
    name: 'States',
    text:
      'A word with a capital, explained where it stands, is a state. States end with the fight, and a second dose ' +
      'renews the first without adding to it. What an attack “counts as” matters to defences.',
  },
];

export function buildLegend(chapter: BookChapter): NamedText[] {
  const { rankings } = chapter;
  if (rankings.length === 0) return GENERAL_NOTES;
  const [{ sampleMatchup }] = rankings;
  const parties = rankings.map((tier) => displayName(describeParty(tier.sampleMatchup)));
  const party = parties.every((text) => text === parties[0])
    ? parties[0]
    : parties.map((text, index) => `${capitalise(tierName(rankings[index].sampleMatchup))}. ${text}`).join(' ');
  const assumptions = describeAssumptions(
    sampleMatchup,
    rankings.flatMap(({ singles }) => singles),
  );
  return [
    ...GENERAL_NOTES,
    { name: 'How many', text: gradeNote(chapter) },
    ...threatNote(chapter),
    ...playAdviceNote(chapter),
    {
      name: 'How it was measured',
      text: `Each fight was played out by fairfight, with up to ${describeRuns(rankings)} and ${describeSeeds([sampleMatchup])}. ${party} ${displayName(assumptions)}`,
    },
  ];
}

function gradeNote({ rankings }: BookChapter): string {
  const cells = rankings.flatMap(({ creatures }) =>
    creatures.flatMap((ranked) => GRADES.map((grade) => formatGradeCount(ranked, grade))),
  );
  const marks = [
    ['–', 'A dash is where no number fits.'],
    ['+', 'With +, no larger number was tried.'],
    [BORDERLINE_MARK, `With ${BORDERLINE_MARK}, the number is on the line, and its neighbour may fit better.`],
    [TIMEOUT_MARK, `With ${TIMEOUT_MARK}, some fights dragged on with no winner.`],
  ].filter(([mark]) => cells.some((cell) => cell.includes(mark)));
  return [
    `The number of a creature that makes each grade of fight${rankings.length > 1 ? ', for each tier of the party' : ''}.`,
    explainGrades(rankings[0]),
    ...marks.map(([, meaning]) => meaning),
  ].join(' ');
}

function threatNote({ rankings }: BookChapter): NamedText[] {
  const ranked = rankings.flatMap(({ creatures }) => creatures);
  if (!ranked.some(({ threat }) => threat)) return [];
  const margin = ranked.reduce((max, { threat }) => {
    const isPrinted = threat?.value !== undefined && threat.low > 0 && Number.isFinite(threat.high);
    return isPrinted && threat.value
      ? Math.max(max, threat.high / threat.value - 1, 1 - threat.low / threat.value)
      : max;
  }, 0);
  const { unit } = ranked[0].price;
  return [
    {
      name: 'Threat',
      text:
        `The ${unit} beside a name is what the rules award. Threat is what the creature should be worth, if every ` +
        `even fight were to pay alike.${margin > 0 ? ` It is good to ±${Math.ceil(margin * 100)}% or better.` : ''}`,
    },
  ];
}

function playAdviceNote({ tips }: BookChapter): NamedText[] {
  const margins = [...tips.values()].flatMap((playHabits) => playHabits?.advice.map(({ margin }) => margin) ?? []);
  if (margins.length === 0) return [];
  return [
    {
      name: 'Playing it',
      text:
        'Each figure is the percentage points that the advice adds to the creature’s chance to win, over picking ' +
        'targets at random, charging headlong or leaving the ability unused. ' +
        `It is good to ±${Math.ceil(Math.max(...margins) * 100)} or better.`,
    },
  ];
}
