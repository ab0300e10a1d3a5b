import { BUILT_IN_SOURCE } from '../../scenario/inheritance.js';
import { type Override, override } from '../../scenario/overrides.js';
import type { Scenario } from '../../scenario/scenario.js';
import { FORMAT_VERSION, SYSTEM_SECTIONS } from '../../scenario/schema.js';
import { child, type MapNode, merge, type Node, namesIn, without } from '../../scenario/tree.js';
import { toYaml, typedOf } from '../../scenario/write-yaml.js';
import type { Typed } from '../../schema/fields.js';
import { SYSTEM_NAMES } from '../../systems/all-readers.js';

type Section = Record<string, Typed>;

const COMMENT = [
  'Written by fairfight convert. Use it in place of the bestiary that it came from: the old stats are here too.',
  'Whatever a creature extends, and every named ability that it lists, is written out in full.',
];

/** Each block has been given its creature's tags, which need not be said again. */
function withoutEchoes(creature: Section): Section {
  const common = [creature.tags ?? []].flat();
  const tidied = ({ tags = [], ...rest }: Section): Section => {
    const own = [tags].flat().filter((tag) => !common.includes(tag));
    return own.length > 0 ? { ...rest, tags: own } : rest;
  };
  return Object.fromEntries(
    Object.entries(creature).map(([key, value]) => [
      key,
      SYSTEM_NAMES.includes(key) ? tidied(value as Section) : value,
    ]),
  );
}

/** A bestiary that needs no other file: all that its sources define or include, with new blocks under one system. */
export class ConvertedFile {
  private readonly creatures: [name: string, written: Section][];
  private readonly states: Section;
  private readonly others: Section;

  /** `played` has the sources' creatures as the party met them, and `states` what their states have become. */
  constructor(
    sources: readonly Scenario[],
    played: MapNode,
    states: MapNode,
    private readonly system: string,
  ) {
    const own = sources.map((source): Node => source.bestiary().parsed.tree).reduce((all, tree) => merge(all, tree));
    const ownNames = (section: string): string[] =>
      namesIn(child(own, section)).filter((name) => child(child(own, section), name)?.at.source !== BUILT_IN_SOURCE);
    const taken = (section: string, from: Node | undefined): [string, Node][] =>
      ownNames(section).flatMap((name): [string, Node][] => {
        const node = child(from, name);
        return node ? [[name, node]] : [];
      });
    const written = (entries: [string, Node][]): Section =>
      Object.fromEntries(entries.map(([name, node]) => [name, typedOf(node)]));
    this.creatures = taken('creatures', child(played, 'creatures')).map(([name, creature]) => [
      name,
      typedOf(without(creature as MapNode, ['abilities'])) as Section,
    ]);
    this.states = written(taken('states', states));
    this.others = Object.fromEntries(
      ['rules', ...SYSTEM_SECTIONS, 'groups'].map((section) => [section, written(taken(section, child(own, section)))]),
    );
  }

  text(name: string, blocks: ReadonlyMap<string, Typed>): string {
    const sections = Object.entries({ ...this.others, states: this.states, creatures: this.withBlocks(blocks) });
    const filled = sections.filter(([, section]) => Object.keys(section).length > 0);
    return toYaml({ version: String(FORMAT_VERSION), name, ...Object.fromEntries(filled) }, COMMENT);
  }

  /** Put its creatures and states in the place of the sources', in a scenario that includes those. */
  overrides(blocks: ReadonlyMap<string, Typed>): Override[] {
    return Object.entries({ states: this.states, creatures: this.withBlocks(blocks) }).flatMap(([path, section]) => {
      const removed = Object.keys(section).map((name) => [name, null]);
      const values = removed.length > 0 ? [JSON.stringify(Object.fromEntries(removed)), toYaml(section)] : [];
      return values.map((value) => override(path, value, 'converted.yaml'));
    });
  }

  private withBlocks(blocks: ReadonlyMap<string, Typed>): Section {
    return Object.fromEntries(
      this.creatures.map(([name, creature]) => {
        const block = blocks.get(name);
        return [name, withoutEchoes(block === undefined ? creature : { ...creature, [this.system]: block })];
      }),
    );
  }
}
