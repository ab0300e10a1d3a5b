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
 * Returns the `--set` arguments (`PATH=VALUE`) that repeat a page's edits on the author's file, or undefined if none
 * are found. A page has only `embedded`, a pruned copy of that file, so the flags are tested on the copy.
 * `redefinedByAuthor` lists the built-in entries that the full file redefines.
 */
export function setFlagsBetween(
  embedded: Scenario,
  edited: Scenario,
  variant: string,
  redefinedByAuthor: readonly LibraryEntry[] = [],
): string[] | undefined {
  if (!embedded.variantNames.includes(variant)) return undefined;
  return ignoringInputError(() => {
    const used = new UsedNames().addVariant(edited.bestiary(variant));
    const redefinedInCopy = new Set(replacedBuiltIns(embedded).map(String));
    const missingFromCopy = redefinedByAuthor.filter((entry) => !redefinedInCopy.has(String(entry)));
    // If the edit uses a built-in entry that the author has redefined, the author's file would give other results.
    if (missingFromCopy.some(([section, name]) => isAmong(name, used[section]))) return undefined;
    const usedTree = (scenario: Scenario): MapNode =>
      mapValues(omitKeys(scenario.bestiary(variant).parsed.tree, NON_FIGHT_KEYS), (node, key) =>
        isLibrarySection(key) && node.kind === 'map' ? pickKeys(node, [...used[key]]) : node,
      );
    const assignments = differences(usedTree(embedded), usedTree(edited))
      .filter(([path]) => !isCreditPath(path))
      .map(([path, value]) => [path, toOneLine(value)]);
    const overrides = assignments.map(([path, value]) => parseOverride(path, value));
    const works = areEquivalent(embedded.matchupsWith(variant, overrides), edited.matchupsWith(variant, []));
    return works ? assignments.map((assignment) => assignment.join('=')) : undefined;
  });
}
