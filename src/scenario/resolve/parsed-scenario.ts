import { z } from 'zod';
import type { SourceLocation } from '../../engine/system/system-reader.js';
import { foldSpelling, quote, suggestFix } from '../../schema/spelling.js';
import { SYSTEM_NAMES } from '../../systems/all-readers.js';
import type { Origin, Problems } from '../problems.js';
import { documentSchema, type ScenarioDocument } from '../schema/document-schema.js';
import { childSchema, type Schema, schemaAt, shapeOf } from '../schema/shape.js';
import {
  badNode,
  child,
  entriesOf,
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
    while (true) {
      // Zod's JIT compilation costs more time here than it saves.
      const result = documentSchema.safeParse(this.toPlainValue(this.tree, documentSchema, []), { jitless: true });
      if (result.success) return result.data;
      const issues = result.error.issues.map(({ path, message }) => ({ path: path as PathKey[], message }));
      for (const { path, message } of issues) {
        if (nodeAt(this.tree, path) !== undefined) this.locationAt(path).error(message);
        else if (!this.hasErrorAlong(path)) this.addError(path.slice(0, -1), describeMissing(path));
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
      else if (foldSpelling(key) === shape.traits.implicitName) entries.push([key, null]);
      else if (shape.kind === 'named' && !inner.hasRemoved) {
        const cause = `there is no ${quote(key)} for null to remove. ${suggestFix(key, keysIn(node))}`;
        this.problems.warn(keyOrigin, cause, this.positionOf(path).dottedPath);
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
        if (!this.hasErrorAlong(path)) this.addError(path, message);
      },
      warn: (message) => {
        const { origin, dottedPath } = this.positionOf(path);
        this.problems.warn(origin, message, dottedPath);
      },
      together: (a, b) => {
        const map = nodeAt(this.tree, path);
        return map?.kind === 'map' && map.entries.get(a)?.mapOrigin === map.entries.get(b)?.mapOrigin;
      },
    };
  }

  private addError(path: Path, message: string): void {
    const { origin, dottedPath } = this.positionOf(path);
    this.problems.add(origin, message, dottedPath);
  }

  /** Returns the origin of the deepest part of `path` that the user wrote, and the path as a message shows it. */
  private positionOf(path: Path): { origin: Origin; dottedPath: string } {
    let parent: TreeNode | undefined = this.tree;
    let { origin } = this.tree;
    const names: string[] = [];
    for (const key of path) {
      const node = child(parent, key);
      // A message points at a text itself, but at the key of a map or a list.
      const pointsAtKey = parent?.kind === 'map' && node?.kind !== 'text';
      const written = pointsAtKey ? entriesOf(parent).get(String(key))?.keyOrigin : node?.origin;
      if (written !== undefined && written.source !== BUILT_IN_SOURCE) origin = written;
      // Omit levels that normalising added: a count for all systems, or a one-item list without brackets.
      const isImplied =
        node?.kind === 'text' &&
        node.origin === parent?.origin &&
        (typeof key === 'number' || SYSTEM_NAMES.includes(key));
      if (!isImplied) names.push(typeof key === 'number' ? itemName(node, key) : key);
      parent = node;
    }
    return { origin, dottedPath: names.join('.') };
  }
}

/** Names a key that is missing, and says what it is for. */
function describeMissing(path: readonly PathKey[]): string {
  const schema = schemaAt(documentSchema, path);
  const purpose = schema && z.globalRegistry.get(schema)?.description;
  return `${path.at(-1)} is missing${purpose ? `. ${purpose}` : ''}`;
}
