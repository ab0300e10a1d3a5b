import type { StateEntry } from '../../abilities/read/schema.js';
import type { BlockReader, Character, SourceLocation } from '../../engine/system/system-reader.js';
import { foldSpelling, lookUpName, quote, suggestFix } from '../../schema/spelling.js';
import { READERS, SYSTEM_NAMES } from '../../systems/all-readers.js';
import { BUILT_IN_SOURCE } from '../resolve/inheritance.js';
import type { ParsedScenario } from '../resolve/parsed-scenario.js';
import { type MemberEntry, systemValue } from '../schema/document-schema.js';
import { child, type Incompatibility, keysIn, nodeAt, type TreeNode } from '../tree/tree.js';

/** A scenario's creatures. Each is built for a system on first use, and then cached. */
export class Bestiary {
  readonly names: readonly string[];
  private readonly blockReaders = new Map<string, BlockReader>();
  private readonly characters = new Map<string, Character | undefined>();

  constructor(readonly parsed: ParsedScenario) {
    this.names = keysIn(child(parsed.tree, 'creatures'));
  }

  /** Returns the system's reader of stat blocks, set up with this scenario's rules and states. */
  blockReader(system: string): BlockReader {
    const { document, root } = this.parsed;
    const reader =
      this.blockReaders.get(system) ??
      READERS[system].open(document.rules[system], { ...document, states: this.statesFor(system) }, root);
    this.blockReaders.set(system, reader);
    return reader;
  }

  /** Returns the states with this system's block merged into each. */
  statesFor(system: string): Map<string, StateEntry> {
    const states = [...this.parsed.document.states].map(([name, state]): [string, StateEntry] => {
      const overlay: StateEntry = systemValue(state, system) ?? {};
      const all = [...(state.defences ?? []), ...(overlay.defences ?? [])];
      const defences = new Map(all.map(([tag, defence]) => [foldSpelling(tag), defence]));
      return [name, { ...state, ...overlay, modify: { ...state.modify, ...overlay.modify }, defences }];
    });
    return new Map(states);
  }

  private nodeOf(creature: string, ...keys: string[]): TreeNode | undefined {
    return nodeAt(this.parsed.tree, ['creatures', creature, ...keys]);
  }

  /** Returns the creature's name as defined. If it is unknown and `location` is given, reports an error there. */
  find(text: string, location?: SourceLocation): string | undefined {
    const name = this.parsed.document.creatures.has(text) ? text : lookUpName(text, this.names);
    if (name === undefined) {
      const isGroup = this.parsed.document.groups.has(text);
      const hint = isGroup ? `It is a group: write "members: ${text}".` : suggestFix(text, this.names);
      if (child(this.parsed.tree, 'creatures')?.kind !== 'bad')
        location?.error(`there is no creature ${quote(text)}. ${hint}`);
    }
    return name;
  }

  /** Returns the creature that a member of a line-up is, or reports that there is none. */
  findMember(name: string, { creature }: MemberEntry, location?: SourceLocation): string | undefined {
    return creature === undefined ? this.find(name, location) : this.find(creature, location?.at('creature'));
  }

  /** Returns true if a creature has stats for the system. An invalid creature counts, to avoid a second error. */
  hasBlock(name: string, system: string): boolean {
    const isInvalid = this.nodeOf(name)?.kind === 'bad' || this.nodeOf(name, 'extends')?.kind === 'bad';
    return isInvalid || this.nodeOf(name, system) !== undefined;
  }

  isDefinedIn(name: string, file: string): boolean {
    return this.nodeOf(name)?.origin.source === file;
  }

  isBuiltIn(name: string): boolean {
    return this.isDefinedIn(name, BUILT_IN_SOURCE);
  }

  /** The creatures that the user's files define, as opposed to the built-in ones. */
  get customNames(): string[] {
    return this.names.filter((name) => !this.isBuiltIn(name));
  }

  /**
   * Builds a creature under one system, as a player character if `pc` is true. Returns undefined if it has no stats for
   * the system, and throws an `InputError` if it is incompatible.
   */
  character(name: string, system: string, pc: boolean): Character | undefined {
    const key = `${system} ${pc} ${name}`;
    if (!this.characters.has(key)) this.characters.set(key, this.build(name, system, pc));
    return this.characters.get(key);
  }

  private build(name: string, system: string, pc: boolean): Character | undefined {
    const creature = this.parsed.document.creatures.get(name);
    const block = creature && systemValue(creature, system);
    if (block === undefined) return undefined;
    // Throw now, because nothing would report a problem that is recorded after loading.
    if (!this.isCompatible(name, system)) {
      this.reportIncompatibilities(name, system);
      this.parsed.problems.throwIfAny();
    }
    return this.blockReader(system).character(block, pc, this.parsed.root.at('creatures', name, system));
  }

  /** Returns false if the creature uses a shared ability that cannot be played under this system. */
  isCompatible(name: string, system: string): boolean {
    return this.incompatibilitiesOf(name, system).length === 0;
  }

  private incompatibilitiesOf(name: string, system: string): readonly Incompatibility[] {
    const block = this.nodeOf(name, system);
    return (block?.kind === 'map' && block.incompatibilities) || [];
  }

  private reportIncompatibilities(name: string, system: string): void {
    for (const { origin, cause, path } of this.incompatibilitiesOf(name, system))
      this.parsed.problems.add(origin, cause, path);
  }

  /**
   * Validates every creature and group, even those in no fight, since a bestiary file has nothing else. A shared
   * ability only has to be compatible with `systemsInUse`. A creature that is not in focus gets warnings only when a
   * fight builds it.
   */
  checkAll(systemsInUse: readonly string[], isInFocus: (creature: string, system: string) => boolean): void {
    for (const system of SYSTEM_NAMES) {
      // Opening a reader validates the system's own sections, such as a skill list.
      this.blockReader(system);
      for (const name of this.customNames) {
        if (!this.isCompatible(name, system)) {
          if (systemsInUse.includes(system)) this.reportIncompatibilities(name, system);
        } else if (isInFocus(name, system)) this.character(name, system, false);
        else this.parsed.problems.withoutWarnings(() => this.build(name, system, false));
      }
    }
    for (const [group, members] of this.parsed.document.groups)
      for (const [name, entry] of members) this.findMember(name, entry, this.parsed.root.at('groups', group, name));
  }

  /** Lists a custom creature's actions under all systems. A built-in creature gives an empty list. */
  actionsOf(name: string): string[] {
    const systems = SYSTEM_NAMES.filter((system) => !this.isBuiltIn(name) && this.isCompatible(name, system));
    return systems.flatMap((system) => this.character(name, system, false)?.actions ?? []);
  }
}
