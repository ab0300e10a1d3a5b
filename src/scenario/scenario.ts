import type { Character } from '../engine/system/system-reader.js';
import { lookUpName, quote, suggestFix } from '../schema/spelling.js';
import { allMembersOf, type Encounter } from './encounter.js';
import { Bestiary } from './encounters/bestiary.js';
import { type Expectation, readExpectations } from './encounters/expectations.js';
import { possibleSystems, readEncounter, requireSystems } from './encounters/read-encounter.js';
import type { Substitute } from './encounters/side-reader.js';
import { bundleFileSystem } from './files/bundle.js';
import type { FileSystem } from './files/file-system.js';
import { IncludeLoader } from './files/include-loader.js';
import { InputError } from './input-error.js';
import { Problems, problemAt, sourceOrigin } from './problems.js';
import { activeSwitches } from './schema/house-rules.js';
import { ParsedScenario } from './schema/parsed-scenario.js';
import { type Credit, creditsOf } from './tree/credits.js';
import { resolveInheritance, withBuiltIns } from './tree/inheritance.js';
import { applyOverrides, type Override } from './tree/overrides.js';
import { child, keysIn, type MapNode, nodeAt, omitKeys, type TreeNode } from './tree/tree.js';
import { BASE_VARIANT, type Variant, variantsOf, withExpectations } from './tree/variants.js';
import { warnOfDominatedWeapons } from './warnings/dominated-weapons.js';
import { warnOfIneffectiveHomebrew } from './warnings/ineffective-homebrew.js';

/** One variant of a scenario under one system. Results are reported per matchup. */
export interface Matchup {
  /** The scenario's name. */
  scenario: string;
  variant: string;
  system: string;
  runs: number;
  seed: number;
  encounter: Encounter;
  expectations: readonly Expectation[];
  /** The value of every rule switch, and of each house rule that differs from the rulebook. */
  switches: Readonly<Record<string, string>>;
  /** Creature descriptions by creature name. Creatures without one are absent. */
  descriptions: ReadonlyMap<string, string>;
  credits: readonly Credit[];
}

/** Selects what to load from a scenario file, and what to change in it. */
export interface ScenarioOptions {
  /** These are applied to every variant, after the variant's own overrides. */
  overrides?: readonly Override[];
  systems?: readonly string[];
  variants?: readonly string[];
  /** If true, entries of `systems` and `variants` that the file does not have are skipped instead of being errors. */
  ignoreUnknown?: boolean;
  /** Text to load instead of the file's contents. */
  draft?: string;
  /** Files to include as well as the scenario's own. */
  include?: readonly string[];
  /** Other files that the user named along with this one. A spreadsheet takes its abilities and parents from them. */
  companions?: readonly string[];
  /** Called with every file that the scenario needs, even if loading then fails. */
  onFile?: (fullPath: string) => void;
}

export const isUnmodified = ({ systems, variants, overrides = [] }: ScenarioOptions): boolean =>
  !systems?.length && !variants?.length && overrides.every(({ path }) => path === 'runs' || path === 'seed');

/** A loaded and validated scenario file. The constructor throws an `InputError` that lists every problem. */
export class Scenario {
  readonly name: string;
  /** The file's name without its extension. */
  readonly stem: string;
  /** One matchup per selected variant and system. The list is empty for a bestiary or a party on its own. */
  readonly matchups: readonly Matchup[];
  readonly warnings: readonly string[];
  /** True if all variants and systems are selected, and nothing is overridden except `runs` and `seed`. */
  readonly isUnmodified: boolean;
  /** The file's `for_each` section, as written. */
  readonly forEach: TreeNode | undefined;
  /** The values of the file and its includes, before any variant or override. */
  readonly tree: MapNode;
  /** The members before any variant or override, as `side.member`. */
  private readonly writtenMembers: readonly string[];
  private readonly variants: ReadonlyMap<string, Variant>;

