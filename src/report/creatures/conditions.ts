import { type Condition, Test } from '../../engine/condition.js';
import { spoken } from '../../engine/portrait.js';
import { thingsTagged } from './defences.js';
import { counted, inWords, joined, nameOf, runsOf, shareWords } from './grammar.js';

/** What the parties to a condition are called. */
export interface Parties {
  user: string;
  target: string;
  /** What set the trigger off, as in "the hit". */
  cause: string;
  health: string;
}

interface Claim {
  subject: string;
  predicate: string;
}

/** A condition with every "not" carried down to a claim. */
type Logic = Claim | { word: 'and' | 'or'; parts: Logic[] };

type Joining = Test.All | Test.Any | Test.Not | Test.Target;

/** The subject, what is said of it if the test holds, and what if it does not. */
type Wording = (asked: Condition, parties: Parties) => [string, string, string];

const is = (subject: string, what: string): ReturnType<Wording> => [subject, `is ${what}`, `is not ${what}`];
const countsAs = (subject: string, tag: string): ReturnType<Wording> => [
  subject,
  `counts as ${spoken(tag)}`,
  `does not count as ${spoken(tag)}`,
];
const its = (who: string): string => (who === 'it' ? 'its' : `${who}’s`);
const atLeast = (many: number, who: string): string =>
  `at least ${counted(many, `${who} standing`, `${who}s standing`)}`;

const WORDINGS: Readonly<Record<Exclude<Test, Joining>, Wording>> = {
  [Test.HpBelow]: ({ value }, { user, health }) => is(user, `below ${shareWords(value)} ${health}`),
  [Test.HpAbove]: ({ value }, { user, health }) => [
    user,
    `is above ${shareWords(value)} ${health}`,
    `is at ${shareWords(value)} ${health} or less`,
  ],
  [Test.State]: ({ name }, { user }) => is(user, nameOf(name)),
  [Test.Tag]: ({ name }, { user }) => countsAs(user, name),
  [Test.Causes]: ({ name }, { user }) => [user, `has someone ${nameOf(name)}`, `has nobody ${nameOf(name)}`],
  [Test.Suffers]: ({ name }, { user, target }) => is(user, `${nameOf(name)} by ${target}`),
  [Test.HurtBy]: ({ name }, { user }) => {
    const hurt = `been hurt by ${thingsTagged(name)} since ${user === 'it' ? 'its' : 'their'} last turn`;
    return [user, `has ${hurt}`, `has not ${hurt}`];
  },
  [Test.RunUp]: ({ value }, { user }) => {
    const moved = `advanced ${value > 1 ? `${value} m or more ` : ''}this turn`;
    return [user, `has ${moved}`, `has not ${moved}`];
  },
  [Test.FoesAtLeast]: ({ value }, { user }) => [
    user,
    `has ${atLeast(value, 'foe')}`,
    `has fewer than ${counted(value, 'foe')} standing`,
  ],
  [Test.FoesAtMost]: ({ value }, { user }) => [
    user,
    `has at most ${counted(value, 'foe')} standing`,
    `has ${atLeast(value + 1, 'foe')}`,
  ],
  [Test.AlliesDownAtLeast]: ({ value }, { user }) => [
    user,
    `has at least ${counted(value, 'ally', 'allies')} down but alive`,
    `has ${value === 1 ? 'no ally' : `fewer than ${inWords(value)} allies`} down but alive`,
  ],
  [Test.AllyHpBelow]: ({ value }, { user, health }) => {
    const hurt = `on ${its(user)} side is below ${shareWords(value)} ${health}`;
    return ['', `anyone ${hurt}`, `nobody ${hurt}`];
  },
  [Test.AllyBesideTarget]: (_, { user, target }) => [
    user,
    `has an ally beside ${target}`,
    `has no ally beside ${target}`,
  ],
  [Test.RoundAtLeast]: ({ value }) => ['the fight', `has reached round ${value}`, `has not reached round ${value}`],
  [Test.RoundAtMost]: ({ value }) => [
    'the fight',
    value === 1 ? 'is in its first round' : `is in its first ${inWords(value)} rounds`,
    `has reached round ${value + 1}`,
  ],
  [Test.Scene]: ({ name }) => ['the scene', `has ${spoken(name)}`, `has no ${spoken(name)}`],
  [Test.Critical]: (_, { cause }) => is(cause, 'critical'),
  [Test.DamageAtLeast]: ({ value }, { cause }) => [
    cause,
    `does ${value} damage or more`,
    `does less than ${value} damage`,
  ],
  [Test.DamageAtMost]: ({ value }, { cause }) => [
    cause,
    `does ${value} damage or less`,
    `does more than ${value} damage`,
  ],
  [Test.By]: ({ name }, { cause }) => countsAs(cause, name),
  [Test.Resisted]: () => ['the roll', 'passes', 'fails'],
  [Test.FailedBy]: ({ value }) => ['the roll', `fails by ${value} or more`, `does not fail by ${value} or more`],
};

