import { catchFieldError, FieldError } from '../../schema/fields.js';
import { isAmong } from '../../schema/spelling.js';
import { InputError } from '../input-error.js';
import { type Origin, Problems, sourceOrigin } from '../problems.js';
import { documentSchema } from '../schema/document-schema.js';
import { entriesToInline, normalise, removalValue } from '../schema/normalise.js';
import { type Schema, shapeOf } from '../schema/shape.js';
import { readYaml } from '../tree/read-yaml.js';
import { badNode, child, emptyMap, entriesOf, type MapNode, merge, type TreeNode, withEntry } from '../tree/tree.js';
import { resolveInheritance } from './inheritance.js';
import { followPath, type PathStep } from './paths.js';

/** A new value for a dotted path. `--set`, `--vary`, `variants`, `for_each` and `tune` all produce these. */
export interface Override {
  path: string;
  value: TreeNode;
  origin: Origin;
}

/** Parses `value` as YAML. Error messages about the override start with `source`. */
export function parseOverride(path: string, value: string, source = `${path}=${value}`): Override {
  const problems = new Problems();
  const origin = { ...sourceOrigin(source), isFlag: true };
  const node = readYaml(value, source, problems, origin);
  problems.throwIfAny();
  // A warning here means that part of the value was read as a comment, so it counts as an error.
  if (problems.warnings.length > 0) throw new InputError(problems.warnings);
  return { path: path.trim(), value: node ?? badNode(origin), origin };
}

/** Splits a flag's `PATH=VALUE` argument. */
export function splitAssignment(flag: string, text: string): [path: string, value: string] {
  // An equals sign right after a dot is the start of a name, not the separator.
  const equals = text.search(/(?<=[^.])=/);
  if (equals < 0) throw new InputError(`${flag} ${text}: write it as PATH=VALUE, such as sides.foes.members.ogre=3`);
  return [text.slice(0, equals).trim(), text.slice(equals + 1).trim()];
}

/** Applies overrides before inheritance, so that a change to a creature reaches those that extend it. */
export const applyOverrides = (root: MapNode, overrides: readonly Override[], problems: Problems): MapNode =>
  overrides.reduce((tree, override) => {
    const report = (message: string) => void problems.add(override.origin, message);
    return catchFieldError(() => applyOverride(tree, override, problems), report) ?? tree;
  }, root);

function applyOverride(root: MapNode, { path, value }: Override, problems: Problems): MapNode {
  // Discard these problems: a later override may fix them, and any that remain are reported afterwards.
  const resolved = resolveInheritance(root, new Problems());
  const steps = followPath(resolved, path, value.kind);
  if (value.kind === 'empty') throw new FieldError('give it a value, or null to remove it');
  const parentSchema = steps.at(-2)?.schema ?? documentSchema;
  const normalised =
    value.kind === 'null'
      ? removalValue({ ...value, hasRemoved: true }, shapeOf(parentSchema).traits)
      : normalise(value, steps[steps.length - 1].schema, path, problems);
  return setAtPath(root, resolved, documentSchema, steps, normalised) as MapNode;
}

/** Returns `key` as `own` spells it. Setting `axe` beside an `Axe` that overrides it would add a second weapon. */
const ownSpelling = (key: string, own: TreeNode | undefined, resolved: TreeNode | undefined): string =>
  [...entriesOf(own).keys()].find((name) => !entriesOf(resolved).has(name) && isAmong(key, [name])) ?? key;

/** Returns `own` with `value` set at the path. `resolved` is the same node after inheritance. */
function setAtPath(
  own: TreeNode | undefined,
  resolved: TreeNode | undefined,
  schema: Schema,
  steps: readonly PathStep[],
  value: TreeNode,
): TreeNode {
  const { traits } = shapeOf(schema);
  if (steps.length === 0)
    return merge(own, value, ({ replacedWhole, exclusiveKeys }) => replacedWhole || exclusiveKeys);
  const [{ key, schema: inner }, ...rest] = steps;
  // Lists do not merge, and a group's name has no keys to merge with, so both are copied from the resolved tree.
  const base = resolved?.kind === 'list' || own?.kind === 'text' ? resolved : own;
  if (base?.kind === 'bad') return base;
  // An inlined section has no node of its own, so its keys are set on `base` itself.
  if (shapeOf(inner).traits.isInlined) {
    if (rest.length > 0) return setAtPath(base, resolved, schema, rest, value);
    const inlined = { ...emptyMap(value.origin, traits), entries: entriesToInline(value, inner) };
    return value.kind === 'bad' ? value : merge(base, inlined);
  }
  const name = ownSpelling(String(key), base, resolved);
  const current = entriesOf(base).get(name)?.node ?? child(base, key);
  const changed = setAtPath(current, child(resolved, key), inner, rest, value);
  if (base?.kind === 'list') {
    return { ...base, items: base.items.with(Number(key), changed).filter(({ kind }) => kind !== 'null') };
  }
  const map = base?.kind === 'map' ? base : { ...emptyMap(value.origin, traits), replacesBase: base?.kind === 'null' };
  return withEntry(map, name, changed);
}
