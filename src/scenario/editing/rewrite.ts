/** Writes overrides into a scenario's text. Each is one edit, which is kept only if the file reads back as intended. */

import equal from 'fast-deep-equal/es6/index.js';
import { parse, stringify } from 'yaml';
import { quote } from '../../schema/spelling.js';
import { isSpreadsheet } from '../files/file-kinds.js';
import { readText } from '../files/read-text.js';
import { InputError, ignoringInputError } from '../input-error.js';
import { formatOrigin, sourceOrigin, throwingProblems } from '../problems.js';
import { isCreditPath } from '../resolve/credits.js';
import { cellFor, keysOfPath } from '../resolve/locate.js';
import type { Override } from '../resolve/overrides.js';
import { BASE_VARIANT } from '../resolve/variants.js';
import { Scenario } from '../scenario.js';
import { child, findChild, flatten, keysIn, nodeAt, nodesIn, type TreeNode, toFlowText } from '../tree/tree.js';
import { editByAdding } from './edit-by-adding.js';
import { editInPlace, type ValueChange } from './edit-in-place.js';
import { withAliasesCopied, withValue, writtenTree } from './yaml-text.js';

/** Either the new text, or the reason that there is none, with the lines and cells that the user must edit by hand. */
type RewriteResult = { text: string; unchanged: boolean } | { reason: string; lines: string[]; cells?: string[] };

const textOfFile = ({ fileSystem, file }: Scenario): string =>
  isSpreadsheet(file)
    ? ''
    : (throwingProblems((problems) => readText(fileSystem, file, sourceOrigin(file), problems)) ?? '');

const valuesOf = (scenario: Scenario, variant: string, overrides: readonly Override[] = []): TreeNode =>
  scenario.bestiary(variant, overrides).parsed.tree;

function haveSameValues(...trees: [TreeNode, TreeNode]): boolean {
  const [a, b] = trees.map((tree) => {
    // A map with no keys can matter too, as in a member that is given only by its name.
    const emptyMaps = nodesIn(tree).filter(({ node }) => node.kind === 'map' && keysIn(node).length === 0);
    const values = [...flatten(tree), ...emptyMaps.map(({ path }) => [path.join('.'), '{}'] as const)];
    return new Map(values.filter(([path]) => !isCreditPath(path)));
  });
  return equal(a, b);
}

function changeOf(scenario: Scenario, variant: string, override: Override): ValueChange {
  const { path, value } = override;
  const [before, after] = [valuesOf(scenario, variant), valuesOf(scenario, variant, [override])];
  return { keys: keysOfPath(before, path, value.kind), value, before, after };
}

const variantNodeIn = (root: TreeNode | undefined, variant: string) => child(findChild(root, 'variants'), variant);

/** Returns the variant whose text receives a change to `variant`. That is `base` for one made by `for_each`. */
export const variantToEdit = (text: string, variant: string): string =>
  variantNodeIn(writtenTree(text), variant) === undefined ? BASE_VARIANT : variant;

/** Edits the text that gives a variant its value. A variant other than `base` may also get a new line in its `set`. */
function editVariant({ file }: Scenario, text: string, variant: string, path: string, change: ValueChange) {
  if (haveSameValues(change.before, change.after)) return text;
  const root = writtenTree(text, file);
  const scope = variant === BASE_VARIANT ? root : variantNodeIn(root, variant);
  const edited = scope && editInPlace(text, scope, change);
  if (edited !== undefined || scope === undefined || variant === BASE_VARIANT) return edited;
  return withSetLine(text, variant, path, change.value);
}

const withSetLine = (text: string, variant: string, path: string, value: TreeNode) =>
  withValue(text, ['variants', variant, 'set', path], toFlowText(value));

/** Makes the edit even where `editVariant` would not, by adding keys or by copying text that variants share. */
function editOrAdd(scenario: Scenario, text: string, variant: string, override: Override, change: ValueChange) {
  const own = variantNodeIn(writtenTree(text), variant);
  const unshared = withAliasesCopied(text, [own, findChild(own, 'set')]);
  if (unshared !== text) return withSetLine(unshared, variant, override.path, override.value);
  const draft = editVariant(scenario, text, variant, override.path, change);
  return draft ?? (variant === BASE_VARIANT ? editByAdding(scenario, text, override, change)?.draft : undefined);
}

/** Checks that an edit changed only this variant. A YAML anchor can share one variant's text with another. */
function keepsOtherVariants(before: Scenario, after: Scenario, variant: string): boolean {
  const otherSets = (scenario: Scenario) =>
    scenario.variantNames.map((name) => [
      name,
      name !== variant && scenario.overridesOf(name).map(({ path, value }) => [path, toFlowText(value)]),
    ]);
  return (
    equal(otherSets(before), otherSets(after)) &&
    haveSameValues(valuesOf(before, BASE_VARIANT), valuesOf(after, BASE_VARIANT))
  );
}

