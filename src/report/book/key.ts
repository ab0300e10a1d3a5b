import type { Chapter } from '../../analysis/book/chapters.js';
import { GRADES } from '../../analysis/grades.js';
import { spoken } from '../../engine/portrait.js';
import { assumed, runsWords, seedWords } from '../assumptions.js';
import type { Entry } from '../creatures/stat-block.js';
import { partyWords } from '../party.js';
import { CLOSE, CUT_SHORT, countWords, gradeWords } from '../rank/words.js';
import { capitalised } from '../words.js';
import { tierName } from './words.js';

/** What a reader of the book needs, who has never heard of fairfight. */

const READING: Entry[] = [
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

export function keyOf(chapter: Chapter): Entry[] {
  const { rankings } = chapter;
  if (rankings.length === 0) return READING;
  const [{ sample }] = rankings;
  const parties = rankings.map((tier) => spoken(partyWords(tier.sample)));
  const party = parties.every((each) => each === parties[0])
    ? parties[0]
    : parties.map((each, at) => `${capitalised(tierName(rankings[at].sample))}. ${each}`).join(' ');
  const play = assumed(
    sample,
    rankings.flatMap(({ singles }) => singles),
  );
  return [
    ...READING,
    { name: 'How many', text: howMany(chapter) },
    ...threatKey(chapter),
    ...playKey(chapter),
    {
      name: 'How it was measured',
      text: `Each fight was played out by fairfight, with up to ${runsWords(rankings)} and ${seedWords([sample])}. ${party} ${spoken(play)}`,
    },
  ];
}

function howMany({ rankings }: Chapter): string {
  const cells = rankings.flatMap(({ creatures }) =>
    creatures.flatMap((ranked) => GRADES.map((grade) => countWords(ranked, grade))),
  );
  const marks = [
    ['–', 'A dash is where no number fits.'],
    ['+', 'With +, no larger number was tried.'],
    [CLOSE, `With ${CLOSE}, the number is on the line, and its neighbour may fit better.`],
    [CUT_SHORT, `With ${CUT_SHORT}, some fights dragged on with no winner.`],
  ].filter(([mark]) => cells.some((cell) => cell.includes(mark)));
  return [
    `The number of a creature that makes each grade of fight${rankings.length > 1 ? ', for each tier of the party' : ''}.`,
    gradeWords(rankings[0]),
    ...marks.map(([, meaning]) => meaning),
  ].join(' ');
}

function threatKey({ rankings }: Chapter): Entry[] {
  const ranked = rankings.flatMap(({ creatures }) => creatures);
  if (!ranked.some(({ threat }) => threat)) return [];
  const margin = ranked.reduce((most, { threat }) => {
    const isPrinted = threat?.value !== undefined && threat.low > 0 && Number.isFinite(threat.high);
    return isPrinted && threat.value
      ? Math.max(most, threat.high / threat.value - 1, 1 - threat.low / threat.value)
      : most;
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

function playKey({ habits }: Chapter): Entry[] {
  const margins = [...habits.values()].flatMap((own) => own?.advice.map(({ margin }) => margin) ?? []);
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
