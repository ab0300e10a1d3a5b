/** Converts a tree back to YAML, in the style that a person would write. */

import equal from 'fast-deep-equal';
import { Document, isCollection, isPair, visit } from 'yaml';
import { catchFieldError, type RawValue } from '../../schema/fields.js';
import { foldSpelling } from '../../schema/spelling.js';
import { keysIn, type MapEntry, type MapNode, pickKeys, type TreeNode, textOf, toFlowText } from '../tree/tree.js';

/** A collection at least `depth` keys deep is written on one line, if its JSON is at most `length` characters. */
const FLOW = { depth: 2, length: 100 };

/** Returns a node as one string if possible: its own text, or a shorthand that expands to exactly this map. */
export function asText(node: TreeNode): string | undefined {
  if (node.kind !== 'map') return textOf(node);
  const longForm = Object.fromEntries([...node.entries].map(([key, entry]) => [key, asText(entry.node)]));
  const [first] = Object.values(longForm);
  const isShorthand = () => first !== undefined && equal(node.traits?.shorthand?.expand(first), longForm);
  return catchFieldError(isShorthand, () => false) ? first : undefined;
}

/** Returns the keys of a map that was written as a list of them. As a map, it would no longer replace its base. */
function asListOfKeys(node: MapNode): string[] | undefined {
  const isOnlySet = ({ node: value }: MapEntry): boolean =>
    value.kind === 'map' ? value.entries.size === 0 : textOf(value) === 'true';
  const isList = node.traits?.isShorthandAList && node.replacesBase && [...node.entries.values()].every(isOnlySet);
  return isList ? keysIn(node) : undefined;
}

/**
 * Converts a node to plain values, using shorthands where possible. It leaves out null entries, except one that takes
 * away an implicit entry, as `fists: null` does.
 */
export function toPlainValue(node: TreeNode): RawValue {
  if (node.kind === 'list') return node.items.map(toPlainValue);
  if (node.kind !== 'map') return asText(node) ?? {};
  const kept = pickKeys(node, keysIn(node));
  const entries = [...kept.entries].map(([key, entry]) => [key, toPlainValue(entry.node)]);
  const removed = [...node.entries.keys()].filter(
    (key) => !kept.entries.has(key) && foldSpelling(key) === node.traits?.implicitName,
  );
  return asText(kept) ?? asListOfKeys(kept) ?? Object.fromEntries([...entries, ...removed.map((key) => [key, null])]);
}

/** Unlike `toPlainValue`, this keeps each `null`, and keeps keys such as `2` and `1` in their order. */
export function toExactValue(node: TreeNode): unknown {
  if (node.kind === 'list') return node.items.map(toExactValue);
  if (node.kind !== 'map') return asText(node) ?? null;
  return (
    asText(node) ??
    asListOfKeys(node) ??
    new Map([...node.entries].map(([key, entry]) => [key, toExactValue(entry.node)]))
  );
}

/** This replacer lets integers and booleans be written without quotes. */
const unquoteScalars = (_key: unknown, value: unknown): unknown =>
  typeof value === 'string' && /^(0|-?[1-9]\d{0,14}|true|false)$/.test(value) ? JSON.parse(value) : value;

/** Formats a value on one line, as `--set` takes it. */
export const toOneLine = (node: TreeNode): string =>
  new Document(toExactValue(node), unquoteScalars, { aliasDuplicateObjects: false })
    .toString({
      collectionStyle: 'flow',
      lineWidth: 0,
      blockQuote: false,
      doubleQuotedAsJSON: true,
      defaultStringType: toFlowText(node).includes('\n') ? 'QUOTE_DOUBLE' : 'PLAIN',
    })
    .trim();

/** Formats a whole YAML file, with `comment` as its opening lines. */
export function toYaml(value: unknown, comment: readonly string[] = []): string {
  const document = new Document(value, unquoteScalars, { aliasDuplicateObjects: false });
  visit(document, (_key, node, path) => {
    if (isCollection(node) && path.filter(isPair).length >= FLOW.depth)
      node.flow = JSON.stringify(node).length <= FLOW.length;
  });
  document.commentBefore = comment.map((line) => ` ${line}`).join('\n') || null;
  return document.toString({ lineWidth: 0 });
}
