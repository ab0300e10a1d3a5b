import type { Place } from '../engine/system-reader.js';
import { quote, remedy } from '../schema/spelling.js';
import { SYSTEM_NAMES } from '../systems/all-readers.js';
import { BUILT_IN_SOURCE } from './inheritance.js';
import type { Origin, Problems } from './problems.js';
import { type Document, documentSchema } from './schema.js';
import { type Schema, shapeOf } from './shape.js';
import { child, itemName, type Key, type MapNode, type Node, namesIn, nodeAt, withEntry } from './tree.js';

/** A scenario's checked values, less any that were wrong, so that the checks that follow can still run. */
export class Parsed {
  readonly document: Document;
  readonly root: Place;
  tree: MapNode;
  private dropped: (readonly Key[])[] = [];

  constructor(
    tree: MapNode,
    readonly problems: Problems,
  ) {
    this.tree = tree;
    this.root = this.placeAt([]);
    for (;;) {
      // Compiling the schema would take zod longer than it saves.
      const result = documentSchema.safeParse(this.plain(this.tree, documentSchema, []), { jitless: true });
      if (result.success) {
        this.document = result.data;
        return;
      }
      const faults = result.error.issues.map(({ path, message }) => ({ path: path as Key[], message }));
      for (const { path, message } of faults) {
        if (nodeAt(this.tree, path) !== undefined) this.placeAt(path).problem(message);
        else if (!this.isDamaged(path)) this.report('add', path.slice(0, -1), `${path.at(-1)} is missing`);
      }
      for (const { path } of faults) this.drop(path);
    }
  }

  /** Whether something at, above or below `path` was wrong: further complaints about it would be echoes. */
  isDamaged(path: readonly Key[]): boolean {
    return this.dropped.some((gone) => gone.every((key, at) => at >= path.length || key === path[at]));
  }

  private plain(node: Node, schema: Schema, path: readonly Key[]): unknown {
    const shape = shapeOf(schema);
    if (shape.traits.raw) return node;
    if (node.kind === 'text') return node.text;
    if (node.kind === 'list') {
      const items = node.items.filter(({ kind }) => kind !== 'bad');
      if (items.length < node.items.length) {
        this.tree = replace(this.tree, path, { ...node, items }) as MapNode;
        // The others move up, and their own damage is found anew; the list keeps a mark that blames none of them.
        const others = this.dropped.filter((gone) => !path.every((key, at) => key === gone[at]));
        this.dropped = [...others, [...path, -1]];
      }
      return items.map((item, at) => this.plain(item, shape.kind === 'list' ? shape.item : schema, [...path, at]));
    }
    if (node.kind !== 'map') return undefined;
    for (const [key, entry] of shape.kind === 'named' ? node.entries : []) {
      if (entry.node.kind === 'null' && !entry.node.spent) {
        const cause = `there is no ${quote(key)} for null to remove. ${remedy(key, namesIn(node))}`;
        this.report('warn', path, cause, entry.keyAt);
      }
    }
    const entries = [...node.entries]
      .filter(([key, entry]) => entry.node.kind !== 'null' && !this.isBad(entry.node, [...path, key]))
      .map(([key, entry]) => {
        const inner = shape.kind === 'section' ? shape.keys[key] : shape.kind === 'named' ? shape.value : schema;
        return [key, this.plain(entry.node, inner, [...path, key])] as const;
      });
    return shape.kind === 'named' ? new Map(entries) : Object.fromEntries(entries);
  }

  private isBad(node: Node, path: readonly Key[]): boolean {
    if (node.kind === 'bad') this.dropped.push(path);
    return node.kind === 'bad';
  }

  /** Marks a wrong value as bad or, where it is a missing one, what holds it. */
  private drop(path: readonly Key[]): void {
    const node = nodeAt(this.tree, path);
    const isGone = node === undefined || node.kind === 'bad';
    const target = isGone ? path.slice(0, -1) : path;
    const found = nodeAt(this.tree, target);
    if (found !== undefined) this.tree = replace(this.tree, target, { kind: 'bad', at: found.at }) as MapNode;
  }

  private placeAt(path: readonly Key[]): Place {
    return {
      at: (...keys) => this.placeAt([...path, ...keys]),
      problem: (message) => {
        if (!this.isDamaged(path)) this.report('add', path, message);
      },
      warn: (message) => this.report('warn', path, message),
      together: (one, other) => {
        const map = nodeAt(this.tree, path);
        return map?.kind === 'map' && map.entries.get(one)?.typedIn === map.entries.get(other)?.typedIn;
      },
    };
  }

  /** Points at the deepest part of the path that the user typed. */
  private report(how: 'add' | 'warn', path: readonly Key[], message: string, exactly?: Origin): void {
    let node: Node | undefined = this.tree;
    let origin: Origin = node.at;
    const names = path.flatMap((key) => {
      const next = child(node, key);
      // A count for all systems, or a list of one without brackets, has no such level as typed.
      const isImplied = next?.at === node?.at && (typeof key === 'number' || SYSTEM_NAMES.includes(key));
      const at = next?.kind !== 'text' && node?.kind === 'map' ? node.entries.get(String(key))?.keyAt : next?.at;
      if (at !== undefined && at.source !== BUILT_IN_SOURCE) origin = at;
      node = next;
      if (isImplied && next?.kind === 'text') return [];
      return typeof key === 'number' ? itemName(next, key) : key;
    });
    this.problems[how](exactly ?? origin, message, names.join('.'));
  }
}

function replace(node: Node, path: readonly Key[], value: Node): Node {
  if (path.length === 0) return value;
  const inner = child(node, path[0]);
  if (inner === undefined) return node;
  const changed = replace(inner, path.slice(1), value);
  if (node.kind === 'list') return { ...node, items: node.items.with(Number(path[0]), changed) };
  return node.kind === 'map' ? withEntry(node, String(path[0]), changed) : node;
}
