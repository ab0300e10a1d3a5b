/** The words for each kind of condition. `conditions.ts` combines them into sentences. */

import { type Condition, ConditionKind } from '../../engine/setup/condition.js';
import { displayName } from '../../engine/system/stat-block-view.js';
import { describeTag } from './defences.js';
import { type Conjunction, countInWords, describeFraction, displayTitle, numberWord } from './grammar.js';

/** The forms of one noun, such as "the victim", "the victim’s" and "their". */
export interface Noun {
  name: string;
  possessive: string;
  their: string;
}

export const noun = (name: string): Noun => ({ name, possessive: `${name}’s`, their: 'their' });
export const ITSELF: Noun = { name: 'it', possessive: 'its', their: 'its' };
const [FIGHT, SCENE, ROLL] = ['the fight', 'the scene', 'the roll'].map(noun);

/** The words that a condition's text uses for the things that it mentions. */
export interface ConditionNouns {
  user: Noun;
  target: Noun;
  /** The event that set off the trigger, such as "the hit". */
  cause: Noun;
  health: string;
}

/** A predicate is given in parts if its verb can take a list of objects, as in "counts as fire or acid". */
export type Predicate = string | PredicateParts;
type PredicateParts = { verb: string; object: string; ending?: string };

/** What to say when a condition is met, and when it is not. Without a subject, each predicate is a whole clause. */
interface Phrasing {
  subject?: Noun;
  met: Predicate;
  unmet: Predicate;
}

/** How a compound condition combines its parts. `swapsRoles` makes the user and the target change places. */
interface Connective {
  conjunction: Conjunction;
  isNegated?: boolean;
  swapsRoles?: boolean;
}

const phrasing = (subject: Noun, met: Predicate, unmet: Predicate): Phrasing => ({ subject, met, unmet });
const is = (subject: Noun, object: string) => phrasing(subject, { verb: 'is', object }, `is not ${object}`);
const has = (subject: Noun, object: string) => phrasing(subject, `has ${object}`, `has not ${object}`);
const listable = (subject: Noun, predicate: PredicateParts, negatedVerb: string) =>
  phrasing(subject, predicate, { ...predicate, verb: negatedVerb });
const countsAs = (subject: Noun, tag: string) =>
  listable(subject, { verb: 'counts as', object: displayName(tag) }, 'does not count as');
const foes = (count: number): string => `${countInWords(count, 'foe')} standing`;

export const CONDITION_WORDS: Readonly<
  Record<ConditionKind, Connective | ((condition: Condition, nouns: ConditionNouns) => Phrasing)>
