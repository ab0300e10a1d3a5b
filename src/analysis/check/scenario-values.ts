/** A baseline stores the scenario values behind each result, so that a failed check can say which of them changed. */

import type { SheetWithAbilities } from '../../abilities/spec/ability-spec.js';
import { statesOf } from '../../abilities/spec/sheet-queries.js';
import { allMembersOf, allSidesOf, sidesOf } from '../../scenario/encounter.js';
import type { Bestiary } from '../../scenario/encounters/bestiary.js';
import type { FileSystem } from '../../scenario/files/file-system.js';
import { locate } from '../../scenario/resolve/locate.js';
import type { Matchup } from '../../scenario/scenario.js';
import { NON_FIGHT_KEYS } from '../../scenario/schema/document-schema.js';
import { child, flatten, omitKeys } from '../../scenario/tree/tree.js';
import { catchFieldError } from '../../schema/fields.js';
import { foldSpelling } from '../../schema/spelling.js';
import { SYSTEM_NAMES } from '../../systems/all-readers.js';

/**
 * The sections that do not affect a fight, and those from which `scenarioValues` takes only the relevant parts. Shared
 * `abilities` have already been copied into the creatures that list them.
 */
const SKIPPED_SECTIONS = [
  ...NON_FIGHT_KEYS,
  ...['system', 'runs', 'seed', 'grades'],
  ...['creatures', 'spells', 'states', 'abilities', 'rules'],
];

/** Returns the values that affect a matchup, keyed by path. Other systems and absent creatures are left out. */
export function scenarioValues({ parsed: { tree } }: Bestiary, matchup: Matchup): Map<string, string> {
  const { system, encounter, switches } = matchup;
  const values = flatten(omitKeys(tree, SKIPPED_SECTIONS), '', new Map());
  const otherSystems = SYSTEM_NAMES.filter((name) => name !== system);
  const members = allMembersOf(encounter);
  for (const creature of new Set(members.map((member) => member.creature))) {
    const node = child(child(tree, 'creatures'), creature);
    if (node?.kind === 'map')
      flatten(omitKeys(node, [...otherSystems, 'description', 'credit']), `creatures.${creature}`, values);
  }
  const abilities = new Set(members.flatMap(({ sheet }) => sheet.abilities.map(({ name }) => foldSpelling(name))));
  const spells = child(tree, 'spells');
  for (const [name, { node }] of spells?.kind === 'map' ? spells.entries : [])
    if (abilities.has(foldSpelling(name))) flatten(node, `spells.${name}`, values);
  for (const { name } of members.flatMap(({ sheet }) => statesOf(sheet as SheetWithAbilities))) {
    const node = child(child(tree, 'states'), name);
    if (node?.kind === 'map') flatten(omitKeys(node, otherSystems), `states.${name}`, values);
  }
  for (const [name, value] of Object.entries(switches)) values.set(`rules.${system}.${name}`, value);

  // A count may be written for each system or omitted, so it is taken from the compiled encounter.
  allSidesOf(encounter).forEach((side, index) => {
    const path = index < sidesOf(encounter).length ? `sides.${side.name}` : `steps.${side.name}.fight`;
    for (const { name, count, summonedAs } of side.members) {
      for (const systemName of SYSTEM_NAMES) values.delete(`${path}.members.${name}.count.${systemName}`);
      if (summonedAs === null) values.set(`${path}.members.${name}`, String(count));
    }
  });
  return values;
}

/** A scenario value that differs from the baseline's. `null` means that the value is not set. */
export interface ValueChange {
  path: string;
  from: string | null;
  to: string | null;
  /** The value's source location, if it comes from a file. */
  at?: string;
}

/** Adds the value's source location, unless its path cannot be followed, as when a name contains a dot. */
export function withLocation(change: ValueChange, { parsed }: Bestiary, { publicName }: FileSystem): ValueChange {
  return catchFieldError(
    () => ({ ...change, at: change.to === null ? undefined : locate(parsed.tree, change.path, publicName) }),
    () => change,
  );
}

/** Lists changed values first. Added and removed creature values come last, because each creature brings many. */
export function changesBetween(before: ReadonlyMap<string, string>, now: ReadonlyMap<string, string>): ValueChange[] {
  const sortOrder = ({ path, from, to }: ValueChange): number => {
    if (from !== null && to !== null) return 0;
    return path.startsWith('creatures.') ? 2 : 1;
  };
  return [...new Set([...now.keys(), ...before.keys()])]
    .map((path) => ({ path, from: before.get(path) ?? null, to: now.get(path) ?? null }))
    .filter(({ from, to }) => from !== to)
    .sort((a, b) => sortOrder(a) - sortOrder(b));
}
