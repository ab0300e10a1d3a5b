import equal from 'fast-deep-equal/es6/index.js';
import { Document, isCollection, isPair, parse, stringify, visit } from 'yaml';
import { quote } from '../../schema/spelling.js';
import { isSpreadsheet } from '../files/file-kinds.js';
import { readDocument } from '../files/include-loader.js';
import { readText } from '../files/read-text.js';
import { InputError, ignoringInputError } from '../input-error.js';
import { formatOrigin, Problems, sourceOrigin } from '../problems.js';
import { Scenario } from '../scenario.js';
import { isCreditPath } from '../tree/credits.js';
import { cellFor, keysOfPath } from '../tree/locate.js';
import type { Override } from '../tree/overrides.js';
import { child, flatten, itemName, nodeAt, type PathKey, type TreeNode, toFlowText } from '../tree/tree.js';
import { BASE_VARIANT } from '../tree/variants.js';
import { appendEntry, candidateSplices, formatKey, formatValue, withValue } from './splice.js';

/**
 * Writes overrides into a scenario's text, by generate and test: each candidate edit is loaded as a scenario, and is
 * accepted only if it gives exactly the same values as the override.
 */

/** Either the new text, or the reason that there is none, with the lines and cells that the user must edit by hand. */
type RewriteResult = { text: string; unchanged: boolean } | { reason: string; lines: string[]; cells?: string[] };

const flatValuesOf = (scenario: Scenario, variant: string, overrides: readonly Override[] = []): Map<string, string> =>
  new Map(
    [...flatten(scenario.bestiary(variant, overrides).parsed.tree, '', new Map())].filter(
      ([path]) => !isCreditPath(path),
    ),
  );

function loadDraft({ fileSystem, file, options }: Scenario, draft: string, variant: string): Scenario | undefined {
  return ignoringInputError(() => new Scenario(fileSystem, file, { ...options, variants: [variant], draft }));
}

const assignmentsOf = (scenario: Scenario, variant: string): string[][] =>
  scenario.overridesOf(variant).map(({ path, value }) => [path, toFlowText(value)]);

/** Checks that an edit changed only this variant. A YAML anchor can share one variant's text with another. */
const keepsOtherVariants = (before: Scenario, after: Scenario, variant: string): boolean =>
  equal(before.variantNames, after.variantNames) &&
  equal(flatValuesOf(before, BASE_VARIANT), flatValuesOf(after, BASE_VARIANT)) &&
  before.variantNames.every(
    (other) => other === variant || equal(assignmentsOf(before, other), assignmentsOf(after, other)),
  );

/**
 * Loads `draft`, and returns it only if it equals `scenario` with `change` applied. Only a change to `base` may affect
 * other variants.
 */
function verifyDraft(scenario: Scenario, draft: string, variant: string, change: Override): Scenario | undefined {
  const loaded = loadDraft(scenario, draft, variant);
  return loaded &&
    equal(flatValuesOf(loaded, variant), flatValuesOf(scenario, variant, [change])) &&
    (variant === BASE_VARIANT || keepsOtherVariants(scenario, loaded, variant))
    ? loaded
    : undefined;
}

const keysTo = (tree: TreeNode, { path, value }: Override): PathKey[] => keysOfPath(tree, path, value.kind);

const findVariantNode = (text: string, variant: string): TreeNode | undefined =>
  child(child(readDocument(text, '', new Problems()), 'variants'), variant);

/** Lists edits that make the variant set the path: in its existing line, or in a new last line, which wins. */
function variantEdits(text: string, variant: string, { path, value }: Override): string[] {
  const own = findVariantNode(text, variant);
  if (own === undefined) return [];
  const set = child(own, 'set');
  const line = set?.kind === 'map' ? set.entries.get(path) : undefined;
  const formatted = formatValue(text, toFlowText(value));
  if (line !== undefined) return candidateSplices(text, line.node, formatted);
  const keyText = (name: string): string => formatKey(text, name);
  const entry = `${keyText(path)}: ${formatted}`;
  return [
    set === undefined ? appendEntry(text, own, `${keyText('set')}: { ${entry} }`) : appendEntry(text, set, entry),
  ];
}

function currentNode(scenario: Scenario, variant: string, change: Override): TreeNode | undefined {
  const { tree } = scenario.bestiary(variant).parsed;
  return nodeAt(tree, keysTo(tree, change));
}