  constructor(
    readonly fileSystem: FileSystem,
    readonly file: string,
    readonly options: ScenarioOptions = {},
  ) {
    const problems = new Problems();
    const loader = new IncludeLoader(fileSystem, problems, options.draft, options.include);
    const root = loader.readRoot(file, options.companions);
    for (const path of loader.files.keys()) options.onFile?.(path);
    if (root === undefined) problems.throwIfAny();
    this.stem = fileSystem.baseName(file).replace(/(?<=.)\.[^.]*$/, '');
    this.tree = withBuiltIns(omitKeys(root as MapNode, ['variants', 'for_each']));
    const sides = child(resolveInheritance(this.tree, new Problems()), 'sides');
    this.writtenMembers = keysIn(sides).flatMap((side) =>
      keysIn(child(child(sides, side), 'members')).map((member) => `${side}.${member}`),
    );
    this.forEach = child(root, 'for_each');
    const variants = variantsOf(root as MapNode, problems);
    this.variants = new Map(variants.map((variant) => [variant.name, variant]));
    const base = this.readVariant(BASE_VARIANT, [], problems);
    this.name = base.parsed.document.name ?? this.stem;
    const systems = possibleSystems(base).filter(
      (system) => !options.systems?.length || options.systems.includes(system),
    );
    base.checkAll(systems);
    const matchups = this.selectedVariants().flatMap((name) => {
      problems.variant = name === BASE_VARIANT ? undefined : name;
      const bestiary = name === BASE_VARIANT ? base : this.readVariant(name, [], problems);
      const built = this.buildMatchups(bestiary, name);
      for (const { encounter } of built) warnOfIneffectiveHomebrew(bestiary, encounter);
      return built;
    });
    problems.throwIfAny();
    problems.variant = undefined;
    for (const system of systems) warnOfDominatedWeapons(base, system);
    this.matchups = matchups;
    this.warnings = problems.warnings;
    this.isUnmodified = isUnmodified(options);
  }

  /** Loads a scenario from its text alone, with no access to the disk. Messages call the text `file`. */
  static fromText(text: string, options: ScenarioOptions = {}, file = 'scenario.yaml'): Scenario {
    return new Scenario(bundleFileSystem({ main: file, files: { [file]: text } }), file, options);
  }

  /** The name to use for the scenario's file in output files. */
  get publicName(): string {
    return this.fileSystem.publicName(this.file);
  }

  /** The names of all variants, including those that are not selected. */
  get variantNames(): string[] {
    return [...this.variants.keys()];
  }

  /** Returns the matchups, or throws an `InputError` if there are none. */
  requireMatchups(): readonly Matchup[] {
    if (this.matchups.length > 0) return this.matchups;
    const cause = 'there is nothing to play: a scenario needs two sides, or one side and steps';
    throw new InputError([problemAt({ ...sourceOrigin(this.file), line: 1, column: 1 }, cause)]);
  }

  /**
   * Builds a variant's matchups with extra overrides, under the selected systems or only under `system`. Any warnings
   * are appended to `warnings`.
   */
  matchupsWith(variant: string, overrides: readonly Override[], system?: string, warnings: string[] = []): Matchup[] {
    const problems = new Problems();
    const matchups = this.buildMatchups(this.readVariant(variant, overrides, problems), variant, system);
    problems.throwIfAny();
    warnings.push(...problems.warnings);
    return matchups;
  }

  /**
   * Returns a function that builds a matchup with the members of `side` replaced by a line-up of creatures and counts.
   * It is faster than `matchupsWith` for many line-ups, because the variant is resolved only once.
   */
  lineUpBuilder(variant: string, overrides: readonly Override[], system: string, side: string) {
    const problems = new Problems();
    const bestiary = this.readVariant(variant, overrides, problems);
    const members = bestiary.parsed.document.sides.get(side)?.members;
    return (lineUp: Iterable<readonly [string, number]>, character?: Character): Matchup => {
      members?.clear();
      for (const [creature, count] of lineUp) members?.set(creature, { count: { [system]: count }, arrives: 1 });
      const substitute = character && { entries: [...(members?.values() ?? [])], character };
      const [matchup] = this.buildMatchups(bestiary, variant, system, substitute);
      problems.throwIfAny();
      return matchup;
    };
  }

