import equal from 'fast-deep-equal';
import { Document, isCollection, isPair, visit } from 'yaml';
import { type Typed, Unreadable } from '../schema/fields.js';
import { inline, type Node, namesIn, only } from './tree.js';

/** A tree back to text, as a designer would type it. */

/** Anything from this many keys down goes on one line, if it is no longer than this. */
const FLOW = { depth: 2, length: 100 };

/** Gives the text that a node can be written as: its own, or a shorthand that expands to just this map. */
export function asText(node: Node): string | undefined {
  if (node.kind !== 'map') return node.kind === 'text' ? node.text : undefined;
  const long = Object.fromEntries([...node.entries].map(([key, entry]) => [key, asText(entry.node)]));
  const [first] = Object.values(long);
  try {
    return first !== undefined && equal(node.traits?.shorthand?.expand(first), long) ? first : undefined;
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

/** What has been removed is left out. */
export function typedOf(node: Node): Typed {
  if (node.kind === 'list') return node.items.map(typedOf);
  if (node.kind !== 'map') return asText(node) ?? {};
  const kept = only(node, namesIn(node));
  return asText(kept) ?? Object.fromEntries([...kept.entries].map(([key, entry]) => [key, typedOf(entry.node)]));
}

/** Unlike `typedOf`, this keeps each `null`, and keeps keys such as `2` and `1` in their order. */
export function exactValueOf(node: Node): unknown {
  if (node.kind === 'list') return node.items.map(exactValueOf);
  if (node.kind !== 'map') return asText(node) ?? null;
  return asText(node) ?? new Map([...node.entries].map(([key, entry]) => [key, exactValueOf(entry.node)]));
}

/** Numbers and flags need no quotes. */
const bare = (_key: unknown, value: unknown): unknown =>
  typeof value === 'string' && /^(0|-?[1-9]\d{0,14}|true|false)$/.test(value) ? JSON.parse(value) : value;

/** Writes a value on one line, as `--set` takes it. */
export const toOneLine = (node: Node): string =>
  new Document(exactValueOf(node), bare, { aliasDuplicateObjects: false })
    .toString({
      collectionStyle: 'flow',
      lineWidth: 0,
      blockQuote: false,
      doubleQuotedAsJSON: true,
      defaultStringType: inline(node).includes('\n') ? 'QUOTE_DOUBLE' : 'PLAIN',
    })
    .trim();

export function toYaml(typed: unknown, comment: readonly string[] = []): string {
  const document = new Document(typed, bare, { aliasDuplicateObjects: false });
  visit(document, (_key, node, path) => {
    if (isCollection(node) && path.filter(isPair).length >= FLOW.depth)
      node.flow = JSON.stringify(node).length <= FLOW.length;
  });
  document.commentBefore = comment.map((line) => ` ${line}`).join('\n') || null;
  return document.toString({ lineWidth: 0 });
}
