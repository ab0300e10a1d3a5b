import { lookUp, quote, remedy } from '../schema/spelling.js';
import { READERS, SYSTEM_NAMES } from '../systems/all-readers.js';
import type { Problems } from './problems.js';
import { abilitySchemas, CHECK_KEYS } from './schema.js';
import { type Schema, shapeOf } from './shape.js';
import {
  child,
  emptyMap,
  itemsOf,
  type MapNode,
  type Misfit,
  mapValues,
  merge,
  type Node,
  namesIn,
  withEntry,
  without,
} from './tree.js';

/** Writes into each system's block what its creature has for all systems: tags, and abilities that are named once. */
export function shareOut(root: MapNode, problems: Problems): MapNode {
  const creatures = child(root, 'creatures');
  if (creatures?.kind !== 'map') return root;
  const [library, states] = [child(root, 'abilities'), child(root, 'states')];
  const written = mapValues(creatures, (creature, name) => {
    if (creature.kind !== 'map') return creature;
    return mapValues(creature, (block, system) => {
      if (block.kind !== 'map' || !SYSTEM_NAMES.includes(system)) return block;
      const tags = [...itemsOf(child(creature, 'tags')), ...itemsOf(child(block, 'tags'))];
      const tagged = tags.length > 0 ? withEntry(block, 'tags', { kind: 'list', items: tags, at: tags[0].at }) : block;
      const listed = itemsOf(child(creature, 'abilities'));
      const own = child(block, 'abilities') ?? (listed.length > 0 ? emptyMap(listed[0].at) : undefined);
      if (own?.kind !== 'map') return tagged;
      const misfits: Misfit[] = [];
      const abilities = abilitiesOf(own, listed, { library, states, system, name, problems, misfits });
      return { ...withEntry(tagged, 'abilities', abilities), misfits };
    });
  });
  return withEntry(root, 'creatures', written);
}

interface Context {
  library: Node | undefined;
  states: Node | undefined;
  system: string;
  /** The creature's. */
  name: string;
  problems: Problems;
  misfits: Misfit[];
}

function abilitiesOf(own: MapNode, listed: readonly Node[], context: Context): MapNode {
  const { library, system, name: creature, problems } = context;
  const names = namesIn(library);
  const refuse = (typed: string, { at }: Node, path: string): Node => {
    const home = at.sheet ? 'in a YAML file, and name that file beside this one' : 'at the top of the file';
    const hint = names.length > 0 ? remedy(typed, names) : `Define it under "abilities:" ${home}.`;
    if (library?.kind !== 'bad') problems.add(at, `there is no ability ${quote(typed)}. ${hint}`, path);
    return { kind: 'bad', at };
  };
  let all = own;
  const wanted = new Set<string>();
  for (const item of listed) {
    if (item.kind !== 'text') continue;
    const name = lookUp(item.text, names);
    if (name === undefined) refuse(item.text, item, `creatures.${creature}.abilities`);
    else if (lookUp(name, all.entries.keys()) === undefined) all = withEntry(all, name, emptyMap(item.at));
    wanted.add(name ?? '');
  }
  return mapValues(all, (node, typed) => {
    const path = `creatures.${creature}.${system}.abilities.${typed}`;
    const name = lookUp(typed, names) ?? '';
    const shared = child(library, name);
    if (node.kind === 'null') return shared ? { ...node, spent: true } : node;
    if (node.kind !== 'map') return node;
    if (shared === undefined) return node.entries.size === 0 ? refuse(typed, node, path) : node;
    if (shared.kind !== 'map') return shared;
    const whole = merge(without(shared, SYSTEM_NAMES), child(shared, system) ?? emptyMap(shared.at));
    const taken = namesIn(whole).filter((key) => !node.entries.has(key));
    const source = child(node, 'effects')?.at.source ?? shared.at.source;
    if (source !== shared.at.source && node.at.line > 0 && !wanted.has(name) && taken.length > 0) {
      const cause = `it takes ${taken.join(', ')} from the ability of this name in ${shared.at.source}`;
      problems.warn(node.at, `${cause}. If that is not meant, rename it.`, path);
    }
    const ability = narrow(merge(whole, { ...node, afresh: false }), abilitySchemas[system], path, context);
    for (const effect of itemsOf(child(ability, 'effects'))) checkEnding(effect, context);
    return ability;
  });
}

/** The check that ends a state may be for one system too. */
function checkEnding(effect: Node, context: Context): void {
  const { states, system } = context;
  const typed = child(effect, 'state');
  const name = typed?.kind === 'text' && !child(effect, 'until') ? lookUp(typed.text, namesIn(states)) : undefined;
  const state = name === undefined ? undefined : child(states, name);
  const until = child(child(state, system), 'until') ?? child(state, 'until');
  for (const key of namesIn(until)) noteMisfit(child(until, key), `states.${name}.until.${key}`, context);
}

function noteMisfit(check: Node | undefined, path: string, { system, misfits }: Context): void {
  const { title, checkKeys } = READERS[system];
  const keys = namesIn(check).filter((key) => CHECK_KEYS.includes(key));
  if (check === undefined || keys.length === 0 || keys.some((key) => Object.hasOwn(checkKeys, key))) return;
  const cause = `this check says nothing for ${title}: add "${Object.keys(checkKeys)[0]}:" to it, set the ability to false in the creature's "${system}:", or leave that system out with "system:"`;
  misfits.push({ at: check.at, cause, path });
}

/** Leaves out the keys of other systems. A check must not be left with none, or it would always be passed. */
function narrow(node: Node, schema: Schema, path: string, context: Context): Node {
  const shape = shapeOf(schema);
  if (node.kind === 'list' && shape.kind === 'list')
    return { ...node, items: node.items.map((item) => narrow(item, shape.item, path, context)) };
  if (node.kind !== 'map' || shape.kind !== 'section') return node;
  const foreign = [...node.entries.keys()].filter((key) => !Object.hasOwn(shape.keys, key));
  // `modify` may share a key with a check, such as `skill`.
  const isCheck = Object.keys(READERS[context.system].checkKeys).every((key) => Object.hasOwn(shape.keys, key));
  if (isCheck) noteMisfit(node, path, context);
  return mapValues(without(node, foreign), (inner, key) => narrow(inner, shape.keys[key], path, context));
}
