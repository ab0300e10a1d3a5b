import { parse } from 'yaml';
import { lookUpName } from '../../schema/spelling.js';
import { readYaml } from '../files/read-yaml.js';
import { Problems } from '../problems.js';
import { child, keysIn, type PathKey, type TreeNode } from '../tree/tree.js';

/** Edits YAML or JSON as text, leaving every other byte unchanged. */

const MAX_TOKENS = 200;

function isJson(text: string): boolean {
  try {
    JSON.parse(text.replace(/^\ufeff/, ''));
    return true;
  } catch {
    return false;
  }
}

/** Returns one edited text per word of the node (as in a stat line), and one for the whole, set to `value`. */
export function candidateSplices(text: string, { origin: { start, end } }: TreeNode, value: string): string[] {
  const words = [...text.slice(start, end).matchAll(/[^\s,:[\]{}"']+/g)].slice(0, MAX_TOKENS);
  const spans = [...words.map(({ index, 0: word }) => [start + index, start + index + word.length]), [start, end]];
  const spliceAll = (replacement: string) =>
    spans.map(([from, to]) => text.slice(0, from) + replacement + text.slice(to));
  // fairfight would accept `2d6` without quotes, but other JSON parsers would not.
  return isJson(text) ? [value, JSON.stringify(value)].flatMap(spliceAll).filter(isJson) : spliceAll(value);
}

/** Returns `text` with `entry` added at the end of the given map. */
export function appendEntry(text: string, { origin }: TreeNode, entry: string): string {
  const isFlow = text[origin.start] === '{';
  const head = text.slice(0, isFlow ? origin.end - 1 : origin.end).trimEnd();
  if (isFlow) return `${head}${/[{,]$/.test(head) ? '' : ','} ${entry}${text.slice(head.length).replace(/^}/, ' }')}`;
  const end = head.length + text.slice(head.length).search(/[\r\n]|$/);
  const [lineEnd] = /\r\n?|\n/.exec(text) ?? ['\n'];
  return `${text.slice(0, end)}${lineEnd}${' '.repeat(origin.column - 1)}${entry.replaceAll('\n', lineEnd)}${text.slice(end)}`;
}

export const formatKey = (text: string, name: string): string =>
  isJson(text) || /[^\p{L}\p{N}_. -]/u.test(name) ? JSON.stringify(name) : name;

export const formatValue = (text: string, flow: string): string => (isJson(text) ? JSON.stringify(parse(flow)) : flow);

/** Returns `text` with `flow` set at `keys`, or undefined if the path goes through a shorthand or an alias. */
export function withValue(text: string, keys: readonly PathKey[], flow: string): string | undefined {
  let node = readYaml(text, '', new Problems());
  for (const [depth, key] of keys.entries()) {
    const name = typeof key === 'number' ? key : (lookUpName(key, keysIn(node)) ?? key);
    const inner = child(node, name);
    if (inner === undefined) {
      const rest = keys.slice(depth);
      if (node?.kind !== 'map' || rest.some((segment) => typeof segment === 'number')) return undefined;
      // Write a new top-level section in block style, like the others.
      const isTopLevelBlock = depth === 0 && node.origin.column === 1 && text[node.origin.start] !== '{';
      const entry = rest
        .map((segment) => formatKey(text, String(segment)))
        .reduceRight(
          (value, name, index) =>
            `${name}:${index === rest.length - 1 ? ` ${value}` : isTopLevelBlock && index === 0 ? `\n  ${value}` : ` { ${value} }`}`,
          formatValue(text, flow),
        );
      return appendEntry(text, node, entry);
    }
    // A value that starts before its key is an alias, with its anchor's position. Replace the alias, not the anchor.
    const from = node?.kind === 'map' ? (node.entries.get(String(name))?.keyOrigin.end ?? 0) : 0;
    if (inner.origin.start < from) {
      if (depth < keys.length - 1) return undefined;
      return text.slice(0, from) + text.slice(from).replace(/\*[^\s,\]}]+/, () => formatValue(text, flow));
    }
    node = inner;
  }
  const end = node && text.slice(0, node.origin.end).trimEnd().length;
  return node && text.slice(0, node.origin.start) + formatValue(text, flow) + text.slice(end);
}
