/**
 * Puts a condition into English. Negations are first pushed down to the leaves (De Morgan's laws), and then
 * neighbouring claims about the same subject are merged into one clause.
 */

import { type Condition, ConditionKind } from '../../engine/setup/condition.js';
import { displayName } from '../../engine/system/stat-block-view.js';
import { describeTag } from './defences.js';
import { countInWords, describeFraction, displayTitle, groupConsecutive, joinPhrases, numberWord } from './grammar.js';

/** The words that a condition's text uses for the things that it mentions. */
export interface ConditionNouns {
  user: string;
  target: string;
  /** The event that set off the trigger, such as "the hit". */
  cause: string;
  health: string;
}

interface Claim {
  subject: string;
  predicate: string;
}

/** A condition in negation normal form: every "not" has been folded into a claim. */
type ClaimTree = Claim | { conjunction: 'and' | 'or'; parts: ClaimTree[] };

type CompoundKind = ConditionKind.All | ConditionKind.Any | ConditionKind.Not | ConditionKind.Target;

/** Returns the subject, the predicate for when the condition is met, and the predicate for when it is not. */
type Phrasing = (condition: Condition, nouns: ConditionNouns) => [string, string, string];

const is = (subject: string, complement: string): ReturnType<Phrasing> => [
  subject,
  `is ${complement}`,
  `is not ${complement}`,
];
const countsAs = (subject: string, tag: string): ReturnType<Phrasing> => [
  subject,
  `counts as ${displayName(tag)}`,
  `does not count as ${displayName(tag)}`,
];
const possessive = (who: string): string => (who === 'it' ? 'its' : `${who}’s`);
const atLeast = (amount: number, noun: string): string =>
  `at least ${countInWords(amount, `${noun} standing`, `${noun}s standing`)}`;

const PHRASINGS: Readonly<Record<Exclude<ConditionKind, CompoundKind>, Phrasing>> = {
  [ConditionKind.HpBelow]: ({ value }, { user, health }) => is(user, `below ${describeFraction(value)} ${health}`),
  [ConditionKind.HpAbove]: ({ value }, { user, health }) => [
    user,
    `is above ${describeFraction(value)} ${health}`,
    `is at ${describeFraction(value)} ${health} or less`,
  ],
  [ConditionKind.State]: ({ name }, { user }) => is(user, displayTitle(name)),
  [ConditionKind.Tag]: ({ name }, { user }) => countsAs(user, name),
  [ConditionKind.Causes]: ({ name }, { user }) => [
    user,
    `has someone ${displayTitle(name)}`,
    `has nobody ${displayTitle(name)}`,
  ],
  [ConditionKind.CausedByTarget]: ({ name }, { user, target }) => is(user, `${displayTitle(name)} by ${target}`),
  [ConditionKind.HurtBy]: ({ name }, { user }) => {
    const phrase = `been hurt by ${describeTag(name)} since ${user === 'it' ? 'its' : 'their'} last turn`;
    return [user, `has ${phrase}`, `has not ${phrase}`];
  },
  [ConditionKind.RunUp]: ({ value }, { user }) => {
    const moved = `advanced ${value > 1 ? `${value} m or more ` : ''}this turn`;
    return [user, `has ${moved}`, `has not ${moved}`];
  },
  [ConditionKind.FoesAtLeast]: ({ value }, { user }) => [
    user,
    `has ${atLeast(value, 'foe')}`,
    `has fewer than ${countInWords(value, 'foe')} standing`,
  ],
  [ConditionKind.FoesAtMost]: ({ value }, { user }) => [
    user,
    `has at most ${countInWords(value, 'foe')} standing`,
    `has ${atLeast(value + 1, 'foe')}`,
  ],
  [ConditionKind.AlliesDownAtLeast]: ({ value }, { user }) => [
    user,
    `has at least ${countInWords(value, 'ally', 'allies')} down but alive`,
    `has ${value === 1 ? 'no ally' : `fewer than ${numberWord(value)} allies`} down but alive`,
  ],
  [ConditionKind.AllyHpBelow]: ({ value }, { user, health }) => {
    const phrase = `on ${possessive(user)} side is below ${describeFraction(value)} ${health}`;
    return ['', `anyone ${phrase}`, `nobody ${phrase}`];
  },
  [ConditionKind.AllyBesideTarget]: (_, { user, target }) => [
    user,
    `has an ally beside ${target}`,
    `has no ally beside ${target}`,
  ],
  [ConditionKind.RoundAtLeast]: ({ value }) => [
    'the fight',
    `has reached round ${value}`,
    `has not reached round ${value}`,
  ],
  [ConditionKind.RoundAtMost]: ({ value }) => [
    'the fight',
    value === 1 ? 'is in its first round' : `is in its first ${numberWord(value)} rounds`,
    `has reached round ${value + 1}`,
  ],
  [ConditionKind.Scene]: ({ name }) => ['the scene', `has ${displayName(name)}`, `has no ${displayName(name)}`],
  [ConditionKind.Critical]: (_, { cause }) => is(cause, 'critical'),
  [ConditionKind.DamageAtLeast]: ({ value }, { cause }) => [
    cause,
    `does ${value} damage or more`,
    `does less than ${value} damage`,
  ],
  [ConditionKind.DamageAtMost]: ({ value }, { cause }) => [
    cause,
    `does ${value} damage or less`,
    `does more than ${value} damage`,
  ],
  [ConditionKind.TriggeredBy]: ({ name }, { cause }) => countsAs(cause, name),
  [ConditionKind.Resisted]: () => ['the roll', 'passes', 'fails'],
  [ConditionKind.FailedBy]: ({ value }) => [
    'the roll',
    `fails by ${value} or more`,
    `does not fail by ${value} or more`,
  ],
};

