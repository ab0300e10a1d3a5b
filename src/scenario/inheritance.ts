import { lookUp, quote, remedy } from '../schema/spelling.js';
import { READERS } from '../systems/all-readers.js';
import { readDocument } from './includes.js';
import { Problems } from './problems.js';
import { shareOut } from './shared-abilities.js';
import {
  child,
  counterpartsIn,
  emptyMap,
  type MapNode,
  mapValues,
  merge,
  type Node,
  namesIn,
  treeOf,
  withEntry,
  without,
} from './tree.js';

export const BUILT_IN_SOURCE = 'the built-in bestiary';
const MOST_GROUPS_IN_A_ROW = 100;

let builtIn: MapNode | undefined;

function bestiary(): MapNode {
  builtIn ??= Object.values(READERS).reduce<Node | undefined>((all, reader) => {
    const own = readDocument(reader.bestiary, BUILT_IN_SOURCE, new Problems());
    return own ? merge(all, own) : all;
  }, undefined) as MapNode;
  return builtIn;
}

/** Gives the built-in creature or spell of this name, if there is one. */
export function builtInEntry(section: string, name: string): Node | undefined {
  const entries = child(bestiary(), section);
  return child(entries, lookUp(name, namesIn(entries)) ?? '');
}

/** Adds each built-in creature and spell whose name the scenario has not taken. */
export function withBuiltIns(root: MapNode): MapNode {
  let result = root;
  for (const [section, { node }] of bestiary().entries) {
    const own = child(root, section) ?? emptyMap(root.at);
    if (own.kind !== 'map' || node.kind !== 'map') continue;
    const entries = new Map(own.entries);
    const counterpart = counterpartsIn(own, node);
    for (const [name, entry] of node.entries) {
      const key = counterpart(name);
      const taken = entries.get(key);
      if (taken === undefined) entries.set(name, entry);
      else if (taken.node.kind === 'null') entries.set(key, { ...taken, node: merge(entry.node, taken.node) });
    }
    result = withEntry(result, section, { ...own, entries });
  }
  return result;
}

/** Writes out what `extends` and the names of groups and abilities stand for. */
export function inherit(root: MapNode, problems: Problems): MapNode {
  const creatures = child(root, 'creatures');
  const extended = creatures?.kind === 'map' ? withEntry(root, 'creatures', extendAll(creatures, problems)) : root;
  return expandGroups(shareOut(extended, problems), problems);
}

/** A loop and no recursion, so that a lineage may be of any length and written in any order. */
export function extendAll(creatures: MapNode, problems: Problems): MapNode {
  const done = new Map<string, Node>();
  const names = namesIn(creatures);

  /** Adds to `lineage` those who are yet to be written out, and returns what the eldest of them starts from. */
  const ancestor = (first: string, written: Node, lineage: Map<string, MapNode>): Node | undefined => {
    for (let [name, node] = [first, written]; ; ) {
      const typed = child(node, 'extends');
      if (done.has(name) || node.kind !== 'map' || typed?.kind !== 'text') return done.get(name) ?? node;
      lineage.set(name, node);
      const parent = creatures.entries.has(typed.text) ? typed.text : lookUp(typed.text, names);
      // A creature that takes a built-in's name may still start from it.
      const original = parent === name ? builtInEntry('creatures', name) : undefined;
      if (original !== undefined) return original;
      const next = parent === undefined ? undefined : child(creatures, parent);
      if (parent === undefined || next === undefined || lineage.has(parent)) {
        const cause =
          next === undefined
            ? `there is no creature ${quote(typed.text)}. ${remedy(typed.text, names)}`
            : `extends goes round in a circle: ${[...lineage.keys(), parent].join(' → ')}`;
        problems.add(typed.at, cause, `creatures.${name}.extends`);
        return undefined;
      }
      [name, node] = [parent, next];
    }
  };

  return mapValues(creatures, (written, first) => {
    const lineage = new Map<string, MapNode>();
    let result = ancestor(first, written, lineage);
    for (const [name, node] of [...lineage].reverse()) {
      result = result?.kind === 'map' ? merge(result, without(node, ['extends'])) : { kind: 'bad', at: node.at };
      done.set(name, result);
    }
    return result ?? written;
  });
}

function expandGroups(root: MapNode, problems: Problems): MapNode {
  const groups = child(root, 'groups');
  const known = [...namesIn(groups), ...namesIn(child(root, 'creatures'))];
  const lineUp = (node: Node): Node => {
    let named = node;
    const followed = new Set<Node>();
    // A group may be no more than the name of another, or of a creature.
    while (named.kind === 'text' && !followed.has(named) && followed.size < MOST_GROUPS_IN_A_ROW) {
      followed.add(named);
      named = child(groups, lookUp(named.text, namesIn(groups)) ?? '') ?? named;
    }
    if (named.kind !== 'text') return named;
    const { text, at } = named;
    if (lookUp(text, namesIn(child(root, 'creatures'))) !== undefined) return treeOf({ [text]: {} }, at);
    const isGroup = lookUp(text, namesIn(groups)) !== undefined;
    problems.add(
      at,
      isGroup
        ? followed.has(named)
          ? `the group ${quote(text)} leads back to itself; list its members`
          : `the limit is ${MOST_GROUPS_IN_A_ROW} groups that each only name the next; list the members`
        : `there is no group or creature ${quote(text)}. ${remedy(text, known)}`,
    );
    return { kind: 'bad', at: node.at };
  };
  const inside = (node: Node, key: string, change: (inner: Node) => Node): Node => {
    const inner = child(node, key);
    return node.kind === 'map' && inner !== undefined ? withEntry(node, key, change(inner)) : node;
  };
  const each = (change: (item: Node) => Node) => (node: Node) =>
    node.kind === 'map'
      ? mapValues(node, change)
      : node.kind === 'list'
        ? { ...node, items: node.items.map(change) }
        : node;
  const side = (node: Node): Node => inside(node, 'members', lineUp);
  const withSides = inside(inside(root, 'groups', each(lineUp)), 'sides', each(side));
  return inside(
    withSides,
    'steps',
    each((step) => inside(step, 'fight', side)),
  ) as MapNode;
}