/** Returns `text` with the value replaced where it is written or set by the variant, or undefined if neither works. */
function editInPlace(scenario: Scenario, text: string, variant: string, change: Override): string | undefined {
  const node = currentNode(scenario, variant, change);
  const inPlace = node?.origin.source === scenario.file ? candidateSplices(text, node, toFlowText(change.value)) : [];
  return [text, ...inPlace, ...variantEdits(text, variant, change)].find((draft) =>
    verifyDraft(scenario, draft, variant, change),
  );
}

/** Writes `changes` into all of `variants`. If any edit fails, it returns instructions for editing by hand instead. */
export function writeOverrides(
  scenario: Scenario,
  variants: readonly string[],
  changes: readonly Override[],
): RewriteResult {
  const problems = new Problems();
  const { fileSystem, file } = scenario;
  const original = isSpreadsheet(file) ? '' : (readText(fileSystem, file, sourceOrigin(file), problems) ?? '');
  problems.throwIfAny();
  let [current, text] = [scenario, original];
  for (const variant of variants) {
    for (const change of changes) {
      const draft = editInPlace(current, text, variant, change);
      if (draft === undefined && variant !== BASE_VARIANT)
        return manualVariantEdit(scenario, original, variants, variant, changes);
      if (draft === undefined) {
        const reason = `${change.path} ${describeSource(scenario, currentNode(current, variant, change))}`;
        return manualBaseEdit(scenario, original, changes, reason);
      }
      [current, text] = [verifyDraft(current, draft, variant, change) ?? current, draft];
    }
  }
  return { text, unchanged: text === original };
}

const variantLines = (variants: readonly (readonly [string, readonly Override[]])[]): string[] => {
  const setOf = (all: readonly Override[]) => new Map(all.map(({ path, value }) => [path, parse(toFlowText(value))]));
  return stringify({ variants: new Map(variants.map(([name, all]) => [name, { set: setOf(all) }])) })
    .trimEnd()
    .split('\n');
};

/** Says what to add to `variants` by hand. A `for_each` variant has no text, so it needs a whole new variant. */
function manualVariantEdit(
  scenario: Scenario,
  text: string,
  variants: readonly string[],
  failed: string,
  changes: readonly Override[],
): RewriteResult {
  const isWritten = (variant: string): boolean => findVariantNode(text, variant) !== undefined;
  const cause = isWritten(failed) ? 'cannot take it without other changes' : 'is made by for_each';
  const lines = variantLines(
    variants.map((variant) =>
      isWritten(variant) ? [variant, changes] : [`${variant}, tuned`, [...scenario.overridesOf(variant), ...changes]],
    ),
  );
  return { reason: `the variant ${quote(failed)} ${cause}`, lines };
}

/** Says which lines or cells to edit by hand. Rewriting a spreadsheet would lose its formulas and formatting. */
function manualBaseEdit(scenario: Scenario, text: string, changes: readonly Override[], reason: string): RewriteResult {
  const { tree } = scenario.bestiary().parsed;
  const [lines, cells]: string[][] = [[], []];
  for (const change of changes) {
    const cell = cellFor(tree, keysTo(tree, change));
    if (cell === undefined)
      lines.push(...(editByAdding(scenario, text, change)?.lines ?? variantLines([['tuned', [change]]])));
    else cells.push(`${formatOrigin(cell)}: set ${change.path} to ${toFlowText(change.value)}`);
  }
  return cells.length > 0 ? { reason: 'a spreadsheet is never rewritten', lines, cells } : { reason, lines };
}

function describeSource({ file }: Scenario, node: TreeNode | undefined): string {
  if (node === undefined) return 'is not written anywhere';
  const { source, line, worksheet } = node.origin;
  if (worksheet) return `comes from ${formatOrigin(node.origin)}`;
  return source === file ? `comes from line ${line}, which other things share` : `comes from ${source}`;
}

type Assignments = [keys: PathKey[], value: string][];

/** The number of keys that lead to one creature, side or similar entry. A shorter path would copy a whole section. */
const ENTRY_DEPTH = 2;

const withValues = (text: string, entries: Assignments): string | undefined =>
  entries.reduce<string | undefined>((draft, [keys, value]) => draft && withValue(draft, keys, value), text);

