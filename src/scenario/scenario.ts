import type { Character } from '../engine/system/system-reader.js';
import { LIMITS } from '../schema/limits.js';
import { lookUpName, quote, suggestFix } from '../schema/spelling.js';
import { allMembersOf, type Encounter } from './encounter.js';
import { Bestiary } from './encounters/bestiary.js';
import { type Expectation, readExpectations } from './encounters/expectations.js';
import { isPlayable, possibleSystems, readEncounter, requireSystems } from './encounters/read-encounter.js';
import type { Substitute } from './encounters/side-reader.js';
import { bundleFileSystem } from './files/bundle.js';
import type { FileSystem } from './files/file-system.js';
import type { GradeScale } from './grade-scale.js';
import { InputError, type Problem } from './input-error.js';
import { Problems, problemAt, sourceOrigin, throwingProblems } from './problems.js';
import { type Credit, creditsOf } from './resolve/credits.js';
import { type FileOptions, readWithIncludes } from './resolve/include-loader.js';
import { resolveInheritance, withBuiltIns } from './resolve/inheritance.js';
import { applyOverrides, type Override } from './resolve/overrides.js';
import { ParsedScenario } from './resolve/parsed-scenario.js';
import { BASE_VARIANT, type Variant, variantsOf, withExpectations } from './resolve/variants.js';
import { activeSwitches } from './schema/house-rules.js';
import { child, keysIn, type MapNode, nodeAt, omitKeys, type TreeNode, textAt } from './tree/tree.js';
import { ownCreaturesOf, warnOfDominatedWeapons, warnOfIneffectiveHomebrew } from './warnings/ineffective-homebrew.js';
import { warnOfUnmatchedTags } from './warnings/unmatched-tags.js';

/** One variant of a scenario under one system. Results are reported per matchup. */
export interface Matchup {
  /** The scenario's name. */
  scenario: string;
  variant: string;
  system: string;
  runs: number;
  seed: number;
  encounter: Encounter;
  grades: GradeScale;
  expectations: readonly Expectation[];
  /** The value of every rule switch, and of each house rule that differs from the rulebook. */
  switches: Readonly<Record<string, string>>;
  /** Creature descriptions by creature name. Creatures without one are absent. */
  descriptions: ReadonlyMap<string, string>;
  credits: readonly Credit[];
}

/** Selects what to load from a scenario file, and what to change in it. */
export interface ScenarioOptions extends FileOptions {
  /** These are applied to every variant, after the variant's own overrides. */
  overrides?: readonly Override[];
  systems?: readonly string[];
  variants?: readonly string[];
  /** If true, entries of `systems` and `variants` that the file does not have are skipped instead of being errors. */
  ignoreUnknown?: boolean;
  /** True if the user gave `--runs`, which replaces a command's own limit on runs. */
  hasExplicitRuns?: boolean;
}

/** Returns true if all variants and systems are selected, and nothing is overridden except `runs` and `seed`. */
export const isUnmodified = ({ systems, variants, overrides = [] }: ScenarioOptions): boolean =>
  !systems?.length && !variants?.length && overrides.every(({ path }) => path === 'runs' || path === 'seed');

/** Overrides to apply `before` a variant's own, and `after` both those and the ones in the scenario's options. */
type ExtraOverrides = { before?: readonly Override[]; after?: readonly Override[] };

