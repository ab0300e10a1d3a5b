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
import { editInPlace, type ValueEdit } from './edit-in-place.js';
import { withAliasesCopied, withValue, writtenTree } from './yaml-text.js';

/** Either the new text, or the reason that there is none, with the lines and cells that the user must edit by hand. */
type RewriteResult = { text: string; unchanged: boolean } | { reason: string; lines: string[]; cells?: string[] };

/** A scenario, and the text that it was loaded from. */
interface LoadedText {
  scenario: Scenario;
  text: string;
}

/** Reads a scenario's own file. A spreadsheet has no text to edit, so it gives an empty one. */
function withText(scenario: Scenario): LoadedText {
  const { fileSystem, file } = scenario;
  if (isSpreadsheet(file)) return { scenario, text: '' };
  const text = throwingProblems((problems) => readText(fileSystem, file, sourceOrigin(file), problems));
  return { scenario, text: text ?? '' };
}

const valuesOf = (scenario: Scenario, variant: string, overrides: readonly Override[] = []): TreeNode =>
  scenario.bestiary(variant, overrides).parsed.tree;

/** Returns a tree's values by their dotted paths, except credits. */
function comparableValues(tree: TreeNode): Map<string, string> {
  // A map with no keys can matter too, as in a member that is given only by its name.
  const emptyMaps = nodesIn(tree).filter(({ node }) => node.kind === 'map' && keysIn(node).length === 0);
  const values = [...flatten(tree), ...emptyMaps.map(({ path }) => [path.join('.'), '{}'] as const)];
  return new Map(values.filter(([path]) => !isCreditPath(path)));
}

const haveSameValues = (a: TreeNode, b: TreeNode): boolean => equal(comparableValues(a), comparableValues(b));

function changeOf(scenario: Scenario, variant: string, override: Override): ValueEdit {
  const before = valuesOf(scenario, variant);
  const after = valuesOf(scenario, variant, [override]);
  return { ...override, variant, keys: keysOfPath(before, override.path, override.value.kind), before, after };
}

const variantNodeIn = (root: TreeNode | undefined, variant: string) => child(findChild(root, 'variants'), variant);

/** Returns the variant whose text receives a change to `variant`. That is `base` for one made by `for_each`. */
export const variantToEdit = (text: string, variant: string): string =>
  variantNodeIn(writtenTree(text), variant) === undefined ? BASE_VARIANT : variant;

/** Edits the text that gives a variant its value. A variant other than `base` may also get a new line in its `set`. */
function editVariant({ scenario, text }: LoadedText, change: ValueEdit): string | undefined {
  if (haveSameValues(change.before, change.after)) return text;
  const root = writtenTree(text, scenario.file);
  if (change.variant === BASE_VARIANT) return root && editInPlace(text, root, change);
  const variantNode = variantNodeIn(root, change.variant);
  return variantNode && (editInPlace(text, variantNode, change) ?? withSetLine(text, change));
}

const withSetLine = (text: string, { variant, path, value }: ValueEdit) =>
  withValue(text, ['variants', variant, 'set', path], toFlowText(value));

/** Makes the edit even where `editVariant` would not, by adding keys or by copying text that variants share. */
function editOrAdd({ scenario, text }: LoadedText, change: ValueEdit): string | undefined {
  const variantNode = variantNodeIn(writtenTree(text), change.variant);
  const unshared = withAliasesCopied(text, [variantNode, findChild(variantNode, 'set')]);
  if (unshared !== text) return withSetLine(unshared, change);
  const draft = editVariant({ scenario, text }, change);
  return draft ?? (change.variant === BASE_VARIANT ? editByAdding(scenario, text, change)?.draft : undefined);
}

/** Checks that an edit changed only this variant. A YAML anchor can share one variant's text with another. */
function keepsOtherVariants(before: Scenario, after: Scenario, variant: string): boolean {
  const otherSets = (scenario: Scenario) =>
    scenario.variantNames.map((name) => [
      name,
      name === variant ? [] : scenario.overridesOf(name).map(({ path, value }) => [path, toFlowText(value)]),
    ]);
  return (
    equal(otherSets(before), otherSets(after)) &&
    haveSameValues(valuesOf(before, BASE_VARIANT), valuesOf(after, BASE_VARIANT))
  );
}

/**
 * Loads `draft`, and returns it only if the changed variant has the intended values and the variant `alsoValid` loads.
 * Only a change to `base` may affect other variants.
 */
