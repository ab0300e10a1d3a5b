/** The words for each kind of condition. `conditions.ts` combines them into sentences. */

import { type Condition, ConditionKind } from '../../engine/setup/condition.js';
import { displayName } from '../../engine/system/stat-block-view.js';
import { describeTag } from './defences.js';
import { countInWords, describeFraction, displayTitle, numberWord } from './grammar.js';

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
export type Predicate = string | { verb: string; object: string; ending?: string };

/** What to say when a condition is met, and when it is not. Without a subject, each predicate is a whole clause. */
interface Phrasing {
  subject?: Noun;
  met: Predicate;
  unmet: Predicate;
}

/** How a compound condition combines its parts. `swapsRoles` makes the user and the target change places. */
interface Connective {
  needs: 'all' | 'any';
  isNegated?: boolean;
  swapsRoles?: boolean;
}

const says = (subject: Noun, met: Predicate, unmet: Predicate): Phrasing => ({ subject, met, unmet });
const is = (subject: Noun, object: string) => says(subject, { verb: 'is', object }, `is not ${object}`);
const has = (subject: Noun, object: string, negation: string) =>
  says(subject, `has ${object}`, `has ${negation} ${object}`);
const listable = (subject: Noun, verb: string, negatedVerb: string, object: string, ending?: string) =>
  says(subject, { verb, object, ending }, { verb: negatedVerb, object, ending });
const countsAs = (subject: Noun, tag: string) => listable(subject, 'counts as', 'does not count as', displayName(tag));
const foes = (count: number): string => `${countInWords(count, 'foe')} standing`;

export const CONDITION_WORDS: Readonly<
  Record<ConditionKind, Connective | ((condition: Condition, nouns: ConditionNouns) => Phrasing)>
> = {
  [ConditionKind.All]: { needs: 'all' },
  [ConditionKind.Any]: { needs: 'any' },
  [ConditionKind.Not]: { needs: 'all', isNegated: true },
  [ConditionKind.Target]: { needs: 'all', swapsRoles: true },
  [ConditionKind.HpBelow]: ({ value }, { user, health }) => is(user, `below ${describeFraction(value)} ${health}`),
  [ConditionKind.HpAbove]: ({ value }, { user, health }) =>
    says(user, `is above ${describeFraction(value)} ${health}`, `is at ${describeFraction(value)} ${health} or less`),
  [ConditionKind.State]: ({ name }, { user }) => is(user, displayTitle(name)),
  [ConditionKind.Tag]: ({ name }, { user }) => countsAs(user, name),
  [ConditionKind.Causes]: ({ name }, { user }) =>
    says(user, `has someone ${displayTitle(name)}`, `has nobody ${displayTitle(name)}`),
  [ConditionKind.CausedByTarget]: ({ name }, { user, target }) =>
    listable(user, `is ${displayTitle(name)} by`, `is not ${displayTitle(name)} by`, target.name),
  [ConditionKind.HurtBy]: ({ name }, { user }) =>
    listable(user, 'has been hurt by', 'has not been hurt by', describeTag(name), `since ${user.their} last turn`),
  [ConditionKind.RunUp]: ({ value }, { user }) =>
    has(user, `advanced ${value > 1 ? `${value} m or more ` : ''}this turn`, 'not'),
  [ConditionKind.FoesAtLeast]: ({ value }, { user }) =>
    says(user, `has at least ${foes(value)}`, `has fewer than ${foes(value)}`),
  [ConditionKind.FoesAtMost]: ({ value }, { user }) =>
    says(user, `has at most ${foes(value)}`, `has at least ${foes(value + 1)}`),
  [ConditionKind.AlliesDownAtLeast]: ({ value }, { user }) =>
    says(
      user,
      `has at least ${countInWords(value, 'ally', 'allies')} down but alive`,
      `has ${value === 1 ? 'no ally' : `fewer than ${numberWord(value)} allies`} down but alive`,
    ),
  [ConditionKind.AllyHpBelow]: ({ value }, { user, health }) => {
    const isHurt = `on ${user.possessive} side is below ${describeFraction(value)} ${health}`;
    return { met: `anyone ${isHurt}`, unmet: `nobody ${isHurt}` };
  },
  [ConditionKind.AllyBesideTarget]: (_, { user, target }) =>
    says(user, `has an ally beside ${target.name}`, `has no ally beside ${target.name}`),
  [ConditionKind.RoundAtLeast]: ({ value }) => has(FIGHT, `reached round ${value}`, 'not'),
  [ConditionKind.RoundAtMost]: ({ value }) => {
    const rounds = value === 1 ? 'round' : `${numberWord(value)} rounds`;
    return says(FIGHT, `is in its first ${rounds}`, `has reached round ${value + 1}`);
  },
  [ConditionKind.Scene]: ({ name }) => has(SCENE, displayName(name), 'no'),
  [ConditionKind.Critical]: (_, { cause }) => is(cause, 'critical'),
  [ConditionKind.DamageAtLeast]: ({ value }, { cause }) =>
    says(cause, `does ${value} damage or more`, `does less than ${value} damage`),
  [ConditionKind.DamageAtMost]: ({ value }, { cause }) =>
    says(cause, `does ${value} damage or less`, `does more than ${value} damage`),
  [ConditionKind.TriggeredBy]: ({ name }, { cause }) => countsAs(cause, name),
  [ConditionKind.Resisted]: () => says(ROLL, 'passes', 'fails'),
  [ConditionKind.FailedBy]: ({ value }) => says(ROLL, `fails by ${value} or more`, `does not fail by ${value} or more`),
};
