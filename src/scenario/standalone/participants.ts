import { foldSpelling } from '../../schema/spelling.js';
import { SYSTEM_NAMES } from '../../systems/all-readers.js';
import type { Bestiary } from '../encounters/bestiary.js';
import { sideEntriesOf } from '../encounters/side-reader.js';
import { documentSchema, type MemberEntry } from '../schema/document-schema.js';
import { childSchema, descendants, type Schema, shapeOf } from '../schema/shape.js';
import { child, findKey, itemsOf, keysIn, nodeAt, type TreeNode } from '../tree/tree.js';

/** The sections of a scenario whose entries are referred to by name. */
export const LIBRARY_SECTIONS = ['states', 'abilities', 'spells', 'creatures'] as const;
export type LibrarySection = (typeof LIBRARY_SECTIONS)[number];

export const isLibrarySection = (key: string): key is LibrarySection => LIBRARY_SECTIONS.some((name) => name === key);

/** The names of everything that a scenario's fights use. `ended` has the names and tags of states that effects end. */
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

  function followReferences(...path: string[]): void {
    const node = nodeAt(tree, path);
    const schema = path.reduce<Schema | undefined>((outer, key) => outer && childSchema(outer, key), documentSchema);
    for (const descendant of node && schema ? descendants(node, schema) : []) {
      if (descendant.node.kind !== 'text') continue;
      const { refersTo, matchesState } = shapeOf(descendant.schema).traits;
      if (refersTo !== undefined) add(refersTo, descendant.node.text);
      if (matchesState) found.ended.add(foldSpelling(descendant.node.text));
    }
  }

  function add(section: LibrarySection, text: string): void {
    const name = findKey(child(tree, section), text);
    const node = child(child(tree, section), name);
    if (name === undefined || node === undefined || visited.has(`${section} ${name}`)) return;
    visited.add(`${section} ${name}`);
    found[section].add(name);
    followReferences(section, name);
    if (section === 'creatures') addActions(name, node);
  }

  function addActions(name: string, creature: TreeNode): void {
    for (const listed of itemsOf(child(creature, 'abilities')))
      if (listed.kind === 'text') add('abilities', listed.text);
    for (const system of SYSTEM_NAMES) {
      const own = keysIn(child(child(creature, system), 'abilities'));
      for (const ability of own) add('abilities', ability);
      const character = bestiary.isCompatible(name, system) ? bestiary.character(name, system, false) : undefined;
      for (const action of character?.actions ?? []) found.actions.add(foldSpelling(action));
      // A caster may know a spell that it does not list.
      for (const { name: spell } of character?.sheet.abilities ?? []) if (!own.includes(spell)) add('spells', spell);
    }
  }

  for (const [name, entry] of sideEntriesOf(document).flatMap(({ members }) => [...members])) {
    if (!isPresent(entry)) continue;
    found.members.add(name);
    add('creatures', entry.creature ?? name);
  }
  for (const section of ['sides', 'steps']) followReferences(section);
  return found;
}