function readBack(before: Scenario, draft: string | undefined, change: ValueEdit, alsoValid = change.variant) {
  if (draft === undefined) return undefined;
  const { variant } = change;
  const options = { ...before.options, variants: [variant, alsoValid], draft };
  const scenario = ignoringInputError(() => new Scenario(before.fileSystem, before.file, options));
  if (scenario === undefined || !haveSameValues(valuesOf(scenario, variant), change.after)) return undefined;
  if (variant !== BASE_VARIANT && !keepsOtherVariants(before, scenario, variant)) return undefined;
  return { scenario, text: draft };
}

/** Returns the file's text with `override` applied to `variant`, adding keys if needed, or throws an `InputError`. */
export function textWithOverride(scenario: Scenario, variant: string, override: Override): string {
  const expected = valuesOf(scenario, variant, [override]);
  // This call only validates: it throws if the change makes the scenario invalid.
  scenario.matchupsWith(variant, [override]);
  const original = withText(scenario);
  const change = changeOf(scenario, variantToEdit(original.text, variant), override);
  const edited = readBack(scenario, editOrAdd(original, change), change, variant);
  // A variant that `for_each` makes may set the same path, and so hide a change to `base`.
  if (edited && haveSameValues(valuesOf(edited.scenario, variant), expected)) return edited.text;
  throw new InputError(`${override.path} is set in a way that only the text of the file can change`);
}

/** Writes `overrides` into all of `variants`. If any edit fails, it returns instructions for editing by hand. */
export function writeOverrides(
  scenario: Scenario,
  variants: readonly string[],
  overrides: readonly Override[],
): RewriteResult {
  const original = withText(scenario);
  let current = original;
  for (const variant of variants) {
    for (const override of overrides) {
      const change = changeOf(current.scenario, variant, override);
      const edited = readBack(current.scenario, editVariant(current, change), change);
      if (edited) current = edited;
      else if (variant === BASE_VARIANT) return manualBaseEdit(original, overrides, change);
      else return manualVariantEdit(original, variants, overrides, variant);
    }
  }
  return { text: current.text, unchanged: current.text === original.text };
}

/** Formats a `variants` section with these names and overrides, as YAML lines. */
function variantLines(variants: readonly (readonly [string, readonly Override[]])[]): string[] {
  const setOf = (all: readonly Override[]) => new Map(all.map(({ path, value }) => [path, parse(toFlowText(value))]));
  const section = new Map(variants.map(([name, all]) => [name, { set: setOf(all) }]));
  return stringify({ variants: section }).trimEnd().split('\n');
}

/** Says what to add to `variants` by hand. A `for_each` variant has no text, so it needs a whole new variant. */
function manualVariantEdit(
  { scenario, text }: LoadedText,
  variants: readonly string[],
  overrides: readonly Override[],
  failed: string,
): RewriteResult {
  const isWritten = (variant: string): boolean => variantToEdit(text, variant) !== BASE_VARIANT;
  const cause = isWritten(failed) ? 'cannot take it without other changes' : 'is made by for_each';
  const additions = variants.map((name): [string, readonly Override[]] =>
    isWritten(name) ? [name, overrides] : [`${name}, tuned`, [...scenario.overridesOf(name), ...overrides]],
  );
  return { reason: `the variant ${quote(failed)} ${cause}`, lines: variantLines(additions) };
}

/** Says which lines or cells to edit by hand. Rewriting a spreadsheet would lose its formulas and formatting. */
function manualBaseEdit(
  { scenario, text }: LoadedText,
  overrides: readonly Override[],
  failed: ValueEdit,
): RewriteResult {
  const lines: string[] = [];
  const cells: string[] = [];
  for (const override of overrides) {
    const change = changeOf(scenario, BASE_VARIANT, override);
    const cell = cellFor(change.before, change.keys);
    if (cell !== undefined) {
      cells.push(`${formatOrigin(cell)}: set ${override.path} to ${toFlowText(override.value)}`);
      continue;
    }
    const addition = editByAdding(scenario, text, change);
    const works = addition && readBack(scenario, addition.draft, change);
    lines.push(...(works ? addition.lines() : variantLines([['tuned', [override]]])));
  }
  if (cells.length > 0) return { reason: 'a spreadsheet is never rewritten', lines, cells };
  return { reason: `${failed.path} ${describeSource(scenario, failed)}`, lines };
}

function describeSource({ file }: Scenario, { before, keys }: ValueEdit): string {
  const origin = nodeAt(before, keys)?.origin;
  if (origin === undefined) return 'is not written anywhere';
  if (origin.worksheet) return `comes from ${formatOrigin(origin)}`;
  if (origin.source === file) return `comes from line ${origin.line}, which other things share`;
  return `comes from ${origin.source}`;
}
