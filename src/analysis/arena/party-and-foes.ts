/** Loads a party and the bestiaries of its foes, and builds an `Arena` for each variant and system. */

import type { Bestiary } from '../../scenario/encounters/bestiary.js';
import { isInputFile } from '../../scenario/files/file-kinds.js';
import type { FileSystem } from '../../scenario/files/file-system.js';
import { InputError } from '../../scenario/input-error.js';
import { readFlag } from '../../scenario/read-flag.js';
import { type Override, parseOverride } from '../../scenario/resolve/overrides.js';
import { BASE_VARIANT } from '../../scenario/resolve/variants.js';
import { Scenario, type ScenarioOptions } from '../../scenario/scenario.js';
import { nodeAt, toFlowText } from '../../scenario/tree/tree.js';
import { readInteger } from '../../schema/fields.js';
import { lookUpName, quote, suggestFix } from '../../schema/spelling.js';
import { READERS, SYSTEM_NAMES } from '../../systems/all-readers.js';
import { type Arena, heroesOf, isHero, requestedSystems, splitByStats } from './arena.js';

export interface PartyAndFoes {
  /** The party's scenario, with the bestiaries included in it. */
  partyScenario: Scenario;
  /** The first file on the command line, which gives the report its name and its folder. */
  firstFile: Scenario;
  /** The files that the foes come from. */
  sources: Scenario[];
  /** There is one arena for each variant and system that has any creature to fight. */
  arenas: Arena[];
  selection: ScenarioOptions;
  warnings: string[];
  /** Loads the same files again, with another selection. */
  reload(selection: ScenarioOptions): PartyAndFoes;
}

const PARTY_HINT = 'Give --party a scenario whose first side is the party, or the name of a group.';

const groupsOf = (scenario: Scenario): string[] => [...scenario.bestiary().parsed.document.groups.keys()];
const hasSides = (scenario: Scenario): boolean => scenario.bestiary().parsed.document.sides.size > 0;

/** Resolves `--party` to a file. `group` is set if the party is one of that file's groups, and not its first side. */
function findParty(fileSystem: FileSystem, scenarios: readonly Scenario[], party: string | undefined) {
  if (party === undefined) {
    const withSides = scenarios.filter(hasSides);
    if (withSides.length === 1) return { partyFile: withSides[0] };
    const problem = withSides.length === 0 ? 'There is no party' : 'Several of these files have a party';
    throw new InputError(`${problem}. ${PARTY_HINT}`);
  }
  if (isInputFile(party)) {
    const partyFile = new Scenario(fileSystem, party, { companions: scenarios.map(({ file }) => file) });
    const groups = groupsOf(partyFile);
    if (hasSides(partyFile)) return { partyFile };
    if (groups.length === 1) return { partyFile, group: groups[0] };
    if (groups.length === 0) throw new InputError(`--party: ${party} has no side and no group. ${PARTY_HINT}`);
    const remedy = `Name it after the bestiary, and give --party one of: ${groups.join(', ')}.`;
    throw new InputError(`--party: ${party} has ${groups.length} groups. ${remedy}`);
  }
  for (const partyFile of scenarios.toReversed()) {
    const group = lookUpName(party, groupsOf(partyFile));
    if (group !== undefined) return { partyFile, group };
  }
  const fix = suggestFix(party, new Set(scenarios.flatMap(groupsOf)));
  throw new InputError(`--party: these files have no group ${quote(party)}. ${fix}`);
}

/** Returns overrides that remove everything but the party, and the name of the empty side that the new foes join. */
function partyOnlyOverrides(bestiary: Bestiary, group: string | undefined) {
  const { sides, steps } = bestiary.parsed.document;
  const [partySide = 'party', secondSide] = sides.keys();
  const foesSide = secondSide ?? (partySide === 'foes' ? 'monsters' : 'foes');
  const replaceSide = (side: string, members: string): Override[] => [
    parseOverride(`sides.${side}`, '{ ends_when_down: [] }', '--party'),
    parseOverride(`sides.${side}.members`, members, '--party'),
  ];
  const overrides = [
    parseOverride('expect', 'null'),
    ...(steps ? [parseOverride('steps', 'null')] : []),
    ...(group === undefined ? [] : replaceSide(partySide, JSON.stringify(group))),
    ...replaceSide(foesSide, '{}'),
  ];
  return { overrides, foesSide };
}

/**
 * Returns the party's tiers of experience, such as novices and veterans: the variants that set its `award`. The base
 * variant comes first, unless a tier has the same awards.
 */
function tiersOf(partyFile: Scenario): string[] {
  const awardsIn = (variant: string) => {
    const [side] = partyFile.bestiary(variant).parsed.document.sides.values();
    return side ? [side, ...side.members.values()].map(({ award }) => award) : [];
  };
  const awardKey = (variant: string): string =>
    JSON.stringify(awardsIn(variant).map((award) => Object.entries(award ?? {}).filter(([, amount]) => amount)));
  const tiers = partyFile.variantNames.filter(
    (variant) =>
      partyFile.overridesOf(variant).some(({ path, value }) => /award/i.test(`${path} ${toFlowText(value)}`)) &&
      awardsIn(variant).some(Boolean),
  );
  return tiers.some((tier) => awardKey(tier) === awardKey(BASE_VARIANT)) ? tiers : [BASE_VARIANT, ...tiers];
}

