import { statesOf } from '../../abilities/doses.js';
import type { SheetWithAbilities } from '../../abilities/spec.js';
import type { Bestiary } from '../../scenario/bestiary.js';
import { allSidesOf, everyoneIn, sidesOf } from '../../scenario/encounter.js';
import type { FileSystem } from '../../scenario/file-system.js';
import { locate } from '../../scenario/locate.js';
import type { Case } from '../../scenario/scenario.js';
import { UNPLAYED_KEYS } from '../../scenario/schema.js';
import { child, flatten, without } from '../../scenario/tree.js';
import { Unreadable } from '../../schema/fields.js';
import { fold } from '../../schema/spelling.js';
import { SYSTEM_NAMES } from '../../systems/all-readers.js';

/** Sections that decide nothing in a fight, and those that are taken in part below. */
const LEFT_OUT = [
  ...UNPLAYED_KEYS,
  ...['system', 'runs', 'seed'],
  ...['creatures', 'spells', 'states', 'abilities', 'rules'],
];

/** By path, the values that bear on a case: not those of another system, nor of creatures that take no part. */
export function valuesOf({ parsed: { tree } }: Bestiary, played: Case): Map<string, string> {
  const { system, encounter, switches } = played;
  const values = flatten(without(tree, LEFT_OUT), '', new Map());
  const otherSystems = SYSTEM_NAMES.filter((name) => name !== system);
  const members = everyoneIn(encounter);
  for (const creature of new Set(members.map((member) => member.creature))) {
    const node = child(child(tree, 'creatures'), creature);
    if (node?.kind === 'map')
      flatten(without(node, [...otherSystems, 'description', 'credit']), `creatures.${creature}`, values);
  }
  const abilities = new Set(members.flatMap(({ sheet }) => sheet.abilities.map(({ name }) => fold(name))));
  const spells = child(tree, 'spells');
  for (const [name, { node }] of spells?.kind === 'map' ? spells.entries : [])
    if (abilities.has(fold(name))) flatten(node, `spells.${name}`, values);
  for (const { name } of members.flatMap(({ sheet }) => statesOf(sheet as SheetWithAbilities))) {
    const node = child(child(tree, 'states'), name);
    if (node?.kind === 'map') flatten(without(node, otherSystems), `states.${name}`, values);
  }
  for (const [name, value] of Object.entries(switches)) values.set(`rules.${system}.${name}`, value);

  // A count may be typed by system or not at all, so it is taken from the line-up as played.
  allSidesOf(encounter).forEach((side, index) => {
    const at = index < sidesOf(encounter).length ? `sides.${side.name}` : `steps.${side.name}.fight`;
    for (const { name, count, summonedAs } of side.members) {
      for (const each of SYSTEM_NAMES) values.delete(`${at}.members.${name}.count.${each}`);
      if (summonedAs === null) values.set(`${at}.members.${name}`, String(count));
    }
  });
  return values;
}

/** `null` stands for a value that is not set. */
export interface Change {
  path: string;
  from: string | null;
  to: string | null;
  /** Where the value now stands, if that is in a file. */
  at?: string;
}

/** The change with where its value stands. A path that cannot be followed, through a name with a dot say, has none. */
export function located(change: Change, { parsed }: Bestiary, { publicName }: FileSystem): Change {
  try {
    return { ...change, at: change.to === null ? undefined : locate(parsed.tree, change.path, publicName) };
  } catch (error) {
    if (error instanceof Unreadable) return change;
    throw error;
  }
}

/** Changed values come before those that were added or removed, which come by the creatureful. */
export function changesBetween(before: ReadonlyMap<string, string>, now: ReadonlyMap<string, string>): Change[] {
  const rank = ({ path, from, to }: Change): number =>
    from !== null && to !== null ? 0 : path.startsWith('creatures.') ? 2 : 1;
  return [...new Set([...now.keys(), ...before.keys()])]
    .map((path) => ({ path, from: before.get(path) ?? null, to: now.get(path) ?? null }))
    .filter(({ from, to }) => from !== to)
    .sort((one, other) => rank(one) - rank(other));
}
