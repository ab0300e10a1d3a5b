import { catchFieldError } from '../../schema/fields.js';
import { LIMITS } from '../../schema/limits.js';
import { foldSpelling } from '../../schema/spelling.js';
import type { Problems } from '../problems.js';
import { child, entriesOf, type MapNode, merge, type TreeNode, toFlowText, withEntry } from '../tree/tree.js';
import type { Override } from './overrides.js';
import { combinations, parseValues } from './ranges.js';

/** The name of the variant that is the file as written. */
export const BASE_VARIANT = 'base';

/** A set of changes to a scenario. */
export interface Variant {
  overrides: readonly Override[];
  /** The variant's own `expect` section. */
  expect?: TreeNode;
  isFromForEach?: boolean;
}

/** Lists the variants: `base` (the file as written), those under `variants`, then every combination of `for_each`. */
export function variantsOf(root: MapNode, problems: Problems): Map<string, Variant> {
  const baseOnly = new Map<string, Variant>([[BASE_VARIANT, { overrides: [] }]]);
  const variants = new Map(baseOnly);
  for (const [name, { node, keyOrigin }] of entriesOf(child(root, 'variants'))) {
    if (foldSpelling(name) === BASE_VARIANT)
      problems.add(keyOrigin, `the file as written is called ${BASE_VARIANT}; give this variant another name`);
    const set = [...entriesOf(child(node, 'set'))];
    const overrides = set.map(([path, entry]) => ({ path, value: entry.node, origin: entry.keyOrigin }));
    if (node.kind === 'map') variants.set(name, { overrides, expect: child(node, 'expect') });
  }
  const forEach = child(root, 'for_each');
  const axes = [...entriesOf(forEach)].map(([path, { node, keyOrigin }]) =>
    axisValues(node, problems).map((value) => ({ path, value, origin: keyOrigin })),
  );
  const combinationCount = axes.length === 0 ? 0 : axes.reduce((product, axis) => product * axis.length, 1);
  const namedCount = variants.size - 1;
  if (namedCount + combinationCount > LIMITS.variants) {
    const { origin } = forEach ?? child(root, 'variants') ?? root;
    problems.add(origin, `the limit is ${LIMITS.variants.toLocaleString('en-US')} variants`);
    return baseOnly;
  }
  for (const overrides of combinationCount === 0 ? [] : combinations(axes)) {
    variants.set(nameOfCombination(overrides), { overrides, isFromForEach: true });
  }
  return variants;
}

/** A `for_each` variant is named by its `path=value` pairs, with spaces between them. */
const nameOfCombination = (overrides: readonly Override[]): string =>
  overrides.map(({ path, value }) => `${path}=${toFlowText(value)}`).join(' ');

/**
 * Reverses `nameOfCombination`, and returns no pairs for any other name. A page needs this because its copy of a
 * scenario may have such variants written out one by one, with only their names to show where they came from.
 */
export function combinationNamed(variant: string): { path: string; value: string }[] {
  if (!/^[a-z_]+(\.[^=]+)?=/.test(variant)) return [];
  // A value may contain spaces and equals signs, so a pair ends only at a space that another path follows.
  return variant.split(/ (?=[a-z_]+(?:\.[^= ]+)?=)/).map((pair) => {
    const [path, ...value] = pair.split('=');
    return { path, value: value.join('=') };
  });
}

/** Lists the values of one path in `for_each`. They are a list, a range such as `1..6` or `[1..6]`, or one value. */
function axisValues(node: TreeNode, problems: Problems): readonly TreeNode[] {
  if (node.kind === 'list') {
    if (node.items.length === 0) problems.add(node.origin, 'list at least one value');
    const isRange = node.items.length === 1 && /^[^,]+\.\.[^,]+$/.test(toFlowText(node.items[0]));
    return isRange ? axisValues(node.items[0], problems) : node.items;
  }
  if (node.kind !== 'text') return [node];
  const report = (message: string) => void problems.add(node.origin, message);
  return catchFieldError(() => parseValues(node.text).map((text) => ({ ...node, text })), report) ?? [];
}

/** Merges a variant's `expect` lines over the file's. A line that is set to null is removed. */
export function withExpectations(root: MapNode, expect: TreeNode | undefined): MapNode {
  if (expect?.kind !== 'map') return root;
  // Replace each line whole, because a new min with the old max is rarely what the user meant.
  // `merge` shows only a map's traits, and any map other than `expect` itself is a line.
  const isLine = (traits: MapNode['traits']): boolean => traits !== expect.traits;
  const merged = merge(child(root, 'expect'), expect, isLine);
  return withEntry(root, 'expect', merged);
}

type MatchupKey = { variant: string; system: string };

/** Returns true if two matchups or results of one file have the same variant and system. */
export const isSameMatchup = (a: MatchupKey, b: MatchupKey): boolean =>
  a.variant === b.variant && a.system === b.system;
