import type { Bestiary } from '../scenario/bestiary.js';
import { isInputFile } from '../scenario/file-kinds.js';
import type { FileSystem } from '../scenario/file-system.js';
import { InputError } from '../scenario/input-error.js';
import { type Override, override } from '../scenario/overrides.js';
import { Scenario, type Selection } from '../scenario/scenario.js';
import { inline, nodeAt } from '../scenario/tree.js';
import { BASE } from '../scenario/variants.js';
import { lookUp, quote, remedy } from '../schema/spelling.js';
import { READERS, SYSTEM_NAMES } from '../systems/all-readers.js';
import type { Arena } from './arena.js';

/** Who the party is, and which creatures it is to meet. */

export interface PartyAndFoes {
  /** The party's file, with the bestiaries included. */
  host: Scenario;
  /** The first file that was named. */
  first: Scenario;
  /** The files that the foes come from. */
  sources: Scenario[];
  arenas: Arena[];
  warnings: string[];
}

const HOW = 'Give --party a scenario whose first side is the party, or the name of a group.';

const groupsOf = (scenario: Scenario): string[] => [...scenario.bestiary().parsed.document.groups.keys()];
const hasSides = (scenario: Scenario): boolean => scenario.bestiary().parsed.document.sides.size > 0;

function findParty(
  fileSystem: FileSystem,
  named: readonly Scenario[],
  party: string | undefined,
): { home: Scenario; group?: string } {
  if (party === undefined) {
    const homes = named.filter(hasSides);
    if (homes.length === 1) return { home: homes[0] };
    throw new InputError(`${homes.length === 0 ? 'There is no party' : 'Several of these files have a party'}. ${HOW}`);
  }
  if (isInputFile(party)) {
    const home = new Scenario(fileSystem, party, { beside: named.map(({ file }) => file) });
    const groups = groupsOf(home);
    if (hasSides(home)) return { home };
    if (groups.length === 1) return { home, group: groups[0] };
    throw new InputError(
      groups.length === 0
        ? `--party: ${party} has no side and no group. ${HOW}`
        : `--party: ${party} has ${groups.length} groups. ` +
            `Name it after the bestiary, and give --party one of: ${groups.join(', ')}.`,
    );
  }
  for (const home of named.toReversed()) {
    const group = lookUp(party, groupsOf(home));
    if (group !== undefined) return { home, group };
  }
  throw new InputError(
    `--party: these files have no group ${quote(party)}. ${remedy(party, new Set(named.flatMap(groupsOf)))}`,
  );
}

/** Clears away all but the party and the ground, and leaves a side for the foes. */
function clearing(bestiary: Bestiary, group: string | undefined): { overrides: Override[]; foes: string } {
  const { sides, steps } = bestiary.parsed.document;
  const [party = 'party', foes = party === 'foes' ? 'monsters' : 'foes'] = sides.keys();
  const emptied = (side: string, members: string) => [
    override(`sides.${side}`, '{ ends_when_down: [] }', '--party'),
    override(`sides.${side}.members`, members, '--party'),
  ];
  return {
    overrides: [
      override('expect', 'null'),
      ...(steps ? [override('steps', 'null')] : []),
      ...(group === undefined ? [] : emptied(party, JSON.stringify(group))),
      ...emptied(foes, '{}'),
    ],
    foes,
  };
}

/** The variants that set the party's `award`, after the file as written unless one of them awards the same. */
function tiersOf(home: Scenario): string[] {
  const awardsIn = (variant: string) => {
    const [side] = home.bestiary(variant).parsed.document.sides.values();
    return side ? [side, ...side.members.values()].map(({ award }) => award) : [];
  };
  const given = (variant: string): string =>
    JSON.stringify(awardsIn(variant).map((award) => Object.entries(award ?? {}).filter(([, amount]) => amount)));
  const tiers = home.variantNames.filter(
    (variant) =>
      home.overridesOf(variant).some(({ path, value }) => /award/i.test(`${path} ${inline(value)}`)) &&
      awardsIn(variant).some(Boolean),
  );
  return tiers.some((tier) => given(tier) === given(BASE)) ? tiers : [BASE, ...tiers];
}

/**
 * `party` is a file or a group. Without it, the party is the first side of the one file that has sides.
 * Unless variants are selected, it is the party as written or, with `everyTier`, each of its tiers.
 */
export function partyAndFoes(
  fileSystem: FileSystem,
  files: readonly string[],
  party: string | undefined,
  selection: Selection,
  { everyTier = false } = {},
): PartyAndFoes {
  const { fullPath } = fileSystem;
  const sourceOf = (bestiary: Bestiary, creature: string): string =>
    fullPath(nodeAt(bestiary.parsed.tree, ['creatures', creature])?.at.source ?? '');
  const beside = party === undefined ? files : [...files, party];
  const named = files.map((file) => new Scenario(fileSystem, file, { beside }));
  const { home, group } = findParty(fileSystem, named, party);
  const bestiaries = named.filter(({ file }) => fullPath(file) !== fullPath(home.file));
  const chosen = selection.variants ?? (everyTier && group === undefined ? tiersOf(home) : undefined);
  const host = new Scenario(fileSystem, home.file, {
    ...selection,
    systems: [],
    variants: chosen ?? [BASE],
    include: bestiaries.map(({ file }) => file),
  });
  const warnings = [...host.warnings];
  const variants = (chosen ?? [BASE]).map((typed) => lookUp(typed, host.variantNames) ?? typed);
  const arenas = [...new Set(variants)].flatMap((variant) => {
    const { overrides, foes } = clearing(host.bestiary(variant), group);
    const bestiary = host.bestiary(variant, overrides);
    const { document } = bestiary.parsed;
    const [{ members }] = document.sides.values();
    const heroes = [...members].map(([name, entry]) => ({
      entry,
      creature: bestiary.find(entry.creature ?? name) ?? name,
    }));
    const listed = bestiaries.flatMap((scenario) => {
      const own = scenario.bestiary();
      const names = own.ownNames.filter((name) => bestiary.names.includes(name));
      for (const name of names.filter(
        (each) => sourceOf(bestiary, each) === fullPath(host.file) && sourceOf(own, each) !== fullPath(host.file),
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
    const asked = selection.systems?.length ? selection.systems : document.system;
    return (asked?.length ? [...new Set(asked)] : SYSTEM_NAMES.filter(canPlay)).map((system) => ({
      variant,
      system,
      creatures: wanted.filter((name) => bestiary.hasBlock(name, system)),
      leftOut: wanted.filter((name) => !bestiary.hasBlock(name, system)),
      bestiary,
      stage: host.stager(variant, overrides, system, foes),
    }));
  });
  const filled = arenas.filter(({ creatures }) => creatures.length > 0);
  if (filled.length === 0) {
    const titles = [...new Set(arenas.map(({ system }) => READERS[system].title))].join(' or ');
    throw new InputError(
      titles
        ? `The party has nobody to meet: it plays under ${titles}, ` +
            `and no creature of ${files.join(', ')} has stats for that.`
        : `${host.file}: there is no system that the whole party has stats for.`,
    );
  }
  return { host, first: named[0], sources: bestiaries.length > 0 ? bestiaries : [home], arenas: filled, warnings };
}