function logicOf(asked: Condition, parties: Parties, holds: boolean): Logic {
  const { test } = asked;
  if (test !== Test.All && test !== Test.Any && test !== Test.Not && test !== Test.Target) {
    const [subject, so, notSo] = WORDINGS[test](asked, parties);
    return { subject, predicate: holds ? so : notSo };
  }
  const partsHold = test === Test.Not ? !holds : holds;
  const word = (test === Test.Any) === partsHold ? 'or' : 'and';
  const within = test === Test.Target ? { ...parties, user: parties.target, target: parties.user } : parties;
  const parts = asked.parts
    .map((part) => logicOf(part, within, partsHold))
    .flatMap((part) => ('word' in part && part.word === word ? part.parts : [part]));
  return parts.length === 1 ? parts[0] : { word, parts };
}

/** As in "counts as fire or acid", where all say the same but for their last word. */
function together(predicates: readonly string[], word: 'and' | 'or'): string {
  const split = predicates.map((each) => /^(.*? (?:as|by) |is )(?!not )(\S+)( since .*|)$/.exec(each));
  const [first] = split;
  const isAlike = first && split.every((each) => each?.[1] === first[1] && each[3] === first[3]);
  // "Is not A and B" would say less than "is not A and is not B".
  if (!isAlike || (/\bnot\b/.test(first[1]) && word === 'or')) return joined(predicates, word);
  const lasts = split.map((each) => each?.[2] ?? '');
  return `${first[1]}${joined(lasts, /\bnot\b/.test(first[1]) ? 'or' : word)}${first[3]}`;
}

function wordsOf(logic: Logic, isWithin = false): string {
  if (!('word' in logic)) return `${logic.subject} ${logic.predicate}`.trim();
  const runs = runsOf(logic.parts, (part, at) => ('word' in part ? at : part.subject)).map((run) => {
    const [first] = run;
    if ('word' in first) return wordsOf(first, true);
    const predicates = run.flatMap((part) => ('word' in part ? [] : part.predicate));
    return `${first.subject} ${together(predicates, logic.word)}`.trim();
  });
  const words = joined(runs, logic.word);
  return isWithin && runs.length > 1 ? `${logic.word === 'or' ? 'either' : 'both'} ${words}` : words;
}

const allOf = (parts: readonly Condition[], parties: Parties): Logic =>
  logicOf({ test: Test.All, value: 0, name: '', parts }, parties, true);

/** A clause to follow "if" or "while". It is empty if nothing is asked. */
export const conditionWords = (parts: readonly Condition[], parties: Parties): string => wordsOf(allOf(parts, parties));

/** As in "who counts as undead"; undefined unless the target is the subject of it all. */
export function whoWords(parts: readonly Condition[], parties: Parties): string | undefined {
  const logic = allOf(parts, parties);
  const claims = 'word' in logic ? logic.parts : [logic];
  const isOfTarget =
    claims.length > 0 && claims.every((claim) => !('word' in claim) && claim.subject === parties.target);
  return isOfTarget ? `who${wordsOf(logic).slice(parties.target.length)}` : undefined;
}
