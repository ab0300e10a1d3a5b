/**
 * Puts a condition into English. Negations are first pushed down to the leaves (De Morgan's laws), and then
 * neighbouring clauses about the same subject are merged.
 */

import { type Condition, ConditionKind, condition } from '../../engine/setup/condition.js';
import { CONDITION_WORDS, type ConditionNouns, type Noun, type Predicate } from './condition-words.js';
import { type Conjunction, groupConsecutive, joinPhrases, joinWords } from './grammar.js';

const OPPOSITE = { and: 'or', or: 'and' } as const;

interface Clause {
  subject?: Noun;
  predicate: Predicate;
  isNegated: boolean;
}

/** A condition in negation normal form: every "not" has been folded into a clause. */
type ClauseTree = Clause | ClauseList;

interface ClauseList {
  conjunction: Conjunction;
  parts: ClauseTree[];
}

const isClause = (tree: ClauseTree): tree is Clause => 'predicate' in tree;

/** `isNegated` is true if `root` is inside an odd number of negations. */
function toClauseTree(root: Condition, nouns: ConditionNouns, isNegated = false): ClauseTree {
  const words = CONDITION_WORDS[root.kind];
  if (typeof words === 'function') {
    const { subject, met, unmet } = words(root, nouns);
    return { subject, predicate: isNegated ? unmet : met, isNegated };
  }
  const arePartsNegated = words.isNegated ? !isNegated : isNegated;
  const conjunction = arePartsNegated ? OPPOSITE[words.conjunction] : words.conjunction;
  const innerNouns = words.swapsRoles ? { ...nouns, user: nouns.target, target: nouns.user } : nouns;
  const parts = root.parts
    .map((part) => toClauseTree(part, innerNouns, arePartsNegated))
    // A list inside a list with the same conjunction is merged into it.
    .flatMap((part) => (!isClause(part) && part.conjunction === conjunction ? part.parts : [part]));
  return parts.length === 1 ? parts[0] : { conjunction, parts };
}

const predicateText = (predicate: Predicate): string =>
  typeof predicate === 'string' ? predicate : joinWords(predicate.verb, predicate.object, predicate.ending);

/** Joins the predicates of one subject. One-word objects of one verb are listed, as in "counts as fire or acid". */
function joinPredicates(clauses: readonly Clause[], conjunction: Conjunction): string {
  const predicates = clauses.map(({ predicate }) => predicate);
  const listable = predicates.filter((predicate) => typeof predicate === 'object');
  const [{ isNegated }] = clauses;
  const canList =
    listable.length === predicates.length &&
    listable.every(({ verb, object }) => verb === listable[0].verb && !object.includes(' ')) &&
    // Negated predicates joined by "or" stay apart, since "does not count as A or B" means neither.
    !(isNegated && conjunction === 'or');
  if (!canList) return joinPhrases(predicates.map(predicateText), conjunction);
  const objects = listable.map(({ object }) => object);
  return predicateText({ ...listable[0], object: joinPhrases(objects, isNegated ? 'or' : conjunction) });
}

function toClauseList(parts: readonly Condition[], nouns: ConditionNouns): ClauseList {
  const tree = toClauseTree(condition(ConditionKind.All, { parts }), nouns);
  return isClause(tree) ? { conjunction: 'and', parts: [tree] } : tree;
}

/** A nested list with several subjects starts with "either" or "both", to show how far its conjunction reaches. */
function describeList({ conjunction, parts }: ClauseList, { isNested = false } = {}): string {
  // Clauses are grouped by subject, and each nested list gets a key of its own.
  const groups = groupConsecutive(parts, (part, index) => (isClause(part) ? part.subject : index));
  const phrases = groups.map((group) =>
    isClause(group[0])
      ? joinWords(group[0].subject?.name, joinPredicates(group.filter(isClause), conjunction))
      : describeList(group[0], { isNested: true }),
  );
  const opening = conjunction === 'or' ? 'either' : 'both';
  return joinWords(isNested && phrases.length > 1 && opening, joinPhrases(phrases, conjunction));
}

/** Returns a clause to follow "if" or "while". It is empty if there are no conditions. */
export const describeCondition = (parts: readonly Condition[], nouns: ConditionNouns): string =>
  describeList(toClauseList(parts, nouns));

/** Returns a clause such as "who counts as undead", or undefined unless every clause is about the target. */
export function relativeClause(conditions: readonly Condition[], nouns: ConditionNouns): string | undefined {
  const { conjunction, parts } = toClauseList(conditions, nouns);
  const isAboutTarget = (part: ClauseTree): part is Clause => isClause(part) && part.subject === nouns.target;
  return parts.length > 0 && parts.every(isAboutTarget) ? `who ${joinPredicates(parts, conjunction)}` : undefined;
}

/** Evaluates a condition given the roll to resist. Returns undefined if it depends on anything else. */
export function isMetGivenRoll(passed: boolean, { kind, parts }: Condition): boolean | undefined {
  if (kind === ConditionKind.Resisted) return passed;
  const words = CONDITION_WORDS[kind];
  const results = parts.map((part) => isMetGivenRoll(passed, part));
  if (typeof words === 'function' || results.length === 0 || results.includes(undefined)) return undefined;
  const isMet = words.conjunction === 'or' ? results.some(Boolean) : results.every(Boolean);
  return words.isNegated ? !isMet : isMet;
}
