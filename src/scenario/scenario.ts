import type { Character } from '../engine/system-reader.js';
import { lookUp, quote, remedy } from '../schema/spelling.js';
import { Bestiary } from './bestiary.js';
import { type Credit, creditsOf } from './credits.js';
import { type Encounter, everyoneIn } from './encounter.js';
import { type Expectation, readExpectations } from './expectations.js';
import type { FileSystem } from './file-system.js';
import { warnOfIdleHomebrew } from './homebrew-warnings.js';
import { switchesInForce } from './house-rules.js';
import { warnOfIdleWeapons } from './idle-weapons.js';
import { Includes } from './includes.js';
import { inherit, withBuiltIns } from './inheritance.js';
import { InputError } from './input-error.js';
import { applyOverrides, type Override } from './overrides.js';
import { Parsed } from './parse.js';
import { Problems } from './problems.js';
import { possibleSystems, readEncounter, systemsOf } from './read-encounter.js';
import type { StandIn } from './sides.js';
import { child, type MapNode, type Node, namesIn, nodeAt, without } from './tree.js';
import { BASE, type Variant, variantsOf, withExpectations } from './variants.js';

/** One variant of a scenario under one system: a unit of results. */
export interface Case {
  /** The scenario's name. */
  scenario: string;
  variant: string;
  system: string;
  runs: number;
  seed: number;
  encounter: Encounter;
  expectations: readonly Expectation[];
  /** Of the house rules, only those that are changed. */
  switches: Readonly<Record<string, string>>;
  /** By creature, for those that have one. */
  descriptions: ReadonlyMap<string, string>;
  credits: readonly Credit[];
}

export interface Selection {
  /** Applied to every variant, after its own. */
  overrides?: readonly Override[];
  systems?: readonly string[];
  variants?: readonly string[];
  /** Those of `systems` and `variants` that the file does not have are passed over, and are no error. */
  onlyItsOwn?: boolean;
  /** Text to read in place of the file's. */
  draft?: string;
  /** Files to include as well as the scenario's own. */
  include?: readonly string[];
  /** The files that were named with it. A spreadsheet takes its abilities from them. */
  beside?: readonly string[];
  /** Told of every file that is needed, even when loading then fails. */
  onFile?: (fullPath: string) => void;
}

export const isWhole = ({ systems, variants, overrides = [] }: Selection): boolean =>
  !systems?.length && !variants?.length && overrides.every(({ path }) => path === 'runs' || path === 'seed');

/** A scenario file, read and checked. Loading throws an `InputError` that tells every problem. */
export class Scenario {
  readonly name: string;
  /** The file's name without its extension. */
  readonly stem: string;
  /** Empty for a bestiary or a lone party. */
  readonly cases: readonly Case[];
  readonly warnings: readonly string[];
  /** Whether these are all of its variants and systems, with nothing overridden but runs and seed. */
  readonly isWhole: boolean;
  /** The file's `for_each`, as typed. */
  readonly forEach: Node | undefined;
  /** The values of the file and its includes, before any variant or override. */
  readonly tree: MapNode;
  private readonly writtenMembers: readonly string[];
  private readonly variants: ReadonlyMap<string, Variant>;

  constructor(
    readonly fileSystem: FileSystem,
    readonly file: string,
    readonly selection: Selection = {},
  ) {
    const problems = new Problems();
    const includes = new Includes(fileSystem, problems, selection.draft, selection.include);
    const root = includes.readFirst(file, selection.beside);
    for (const full of includes.files.keys()) selection.onFile?.(full);
    if (root === undefined) problems.throwIfAny();
    this.stem = fileSystem.nameOf(file).replace(/(?<=.)\.[^.]*$/, '');
    this.tree = withBuiltIns(without(root as MapNode, ['variants', 'for_each']));
    const sides = child(inherit(this.tree, new Problems()), 'sides');
    this.writtenMembers = namesIn(sides).flatMap((side) =>
      namesIn(child(child(sides, side), 'members')).map((member) => `${side}.${member}`),
    );
    this.forEach = child(root, 'for_each');
    const variants = variantsOf(root as MapNode, problems);
    this.variants = new Map(variants.map((variant) => [variant.name, variant]));
    const base = this.read(BASE, [], problems);
    this.name = base.parsed.document.name ?? this.stem;
    const systems = possibleSystems(base).filter(
      (system) => !selection.systems?.length || selection.systems.includes(system),
    );
    base.checkAll(systems);
    const cases = this.selected().flatMap((name) => {
      problems.variant = name === BASE ? undefined : name;
      const bestiary = name === BASE ? base : this.read(name, [], problems);
      const played = this.casesOf(bestiary, name);
      for (const { encounter } of played) warnOfIdleHomebrew(bestiary, encounter);
      return played;
    });
    problems.throwIfAny();
    problems.variant = undefined;
    for (const system of systems) warnOfIdleWeapons(base, system);
    this.cases = cases;
    this.warnings = problems.warnings;
    this.isWhole = isWhole(selection);
  }

  /** What an output file may call the scenario's file. */
  get publicName(): string {
    return this.fileSystem.publicName(this.file);
  }

  /** All that it has, selected or not. */
  get variantNames(): string[] {
    return [...this.variants.keys()];
  }

