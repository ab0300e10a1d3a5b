/** Edits YAML or JSON text by replacing the range of one node, so that every other byte stays unchanged. */

import { parse } from 'yaml';
import { type Origin, Problems } from '../problems.js';
import { readYaml } from '../tree/read-yaml.js';
import { findEntry, nodesIn, type Path, type TreeNode, toFlowText } from '../tree/tree.js';

/** Parses text as it is written, with its shorthands and spellings. */
export const writtenTree = (text: string, file = ''): TreeNode | undefined => readYaml(text, file, new Problems());

function isJson(text: string): boolean {
  try {
    JSON.parse(text.replace(/^\ufeff/, ''));
    return true;
  } catch {
    return false;
  }
}

const formatKey = (text: string, name: string): string =>
  isJson(text) || /[^\p{L}\p{N}_. -]/u.test(name) ? JSON.stringify(name) : name;

/** Converts `flow` to JSON if the file is JSON. fairfight would accept a bare `2d6`, but other parsers would not. */
function formatValue(text: string, flow: string): string {
  if (!isJson(text) || isJson(flow)) return flow;
  const isCollection = /^[[{]/.test(flow);
  return JSON.stringify(isCollection ? parse(flow) : flow);
}

export const splice = (text: string, start: number, end: number, replacement: string): string =>
  text.slice(0, start) + replacement + text.slice(end);

/** Returns the offset after a node's last character. The range of a block also covers the line end that follows it. */
const endOf = (text: string, { end }: Origin): number => text.slice(0, end).trimEnd().length;

/** Replaces the value at `origin` with `flow`, a value in YAML's flow style. A quoted text keeps its quotes. */
export function replaceValue(text: string, origin: Origin, flow: string): string {
  const { start } = origin;
  const end = endOf(text, origin);
  // A collection or a null cannot go inside quotes, and quotes or backslashes would need escaping.
  const keepsQuotes = /["']/.test(text[start]) && !/^[[{]|^null$|["'\\]/.test(flow);
  if (keepsQuotes) return splice(text, start + 1, end - 1, flow);
  // A list's dashes may line up with their key, but any other value has to be indented.
  const isBlockList = /^-\s/.test(text.slice(start, end));
  return splice(text, start, end, `${isBlockList ? '  ' : ''}${formatValue(text, flow)}`);
}

/** Adds `entry` at the end of the map at `origin`, in that map's style and with the file's line endings. */
function appendEntry(text: string, origin: Origin, entry: string): string {
  if (text[origin.start] === '{') {
    const head = text.slice(0, origin.end - 1).trimEnd();
    const separator = /[{,]$/.test(head) ? ' ' : ', ';
    const tail = text.slice(head.length).replace(/^}/, ' }');
    return head + separator + entry + tail;
  }
  // Insert at the end of the map's last line, after any comment there.
  const end = endOf(text, origin) + text.slice(endOf(text, origin)).search(/[\r\n]|$/);
  const [lineEnd] = /\r\n?|\n/.exec(text) ?? ['\n'];
  return splice(text, end, end, `\n${' '.repeat(origin.column - 1)}${entry}`.replaceAll('\n', lineEnd));
}

/** Follows `keys` as far as the text spells them out. It stops at an alias, whose contents are written elsewhere. */
export function followKeys(node: TreeNode, keys: Path, depth = 0): { node: TreeNode; depth: number } {
  if (depth === keys.length || node.aliasOrigin) return { node, depth };
  const key = keys[depth];
  const entry = typeof key === 'string' ? findEntry(node, key) : undefined;
  // An entry with another `mapOrigin` was merged in by `<<`.
  const own = entry?.mapOrigin === node.origin ? entry.node : undefined;
  const inner = typeof key === 'number' && node.kind === 'list' ? node.items[key] : own;
  return inner === undefined ? { node, depth } : followKeys(inner, keys, depth + 1);
}

/** Returns `text` with `flow` set at `keys`, or undefined if they lead into a shorthand, an alias or a missing list. */
export function withValue(text: string, keys: Path, flow: string): string | undefined {
  const root = writtenTree(text);
  if (root === undefined) return undefined;
  const { node, depth } = followKeys(root, keys);
  const missing = keys.slice(depth);
  if (missing.some((key) => typeof key === 'number')) return undefined;
  const entryFor = ([key, ...rest]: Path): string => `${formatKey(text, String(key))}: ${valueFor(rest)}`;
  const valueFor = (rest: Path): string => (rest.length === 0 ? formatValue(text, flow) : `{ ${entryFor(rest)} }`);
  if (node.kind === 'empty' && depth > 0) {
    // An empty value has the position of its key.
    const [colon = ''] = /^ *:( *(""|''))?/.exec(text.slice(node.origin.end)) ?? [];
    return splice(text, node.origin.end, node.origin.end + colon.length, `: ${valueFor(missing)}`);
  }
  if (missing.length === 0) return replaceValue(text, node.aliasOrigin ?? node.origin, flow);
  if (node.kind !== 'map' || node.aliasOrigin) return undefined;
  // A new top-level section is written in block style, like the others.
  const isNewSection = depth === 0 && keys.length > 1 && node.origin.column === 1 && text[node.origin.start] !== '{';
  return appendEntry(text, node.origin, isNewSection ? `${keys[0]}:\n  ${entryFor(keys.slice(1))}` : entryFor(missing));
}

/** Replaces each alias of one of these nodes with a copy, so that the node can be changed on its own. */
export function withAliasesCopied(text: string, nodes: readonly (TreeNode | undefined)[]): string {
  const copies = new Map<Origin, string>();
  for (const { node } of nodesIn(writtenTree(text)))
    if (node.aliasOrigin && nodes.some((shared) => shared?.origin.start === node.origin.start))
      copies.set(node.aliasOrigin, toFlowText(node));
  const lastFirst = [...copies].sort(([a], [b]) => b.start - a.start);
  return lastFirst.reduce((draft, [alias, flow]) => replaceValue(draft, alias, flow), text);
}