function toClaimTree(condition: Condition, nouns: ConditionNouns, isPositive: boolean): ClaimTree {
  const { kind } = condition;
  if (
    kind !== ConditionKind.All &&
    kind !== ConditionKind.Any &&
    kind !== ConditionKind.Not &&
    kind !== ConditionKind.Target
  ) {
    const [subject, positive, negative] = PHRASINGS[kind](condition, nouns);
    return { subject, predicate: isPositive ? positive : negative };
  }
  const arePartsPositive = kind === ConditionKind.Not ? !isPositive : isPositive;
  const conjunction = (kind === ConditionKind.Any) === arePartsPositive ? 'or' : 'and';
  const innerNouns = kind === ConditionKind.Target ? { ...nouns, user: nouns.target, target: nouns.user } : nouns;
  const parts = condition.parts
    .map((part) => toClaimTree(part, innerNouns, arePartsPositive))
    .flatMap((part) => ('conjunction' in part && part.conjunction === conjunction ? part.parts : [part]));
  return parts.length === 1 ? parts[0] : { conjunction, parts };
}

/** Merges predicates that differ in only one word, as in "counts as fire or acid". */
function mergePredicates(predicates: readonly string[], conjunction: 'and' | 'or'): string {
  const matches = predicates.map((predicate) => /^(.*? (?:as|by) |is )(?!not )(\S+)( since .*|)$/.exec(predicate));
  const [first] = matches;
  const isAlike = first && matches.every((match) => match?.[1] === first[1] && match[3] === first[3]);
  // Negated predicates joined by "or" are not merged, since "does not count as A or B" means neither.
  if (!isAlike || (/\bnot\b/.test(first[1]) && conjunction === 'or')) return joinPhrases(predicates, conjunction);
  const varyingWords = matches.map((match) => match?.[2] ?? '');
  return `${first[1]}${joinPhrases(varyingWords, /\bnot\b/.test(first[1]) ? 'or' : conjunction)}${first[3]}`;
}

function describeTree(tree: ClaimTree, isNested = false): string {
  if (!('conjunction' in tree)) return `${tree.subject} ${tree.predicate}`.trim();
  const groups = groupConsecutive(tree.parts, (part, index) => ('conjunction' in part ? index : part.subject)).map(
    (group) => {
      const [first] = group;
      if ('conjunction' in first) return describeTree(first, true);
      const predicates = group.flatMap((part) => ('conjunction' in part ? [] : part.predicate));
      return `${first.subject} ${mergePredicates(predicates, tree.conjunction)}`.trim();
    },
  );
  const text = joinPhrases(groups, tree.conjunction);
  return isNested && groups.length > 1 ? `${tree.conjunction === 'or' ? 'either' : 'both'} ${text}` : text;
}

const allOf = (parts: readonly Condition[], nouns: ConditionNouns): ClaimTree =>
  toClaimTree({ kind: ConditionKind.All, value: 0, name: '', parts }, nouns, true);

/** Returns a clause to follow "if" or "while". It is empty if there are no conditions. */
export const describeCondition = (parts: readonly Condition[], nouns: ConditionNouns): string =>
  describeTree(allOf(parts, nouns));

/** Returns a clause such as "who counts as undead", or undefined unless every claim is about the target. */
export function relativeClause(parts: readonly Condition[], nouns: ConditionNouns): string | undefined {
  const tree = allOf(parts, nouns);
  const claims = 'conjunction' in tree ? tree.parts : [tree];
  const isAboutTarget =
    claims.length > 0 && claims.every((claim) => !('conjunction' in claim) && claim.subject === nouns.target);
  return isAboutTarget ? `who${describeTree(tree).slice(nouns.target.length)}` : undefined;
}
