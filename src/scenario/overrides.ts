import { Unreadable } from '../schema/fields.js';
import { inherit } from './inheritance.js';
import { InputError } from './input-error.js';
import { normalise, removal, spread } from './normalise.js';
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
  const node = readYaml(value, source, problems, originOf(source));
  problems.throwIfAny();
  if (problems.warnings.length > 0) throw new InputError(problems.warnings.join('\n'));
  return { path: path.trim(), value: node ?? { kind: 'bad', at: originOf(source) }, at: originOf(source) };
}

/** Splits the `PATH=VALUE` of a flag. */
export function splitAssignment(flag: string, typed: string): [path: string, value: string] {
  // One that follows a dot begins a name.
  const equals = typed.search(/(?<=[^.])=/);
  if (equals < 0) throw new InputError(`${flag} ${typed}: write it as PATH=VALUE, such as sides.foes.members.ogre=3`);
  return [typed.slice(0, equals).trim(), typed.slice(equals + 1).trim()];
}

/** Applies overrides before inheritance, so that a change to a creature reaches those that extend it. */
export function applyOverrides(root: MapNode, overrides: readonly Override[], problems: Problems): MapNode {
  let result = root;
  for (const { path, value, at } of overrides) {
    // What is amiss half-way may be put right by a later override; what stays amiss is told afterwards.
    const written = inherit(result, new Problems());
    try {
      const strides = followPath(written, path, value.kind);
      if (value.kind === 'empty') throw new Unreadable('give it a value, or null to remove it');
      const holder = shapeOf(strides.at(-2)?.schema ?? documentSchema).traits;
      const normal =
        value.kind === 'null'
          ? removal({ ...value, spent: true }, holder)
          : normalise(value, strides[strides.length - 1].schema, path, problems);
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
  if (strides.length === 0) return merge(own, value, ({ replaced, oneKey }) => replaced || oneKey);
  const [{ key, schema: inner }, ...rest] = strides;
  // Lists do not merge and a group's name holds nothing, so these are copied whole before they are changed.
  const base = written?.kind === 'list' || own?.kind === 'text' ? written : own;
  if (base?.kind === 'bad') return base;
  if (rest.length === 0 && shapeOf(inner).traits.spreads) {
    return value.kind === 'bad' ? value : merge(base, { ...emptyMap(value.at, traits), entries: spread(value, inner) });
  }
  if (shapeOf(inner).traits.spreads) return put(base, written, schema, rest, value);
  const held = base?.kind === 'map' ? base.entries.get(String(key))?.node : child(base, key);
  const changed = put(held, child(written, key), inner, rest, value);
  if (base?.kind === 'list') {
    return { ...base, items: base.items.with(Number(key), changed).filter(({ kind }) => kind !== 'null') };
  }
  const map = base?.kind === 'map' ? base : { ...emptyMap(value.at, traits), afresh: base?.kind === 'null' };
  return withEntry(map, String(key), changed);
}
