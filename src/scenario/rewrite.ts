import equal from 'fast-deep-equal/es6/index.js';
import { Document, isCollection, isPair, parse, stringify, visit } from 'yaml';
import { quote } from '../schema/spelling.js';
import { isCreditPath } from './credits.js';
import { isSpreadsheet } from './file-kinds.js';
import { readDocument } from './includes.js';
import { InputError, unlessRefused } from './input-error.js';
import { cellFor, keysOf } from './locate.js';
import type { Override } from './overrides.js';
import { originOf, Problems, whereIs } from './problems.js';
import { readText } from './read-text.js';
import { Scenario } from './scenario.js';
import { appended, splices, typedKey, typedValue, withValue } from './splice.js';
import { child, flatten, inline, itemName, type Key, type Node, nodeAt } from './tree.js';
import { BASE } from './variants.js';

/** Turns overrides into edits of a file. Each edit is loaded, and kept only if it gives the very same values. */

/** The new text, or else why not, with the lines to put into the file by hand and the cells to change. */
type Rewrite = { text: string; unchanged: boolean } | { reason: string; lines: string[]; cells?: string[] };

const valuesOf = (scenario: Scenario, variant: string, overrides: readonly Override[] = []): Map<string, string> =>
  new Map(
    [...flatten(scenario.bestiary(variant, overrides).parsed.tree, '', new Map())].filter(
      ([path]) => !isCreditPath(path),
    ),
  );

function reloaded({ fileSystem, file, selection }: Scenario, draft: string, variant: string): Scenario | undefined {
  return unlessRefused(() => new Scenario(fileSystem, file, { ...selection, variants: [variant], draft }));
}

const settingsOf = (scenario: Scenario, variant: string): string[][] =>
  scenario.overridesOf(variant).map(({ path, value }) => [path, inline(value)]);

/** An anchor may tie one variant's text to another's. */
const sparesOthers = (before: Scenario, after: Scenario, variant: string): boolean =>
  equal(before.variantNames, after.variantNames) &&
  equal(valuesOf(before, BASE), valuesOf(after, BASE)) &&
  before.variantNames.every((other) => other === variant || equal(settingsOf(before, other), settingsOf(after, other)));

/** `draft` as a scenario, if it is what `change` makes of `scenario`. Only a change to `base` may reach others. */
function proven(scenario: Scenario, draft: string, variant: string, change: Override): Scenario | undefined {
  const loaded = reloaded(scenario, draft, variant);
  return loaded &&
    equal(valuesOf(loaded, variant), valuesOf(scenario, variant, [change])) &&
    (variant === BASE || sparesOthers(scenario, loaded, variant))
    ? loaded
    : undefined;
}

const keysTo = (tree: Node, { path, value }: Override): Key[] => keysOf(tree, path, value.kind);

const typedVariant = (text: string, variant: string): Node | undefined =>
  child(child(readDocument(text, '', new Problems()), 'variants'), variant);

/** Ways to have a variant set the path itself: in a line that it has for it, or in a new one, last so that it wins. */
function settings(text: string, variant: string, { path, value }: Override): string[] {
  const own = typedVariant(text, variant);
  if (own === undefined) return [];
  const set = child(own, 'set');
  const line = set?.kind === 'map' ? set.entries.get(path) : undefined;
  const typed = typedValue(text, inline(value));
  if (line !== undefined) return splices(text, line.node, typed);
  const key = (name: string): string => typedKey(text, name);
  const entry = `${key(path)}: ${typed}`;
  return [set === undefined ? appended(text, own, `${key('set')}: { ${entry} }`) : appended(text, set, entry)];
}

function writtenAt(scenario: Scenario, variant: string, change: Override): Node | undefined {
  const { tree } = scenario.bestiary(variant).parsed;
  return nodeAt(tree, keysTo(tree, change));
}

