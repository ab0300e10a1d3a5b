import type { Bestiary } from '../../scenario/encounters/bestiary.js';
import { isInputFile } from '../../scenario/files/file-kinds.js';
import type { FileSystem } from '../../scenario/files/file-system.js';
import { InputError } from '../../scenario/input-error.js';
import { Scenario, type ScenarioOptions } from '../../scenario/scenario.js';
import { type Override, parseOverride } from '../../scenario/tree/overrides.js';
import { nodeAt, toFlowText } from '../../scenario/tree/tree.js';
import { BASE_VARIANT } from '../../scenario/tree/variants.js';
import { lookUpName, quote, suggestFix } from '../../schema/spelling.js';
import { READERS, SYSTEM_NAMES } from '../../systems/all-readers.js';
import type { Arena } from './arena.js';

/** Loads a party and the bestiaries of its foes, and builds an `Arena` for each variant and system. */

export interface PartyAndFoes {
  /** The party's scenario, with the bestiaries included in it. */
  host: Scenario;
  /** The first file on the command line. */
  first: Scenario;
  /** The files that the foes come from. */
  sources: Scenario[];
  arenas: Arena[];
  warnings: string[];
}

const PARTY_HINT = 'Give --party a scenario whose first side is the party, or the name of a group.';

const groupsOf = (scenario: Scenario): string[] => [...scenario.bestiary().parsed.document.groups.keys()];
const hasSides = (scenario: Scenario): boolean => scenario.bestiary().parsed.document.sides.size > 0;

function findParty(
  fileSystem: FileSystem,
  scenarios: readonly Scenario[],
  party: string | undefined,
): { partyFile: Scenario; group?: string } {
  if (party === undefined) {
    const withSides = scenarios.filter(hasSides);
    if (withSides.length === 1) return { partyFile: withSides[0] };
    throw new InputError(
      `${withSides.length === 0 ? 'There is no party' : 'Several of these files have a party'}. ${PARTY_HINT}`,
    );
  }
  if (isInputFile(party)) {
    const partyFile = new Scenario(fileSystem, party, { companions: scenarios.map(({ file }) => file) });
    const groups = groupsOf(partyFile);
    if (hasSides(partyFile)) return { partyFile };
    if (groups.length === 1) return { partyFile, group: groups[0] };
    throw new InputError(
      groups.length === 0
        ? `--party: ${party} has no side and no group. ${PARTY_HINT}`
        : `--party: ${party} has ${groups.length} groups. ` +
            `Name it after the bestiary, and give --party one of: ${groups.join(', ')}.`,
    );
  }
  for (const partyFile of scenarios.toReversed()) {
    const group = lookUpName(party, groupsOf(partyFile));
    if (group !== undefined) return { partyFile, group };
  }
  throw new InputError(
    `--party: these files have no group ${quote(party)}. ${suggestFix(party, new Set(scenarios.flatMap(groupsOf)))}`,
  );
}

/** Returns overrides that remove `expect`, the steps and the foes, with the name of the side for the new foes. */
function partyOnlyOverrides(bestiary: Bestiary, group: string | undefined): { overrides: Override[]; foes: string } {
  const { sides, steps } = bestiary.parsed.document;
  const [party = 'party', foes = party === 'foes' ? 'monsters' : 'foes'] = sides.keys();
  const emptied = (side: string, members: string) => [
    parseOverride(`sides.${side}`, '{ ends_when_down: [] }', '--party'),
    parseOverride(`sides.${side}.members`, members, '--party'),
  ];
  return {
    overrides: [
      parseOverride('expect', 'null'),
      ...(steps ? [parseOverride('steps', 'null')] : []),
      ...(group === undefined ? [] : emptied(party, JSON.stringify(group))),
      ...emptied(foes, '{}'),
    ],
    foes,
  };
}

/** Returns the party's tiers: the variants that set its `award`. The base comes first, unless a tier equals it. */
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
  const sourceOf = (bestiary: Bestiary, creature: string): string =>
    fullPath(nodeAt(bestiary.parsed.tree, ['creatures', creature])?.origin.source ?? '');
  const companions = party === undefined ? files : [...files, party];
  const scenarios = files.map((file) => new Scenario(fileSystem, file, { companions }));
  const { partyFile, group } = findParty(fileSystem, scenarios, party);
  const bestiaries = scenarios.filter(({ file }) => fullPath(file) !== fullPath(partyFile.file));
  const chosenVariants = selection.variants ?? (everyTier && group === undefined ? tiersOf(partyFile) : undefined);
  const host = new Scenario(fileSystem, partyFile.file, {
    ...selection,
    systems: [],
    variants: chosenVariants ?? [BASE_VARIANT],
    include: bestiaries.map(({ file }) => file),
  });
  const warnings = [...host.warnings];
  const variants = (chosenVariants ?? [BASE_VARIANT]).map((name) => lookUpName(name, host.variantNames) ?? name);
  const arenas = [...new Set(variants)].flatMap((variant) => {
    const { overrides, foes } = partyOnlyOverrides(host.bestiary(variant), group);
    const bestiary = host.bestiary(variant, overrides);
    const { document } = bestiary.parsed;
    const [{ members }] = document.sides.values();
    const heroes = [...members].map(([name, entry]) => ({
      entry,
      creature: bestiary.find(entry.creature ?? name) ?? name,
    }));
    const listed = bestiaries.flatMap((scenario) => {
      const original = scenario.bestiary();
      const names = original.customNames.filter((name) => bestiary.names.includes(name));
      for (const name of names.filter(
        (creature) =>
          sourceOf(bestiary, creature) === fullPath(host.file) && sourceOf(original, creature) !== fullPath(host.file),
      ))
        warnings.push(`${host.file} changes ${quote(name)} of ${scenario.file}, and it is played as changed.`);
      return names;
    });
    const wanted =
      bestiaries.length > 0
        ? [...new Set(listed)]
        : bestiary.names.filter((name) => !heroes.some(({ creature }) => creature === name));
    const canPlay = (system: string): boolean =>
      heroes.every(({ entry, creature }) => entry.count?.[system] === 0 || bestiary.hasBlock(creature, system));
    const askedSystems = selection.systems?.length ? selection.systems : document.system;
    return (askedSystems?.length ? [...new Set(askedSystems)] : SYSTEM_NAMES.filter(canPlay)).map((system) => ({
      variant,
      system,
      creatures: wanted.filter((name) => bestiary.hasBlock(name, system)),
      leftOut: wanted.filter((name) => !bestiary.hasBlock(name, system)),
      bestiary,
      matchupAgainst: host.lineUpBuilder(variant, overrides, system, foes),
    }));
  });
  const playable = arenas.filter(({ creatures }) => creatures.length > 0);
  if (playable.length === 0) {
    const titles = [...new Set(arenas.map(({ system }) => READERS[system].title))].join(' or ');
    throw new InputError(
      titles
        ? `The party has nobody to meet: it plays under ${titles}, ` +
            `and no creature of ${files.join(', ')} has stats for that.`
        : `${host.file}: there is no system that the whole party has stats for.`,
    );
  }
  return {
    host,
    first: scenarios[0],
    sources: bestiaries.length > 0 ? bestiaries : [partyFile],
    arenas: playable,
    warnings,
  };
}