/** Finds the smallest addition to the file that has the effect of `change`: the value itself, or one of its parents. */
function editByAdding(
  scenario: Scenario,
  text: string,
  change: Override,
): { draft: string; lines: string[] } | undefined {
  const { tree } = scenario.bestiary(BASE_VARIANT, [change]).parsed;
  const keys = keysTo(tree, change);
  const entryAt = (path: PathKey[], node = nodeAt(tree, path)): Assignments[number] => [
    path,
    node ? collapseCounts(toFlowText(node)) : 'null',
  ];
  // A creature of the same name would replace the built-in one, so it has to extend it.
  const name = String(keys[1]);
  const extension: Assignments =
    keys[0] === 'creatures' && scenario.bestiary().isBuiltIn(name) ? [[['creatures', name, 'extends'], name]] : [];
  for (let depth = keys.length; depth >= Math.min(ENTRY_DEPTH, keys.length); depth--) {
    const own = [...extension, entryAt(keys.slice(0, depth), depth === keys.length ? change.value : undefined)];
    // An anchor's aliases would change along with it, so write out their old values.
    const aliases = sideEffectsOf(scenario, withValues(text, own), change).map((path) => path.slice(0, depth));
    const entries = [
      ...own,
      ...new Map(aliases.map((path) => entryAt(path)).map((entry) => [String(entry[0]), entry])).values(),
    ];
    const draft = withValues(text, entries);
    if (draft && verifyDraft(scenario, draft, BASE_VARIANT, change))
      return { draft, lines: formatSnippet(tree, entries, aliases.length > 0) };
  }
  return undefined;
}

/** Lists the paths whose values in `draft` differ from what `change` alone would give. */
function sideEffectsOf(scenario: Scenario, draft: string | undefined, change: Override): PathKey[][] {
  const loaded = draft === undefined ? undefined : loadDraft(scenario, draft, BASE_VARIANT);
  if (loaded === undefined) return [];
  const [expected, actual] = [flatValuesOf(scenario, BASE_VARIANT, [change]), flatValuesOf(loaded, BASE_VARIANT)];
  const { tree } = loaded.bestiary().parsed;
  return [...expected].flatMap(([path, value]) =>
    actual.has(path) && actual.get(path) !== value ? [keysOfPath(tree, path)] : [],
  );
}

/** Shortens a member's count to one number where it is the same under every system. */
const collapseCounts = (flow: string): string => flow.replace(/\{count: \{\w+: (\d+)(?:, \w+: \1)*\}\}/g, '$1');

/** Returns the variant whose text receives a change to `variant`. That is `base` for one made by `for_each`. */
export const variantToEdit = (text: string, variant: string): string =>
  variant === BASE_VARIANT || findVariantNode(text, variant) === undefined ? BASE_VARIANT : variant;

/** Returns the file's text with `change` applied to `variant`, adding keys if needed, or throws an `InputError`. */
export function textWithOverride(scenario: Scenario, variant: string, change: Override): string {
  const expected = flatValuesOf(scenario, variant, [change]);
  // This call only validates: it throws if the change makes the scenario invalid.
  scenario.matchupsWith(variant, [change]);
  const text = readText(scenario.fileSystem, scenario.file, sourceOrigin(scenario.file), new Problems()) ?? '';
  const draft =
    editInPlace(scenario, text, variantToEdit(text, variant), change) ?? editByAdding(scenario, text, change)?.draft;
  const loaded = draft === undefined ? undefined : loadDraft(scenario, draft, variant);
  if (draft !== undefined && loaded && equal(flatValuesOf(loaded, variant), expected)) return draft;
  throw new InputError(`${change.path} is set in a way that only the text of the file can change`);
}

/** Formats only these entries as YAML lines, under their parent keys. A list item is identified by its name. */
function formatSnippet(tree: TreeNode, entries: Assignments, isCompact: boolean): string[] {
  const snippet = new Document({});
  for (const [path, value] of entries) {
    const snippetPath = path.map((key) => (typeof key === 'number' ? 0 : key));
    path.forEach((key, index) => {
      if (typeof key === 'number' && index < path.length - 1)
        snippet.setIn(
          [...snippetPath.slice(0, index + 1), 'name'],
          itemName(nodeAt(tree, path.slice(0, index + 1)), key),
        );
    });
    snippet.setIn(snippetPath, parse(value));
  }
  visit(snippet, (_key, node, parents) => {
    if (isCompact && isCollection(node)) node.flow = parents.filter(isPair).length >= ENTRY_DEPTH;
  });
  return snippet.toString().trimEnd().split('\n');
}