/** `text` with the value changed where it stands, or set by the variant. */
function replacement(scenario: Scenario, text: string, variant: string, change: Override): string | undefined {
  const node = writtenAt(scenario, variant, change);
  const inPlace = node?.at.source === scenario.file ? splices(text, node, inline(change.value)) : [];
  return [text, ...inPlace, ...settings(text, variant, change)].find((each) => proven(scenario, each, variant, change));
}

/** Writes `changes` into each of `variants`, or into none. */
export function rewrite(scenario: Scenario, variants: readonly string[], changes: readonly Override[]): Rewrite {
  const problems = new Problems();
  const { fileSystem, file } = scenario;
  const original = isSpreadsheet(file) ? '' : (readText(fileSystem, file, originOf(file), problems) ?? '');
  problems.throwIfAny();
  let [current, text] = [scenario, original];
  for (const variant of variants) {
    for (const change of changes) {
      const draft = replacement(current, text, variant, change);
      if (draft === undefined && variant !== BASE) return byHand(scenario, original, variants, variant, changes);
      if (draft === undefined) {
        const reason = `${change.path} ${whereFrom(scenario, writtenAt(current, variant, change))}`;
        return elsewhere(scenario, original, changes, reason);
      }
      [current, text] = [proven(current, draft, variant, change) ?? current, draft];
    }
  }
  return { text, unchanged: text === original };
}

const variantLines = (variants: readonly (readonly [string, readonly Override[]])[]): string[] => {
  const setOf = (all: readonly Override[]) => new Map(all.map(({ path, value }) => [path, parse(inline(value))]));
  return stringify({ variants: new Map(variants.map(([name, all]) => [name, { set: setOf(all) }])) })
    .trimEnd()
    .split('\n');
};

/** A variant of `for_each` has no text of its own, so its answer takes a new variant with all of its values. */
function byHand(
  scenario: Scenario,
  text: string,
  variants: readonly string[],
  failed: string,
  changes: readonly Override[],
): Rewrite {
  const isTyped = (variant: string): boolean => typedVariant(text, variant) !== undefined;
  const cause = isTyped(failed) ? 'cannot take it without other changes' : 'is made by for_each';
  const lines = variantLines(
    variants.map((variant) =>
      isTyped(variant) ? [variant, changes] : [`${variant}, tuned`, [...scenario.overridesOf(variant), ...changes]],
    ),
  );
  return { reason: `the variant ${quote(failed)} ${cause}`, lines };
}

/** A spreadsheet is never rewritten: its formulas and its looks would be lost. */
function elsewhere(scenario: Scenario, text: string, changes: readonly Override[], reason: string): Rewrite {
  const { tree } = scenario.bestiary().parsed;
  const [lines, cells]: string[][] = [[], []];
  for (const change of changes) {
    const cell = cellFor(tree, keysTo(tree, change));
    if (cell === undefined)
      lines.push(...(addition(scenario, text, change)?.lines ?? variantLines([['tuned', [change]]])));
    else cells.push(`${whereIs(cell)}: set ${change.path} to ${inline(change.value)}`);
  }
  return cells.length > 0 ? { reason: 'a spreadsheet is never rewritten', lines, cells } : { reason, lines };
}

function whereFrom({ file }: Scenario, node: Node | undefined): string {
  if (node === undefined) return 'is not written anywhere';
  const { source, line, sheet } = node.at;
  if (sheet) return `comes from ${whereIs(node.at)}`;
  return source === file ? `comes from line ${line}, which other things share` : `comes from ${source}`;
}

type Entries = [keys: Key[], value: string][];

/** The keys that lead to one creature, side or the like. Anything shorter would bring a whole section with it. */
const ENTRY_DEPTH = 2;

const withValues = (text: string, entries: Entries): string | undefined =>
  entries.reduce<string | undefined>((draft, [keys, value]) => draft && withValue(draft, keys, value), text);