  /** The variants to edit so that a change reaches all selected matchups: `base` if selected, or else each one. */
  get variantsToEdit(): string[] {
    const names = this.selectedVariants();
    return names.includes(BASE_VARIANT) ? [BASE_VARIANT] : names;
  }

  isFromForEach(variant: string): boolean {
    return this.variants.get(variant)?.isFromForEach === true;
  }

  overridesOf(variant: string): readonly Override[] {
    return this.variants.get(variant)?.overrides ?? [];
  }

  /** Builds the matchups as if these values were written in `variantsToEdit`. A variant's `set` wins over `base`. */
  matchupsIfWritten(overrides: readonly Override[]): Matchup[] {
    const problems = new Problems();
    const [before, after] = this.variantsToEdit.includes(BASE_VARIANT) ? [overrides, []] : [[], overrides];
    const matchups = this.selectedVariants().flatMap((name) =>
      this.buildMatchups(this.readVariant(name, after, problems, before), name),
    );
    problems.throwIfAny();
    return matchups;
  }

  /** Returns a variant's creatures. Its `parsed` field has all of the variant's values, with inheritance resolved. */
  bestiary(variant = BASE_VARIANT, overrides: readonly Override[] = []): Bestiary {
    const problems = new Problems();
    const bestiary = this.readVariant(variant, overrides, problems);
    problems.throwIfAny();
    return bestiary;
  }

  /**
   * Returns a variant's values after all overrides, but before `extends` and group names are resolved. Overrides apply
   * in this order: `before`, the variant's own, those of the options, `after`.
   */
  unresolvedTree(
    name: string,
    after: readonly Override[] = [],
    problems = new Problems(),
    before: readonly Override[] = [],
  ): MapNode {
    const variant = this.variants.get(name) ?? { name, overrides: [] };
    const overrides = [...before, ...variant.overrides, ...(this.options.overrides ?? []), ...after];
    return applyOverrides(withExpectations(this.tree, variant), overrides, problems);
  }

  /** Returns the name that a creature `extends`, as written. */
  parentOf(creature: string): string | undefined {
    const parent = nodeAt(this.tree, ['creatures', creature, 'extends']);
    return parent?.kind === 'text' ? parent.text : undefined;
  }

  private selectedVariants(): string[] {
    const names = this.variantNames;
    const { variants = [], ignoreUnknown } = this.options;
    const wanted = variants.flatMap((text) => {
      const name = lookUpName(text, names);
      if (name !== undefined || ignoreUnknown) return name ?? [];
      throw new InputError(`--variant: ${this.file} has no variant ${quote(text)}. ${suggestFix(text, names)}`);
    });
    return variants.length > 0 ? [...new Set(wanted)] : names;
  }

  private selectedSystems(bestiary: Bestiary): readonly string[] {
    const { systems = [], ignoreUnknown } = this.options;
    if (systems.length === 0) return requireSystems(bestiary);
    return ignoreUnknown ? systems.filter((system) => requireSystems(bestiary).includes(system)) : systems;
  }

  private readVariant(
    name: string,
    after: readonly Override[],
    problems: Problems,
    before: readonly Override[] = [],
  ): Bestiary {
    return new Bestiary(
      new ParsedScenario(resolveInheritance(this.unresolvedTree(name, after, problems, before), problems), problems),
    );
  }

  private buildMatchups(bestiary: Bestiary, variant: string, onlySystem?: string, substitute?: Substitute): Matchup[] {
    const { document, root } = bestiary.parsed;
    const systems = onlySystem ? [onlySystem] : this.selectedSystems(bestiary);
    const descriptions = new Map<string, string>();
    for (const [name, { description }] of document.creatures) if (description) descriptions.set(name, description);
    return systems.flatMap((system) => {
      const encounter = readEncounter(bestiary, system, substitute);
      if (encounter === undefined) return [];
      const expectations = bestiary.parsed.hasErrorAlong(['sides'])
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
          switches: activeSwitches(system, document.rules[system]),
          descriptions,
          credits: creditsOf(
            document,
            allMembersOf(encounter).map(({ creature }) => creature),
          ),
        },
      ];
    });
  }
}
