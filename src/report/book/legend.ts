/** Builds the book's "How to read an entry" notes, for a reader who has never heard of fairfight. */

import type { BookChapter } from '../../analysis/book/analyse.js';
import { displayName, type NamedText } from '../../engine/system/stat-block-view.js';
import { GRADES } from '../../scenario/grade-scale.js';
import { BASE_VARIANT } from '../../scenario/resolve/variants.js';
import type { Matchup } from '../../scenario/scenario.js';
import { capitalise } from '../../schema/spelling.js';
import { anyCell, explainGrades, explainMargin, fightAt, footnotesFor, isAtLimit, isMeasured } from '../rank/format.js';
import { describeAssumptions, describeRuns, describeSeeds } from '../sections/assumptions.js';
import { describeParty } from '../sections/party.js';
import { present } from '../text/format.js';
import { matchupsOf } from '../text/names.js';

const GENERAL_NOTES: NamedText[] = [
  {
    name: 'Abilities',
    text:
      '“It” is the creature, and “they” are whoever it affects. An ability needs no roll to hit, and one with a ' +
      'trigger costs no action. Roll damage for each target, and round halves down. Someone who is down makes no check to resist, ' +
      'and a trigger’s attack sets off nothing that needs a hit or a miss, unless the entry says so. A day ends with a night’s rest.',
  },
  {
    name: 'States',
    text:
      'A word with a capital, explained where it stands, is a state. States end with the fight, and a second dose ' +
      'renews the first without adding to it, unless it stacks. What an attack “counts as” matters to defences.',
  },
];

export const tierName = ({ variant }: Matchup): string =>
  variant === BASE_VARIANT ? 'the party' : displayName(variant);

export function buildLegend(chapter: BookChapter): NamedText[] {
  if (chapter.rankings.length === 0) return GENERAL_NOTES;
  return present(...GENERAL_NOTES, gradeNote(chapter), threatNote(chapter), adviceNote(chapter), methodNote(chapter));
}

/** Returns the widest margin of error of a printed chance of a death, in percentage points. */
function deathMargin(rankings: BookChapter['rankings']): number {
  const printed = rankings
    .flatMap(({ creatures }) => creatures)
    .flatMap((ranked) => GRADES.flatMap((grade) => fightAt(ranked, ranked[grade].count)?.deathRate ?? []));
  return Math.ceil(100 * printed.reduce((max, { value, low, high }) => Math.max(max, value - low, high - value), 0));
}

function gradeNote({ rankings }: BookChapter): NamedText {
  const sentences = present(
    `The number of a creature that makes each grade of fight${rankings.length > 1 ? ', for each tier of the party' : ''}.`,
    explainGrades(...rankings),
    explainMargin(rankings[0]),
    `The percentage with each number is the chance that a hero dies, to within ${deathMargin(rankings)} points.`,
    'A fight can be deadly with few deaths, if the party is usually beaten but only knocked out.',
    anyCell(rankings, (ranked, grade) => ranked[grade].count === null) && 'A dash is where no number fits.',
    anyCell(rankings, (ranked, grade) => ranked[grade].isStalemate === true) &&
      'In a stalemate, many fights drag on with no winner.',
    anyCell(rankings, isAtLimit) && 'With +, no larger number was tried.',
    ...footnotesFor(rankings),
  );
  return { name: 'How many', text: sentences.join(' ') };
}

function threatNote({ rankings }: BookChapter): NamedText | undefined {
  const ranked = rankings.flatMap(({ creatures }) => creatures);
  if (!ranked.some(({ threat }) => threat)) return undefined;
  const printed = ranked.flatMap(({ threat }) => (threat && isMeasured(threat) && threat.value > 0 ? threat : []));
  const margin = Math.max(0, ...printed.flatMap(({ value, low, high }) => [high / value - 1, 1 - low / value]));
  const accuracy = margin > 0 ? ` It is good to ±${Math.ceil(margin * 100)}% or better.` : '';
  const text =
    `The ${ranked[0].price.unit} beside a name is what the rules award. Threat is what the creature should be worth, ` +
    `if every even fight were to pay alike.${accuracy}`;
  return { name: 'Threat', text };
}

function adviceNote({ tips }: BookChapter): NamedText | undefined {
  const margins = [...tips.values()].flatMap((creatureTips) => creatureTips?.advice.map(({ margin }) => margin) ?? []);
  if (margins.length === 0) return undefined;
  const text =
    'Each figure is the percentage points that the advice adds to the creature’s chance to win, over picking ' +
    'targets at random, charging headlong or leaving the ability unused. ' +
    `It is good to ±${Math.ceil(Math.max(...margins) * 100)} or better.`;
  return { name: 'Playing it', text };
}

function methodNote({ rankings }: BookChapter): NamedText {
  const tiers = matchupsOf(rankings);
  const parties = tiers.map((tier) => displayName(describeParty(tier)));
  const namedParties = tiers.map((tier, index) => `${capitalise(tierName(tier))}. ${parties[index]}`);
  const matchups = rankings.flatMap(({ singles }) => singles);
  const sentences = [
    `Each fight was played out by fairfight, with up to ${describeRuns(rankings)} and ${describeSeeds([tiers[0]])}.`,
    ...(new Set(parties).size === 1 ? [parties[0]] : namedParties),
    displayName(describeAssumptions(tiers[0], matchups)),
  ];
  return { name: 'How it was measured', text: sentences.join(' ') };
}
