import type { StateEntry } from '../abilities/schema.js';
import type { BlockReader, Character, Place } from '../engine/system-reader.js';
import { fold, lookUp, quote, remedy } from '../schema/spelling.js';
import { READERS, SYSTEM_NAMES } from '../systems/all-readers.js';
import { BUILT_IN_SOURCE } from './inheritance.js';
import type { Parsed } from './parse.js';
import { systemKey } from './schema.js';
import { child, type Misfit, namesIn, nodeAt } from './tree.js';

/** A scenario's creatures, read under each system as they are needed. */
export class Bestiary {
  readonly names: readonly string[];
  private readonly readers = new Map<string, BlockReader>();
  private readonly characters = new Map<string, Character>();

  constructor(readonly parsed: Parsed) {
    this.names = namesIn(child(parsed.tree, 'creatures'));
  }

  reader(system: string): BlockReader {
    const { document, root } = this.parsed;
    const reader =
      this.readers.get(system) ??
      READERS[system].open(document.rules[system], { ...document, states: this.statesUnder(system) }, root);
    this.readers.set(system, reader);
    return reader;
  }

  private statesUnder(system: string): Map<string, StateEntry> {
    const overlaid = (state: StateEntry, own: StateEntry = {}): StateEntry => ({
      ...state,
      ...own,
      modify: { ...state.modify, ...own.modify },
      defences: new Map([...(state.defences ?? []), ...(own.defences ?? [])].map(([tag, each]) => [fold(tag), each])),
    });
    const { states } = this.parsed.document;
    return new Map(
      [...states].map(([name, state]) => [name, overlaid(state, systemKey(state, system) as StateEntry | undefined)]),
    );
  }

  /** The creature's name as defined. Reports one that is unknown, if given a place to. */
  find(typed: string, place?: Place): string | undefined {
    const name = this.parsed.document.creatures.has(typed) ? typed : lookUp(typed, this.names);
    if (name === undefined) {
      const isGroup = this.parsed.document.groups.has(typed);
      const hint = isGroup ? `It is a group: write "members: ${typed}".` : remedy(typed, this.names);
      if (child(this.parsed.tree, 'creatures')?.kind !== 'bad')
        place?.problem(`there is no creature ${quote(typed)}. ${hint}`);
    }
    return name;
  }

  hasBlock(name: string, system: string): boolean {
    return (
      nodeAt(this.parsed.tree, ['creatures', name, system]) !== undefined ||
      nodeAt(this.parsed.tree, ['creatures', name])?.kind === 'bad' ||
      nodeAt(this.parsed.tree, ['creatures', name, 'extends'])?.kind === 'bad'
    );
  }

  isBuiltIn(name: string): boolean {
    return nodeAt(this.parsed.tree, ['creatures', name])?.at.source === BUILT_IN_SOURCE;
  }

  /** Those that the files define. */
  get ownNames(): string[] {
    return this.names.filter((name) => !this.isBuiltIn(name));
  }

  /** Throws an `InputError` unless it `suits` the system. */
  character(name: string, system: string, pc: boolean): Character | undefined {
    const creature = this.parsed.document.creatures.get(name);
    const block = creature && systemKey(creature, system);
    if (block === undefined) return undefined;
    // Those who ask after loading would never hear of a problem that was only noted.
    if (!this.suits(name, system)) {
      this.refuseMisfits(name, system);
      this.parsed.problems.throwIfAny();
    }
    const key = `${system} ${pc} ${name}`;
    const character =
      this.characters.get(key) ??
      this.reader(system).character(block, pc, this.parsed.root.at('creatures', name, system));
    this.characters.set(key, character);
    return character;
  }

  /** False if it lists a named ability that cannot be played under this system. */
  suits(name: string, system: string): boolean {
    return this.misfitsOf(name, system).length === 0;
  }

  private misfitsOf(name: string, system: string): readonly Misfit[] {
    const block = nodeAt(this.parsed.tree, ['creatures', name, system]);
    return (block?.kind === 'map' && block.misfits) || [];
  }

  private refuseMisfits(name: string, system: string): void {
    for (const { at, cause, path } of this.misfitsOf(name, system)) this.parsed.problems.add(at, cause, path);
  }

  /** Reads what takes no part too: a bestiary is all such. A named ability need only suit the systems `played`. */
  checkAll(played: readonly string[]): void {
    for (const system of SYSTEM_NAMES) {
      this.reader(system);
      for (const name of this.ownNames) {
        if (this.suits(name, system)) this.character(name, system, false);
        else if (played.includes(system)) this.refuseMisfits(name, system);
      }
    }
    for (const [group, members] of this.parsed.document.groups) {
      for (const [name, { creature }] of members) {
        const place = this.parsed.root.at('groups', group, name);
        this.find(creature ?? name, creature === undefined ? place : place.at('creature'));
      }
    }
  }

  /** What a creature can do under any system. */
  actionsOf(name: string): string[] {
    const systems = SYSTEM_NAMES.filter((system) => !this.isBuiltIn(name) && this.suits(name, system));
    return systems.flatMap((system) => this.character(name, system, false)?.actions ?? []);
  }
}
