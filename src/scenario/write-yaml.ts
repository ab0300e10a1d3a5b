import equal from 'fast-deep-equal';
import { Document, isCollection, isPair, visit } from 'yaml';
import { type Typed, Unreadable } from '../schema/fields.js';
import type { MapNode, Node } from './tree.js';

/** A tree back to text, as a designer would type it. */

/** Anything from this many keys down goes on one line, if it is no longer than this. */
const FLOW = { depth: 2, length: 100 };

function shorthandOf({ traits }: MapNode, long: Record<string, Typed>): string | undefined {
  const values = Object.values(long);
  const [only] = values;
  if (values.length !== 1 || typeof only !== 'string') return undefined;
  try {
    return equal(traits?.shorthand?.expand(only), long) ? only : undefined;
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

/** What has been removed is left out. */
export function typedOf(node: Node): Typed {
  if (node.kind === 'text') return node.text;
  if (node.kind === 'list') return node.items.map(typedOf);
  if (node.kind !== 'map') return {};
  const kept = [...node.entries].filter(([, entry]) => entry.node.kind !== 'null');
  const long = Object.fromEntries(kept.map(([key, entry]) => [key, typedOf(entry.node)]));
  return shorthandOf(node, long) ?? long;
}

/** Numbers and flags need no quotes. */
const bare = (_key: unknown, value: unknown): unknown =>
  typeof value === 'string' && /^(0|-?[1-9]\d{0,14}|true|false)$/.test(value) ? JSON.parse(value) : value;

export function toYaml(typed: Typed, comment: readonly string[] = []): string {
  const document = new Document(typed, bare, { aliasDuplicateObjects: false });
  visit(document, (_key, node, path) => {
    if (isCollection(node) && path.filter(isPair).length >= FLOW.depth)
      node.flow = JSON.stringify(node).length <= FLOW.length;
  });
  document.commentBefore = comment.map((line) => ` ${line}`).join('\n') || null;
  return document.toString({ lineWidth: 0 });
}