> = {
  [ConditionKind.All]: { conjunction: 'and' },
  [ConditionKind.Any]: { conjunction: 'or' },
  [ConditionKind.Not]: { conjunction: 'and', isNegated: true },
  [ConditionKind.Target]: { conjunction: 'and', swapsRoles: true },
  [ConditionKind.HpBelow]: ({ value }, { user, health }) => is(user, `below ${describeFraction(value)} ${health}`),
  [ConditionKind.HpAbove]: ({ value }, { user, health }) =>
    phrasing(
      user,
      `is above ${describeFraction(value)} ${health}`,
      `is at ${describeFraction(value)} ${health} or less`,
    ),
  [ConditionKind.HpAtMost]: ({ value }, { user, health }) =>
    phrasing(user, `has ${value} ${health} or less`, `has more than ${value} ${health}`),
  [ConditionKind.Dead]: (_, { user }) => is(user, 'dead'),
  [ConditionKind.State]: ({ name, value }, { user }) => {
    if (value <= 1) return is(user, displayTitle(name));
    const stacks = `${countInWords(value, 'stack')} of ${displayTitle(name)}`;
    return phrasing(user, `has at least ${stacks}`, `has fewer than ${stacks}`);
  },
  [ConditionKind.Tag]: ({ name }, { user }) => countsAs(user, name),
  [ConditionKind.LosesTurn]: (_, { user }) =>
    phrasing(user, `will lose ${user.their} next turn`, `will not lose ${user.their} next turn`),
  [ConditionKind.OwnTurn]: (_, { user }) => ({
    met: `the turn is ${user.possessive} own`,
    unmet: `the turn is not ${user.possessive} own`,
  }),
  [ConditionKind.Holding]: ({ name }, { user }) =>
    listable(
      user,
      { verb: 'holds a weapon that counts as', object: displayName(name) },
      'holds no weapon that counts as',
    ),
  [ConditionKind.Causes]: ({ name, value }, { user }) => {
    const [met, unmet] =
      value > 1
        ? [`at least ${numberWord(value)} creatures`, `fewer than ${numberWord(value)} creatures`]
        : ['someone', 'nobody'];
    return phrasing(user, `has ${met} ${displayTitle(name)}`, `has ${unmet} ${displayTitle(name)}`);
  },
  [ConditionKind.CausedByTarget]: ({ name }, { user, target }) =>
    listable(user, { verb: `is ${displayTitle(name)} by`, object: target.name }, `is not ${displayTitle(name)} by`),
  [ConditionKind.HurtBy]: ({ name }, { user }) => {
    const ending = `since ${user.their} last turn`;
    return listable(user, { verb: 'has been hurt by', object: describeTag(name), ending }, 'has not been hurt by');
  },
  [ConditionKind.HurtThisTurn]: ({ value }, { user, health }) =>
    has(user, value > 1 ? `lost ${value} ${health} or more this turn` : 'been hurt this turn'),
  [ConditionKind.RunUp]: ({ value }, { user }) =>
    has(user, value > 1 ? `advanced ${value} m or more this turn` : 'advanced this turn'),
  [ConditionKind.Within]: ({ value }, { user, target }) =>
    phrasing(target, `is within ${value} m of ${user.name}`, `is more than ${value} m from ${user.name}`),
  [ConditionKind.FoesAtLeast]: ({ value }, { user }) =>
    phrasing(user, `has at least ${foes(value)}`, `has fewer than ${foes(value)}`),
  [ConditionKind.FoesAtMost]: ({ value }, { user }) =>
    phrasing(user, `has at most ${foes(value)}`, `has at least ${foes(value + 1)}`),
  [ConditionKind.AlliesDownAtLeast]: ({ value }, { user }) => {
    const enough = `at least ${countInWords(value, 'ally', 'allies')}`;
    const tooFew = value === 1 ? 'no ally' : `fewer than ${numberWord(value)} allies`;
    return phrasing(user, `has ${enough} down but alive`, `has ${tooFew} down but alive`);
  },
  [ConditionKind.AllyHpBelow]: ({ value }, { user, health }) => {
    const isHurt = `on ${user.possessive} side is below ${describeFraction(value)} ${health}`;
    return { met: `anyone ${isHurt}`, unmet: `nobody ${isHurt}` };
  },
  [ConditionKind.AllyBesideTarget]: (_, { user, target }) =>
    phrasing(user, `has an ally beside ${target.name}`, `has no ally beside ${target.name}`),
  [ConditionKind.RoundAtLeast]: ({ value }) => has(FIGHT, `reached round ${value}`),
  [ConditionKind.RoundAtMost]: ({ value }) => {
    const rounds = value === 1 ? 'round' : `${numberWord(value)} rounds`;
    return phrasing(FIGHT, `is in its first ${rounds}`, `has reached round ${value + 1}`);
  },
  [ConditionKind.Scene]: ({ name }) => phrasing(SCENE, `has ${displayName(name)}`, `has no ${displayName(name)}`),
  [ConditionKind.Critical]: (_, { cause }) => is(cause, 'critical'),
  [ConditionKind.DamageAtLeast]: ({ value }, { cause }) =>
    phrasing(cause, `does ${value} damage or more`, `does less than ${value} damage`),
  [ConditionKind.DamageAtMost]: ({ value }, { cause }) =>
    phrasing(cause, `does ${value} damage or less`, `does more than ${value} damage`),
  [ConditionKind.TriggeredBy]: ({ name }, { cause }) => countsAs(cause, name),
  [ConditionKind.Resisted]: () => phrasing(ROLL, 'passes', 'fails'),
  [ConditionKind.FailedBy]: ({ value }) =>
    phrasing(ROLL, `fails by ${value} or more`, `does not fail by ${value} or more`),
};