/**
 * Loads `draft`, and returns it only if `variant` has the intended values and the variant `shown` is valid. Only a
 * change to `base` may affect other variants.
 */
function readBack(before: Scenario, draft: string | undefined, variant: string, change: ValueChange, shown = variant) {
  if (draft === undefined) return undefined;
  const options = { ...before.options, variants: [variant, shown], draft };
  const loaded = ignoringInputError(() => new Scenario(before.fileSystem, before.file, options));
  if (loaded === undefined || !haveSameValues(valuesOf(loaded, variant), change.after)) return undefined;
  return variant === BASE_VARIANT || keepsOtherVariants(before, loaded, variant) ? loaded : undefined;
}

/** Returns the file's text with `override` applied to `variant`, adding keys if needed, or throws an `InputError`. */
export function textWithOverride(scenario: Scenario, variant: string, override: Override): string {
  const expected = valuesOf(scenario, variant, [override]);
  // This call only validates: it throws if the change makes the scenario invalid.
  scenario.matchupsWith(variant, [override]);
  const text = textOfFile(scenario);
  const edited = variantToEdit(text, variant);
  const change = changeOf(scenario, edited, override);
  const draft = editOrAdd(scenario, text, edited, override, change);
  const loaded = readBack(scenario, draft, edited, change, variant);
  // A variant that `for_each` makes may set the same path, and so hide a change to `base`.
  if (draft !== undefined && loaded && haveSameValues(valuesOf(loaded, variant), expected)) return draft;
  throw new InputError(`${override.path} is set in a way that only the text of the file can change`);
}

/** Writes `overrides` into all of `variants`. If any edit fails, it returns instructions for editing by hand instead. */
export function writeOverrides(
  scenario: Scenario,
  variants: readonly string[],
  overrides: readonly Override[],
): RewriteResult {
  const original = textOfFile(scenario);
  let [current, text] = [scenario, original];
  for (const variant of variants) {
    for (const override of overrides) {
      const change = changeOf(current, variant, override);
      const draft = editVariant(current, text, variant, override.path, change);
      const loaded = readBack(current, draft, variant, change);
      if (draft !== undefined && loaded) [current, text] = [loaded, draft];
      else if (variant !== BASE_VARIANT) return manualVariantEdit(scenario, original, variants, variant, overrides);
      else return manualBaseEdit(scenario, original, overrides, `${override.path} ${describeSource(scenario, change)}`);
    }
  }
  return { text, unchanged: text === original };
}

function variantLines(variants: readonly (readonly [string, readonly Override[]])[]): string[] {
  const setOf = (all: readonly Override[]) => new Map(all.map(({ path, value }) => [path, parse(toFlowText(value))]));
  const section = new Map(variants.map(([name, all]) => [name, { set: setOf(all) }]));
  return stringify({ variants: section }).trimEnd().split('\n');
}

/** Says what to add to `variants` by hand. A `for_each` variant has no text, so it needs a whole new variant. */
function manualVariantEdit(
  scenario: Scenario,
  text: string,
  variants: readonly string[],
  failed: string,
  overrides: readonly Override[],
): RewriteResult {
  const isWritten = (variant: string): boolean => variantToEdit(text, variant) !== BASE_VARIANT;
  const cause = isWritten(failed) ? 'cannot take it without other changes' : 'is made by for_each';
  const additions = variants.map((name): [string, readonly Override[]] =>
    isWritten(name) ? [name, overrides] : [`${name}, tuned`, [...scenario.overridesOf(name), ...overrides]],
  );
  return { reason: `the variant ${quote(failed)} ${cause}`, lines: variantLines(additions) };
}

/** Says which lines or cells to edit by hand. Rewriting a spreadsheet would lose its formulas and formatting. */
function manualBaseEdit(scenario: Scenario, text: string, all: readonly Override[], reason: string): RewriteResult {
  const [lines, cells]: string[][] = [[], []];
  for (const override of all) {
    const change = changeOf(scenario, BASE_VARIANT, override);
    const cell = cellFor(change.before, change.keys);
    if (cell !== undefined) {
      cells.push(`${formatOrigin(cell)}: set ${override.path} to ${toFlowText(override.value)}`);
      continue;
    }
    const addition = editByAdding(scenario, text, override, change);
    const works = addition && readBack(scenario, addition.draft, BASE_VARIANT, change);
    lines.push(...(works ? addition.lines() : variantLines([['tuned', [override]]])));
  }
  return cells.length > 0 ? { reason: 'a spreadsheet is never rewritten', lines, cells } : { reason, lines };
}

function describeSource({ file }: Scenario, { before, keys }: ValueChange): string {
  const origin = nodeAt(before, keys)?.origin;
  if (origin === undefined) return 'is not written anywhere';
  if (origin.worksheet) return `comes from ${formatOrigin(origin)}`;
  return `comes from ${origin.source === file ? `line ${origin.line}, which other things share` : origin.source}`;
}
