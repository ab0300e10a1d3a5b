import { fold, lookUp } from '../../schema/spelling.js';
import { SYSTEM_NAMES } from '../../systems/all-readers.js';
import type { Bestiary } from '../bestiary.js';
import { documentSchema, type MemberEntry } from '../schema.js';
import { descendants, type Schema, schemaBelow, shapeOf } from '../shape.js';
import { sideEntriesOf } from '../sides.js';
import { child, itemsOf, type Node, namesIn, nodeAt } from '../tree.js';

/** The sections of a scenario whose entries are used by name. */
export const LIBRARY_SECTIONS = ['states', 'abilities', 'spells', 'creatures'] as const;
export type LibrarySection = (typeof LIBRARY_SECTIONS)[number];

/** What the fights of a scenario use, by name. `ended` has the names and tags of the states that effects end. */
export type Participants = Record<LibrarySection | 'members' | 'actions' | 'ended', Set<string>>;

export const noParticipants = (): Participants => ({
  states: new Set(),
  abilities: new Set(),
  spells: new Set(),
  creatures: new Set(),
  members: new Set(),
  actions: new Set(),
  ended: new Set(),
});

const isPresent = ({ count }: MemberEntry): boolean => count === undefined || Object.values(count).some(Boolean);

/** Adds to `found` the members of one variant, and everything that they can summon, cast, use or cause. */
export function addParticipants(found: Participants, bestiary: Bestiary): Participants {
  const { tree, document } = bestiary.parsed;
  const visited = new Set<string>();

  function follow(...path: string[]): void {
    const node = nodeAt(tree, path);
    const schema = path.reduce<Schema | undefined>((outer, key) => outer && schemaBelow(outer, key), documentSchema);
    for (const each of node && schema ? descendants(node, schema) : []) {
      if (each.node.kind !== 'text') continue;
      const { refersTo, matchesState } = shapeOf(each.schema).traits;
      if (refersTo !== undefined) add(refersTo, each.node.text);
      if (matchesState) found.ended.add(fold(each.node.text));
    }
  }

  function add(section: LibrarySection, typed: string): void {
    const name = lookUp(typed, namesIn(child(tree, section)));
    const node = name === undefined ? undefined : child(child(tree, section), name);
    if (name === undefined || node === undefined || visited.has(`${section} ${name}`)) return;
    visited.add(`${section} ${name}`);
    found[section].add(name);
    follow(section, name);
    if (section === 'creatures') addActions(name, node);
  }

  function addActions(name: string, creature: Node): void {
    for (const listed of itemsOf(child(creature, 'abilities')))
      if (listed.kind === 'text') add('abilities', listed.text);
    for (const system of SYSTEM_NAMES) {
      const own = namesIn(child(child(creature, system), 'abilities'));
      for (const ability of own) add('abilities', ability);
      const character = bestiary.suits(name, system) ? bestiary.character(name, system, false) : undefined;
      for (const action of character?.actions ?? []) found.actions.add(fold(action));
      // A caster may know a spell that it does not list.
      for (const { name: spell } of character?.sheet.abilities ?? []) if (!own.includes(spell)) add('spells', spell);
    }
  }

  for (const [name, entry] of sideEntriesOf(document).flatMap(({ members }) => [...members])) {
    if (!isPresent(entry)) continue;
    found.members.add(name);
    add('creatures', entry.creature ?? name);
  }
  for (const section of ['sides', 'steps']) follow(section);
  return found;
}
