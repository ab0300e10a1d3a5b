import { Unreadable } from '../engine/fields.js';
import { inherit } from './inheritance.js';
import { InputError } from './input-error.js';
import { normalise } from './normalise.js';
import { followPath, type Stride } from './paths.js';
import { type Origin, originOf, Problems } from './problems.js';
import { readYaml } from './read-yaml.js';
import { documentSchema } from './schema.js';
import { type Schema, shapeOf } from './shape.js';
import { child, emptyMap, type MapNode, merge, type Node, withEntry } from './tree.js';

/** A new value for a path. `--set`, `--vary`, `variants`, `for_each` and `tune` all come down to these. */
export interface Override {
  path: string;
  value: Node;
  at: Origin;
}

/** `value` is YAML, as it would be typed in the file. `source` is what a message about it begins with. */
export function override(path: string, value: string, source = `${path}=${value}`): Override {
  const problems = new Problems();
  const node = readYaml(value, source, problems, false);
  problems.throwIfAny();
  return { path: path.trim(), value: node ?? { kind: 'bad', at: originOf(source) }, at: originOf(source) };
}

/** Splits the `PATH=VALUE` of a flag. */
export function splitAssignment(flag: string, typed: string): [path: string, value: string] {
  const equals = typed.indexOf('=', 1);
  if (equals < 0) throw new InputError(`${flag} ${typed}: write it as PATH=VALUE, such as sides.foes.members.ogre=3`);
  return [typed.slice(0, equals).trim(), typed.slice(equals + 1).trim()];
}

/** Applies overrides before inheritance, so that a change to a creature reaches those that extend it. */
export function applyOverrides(root: MapNode, overrides: readonly Override[], problems: Problems): MapNode {
  let result = root;
  for (const { path, value, at } of overrides) {
    const written = inherit(result, problems);
    try {
      const strides = followPath(written, path, value.kind === 'map');
      const normal = normalise(value, strides[strides.length - 1].schema, path, problems);
      if (normal.kind === 'empty') throw new Unreadable('give it a value, or null to remove it');
      result = put(result, written, documentSchema, strides, normal) as MapNode;
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      problems.add(at, error.message);
    }
  }
  return result;
}

function put(
  own: Node | undefined,
  written: Node | undefined,
  schema: Schema,
  strides: readonly Stride[],
  value: Node,
): Node {
  const { traits } = shapeOf(schema);
  if (strides.length === 0) return traits.replaced ? value : merge(own, value);
  const [{ key, schema: inner }, ...rest] = strides;
  // Lists do not merge and a group's name holds nothing, so these are copied whole before they are changed.
  const base = written?.kind === 'list' || own?.kind === 'text' ? written : own;
  if (base?.kind === 'bad') return base;
  if (rest.length === 0 && shapeOf(inner).traits.spreads) return merge(base, value);
  if (shapeOf(inner).traits.spreads) return put(base, written, schema, rest, value);
  const changed = put(child(base, key), child(written, key), inner, rest, value);
  if (base?.kind === 'list') {
    return { ...base, items: base.items.with(Number(key), changed).filter(({ kind }) => kind !== 'null') };
  }
  return withEntry(base?.kind === 'map' ? base : emptyMap(value.at, traits), String(key), changed);
}