  /** Its cases, for a command that has no use for a file without any. */
  playable(): readonly Case[] {
    if (this.cases.length > 0) return this.cases;
    throw new InputError(
      `${this.file}:1:1: there is nothing to play: a scenario needs two sides, or one side and steps`,
    );
  }

  /** A variant with further overrides, under the selected systems or under `system` alone. `warnings` gains its own. */
  vary(variant: string, overrides: readonly Override[], system?: string, warnings: string[] = []): Case[] {
    const problems = new Problems();
    const cases = this.casesOf(this.read(variant, overrides, problems), variant, system);
    problems.throwIfAny();
    warnings.push(...problems.warnings);
    return cases;
  }

  /** Like `vary` with a side's members replaced by creatures with their numbers, but the file is read only once. */
  stager(variant: string, overrides: readonly Override[], system: string, side: string) {
    const problems = new Problems();
    const bestiary = this.read(variant, overrides, problems);
    const members = bestiary.parsed.document.sides.get(side)?.members;
    return (lineUp: Iterable<readonly [string, number]>, character?: Character): Case => {
      members?.clear();
      for (const [creature, count] of lineUp) members?.set(creature, { count: { [system]: count }, arrives: 1 });
      const standIn = character && { entries: [...(members?.values() ?? [])], character };
      const [played] = this.casesOf(bestiary, variant, system, standIn);
      problems.throwIfAny();
      return played;
    };
  }

  /** The variants in which an answer for all of its cases belongs: those selected or, with `base`, that alone. */
  get homes(): string[] {
    const names = this.selected();
    return names.includes(BASE) ? [BASE] : names;
  }

  isFromForEach(variant: string): boolean {
    return this.variants.get(variant)?.isFromForEach === true;
  }

  /** What a variant changes. */
  overridesOf(variant: string): readonly Override[] {
    return this.variants.get(variant)?.overrides ?? [];
  }

  /** Its cases, had its `homes` held these values. Over those of `base`, each variant's own `set` still wins. */
  asIfWritten(overrides: readonly Override[]): Case[] {
    const problems = new Problems();
    const [first, further] = this.homes.includes(BASE) ? [overrides, []] : [[], overrides];
    const cases = this.selected().flatMap((name) => this.casesOf(this.read(name, further, problems, first), name));
    problems.throwIfAny();
    return cases;
  }

  /** A variant's creatures and, in `parsed`, all of its values with inheritance written out. */
  bestiary(variant = BASE, overrides: readonly Override[] = []): Bestiary {
    const problems = new Problems();
    const bestiary = this.read(variant, overrides, problems);
    problems.throwIfAny();
    return bestiary;
  }

  /** A variant's values after all overrides, but before `extends` and the names of groups are written out. */
  treeOf(
    name: string,
    further: readonly Override[] = [],
    problems = new Problems(),
    first: readonly Override[] = [],
  ): MapNode {
    const variant = this.variants.get(name) ?? { name, overrides: [] };
    const overrides = [...first, ...variant.overrides, ...(this.selection.overrides ?? []), ...further];
    return applyOverrides(withExpectations(this.tree, variant), overrides, problems);
  }

  /** What a creature `extends`, as typed. */
  parentOf(creature: string): string | undefined {
    const parent = nodeAt(this.tree, ['creatures', creature, 'extends']);
    return parent?.kind === 'text' ? parent.text : undefined;
  }

  private selected(): string[] {
    const names = this.variantNames;
    const { variants = [], onlyItsOwn } = this.selection;
    const wanted = variants.flatMap((typed) => {
      const name = lookUp(typed, names);
      if (name !== undefined || onlyItsOwn) return name ?? [];
      throw new InputError(`--variant: ${this.file} has no variant ${quote(typed)}. ${remedy(typed, names)}`);
    });
    return variants.length > 0 ? [...new Set(wanted)] : names;
  }

  private selectedSystems(bestiary: Bestiary): readonly string[] {
    const { systems = [], onlyItsOwn } = this.selection;
    if (systems.length === 0) return systemsOf(bestiary);
    return onlyItsOwn ? systems.filter((system) => systemsOf(bestiary).includes(system)) : systems;
  }

  private read(
    name: string,
    further: readonly Override[],
    problems: Problems,
    first: readonly Override[] = [],
  ): Bestiary {
    return new Bestiary(new Parsed(inherit(this.treeOf(name, further, problems, first), problems), problems));
  }

  private casesOf(bestiary: Bestiary, variant: string, only?: string, standIn?: StandIn): Case[] {
    const { document, root } = bestiary.parsed;
    const systems = only ? [only] : this.selectedSystems(bestiary);
    const descriptions = new Map<string, string>();
    for (const [name, { description }] of document.creatures) if (description) descriptions.set(name, description);
    return systems.flatMap((system) => {
      const encounter = readEncounter(bestiary, system, standIn);
      if (encounter === undefined) return [];
      const expectations = bestiary.parsed.isDamaged(['sides'])
        ? []
        : readExpectations(document.expect, encounter, this.writtenMembers, root.at('expect'));
      const { runs, seed } = document;
      return [
        {
          scenario: this.name,
          variant,
          system,
          runs,
          seed,
          encounter,
          expectations,
          switches: switchesInForce(system, document.rules[system]),
          descriptions,
          credits: creditsOf(
            document,
            everyoneIn(encounter).map(({ creature }) => creature),
          ),
        },
      ];
    });
  }
}
