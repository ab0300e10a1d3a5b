import { LIMITS, Unreadable } from '../schema/fields.js';
import { fold } from '../schema/spelling.js';
import type { Override } from './overrides.js';
import type { Problems } from './problems.js';
import { combinations, readValues } from './ranges.js';
import { child, inline, type MapNode, merge, type Node, withEntry } from './tree.js';

export const BASE = 'base';

export interface Variant {
  name: string;
  overrides: readonly Override[];
  /** Its own lines of `expect`. */
  expect?: Node;
  isFromForEach?: boolean;
}

const entriesOf = (node: Node | undefined) => (node?.kind === 'map' ? [...node.entries] : []);

/** The file as written, its `variants`, then every combination of `for_each`. */
export function variantsOf(root: MapNode, problems: Problems): Variant[] {
  const variants: Variant[] = [{ name: BASE, overrides: [] }];
  for (const [name, { node, keyAt }] of entriesOf(child(root, 'variants'))) {
    if (fold(name) === BASE)
      problems.add(keyAt, `the file as written is called ${BASE}; give this variant another name`);
    const overrides = entriesOf(child(node, 'set')).map(([path, entry]) => ({
      path,
      value: entry.node,
      at: entry.keyAt,
    }));
    if (node.kind === 'map') variants.push({ name, overrides, expect: child(node, 'expect') });
  }
  const forEach = child(root, 'for_each');
  const axes = entriesOf(forEach).map(([path, { node, keyAt }]) =>
    valuesOf(node, problems).map((value) => ({ path, value, at: keyAt })),
  );
  const combined = axes.length === 0 ? 0 : axes.reduce((product, axis) => product * axis.length, 1);
  if (variants.length - 1 + combined > LIMITS.variants) {
    problems.add((forEach ?? child(root, 'variants') ?? root).at, 'the limit is 10,000 variants');
    return variants.slice(0, 1);
  }
  for (const overrides of combined === 0 ? [] : combinations(axes)) {
    variants.push({
      name: overrides.map(({ path, value }) => `${path}=${inline(value)}`).join(' '),
      overrides,
      isFromForEach: true,
    });
  }
  return [...new Map(variants.map((variant) => [variant.name, variant])).values()];
}

function valuesOf(node: Node, problems: Problems): readonly Node[] {
  if (node.kind === 'list' && node.items.length === 0) problems.add(node.at, 'list at least one value');
  if (node.kind === 'list' && node.items.length === 1 && /^[^,]+\.\.[^,]+$/.test(inline(node.items[0]))) {
    return valuesOf(node.items[0], problems);
  }
  if (node.kind !== 'text') return node.kind === 'list' ? node.items : [node];
  try {
    return readValues(node.text).map((text) => ({ ...node, text }));
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    problems.add(node.at, error.message);
    return [];
  }
}

/** A variant keeps the file's lines of `expect`, but for those that it gives anew or sets to null. */
export function withExpectations(root: MapNode, { expect }: Variant): MapNode {
  if (expect?.kind !== 'map') return root;
  // A line is replaced whole: a new min beside the old max is seldom what was meant.
  return withEntry(
    root,
    'expect',
    merge(child(root, 'expect'), expect, (traits) => traits !== expect.traits),
  );
}

type Named = { variant: string; system: string };

/** Whether two cases or results of one file are the same variant under the same system. */
export const isSameCase = (one: Named, other: Named): boolean =>
  one.variant === other.variant && one.system === other.system;
