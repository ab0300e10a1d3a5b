import { parse } from 'yaml';
import { lookUp } from '../schema/spelling.js';
import { Problems } from './problems.js';
import { readYaml } from './read-yaml.js';
import { child, type Key, type Node, namesIn } from './tree.js';

/** Edits of YAML as text, which leave every other byte as it was. */

const MOST_TOKENS = 200;

function isJson(text: string): boolean {
  try {
    JSON.parse(text.replace(/^\ufeff/, ''));
    return true;
  } catch {
    return false;
  }
}

/** A value may be one word of what was typed, as in a stat line, or the whole of it. */
export function splices(text: string, { at: { start, end } }: Node, value: string): string[] {
  const words = [...text.slice(start, end).matchAll(/[^\s,:[\]{}"']+/g)].slice(0, MOST_TOKENS);
  const spans = [...words.map(({ index, 0: word }) => [start + index, start + index + word.length]), [start, end]];
  const spliced = (typed: string) => spans.map(([from, to]) => text.slice(0, from) + typed + text.slice(to));
  // We would read `2d6` without its quotes, but other readers of JSON would not.
  return isJson(text) ? [value, JSON.stringify(value)].flatMap(spliced).filter(isJson) : spliced(value);
}

/** `text` with one more entry at the end of `map`. */
export function appended(text: string, { at }: Node, entry: string): string {
  const isFlow = text[at.start] === '{';
  const head = text.slice(0, isFlow ? at.end - 1 : at.end).trimEnd();
  if (isFlow) return `${head}${/[{,]$/.test(head) ? '' : ','} ${entry}${text.slice(head.length).replace(/^}/, ' }')}`;
  const end = head.length + text.slice(head.length).search(/[\r\n]|$/);
  const [lineEnd] = /\r\n?|\n/.exec(text) ?? ['\n'];
  return `${text.slice(0, end)}${lineEnd}${' '.repeat(at.column - 1)}${entry.replaceAll('\n', lineEnd)}${text.slice(end)}`;
}

export const typedKey = (text: string, name: string): string =>
  isJson(text) || /[^\p{L}\p{N}_. -]/u.test(name) ? JSON.stringify(name) : name;

export const typedValue = (text: string, flow: string): string => (isJson(text) ? JSON.stringify(parse(flow)) : flow);

/** `text` with `flow` at these keys. Nothing, where the way leads through a shorthand or an alias. */
export function withValue(text: string, keys: readonly Key[], flow: string): string | undefined {
  let node = readYaml(text, '', new Problems());
  for (const [depth, key] of keys.entries()) {
    const name = typeof key === 'number' ? key : (lookUp(key, namesIn(node)) ?? key);
    const inner = child(node, name);
    if (inner === undefined) {
      const rest = keys.slice(depth);
      if (node?.kind !== 'map' || rest.some((each) => typeof each === 'number')) return undefined;
      // A new section of the file is laid out as sections are.
      const isSection = depth === 0 && node.at.column === 1 && text[node.at.start] !== '{';
      const entry = rest
        .map((each) => typedKey(text, String(each)))
        .reduceRight(
          (value, name, at) =>
            `${name}:${at === rest.length - 1 ? ` ${value}` : isSection && at === 0 ? `\n  ${value}` : ` { ${value} }`}`,
          typedValue(text, flow),
        );
      return appended(text, node, entry);
    }
    // An alias has the place of its anchor, which others share.
    const from = node?.kind === 'map' ? (node.entries.get(String(name))?.keyAt.end ?? 0) : 0;
    if (inner.at.start < from) {
      if (depth < keys.length - 1) return undefined;
      return text.slice(0, from) + text.slice(from).replace(/\*[^\s,\]}]+/, () => typedValue(text, flow));
    }
    node = inner;
  }
  const end = node && text.slice(0, node.at.end).trimEnd().length;
  return node && text.slice(0, node.at.start) + typedValue(text, flow) + text.slice(end);
}
