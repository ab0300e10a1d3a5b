import { FieldError, LIMITS } from '../../schema/fields.js';
import { foldSpelling } from '../../schema/spelling.js';
import type { Problems } from '../problems.js';
import type { Override } from './overrides.js';
import { combinations, parseValues } from './ranges.js';
import { child, type MapNode, merge, type TreeNode, toFlowText, withEntry } from './tree.js';

export const BASE_VARIANT = 'base';

export interface Variant {
  name: string;
  overrides: readonly Override[];
  /** The variant's own `expect` section. */
  expect?: TreeNode;
  isFromForEach?: boolean;
}

const entriesOf = (node: TreeNode | undefined) => (node?.kind === 'map' ? [...node.entries] : []);

/** Lists the variants: `base` (the file as written), those under `variants`, then every combination of `for_each`. */
export function variantsOf(root: MapNode, problems: Problems): Variant[] {
  const variants: Variant[] = [{ name: BASE_VARIANT, overrides: [] }];
  for (const [name, { node, keyOrigin }] of entriesOf(child(root, 'variants'))) {
    if (foldSpelling(name) === BASE_VARIANT)
      problems.add(keyOrigin, `the file as written is called ${BASE_VARIANT}; give this variant another name`);
    const overrides = entriesOf(child(node, 'set')).map(([path, entry]) => ({
      path,
      value: entry.node,
      origin: entry.keyOrigin,
    }));
    if (node.kind === 'map') variants.push({ name, overrides, expect: child(node, 'expect') });
  }
  const forEach = child(root, 'for_each');
  const axes = entriesOf(forEach).map(([path, { node, keyOrigin }]) =>
    axisValues(node, problems).map((value) => ({ path, value, origin: keyOrigin })),
  );
  const combinationCount = axes.length === 0 ? 0 : axes.reduce((product, axis) => product * axis.length, 1);
  if (variants.length - 1 + combinationCount > LIMITS.variants) {
    problems.add((forEach ?? child(root, 'variants') ?? root).origin, 'the limit is 10,000 variants');
    return variants.slice(0, 1);
  }
  for (const overrides of combinationCount === 0 ? [] : combinations(axes)) {
    variants.push({
      name: overrides.map(({ path, value }) => `${path}=${toFlowText(value)}`).join(' '),
      overrides,
      isFromForEach: true,
    });
  }
  return [...new Map(variants.map((variant) => [variant.name, variant])).values()];
}

function axisValues(node: TreeNode, problems: Problems): readonly TreeNode[] {
  if (node.kind === 'list' && node.items.length === 0) problems.add(node.origin, 'list at least one value');
  if (node.kind === 'list' && node.items.length === 1 && /^[^,]+\.\.[^,]+$/.test(toFlowText(node.items[0]))) {
    return axisValues(node.items[0], problems);
  }
  if (node.kind !== 'text') return node.kind === 'list' ? node.items : [node];
  try {
    return parseValues(node.text).map((text) => ({ ...node, text }));
  } catch (error) {
    if (!(error instanceof FieldError)) throw error;
    problems.add(node.origin, error.message);
    return [];
  }
}

/** Merges a variant's `expect` lines over the file's. A line that is set to null is removed. */
export function withExpectations(root: MapNode, { expect }: Variant): MapNode {
  if (expect?.kind !== 'map') return root;
  // Replace each line whole, because a new min with the old max is rarely what the user meant.
  return withEntry(
    root,
    'expect',
    merge(child(root, 'expect'), expect, (traits) => traits !== expect.traits),
  );
}

type MatchupKey = { variant: string; system: string };

/** Returns true if two matchups or results of one file have the same variant and system. */
export const isSameMatchup = (a: MatchupKey, b: MatchupKey): boolean =>
  a.variant === b.variant && a.system === b.system;
