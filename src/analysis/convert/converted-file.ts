import { toPlainValue, toYaml } from '../../scenario/editing/write-yaml.js';
import { BUILT_IN_SOURCE } from '../../scenario/resolve/inheritance.js';
import { type Override, parseOverride } from '../../scenario/resolve/overrides.js';
import type { Scenario } from '../../scenario/scenario.js';
import { FORMAT_VERSION, SYSTEM_SECTIONS } from '../../scenario/schema/document-schema.js';
import { child, keysIn, type MapNode, merge, nodeAt, omitKeys, type TreeNode } from '../../scenario/tree/tree.js';
import type { RawValue } from '../../schema/fields.js';
import { SYSTEM_NAMES } from '../../systems/all-readers.js';

type Section = Record<string, RawValue>;

const FILE_HEADER = [
  'Written by fairfight convert. Use it in place of the bestiary that it came from: the old stats are here too.',
  'Whatever a creature extends, and every named ability that it lists, is written out in full.',
];

/** Loading copies a creature's tags into each of its system blocks. This removes those copies. */
function withoutInheritedTags(creature: Section): Section {
  const common = [creature.tags ?? []].flat();
  const tidied = ({ tags = [], ...rest }: Section): Section => {
    const own = [tags].flat().filter((tag) => !common.includes(tag));
    return own.length > 0 ? { ...rest, tags: own } : rest;
  };
  const systems = SYSTEM_NAMES.filter((system) => system in creature);
  return { ...creature, ...Object.fromEntries(systems.map((system) => [system, tidied(creature[system] as Section)])) };
}

/** A self-contained bestiary: everything that its sources define or include, with new blocks for one system. */
export class ConvertedFile {
  private readonly creatures: [name: string, written: Section][];
  private readonly states: Section;
  private readonly otherSections: Section;

  /** `playedTree` holds the creatures as the party fought them, and `states` holds their converted states. */
  constructor(
    sources: readonly Scenario[],
    playedTree: MapNode,
    states: MapNode,
    private readonly system: string,
  ) {
    const merged = sources
      .map((source): TreeNode => source.bestiary().parsed.tree)
      .reduce((all, tree) => merge(all, tree));
    /** Lists what the sources define in a section, without the built-in entries. The values are read `from`. */
    const ownEntries = (section: string, from: TreeNode | undefined) =>
      keysIn(child(merged, section)).flatMap((name): [string, TreeNode][] => {
        const isBuiltIn = nodeAt(merged, [section, name])?.origin.source === BUILT_IN_SOURCE;
        const node = child(from, name);
        return node && !isBuiltIn ? [[name, node]] : [];
      });
    const ownSection = (section: string, from = child(merged, section)): Section =>
      Object.fromEntries(ownEntries(section, from).map(([name, node]) => [name, toPlainValue(node)]));
    // Loading copied each creature's named abilities into its system blocks, so its own list of them is dropped.
    this.creatures = ownEntries('creatures', child(playedTree, 'creatures')).map(([name, creature]) => [
      name,
      toPlainValue(omitKeys(creature as MapNode, ['abilities'])) as Section,
    ]);
    this.states = ownSection('states', states);
    const otherNames = ['rules', ...SYSTEM_SECTIONS, 'groups'];
    this.otherSections = Object.fromEntries(otherNames.map((section) => [section, ownSection(section)]));
  }

  text(name: string, blocks: ReadonlyMap<string, RawValue>): string {
    const sections = Object.entries({ ...this.otherSections, states: this.states, creatures: this.withBlocks(blocks) });
    const nonEmpty = sections.filter(([, section]) => Object.keys(section).length > 0);
    return toYaml({ version: String(FORMAT_VERSION), name, ...Object.fromEntries(nonEmpty) }, FILE_HEADER);
  }

  /** Returns overrides that replace the sources' creatures and states with these, in a scenario that includes them. */
  overrides(blocks: ReadonlyMap<string, RawValue>): Override[] {
    return Object.entries({ states: this.states, creatures: this.withBlocks(blocks) }).flatMap(([path, section]) => {
      // An override is merged into what is there, so each old entry is first removed.
      const removed = Object.keys(section).map((name) => [name, null]);
      const values = removed.length > 0 ? [JSON.stringify(Object.fromEntries(removed)), toYaml(section)] : [];
      return values.map((value) => parseOverride(path, value, 'converted.yaml'));
    });
  }

  private withBlocks(blocks: ReadonlyMap<string, RawValue>): Section {
    return Object.fromEntries(
      this.creatures.map(([name, creature]) => {
        const block = blocks.get(name);
        return [name, withoutInheritedTags(block === undefined ? creature : { ...creature, [this.system]: block })];
      }),
    );
  }
}