/** A loaded and validated scenario file. The constructor throws an `InputError` that lists every problem. */
export class Scenario {
  readonly name: string;
  /** The file's name without its extension. */
  readonly stem: string;
  /** One matchup per selected variant and system. The list is empty for a bestiary or a party on its own. */
  readonly matchups: readonly Matchup[];
  /** The warnings, each with its position in the input. */
  readonly locatedWarnings: readonly Problem[];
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
    const root = readWithIncludes(fileSystem, file, options, problems);
    this.stem = fileSystem.baseName(file).replace(/(?<=.)\.[^.]*$/, '');
    this.tree = withBuiltIns(omitKeys(root, ['variants', 'for_each']));
    this.writtenMembers = memberNamesIn(this.tree);
    this.forEach = child(root, 'for_each');
    this.variants = variantsOf(root, problems);
    const base = this.readVariant(BASE_VARIANT, problems);
    this.name = base.parsed.document.name ?? this.stem;
    this.matchups = this.checkAndBuildAll(base, problems);
    this.locatedWarnings = problems.warnings;
  }

  /** Loads a scenario from its text alone, with no access to the disk. Messages call the text `file`. */
  static fromText(text: string, options: ScenarioOptions = {}, file = 'scenario.yaml'): Scenario {
    return new Scenario(bundleFileSystem({ main: file, files: { [file]: text } }), file, options);
  }

  get warnings(): readonly string[] {
    return this.locatedWarnings.map(({ message }) => message);
  }

  get isUnmodified(): boolean {
    return isUnmodified(this.options);
  }

  /** The name to use for the scenario's file in output files. */
  get publicName(): string {
    return this.fileSystem.publicName(this.file);
  }

  /** The names of all variants, including those that are not selected. */
  get variantNames(): string[] {
    return [...this.variants.keys()];
  }

  /** The matchups of the selected variants or, if none were selected, of `base` alone. Costly commands study these. */
  get focusedMatchups(): Matchup[] {
    return this.matchups.filter((matchup) => this.isInFocus(matchup));
  }

  isInFocus({ variant }: Matchup): boolean {
    return Boolean(this.options.variants?.length) || variant === BASE_VARIANT;
  }

  /** Returns the limit on runs for a command that plays many matchups: `defaultLimit`, unless `--runs` was given. */
  maxRuns(defaultLimit: number): number {
    return this.options.hasExplicitRuns ? LIMITS.runs : defaultLimit;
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
    const matchups = this.buildMatchups(this.readVariant(variant, problems, { after: overrides }), variant, system);
    problems.throwIfAny();
    warnings.push(...problems.warnings.map(({ message }) => message));
    return matchups;
  }

  /**
   * Returns a function that builds a matchup with the members of `side` replaced by a line-up of creatures and counts.
   * It is faster than `matchupsWith` for many line-ups, because the variant is resolved only once. If `character` is
   * given, it is played in place of the line-up's creatures.
   */
  lineUpBuilder(variant: string, overrides: readonly Override[], system: string, side: string) {
    let reusable: Bestiary | undefined;
    return (lineUp: Iterable<readonly [string, number]>, character?: Character): Matchup => {
      // This bestiary is private, so it is safe to change. After an error it is dropped, or it would repeat the error.
      const bestiary = reusable ?? this.readVariant(variant, new Problems(), { after: overrides });
      reusable = undefined;
      const members = bestiary.parsed.document.sides.get(side)?.members;
      members?.clear();
      for (const [creature, count] of lineUp) members?.set(creature, { count: { [system]: count }, arrives: 1 });
      const substitute = character && { entries: [...(members?.values() ?? [])], character };
      const [matchup] = this.buildMatchups(bestiary, variant, system, substitute);
      bestiary.parsed.problems.throwIfAny();
      reusable = bestiary;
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
    const extra = this.variantsToEdit.includes(BASE_VARIANT) ? { before: overrides } : { after: overrides };
    return throwingProblems((problems) =>
      this.selectedVariants().flatMap((name) => this.buildMatchups(this.readVariant(name, problems, extra), name)),
    );
  }

  /** Returns a variant's creatures. Its `parsed` field has all of the variant's values, with inheritance resolved. */
  bestiary(variant = BASE_VARIANT, overrides: readonly Override[] = []): Bestiary {
    return throwingProblems((problems) => this.readVariant(variant, problems, { after: overrides }));
  }

  /** Returns a variant's values after all overrides, but before `extends` and group names are resolved. */
  unresolvedTree(variant: string, overrides: readonly Override[] = []): MapNode {
    return this.applyVariant(variant, new Problems(), { after: overrides });
  }

  /** Returns the name that a creature `extends`, as written. */
  parentOf(creature: string): string | undefined {
    return textAt(this.tree, 'creatures', creature, 'extends');
  }

  /** Validates every definition, builds the selected matchups, and throws if there were any errors. */
  private checkAndBuildAll(base: Bestiary, problems: Problems): Matchup[] {
    const { systems: selected = [], include = [] } = this.options;
    const systems = possibleSystems(base).filter((system) => selected.length === 0 || selected.includes(system));
    // A library may hold hundreds of creatures, and warnings about those that are not played would bury the rest.
    const isInFocus = (creature: string, system: string): boolean =>
      include.length > 0 || (systems.includes(system) && (!isPlayable(base) || base.isDefinedIn(creature, this.file)));
    base.checkAll(systems, isInFocus);
    const matchups = this.selectedVariants().flatMap((name) => {
      problems.variant = name === BASE_VARIANT ? undefined : name;
      const bestiary = name === BASE_VARIANT ? base : this.readVariant(name, problems);
      const built = this.buildMatchups(bestiary, name);
      for (const { encounter } of built) {
        warnOfIneffectiveHomebrew(bestiary, encounter.system, allMembersOf(encounter));
        warnOfUnmatchedTags(bestiary, encounter, this.file);
      }
      return built;
    });
    problems.throwIfAny();
    problems.variant = undefined;
    const played = new Set(
      matchups.flatMap(({ encounter }) => allMembersOf(encounter)).map(({ creature }) => creature),
    );
    for (const system of systems) {
      if (matchups.length === 0) warnOfIneffectiveHomebrew(base, system, ownCreaturesOf(base, system, this.file));
      const creatures = base.customNames.filter((name) => played.has(name) || isInFocus(name, system));
      warnOfDominatedWeapons(base, system, creatures);
    }
    return matchups;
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

  private applyVariant(name: string, problems: Problems, { before = [], after = [] }: ExtraOverrides): MapNode {
    const overrides = [...before, ...this.overridesOf(name), ...(this.options.overrides ?? []), ...after];
    return applyOverrides(withExpectations(this.tree, this.variants.get(name)?.expect), overrides, problems);
  }

  private readVariant(name: string, problems: Problems, extra: ExtraOverrides = {}): Bestiary {
    const tree = resolveInheritance(this.applyVariant(name, problems, extra), problems);
    return new Bestiary(new ParsedScenario(tree, problems));
  }

  private buildMatchups(bestiary: Bestiary, variant: string, onlySystem?: string, substitute?: Substitute): Matchup[] {
    const { document, root } = bestiary.parsed;
    const descriptions = new Map<string, string>();
    for (const [name, { description }] of document.creatures) if (description) descriptions.set(name, description);
    return (onlySystem ? [onlySystem] : this.selectedSystems(bestiary)).flatMap((system) => {
      const encounter = readEncounter(bestiary, system, substitute);
      if (encounter === undefined) return [];
      const { runs, seed, grades, expect, rules } = document;
      // Metrics are named after sides and members, so an error in those would also fail valid `expect` lines.
      const expectations = bestiary.parsed.hasErrorAlong(['sides'])
        ? []
        : readExpectations(expect, encounter, this.writtenMembers, root.at('expect'));
      const switches = activeSwitches(system, rules[system]);
      const creatures = allMembersOf(encounter).map(({ creature }) => creature);
      const credits = creditsOf(document, creatures);
      const label = { scenario: this.name, variant, system };
      return { ...label, runs, seed, encounter, grades, expectations, switches, descriptions, credits };
    });
  }
}

/** Lists the members of every side, as `side.member`. */
function memberNamesIn(tree: MapNode): string[] {
  const sides = child(resolveInheritance(tree, new Problems()), 'sides');
  return keysIn(sides).flatMap((side) => keysIn(nodeAt(sides, [side, 'members'])).map((name) => `${side}.${name}`));
}
