import { TARGET_RULES } from '../../engine/matchup.js';
import { fold, lookUp } from '../../schema/spelling.js';
import { builtInEntry, extendAll } from '../inheritance.js';
import { Problems } from '../problems.js';
import { documentSchema, ORDERS, tacticsSchema, UNPLAYED_KEYS } from '../schema.js';
import { type Schema, schemaBelow, shapeOf } from '../shape.js';
import {
  child,
  emptyMap,
  inline,
  itemsOf,
  type MapNode,
  mapValues,
  merge,
  type Node,
  namesIn,
  nodeAt,
  only,
  treeOf,
  withEntry,
  without,
} from '../tree.js';
import { LIBRARY_SECTIONS, type Participants } from './participants.js';

/** Cuts one variant of a scenario down to what its participants need, so that nothing else is named in it. */

const isAmong = (typed: string, names: Iterable<string>): boolean => lookUp(typed, names) !== undefined;

const textAt = (node: Node | undefined, key: string): string | undefined => {
  const found = child(node, key);
  return found?.kind === 'text' ? found.text : undefined;
};

export function isBuiltIn(section: string, name: string, node: Node | undefined): boolean {
  const original = builtInEntry(section, name);
  return original !== undefined && node !== undefined && inline(original) === inline(node);
}

/** Drops each `null` that has nothing left to remove. `listed` are the abilities that the creature lists by name. */
function withoutIdleNulls(node: Node, inherited: Node | undefined, listed: readonly string[], key = ''): Node {
  if (node.kind !== 'map') return node;
  const idle = [...node.entries.keys()].filter(
    (name) => !child(node, name) && !isAmong(name, [...namesIn(inherited), ...(key === 'abilities' ? listed : [])]),
  );
  return mapValues(without(node, idle), (inner, name) =>
    withoutIdleNulls(inner, child(inherited, lookUp(name, namesIn(inherited)) ?? name), listed, name),
  );
}

/**
 * Writes into each creature what it has from ancestors that take no part. With `keepsExtends`, it still extends the
 * nearest one that does or is built in, so that a change to that one reaches it as it would in the original.
 */
function creaturesOf(all: MapNode, kept: ReadonlySet<string>, keepsExtends: boolean): MapNode {
  const resolved = extendAll(all, new Problems());
  return mapValues(only(all, [...kept]), (written, first) => {
    const whole = child(resolved, first) ?? written;
    const listed = itemsOf(child(whole, 'abilities')).map(inline);
    let [name, node, own] = [first, written, written];
    while (keepsExtends && own.kind === 'map') {
      const parent = lookUp(textAt(node, 'extends') ?? '', namesIn(all));
      const next = parent === undefined ? undefined : child(all, parent);
      if (parent === undefined || next === undefined) break;
      // A creature that extends its own name starts from the built-in one.
      if (parent === name || kept.has(parent) || isBuiltIn('creatures', parent, next)) {
        const inherited = parent === name ? builtInEntry('creatures', name) : child(resolved, parent);
        return withoutIdleNulls(withEntry(own, 'extends', treeOf(parent, own.at)), inherited, listed);
      }
      [name, node, own] = [parent, next, merge(next, without(own, ['extends']))];
    }
    return withoutIdleNulls(whole, undefined, listed);
  });
}

function filtered(map: MapNode, key: string, keeps: (item: Node) => boolean): MapNode {
  const list = child(map, key);
  return list?.kind === 'list' ? withEntry(map, key, { ...list, items: list.items.filter(keeps) }) : map;
}

/** Removes members of which there are never any, and orders that name only those who take no part. */
function withoutAbsentees(node: Node, schema: Schema | undefined, used: Participants): Node {
  if (schema === undefined || shapeOf(schema).kind === 'leaf') return node;
  if (node.kind === 'list')
    return { ...node, items: node.items.map((item) => withoutAbsentees(item, schemaBelow(schema, 0), used)) };
  if (node.kind !== 'map') return node;
  const map = mapValues(node, (inner, key) => withoutAbsentees(inner, schemaBelow(schema, key), used));
  if (shapeOf(schema).traits.orName) {
    // A member that was given as a bare name has no keys, and reads better with its count.
    const withCount = (member: Node): Node => (namesIn(member).length > 0 ? member : treeOf('1', member.at));
    return mapValues(
      only(
        map,
        namesIn(map).filter((name) => used.members.has(name)),
      ),
      withCount,
    );
  }
  if (schema === tacticsSchema) {
    const targets = [...TARGET_RULES, 'best', ...used.creatures, ...used.members];
    const targeted = filtered(map, 'target', (name) => isAmong(inline(name), new Set(targets)));
    const isKnown = (use = ''): boolean => used.actions.has(fold(use)) || ORDERS.includes(fold(use));
    return filtered(targeted, 'actions', (order) => isKnown(textAt(order, 'use')));
  }
  const members = child(map, 'members');
  const present = namesIn(members).flatMap((name) => [name, textAt(child(members, name), 'creature') ?? name]);
  return filtered(map, 'ends_when_down', (name) => present.some((each) => isAmong(inline(name), [each])));
}

/** An effect may end a state that nobody here can cause. That state must exist, so an empty one stands in for it. */
function withEndedStates(states: MapNode, ended: ReadonlySet<string>): MapNode {
  const known = namesIn(states).flatMap((name) =>
    [name, ...itemsOf(nodeAt(states, [name, 'tags'])).map(inline)].map(fold),
  );
  return [...ended]
    .filter((tag) => !known.includes(tag))
    .reduce((all, tag) => withEntry(all, tag, emptyMap(all.at)), states);
}

/** `written` is a variant before inheritance, and `resolved` is the same after it. */
export function prune(written: MapNode, resolved: MapNode, used: Participants, keepsExtends: boolean): MapNode {
  let result = without(written, UNPLAYED_KEYS);
  for (const key of ['sides', 'steps']) {
    const withGroupsWrittenOut = child(resolved, key);
    if (withGroupsWrittenOut !== undefined) result = withEntry(result, key, withGroupsWrittenOut);
  }
  for (const key of LIBRARY_SECTIONS) {
    const all = child(written, key);
    if (all?.kind !== 'map') continue;
    const section = key === 'creatures' ? creaturesOf(all, used.creatures, keepsExtends) : only(all, [...used[key]]);
    result = withEntry(result, key, key === 'states' ? withEndedStates(section, used.ended) : section);
  }
  return withoutAbsentees(result, documentSchema, used) as MapNode;
}

/** Leaves out what every scenario has anyway: unchanged built-in entries, and sections that are then empty. */
export function withoutBuiltIns(tree: MapNode): MapNode {
  const trimmed = mapValues(tree, (section, key) =>
    section.kind === 'map'
      ? without(
          section,
          namesIn(section).filter((name) => isBuiltIn(key, name, child(section, name))),
        )
      : section,
  );
  return without(
    trimmed,
    LIBRARY_SECTIONS.filter((key) => namesIn(child(trimmed, key)).length === 0),
  );
}
