import type { SourceLocation } from '../../engine/system/system-reader.js';
import { quote, suggestFix } from '../../schema/spelling.js';
import { SYSTEM_NAMES } from '../../systems/all-readers.js';
import type { Origin, Problems } from '../problems.js';
import { documentSchema, type ScenarioDocument } from '../schema/document-schema.js';
import { childSchema, type Schema, shapeOf } from '../schema/shape.js';
import {
  badNode,
  child,
  itemName,
  keysIn,
  type MapNode,
  nodeAt,
  type Path,
  type PathKey,
  type TreeNode,
  updateAt,
} from '../tree/tree.js';
import { BUILT_IN_SOURCE } from './inheritance.js';

/**
 * Validates a scenario tree against the schema. Invalid values are reported and removed, and validation repeats until
 * it passes, so that later checks can still run on the rest.
 */
export class ParsedScenario {
  readonly document: ScenarioDocument;
  /** Reports errors and warnings at any path below the top of the file. */
  readonly root = this.locationAt([]);
  private invalidPaths: Path[] = [];

  /** `tree` must have its inheritance resolved. Validation marks the invalid values in it as bad. */
  constructor(
    public tree: MapNode,
    readonly problems: Problems,
  ) {
    this.document = this.validate();
  }

  private validate(): ScenarioDocument {
    for (;;) {
      // Zod's JIT compilation costs more time here than it saves.
      const result = documentSchema.safeParse(this.toPlainValue(this.tree, documentSchema, []), { jitless: true });
      if (result.success) return result.data;
      const issues = result.error.issues.map(({ path, message }) => ({ path: path as PathKey[], message }));
      for (const { path, message } of issues) {
        if (nodeAt(this.tree, path) !== undefined) this.locationAt(path).error(message);
        else if (!this.hasErrorAlong(path)) this.report('add', path.slice(0, -1), `${path.at(-1)} is missing`);
      }
      for (const { path } of issues) this.markInvalid(path);
    }
  }

  /** Returns true if a value at, above or below `path` was invalid, so that more errors there would be noise. */
  hasErrorAlong(path: Path): boolean {
    return this.invalidPaths.some((invalid) =>
      invalid.every((key, index) => index >= path.length || key === path[index]),
    );
  }

  /** Converts a node to the input for zod, leaving out nulls and invalid values. */
  private toPlainValue(node: TreeNode, schema: Schema, path: Path): unknown {
    const shape = shapeOf(schema);
    if (shape.traits.raw) return node;
    if (node.kind === 'text') return node.text;
    const convert = (inner: TreeNode, key: PathKey): unknown =>
      this.toPlainValue(inner, childSchema(schema, key) ?? schema, [...path, key]);
    if (node.kind === 'list') {
      const items = node.items.filter(({ kind }) => kind !== 'bad');
      if (items.length < node.items.length) {
        this.tree = updateAt(this.tree, path, () => ({ ...node, items }));
        // The other items shift up, so their errors are recorded again. Index -1 marks the list but none of its items.
        const others = this.invalidPaths.filter((invalid) => !path.every((key, index) => key === invalid[index]));
        this.invalidPaths = [...others, [...path, -1]];
      }
      return items.map(convert);
    }
    if (node.kind !== 'map') return undefined;
    const entries: [string, unknown][] = [];
    for (const [key, { node: inner, keyOrigin }] of node.entries) {
      if (inner.kind === 'bad') this.invalidPaths.push([...path, key]);
      else if (inner.kind !== 'null') entries.push([key, convert(inner, key)]);
      else if (shape.kind === 'named' && !inner.hasRemoved) {
        const cause = `there is no ${quote(key)} for null to remove. ${suggestFix(key, keysIn(node))}`;
        this.report('warn', path, cause, keyOrigin);
      }
    }
    return shape.kind === 'named' ? new Map(entries) : Object.fromEntries(entries);
  }

  /** Marks an invalid value as bad. If the value is missing, marks its parent instead. */
  private markInvalid(path: Path): void {
    const node = nodeAt(this.tree, path);
    const isMissing = node === undefined || node.kind === 'bad';
    this.tree = updateAt(this.tree, isMissing ? path.slice(0, -1) : path, ({ origin }) => badNode(origin));
  }

  private locationAt(path: Path): SourceLocation {
    return {
      at: (...keys) => this.locationAt([...path, ...keys]),
      error: (message) => {
        if (!this.hasErrorAlong(path)) this.report('add', path, message);
      },
      warn: (message) => this.report('warn', path, message),
      together: (a, b) => {
        const map = nodeAt(this.tree, path);
        return map?.kind === 'map' && map.entries.get(a)?.mapOrigin === map.entries.get(b)?.mapOrigin;
      },
    };
  }

  /** Reports a message at the deepest part of the path that the user wrote. */
  private report(method: 'add' | 'warn', path: Path, message: string, exactOrigin?: Origin): void {
    let node: TreeNode | undefined = this.tree;
    let origin: Origin = node.origin;
    const names = path.flatMap((key) => {
      const next = child(node, key);
      // Omit levels that normalising added: a count for all systems, or a one-item list without brackets.
      const isImplied = next?.origin === node?.origin && (typeof key === 'number' || SYSTEM_NAMES.includes(key));
      const nextOrigin =
        next?.kind !== 'text' && node?.kind === 'map' ? node.entries.get(String(key))?.keyOrigin : next?.origin;
      if (nextOrigin !== undefined && nextOrigin.source !== BUILT_IN_SOURCE) origin = nextOrigin;
      node = next;
      if (isImplied && next?.kind === 'text') return [];
      return typeof key === 'number' ? itemName(next, key) : key;
    });
    this.problems[method](exactOrigin ?? origin, message, names.join('.'));
  }
}
