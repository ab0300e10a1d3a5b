import { isAmong } from '../../schema/spelling.js';
import { toOneLine } from '../editing/write-yaml.js';
import { ignoringInputError } from '../input-error.js';
import { isCreditPath } from '../resolve/credits.js';
import { parseOverride } from '../resolve/overrides.js';
import type { Scenario } from '../scenario.js';
import { NON_FIGHT_KEYS } from '../schema/document-schema.js';
import { type MapNode, mapValues, omitKeys, pickKeys } from '../tree/tree.js';
import { differences } from './differences.js';
import { areEquivalent } from './equivalent-matchups.js';
import { type LibraryEntry, replacedBuiltIns } from './omitted.js';
import { isLibrarySection, UsedNames } from './used-names.js';

/**
 * Returns the `--set` arguments (`PATH=VALUE`) that make a variant of `original` play like the same variant of
 * `edited`, or undefined if none are found. `replaced` lists the built-in entries that are redefined in the author's
 * file, to which the flags will be applied.
 */
export function setFlagsBetween(
  original: Scenario,
  edited: Scenario,
  variant: string,
  replaced: readonly LibraryEntry[] = [],
): string[] | undefined {
  if (!original.variantNames.includes(variant)) return undefined;
  return ignoringInputError(() => {
    const used = new UsedNames().addVariant(edited.bestiary(variant));
    const included = new Set(replacedBuiltIns(original).map(String));
    const omitted = replaced.filter((entry) => !included.has(String(entry)));
    // If the edit uses a built-in entry that the author has redefined, the author's file would give other results.
    if (omitted.some(([section, name]) => isAmong(name, used[section]))) return undefined;
    const usedTree = (scenario: Scenario): MapNode =>
      mapValues(omitKeys(scenario.bestiary(variant).parsed.tree, NON_FIGHT_KEYS), (node, key) =>
        isLibrarySection(key) && node.kind === 'map' ? pickKeys(node, [...used[key]]) : node,
      );
    const assignments = differences(usedTree(original), usedTree(edited))
      .filter(([path]) => !isCreditPath(path))
      .map(([path, value]) => [path, toOneLine(value)]);
    const overrides = assignments.map(([path, value]) => parseOverride(path, value));
    const works = areEquivalent(original.matchupsWith(variant, overrides), edited.matchupsWith(variant, []));
    return works ? assignments.map((assignment) => assignment.join('=')) : undefined;
  });
}
