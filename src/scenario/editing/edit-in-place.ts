/**
 * Replaces a value where it is written. Every node knows its range in the file, so comparing the scenario's values
 * before and after an override shows which text holds the old value, and whether anything else still depends on it.
 */

import { catchFieldError } from '../../schema/fields.js';
import { type Origin, startsWithin } from '../problems.js';
import type { Override } from '../resolve/overrides.js';
import { shorthandInput } from '../schema/normalise.js';
import {
  childrenOf,
  leavesOf,
  nodeAt,
  nodesIn,
  type Path,
  type PathKey,
  type TreeNode,
  textOf,
  toFlowText,
} from '../tree/tree.js';
import { replaceValue, splice } from './yaml-text.js';

/** An override of one variant, with that variant's resolved trees before and after it is applied. */
export interface ValueEdit extends Override {
  variant: string;
  /** The keys that lead to the value at `path`. */
  keys: Path;
  before: TreeNode;
  after: TreeNode;
}

/** Lists the values below `node` that come from the text at `span`. */
export const valuesFrom = (node: TreeNode | undefined, span: Origin) =>
  leavesOf(node).filter((leaf) => startsWithin(leaf.node.origin, span));

/** Narrows a change to the one scalar that it alters, such as the count in `{ count: 2, arrives: 3 }`, if it can. */
function narrowedKeys({ keys, value, before, after }: ValueEdit): Path {
  const newText = (path: Path) => textOf(nodeAt(after, path));
  const leaves = leavesOf(nodeAt(before, keys), keys);
  const altered = leaves.filter(({ node, path }) => textOf(node) !== newText(path));
  const origins = new Set(altered.map(({ node }) => node.origin));
  if (value.kind !== 'text' || origins.size !== 1) return keys;
  // The new text must stand for the same values as the old: one value, or all those of a shorthand.
  const isShorthand = leaves.filter(({ node }) => origins.has(node.origin)).length > 1;
  return isShorthand || newText(altered[0].path) === value.text ? altered[0].path : keys;
}

/** Lists the keys and texts that a shorthand, such as a stat line or `a, b, c`, gave to `parent`, in written order. */
function partsOf(written: TreeNode, parent: TreeNode | undefined, origin: Origin): [PathKey, unknown][] {
  if (parent?.kind !== 'map')
    return childrenOf(parent).flatMap(([index, item]) => (item.origin === origin ? [[index, textOf(item)]] : []));
  const expand = () => Object.entries(parent.traits?.shorthand?.expand(shorthandInput(written)) ?? {});
  return catchFieldError(expand, () => []);
}

/** Replaces the word of a shorthand that gives the part `key`. It fails if that part has no word of its own. */
function replacePart(text: string, span: Origin, parts: [PathKey, unknown][], key: PathKey, flow: string) {
  const old = new Map(parts).get(key);
  // In `2 0 1 2 0`, the second part that is 2 is the second word that is 2.
  const keysWithSameText = parts.filter(([, part]) => part === old).map(([name]) => name);
  const words = [...text.slice(span.start, span.end).matchAll(/[^\s,;/[\]"']+/g)].filter(([word]) => word === old);
  if (words.length === 0 || words.length !== keysWithSameText.length) return undefined;
  const word = words[keysWithSameText.indexOf(key)];
  const start = span.start + word.index;
  const end = start + word[0].length;
  // Either the whole shorthand or this word may be in quotes.
  const isQuoted = /["']/.test(text[span.start] + text[start - 1]);
  return isQuoted ? splice(text, start, end, flow) : replaceValue(text, { ...span, start, end }, flow);
}

/** Returns the edited text, or undefined if the old value is not written within `scope` or other values share it. */
export function editInPlace(text: string, scope: TreeNode, change: ValueEdit): string | undefined {
  const { before, after } = change;
  const keys = narrowedKeys(change);
  const old = nodeAt(before, keys);
  if (old === undefined || !startsWithin(old.origin, scope.origin)) return undefined;
  const { origin } = old;
  const written = nodesIn(scope).find(
    ({ node }) => node.origin.start === origin.start && node.origin.end === origin.end,
  );
  if (written === undefined) return undefined;
  const flow = toFlowText(change.value);
  // These are the keys of the values that should still come from the old text after the change.
  const sharingKeys = valuesFrom(after, origin).map(({ path }) => path.at(-1));
  const isPartOfShorthand = nodeAt(before, change.keys.slice(0, -1))?.origin === origin;
  const isWholeText = old.kind === 'text' && old.text === textOf(written.node);
  if (sharingKeys.length === 0 && (!isPartOfShorthand || (isWholeText && change.value.kind === 'text')))
    return replaceValue(text, origin, flow);
  // The text cannot be replaced whole. If it is a shorthand, one of its words may be replaced.
  const key = keys[keys.length - 1];
  const parts = partsOf(written.node, nodeAt(before, keys.slice(0, -1)), origin);
  const isOtherPart = (other?: PathKey): boolean => other !== key && parts.some(([name]) => name === other);
  return change.value.kind === 'text' && sharingKeys.every(isOtherPart)
    ? replacePart(text, origin, parts, key, flow)
    : undefined;
}
