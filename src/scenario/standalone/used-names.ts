import { foldSpelling } from '../../schema/spelling.js';
import { SYSTEM_NAMES } from '../../systems/all-readers.js';
import type { Bestiary } from '../encounters/bestiary.js';
import { sideEntriesOf } from '../encounters/side-reader.js';
import { documentSchema, type MemberEntry } from '../schema/document-schema.js';
import { descendants, schemaAt, shapeOf } from '../schema/shape.js';
import { child, findKey, itemsOf, keysIn, nodeAt } from '../tree/tree.js';

/** The entries of these sections of a scenario are referred to by name. */
export const LIBRARY_SECTIONS = ['states', 'abilities', 'spells', 'creatures'] as const;
export type LibrarySection = (typeof LIBRARY_SECTIONS)[number];

export const isLibrarySection = (key: string): key is LibrarySection => LIBRARY_SECTIONS.some((name) => name === key);

/** A member takes part unless its count is 0 under every system. */
const isPresent = ({ count }: MemberEntry): boolean => count === undefined || Object.values(count).some(Boolean);

/** Collects the names of everything that a scenario's fights use, by following each reference from their members. */
export class UsedNames {
  readonly states = new Set<string>();
  readonly abilities = new Set<string>();
  readonly spells = new Set<string>();
  readonly creatures = new Set<string>();
  readonly members = new Set<string>();
  /** These are the weapons and abilities that an order may name. */
  readonly actions = new Set<string>();
  /** These are the names and tags of states that an `end` effect names. */
  readonly ended = new Set<string>();

  /** Adds the members of one variant, and everything that they can summon, cast, use or cause. */
  addVariant(bestiary: Bestiary): this {
    const { tree, document } = bestiary.parsed;
    // An entry that an earlier variant added may refer to other things in this one, so it is visited again.
    const visited = new Set<string>();

    const followReferences = (...path: string[]): void => {
      const start = nodeAt(tree, path);
      const schema = schemaAt(documentSchema, path);
      for (const { node, schema: nodeSchema } of start && schema ? descendants(start, schema) : []) {
        if (node.kind !== 'text') continue;
        const { refersTo, matchesState } = shapeOf(nodeSchema).traits;
        if (refersTo !== undefined) add(refersTo, node.text);
        if (matchesState) this.ended.add(foldSpelling(node.text));
      }
    };

    const add = (section: LibrarySection, text: string): void => {
      const name = findKey(child(tree, section), text);
      if (name === undefined || visited.has(`${section} ${name}`)) return;
      visited.add(`${section} ${name}`);
      this[section].add(name);
      followReferences(section, name);
      if (section === 'creatures') addActions(name);
    };

    const addActions = (name: string): void => {
      const creature = nodeAt(tree, ['creatures', name]);
      for (const listed of itemsOf(child(creature, 'abilities')))
        if (listed.kind === 'text') add('abilities', listed.text);
      for (const system of SYSTEM_NAMES) {
        const own = keysIn(nodeAt(creature, [system, 'abilities']));
        for (const ability of own) add('abilities', ability);
        const character = bestiary.isCompatible(name, system) ? bestiary.character(name, system, false) : undefined;
        for (const action of character?.actions ?? []) this.actions.add(foldSpelling(action));
        // A caster may know a spell that it does not list.
        for (const { name: spell } of character?.sheet.abilities ?? []) if (!own.includes(spell)) add('spells', spell);
      }
    };

    for (const [name, entry] of sideEntriesOf(document).flatMap(({ members }) => [...members])) {
      if (!isPresent(entry)) continue;
      this.members.add(name);
      add('creatures', entry.creature ?? name);
    }
    for (const section of ['sides', 'steps']) followReferences(section);
    return this;
  }
}
