import equal from 'fast-deep-equal/es6/index.js';
import { Document, isCollection, parse, parseDocument, stringify } from 'yaml';
import { quote } from '../schema/spelling.js';
import { readDocument } from './includes.js';
import { InputError } from './input-error.js';
import { cellFor, keysOf } from './locate.js';
import type { Override } from './overrides.js';
import { originOf, Problems, whereIs } from './problems.js';
import { readText } from './read-text.js';
import { Scenario } from './scenario.js';
import { isSpreadsheet } from './sheets/grid.js';
import { child, flatten, inline, itemName, type Key, type Node, nodeAt } from './tree.js';
import { BASE } from './variants.js';

/** Turns overrides into edits of a file. Each edit is loaded, and kept only if it gives the very same values. */

/** The new text, or else why not, with the lines to put into the file by hand and the cells to change. */
type Rewrite = { text: string; unchanged: boolean } | { reason: string; lines: string[]; cells?: string[] };

const MOST_TOKENS = 200;

const valuesOf = (scenario: Scenario, variant: string, overrides: readonly Override[] = []): Map<string, string> =>
  flatten(scenario.bestiary(variant, overrides).parsed.tree, '', new Map());

function reloaded({ fileSystem, file, selection }: Scenario, draft: string, variant: string): Scenario | undefined {
  try {
    return new Scenario(fileSystem, file, { ...selection, variants: [variant], draft });
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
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

function isJson(text: string): boolean {
  try {
    JSON.parse(text.replace(/^\ufeff/, ''));
    return true;
  } catch {
    return false;
  }
}

/** A value may be one word of what was typed, as in a stat line, or the whole of it. */
function splices(text: string, { at: { start, end } }: Node, value: string): string[] {
  const words = [...text.slice(start, end).matchAll(/[^\s,:[\]{}"']+/g)].slice(0, MOST_TOKENS);
  const spans = [...words.map(({ index, 0: word }) => [start + index, start + index + word.length]), [start, end]];
  const spliced = (typed: string) => spans.map(([from, to]) => text.slice(0, from) + typed + text.slice(to));
  // We would read `2d6` without its quotes, but other readers of JSON would not.
  return isJson(text) ? [value, JSON.stringify(value)].flatMap(spliced).filter(isJson) : spliced(value);
}

/** `text` with one more entry at the end of `map`. */
function appended(text: string, { at }: Node, entry: string): string {
  const isFlow = text[at.start] === '{';
  const head = text.slice(0, isFlow ? at.end - 1 : at.end).trimEnd();
  if (isFlow) return `${head}${/[{,]$/.test(head) ? '' : ','} ${entry}${text.slice(head.length).replace(/^}/, ' }')}`;
  const end = head.length + text.slice(head.length).search(/[\r\n]|$/);
  const [lineEnd] = /\r\n?|\n/.exec(text) ?? ['\n'];
  return `${text.slice(0, end)}${lineEnd}${' '.repeat(at.column - 1)}${entry}${text.slice(end)}`;
}

const typedVariant = (text: string, variant: string): Node | undefined =>
  child(child(readDocument(text, '', new Problems()), 'variants'), variant);

/** Ways to have a variant set the path itself: in a line that it has for it, or in a new one, last so that it wins. */
function settings(text: string, variant: string, { path, value }: Override): string[] {
  const own = typedVariant(text, variant);
  if (own === undefined) return [];
  const set = child(own, 'set');
  const line = set?.kind === 'map' ? set.entries.get(path) : undefined;
  const json = isJson(text);
  const typed = json ? JSON.stringify(parse(inline(value))) : inline(value);
  if (line !== undefined) return splices(text, line.node, typed);
  const key = (name: string): string => (json || /[^\p{L}\p{N}_. -]/u.test(name) ? JSON.stringify(name) : name);
  const entry = `${key(path)}: ${typed}`;
  return [set === undefined ? appended(text, own, `${key('set')}: { ${entry} }`) : appended(text, set, entry)];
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
      if (proven(current, text, variant, change)) continue;
      const { tree } = current.bestiary(variant).parsed;
      const node = nodeAt(tree, keysTo(tree, change));
      const drafts = [
        ...(node?.at.source === scenario.file ? splices(text, node, inline(change.value)) : []),
        ...settings(text, variant, change),
      ];
      const draft = drafts.find((each) => proven(current, each, variant, change));
      if (draft === undefined && variant !== BASE) return byHand(scenario, original, variants, variant, changes);
      if (draft === undefined)
        return elsewhere(scenario, original, changes, `${change.path} ${whereFrom(scenario, node)}`);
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
    if (cell === undefined) lines.push(...addition(scenario, text, change));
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

/** The least that can be put into the file to the same effect: the value itself, or something that holds it. */
function addition(scenario: Scenario, text: string, change: Override): string[] {
  const bestiary = scenario.bestiary(BASE, [change]);
  const { tree } = bestiary.parsed;
  const keys = keysTo(tree, change);
  // A creature of the same name would replace a built-in one, so it has to start from it.
  const name = String(keys[1]);
  const extension: [Key[], unknown][] =
    keys[0] === 'creatures' && scenario.bestiary().isBuiltIn(name) ? [[['creatures', name, 'extends'], name]] : [];
  for (let depth = keys.length; depth > 0; depth--) {
    const node = nodeAt(tree, keys.slice(0, depth));
    const value = depth === keys.length ? change.value : node;
    const entries: [Key[], unknown][] = [...extension, [keys.slice(0, depth), value ? parse(inline(value)) : null]];
    const edited = parseDocument(text);
    if (!entries.every(([path, each]) => putIn(edited, path, each))) continue;
    if (proven(scenario, edited.toString({ verifyAliasOrder: false }), BASE, change)) return outline(tree, entries);
  }
  return variantLines([['tuned', [change]]]);
}

/** Fails where the way leads through a shorthand or an alias. */
function putIn(document: Document, path: readonly Key[], value: unknown): boolean {
  const isOpen = (length: number): boolean =>
    !document.hasIn(path.slice(0, length)) || isCollection(document.getIn(path.slice(0, length), true));
  if (!path.every((_, length) => length === 0 || isOpen(length))) return false;
  document.setIn(path, document.createNode(value));
  return true;
}

/** Only the entries, under their parents' keys. An item of a list is known by its name. */
function outline(tree: Node, entries: readonly [Key[], unknown][]): string[] {
  const snippet = new Document({});
  for (const [path, value] of entries) {
    const firsts = path.map((key) => (typeof key === 'number' ? 0 : key));
    path.forEach((key, at) => {
      if (typeof key === 'number' && at < path.length - 1)
        snippet.setIn([...firsts.slice(0, at + 1), 'name'], itemName(nodeAt(tree, path.slice(0, at + 1)), key));
    });
    snippet.setIn(firsts, value);
  }
  return snippet.toString().trimEnd().split('\n');
}