/** Warns of each creature of a bestiary that the party's file redefines. */
function redefinitionWarnings(partyScenario: Scenario, played: Bestiary, source: Scenario): string[] {
  const { fullPath } = partyScenario.fileSystem;
  const isFromPartyFile = ({ parsed }: Bestiary, creature: string): boolean =>
    fullPath(nodeAt(parsed.tree, ['creatures', creature])?.origin.source ?? '') === fullPath(partyScenario.file);
  const original = source.bestiary();
  return original.customNames
    .filter((name) => played.names.includes(name) && isFromPartyFile(played, name) && !isFromPartyFile(original, name))
    .map((name) => `${partyScenario.file} changes ${quote(name)} of ${source.file}, and it is played as changed.`);
}

/** Returns the creatures of `sources` or, if there are none, all that are not in the party. */
function foesIn(bestiary: Bestiary, sources: readonly Scenario[]): string[] {
  if (sources.length === 0) return bestiary.names.filter((name) => !isHero(bestiary, name));
  const listed = new Set(sources.flatMap((source) => source.bestiary().customNames));
  return [...listed].filter((name) => bestiary.names.includes(name));
}

/** Returns the systems that the whole party has stats for. */
const systemsOfParty = (bestiary: Bestiary): string[] =>
  SYSTEM_NAMES.filter((system) =>
    heroesOf(bestiary).every(
      ({ entry, creature }) => entry.count?.[system] === 0 || bestiary.hasBlock(creature, system),
    ),
  );

function noFoesError(partyScenario: Scenario, files: readonly string[], arenas: readonly Arena[]): InputError {
  const titles = [...new Set(arenas.map(({ system }) => READERS[system].title))].join(' or ');
  if (!titles) return new InputError(`${partyScenario.file}: there is no system that the whole party has stats for.`);
  const reason = `it plays under ${titles}, and no creature of ${files.join(', ')} has stats for that`;
  return new InputError(`The party has nobody to meet: ${reason}.`);
}

/**
 * `party` names a file or a group. Without it, the party is the first side of the only file that has sides.
 * Unless variants are selected, this loads the party as written or, with `everyTier`, each of its tiers.
 */
export function loadPartyAndFoes(
  fileSystem: FileSystem,
  files: readonly string[],
  party: string | undefined,
  selection: ScenarioOptions,
  { everyTier = false } = {},
): PartyAndFoes {
  const { fullPath } = fileSystem;
  const companions = party === undefined ? files : [...files, party];
  const scenarios = files.map((file) => new Scenario(fileSystem, file, { companions }));
  const { partyFile, group } = findParty(fileSystem, scenarios, party);
  const bestiaries = scenarios.filter(({ file }) => fullPath(file) !== fullPath(partyFile.file));
  const variants = selection.variants ?? (everyTier && group === undefined ? tiersOf(partyFile) : [BASE_VARIANT]);
  const include = bestiaries.map(({ file }) => file);
  // The selected systems apply to the arenas below, and not to the file's own fight, whose foes are replaced.
  const partyScenario = new Scenario(fileSystem, partyFile.file, { ...selection, systems: [], variants, include });
  const warnings = [...partyScenario.warnings];
  const distinctVariants = new Set(variants.map((name) => lookUpName(name, partyScenario.variantNames) ?? name));
  const arenas = [...distinctVariants].flatMap((variant) => {
    const { overrides, foesSide } = partyOnlyOverrides(partyScenario.bestiary(variant), group);
    const bestiary = partyScenario.bestiary(variant, overrides);
    warnings.push(...bestiaries.flatMap((source) => redefinitionWarnings(partyScenario, bestiary, source)));
    const foes = foesIn(bestiary, bestiaries);
    const systems = requestedSystems(bestiary, selection) ?? systemsOfParty(bestiary);
    return systems.map((system) => ({
      variant,
      ...splitByStats(bestiary, foes, system),
      matchupAgainst: partyScenario.lineUpBuilder(variant, overrides, system, foesSide),
    }));
  });
  const playable = arenas.filter(({ creatures }) => creatures.length > 0);
  if (playable.length === 0) throw noFoesError(partyScenario, files, arenas);
  const sources = bestiaries.length > 0 ? bestiaries : [partyFile];
  const reload = (other: ScenarioOptions) => loadPartyAndFoes(fileSystem, files, party, other, { everyTier });
  return { partyScenario, firstFile: scenarios[0], sources, arenas: playable, selection, warnings, reload };
}

const MAX_FOES_LIMIT = 100;

export const readMaxFoes = (value: string | number): number =>
  readFlag('max-foes', String(value), (text) => readInteger(text, 1, MAX_FOES_LIMIT));