/** The least that can be put into the file to the same effect: the value itself, or something that holds it. */
function addition(scenario: Scenario, text: string, change: Override): { draft: string; lines: string[] } | undefined {
  const { tree } = scenario.bestiary(BASE, [change]).parsed;
  const keys = keysTo(tree, change);
  const entryAt = (path: Key[], node = nodeAt(tree, path)): Entries[number] => [
    path,
    node ? briefly(inline(node)) : 'null',
  ];
  // A creature of the same name would replace a built-in one, so it has to start from it.
  const name = String(keys[1]);
  const extension: Entries =
    keys[0] === 'creatures' && scenario.bestiary().isBuiltIn(name) ? [[['creatures', name, 'extends'], name]] : [];
  for (let depth = keys.length; depth >= Math.min(ENTRY_DEPTH, keys.length); depth--) {
    const own = [...extension, entryAt(keys.slice(0, depth), depth === keys.length ? change.value : undefined)];
    // Aliases of an anchor would change along with it, so they are given their old values outright.
    const aliases = sideEffectsOf(scenario, withValues(text, own), change).map((path) => path.slice(0, depth));
    const entries = [
      ...own,
      ...new Map(aliases.map((path) => entryAt(path)).map((entry) => [String(entry[0]), entry])).values(),
    ];
    const draft = withValues(text, entries);
    if (draft && proven(scenario, draft, BASE, change))
      return { draft, lines: outline(tree, entries, aliases.length > 0) };
  }
  return undefined;
}

/** Lists the values that are different in `draft` from what `change` alone would make them. */
function sideEffectsOf(scenario: Scenario, draft: string | undefined, change: Override): Key[][] {
  const loaded = draft === undefined ? undefined : reloaded(scenario, draft, BASE);
  if (loaded === undefined) return [];
  const [wanted, found] = [valuesOf(scenario, BASE, [change]), valuesOf(loaded, BASE)];
  const { tree } = loaded.bestiary().parsed;
  return [...wanted].flatMap(([path, value]) =>
    found.has(path) && found.get(path) !== value ? [keysOf(tree, path)] : [],
  );
}

/** A member's count is written once where it is the same under every system. */
const briefly = (flow: string): string => flow.replace(/\{count: \{\w+: (\d+)(?:, \w+: \1)*\}\}/g, '$1');

/** Where a change to `variant` is written. One that `for_each` makes has no text of its own. */
export const homeOf = (text: string, variant: string): string =>
  variant === BASE || typedVariant(text, variant) === undefined ? BASE : variant;

/** The file's text with `change` holding in `variant`, be it by adding to the file. Throws an `InputError`. */
export function rewritten(scenario: Scenario, variant: string, change: Override): string {
  const wanted = valuesOf(scenario, variant, [change]);
  scenario.vary(variant, [change]);
  const text = readText(scenario.fileSystem, scenario.file, originOf(scenario.file), new Problems()) ?? '';
  const draft = replacement(scenario, text, homeOf(text, variant), change) ?? addition(scenario, text, change)?.draft;
  const loaded = draft === undefined ? undefined : reloaded(scenario, draft, variant);
  if (draft !== undefined && loaded && equal(valuesOf(loaded, variant), wanted)) return draft;
  throw new InputError(`${change.path} is set in a way that only the text of the file can change`);
}

/** Only the entries, under their parents' keys. An item of a list is known by its name. */
function outline(tree: Node, entries: Entries, isCompact: boolean): string[] {
  const snippet = new Document({});
  for (const [path, value] of entries) {
    const firsts = path.map((key) => (typeof key === 'number' ? 0 : key));
    path.forEach((key, at) => {
      if (typeof key === 'number' && at < path.length - 1)
        snippet.setIn([...firsts.slice(0, at + 1), 'name'], itemName(nodeAt(tree, path.slice(0, at + 1)), key));
    });
    snippet.setIn(firsts, parse(value));
  }
  visit(snippet, (_key, node, parents) => {
    if (isCompact && isCollection(node)) node.flow = parents.filter(isPair).length >= ENTRY_DEPTH;
  });
  return snippet.toString().trimEnd().split('\n');
}
