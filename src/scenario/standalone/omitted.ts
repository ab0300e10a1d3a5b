/**
 * A page holds a standalone copy of a scenario, and suggests commands to run on the original. This finds what the copy
 * omits that those commands must allow for: redefined built-in entries, and names that must stay private.
 */

import { foldSpelling, lookUpName } from '../../schema/spelling.js';
import { ignoringInputError } from '../input-error.js';
import { builtInEntry } from '../resolve/inheritance.js';
import { BASE_VARIANT } from '../resolve/variants.js';
import type { Scenario } from '../scenario.js';
import { documentSchema } from '../schema/document-schema.js';
import { descendants, shapeOf } from '../schema/shape.js';
import { child, keysIn, nodeAt, type TreeNode } from '../tree/tree.js';
import { isBuiltIn } from './prune.js';
import { LIBRARY_SECTIONS, type LibrarySection, UsedNames } from './used-names.js';

export type LibraryEntry = readonly [section: LibrarySection, name: string];

/** Lists the built-in creatures and spells that this scenario has replaced with its own. */
export function replacedBuiltIns(scenario: Scenario): LibraryEntry[] {
  const tree = scenario.unresolvedTree(BASE_VARIANT);
  return LIBRARY_SECTIONS.flatMap((section) =>
    keysIn(child(tree, section))
      .filter((name) => builtInEntry(section, name) && !isBuiltIn(section, name, nodeAt(tree, [section, name])))
      .map((name): LibraryEntry => [section, name]),
  );
}

/** Formats the names in a path or a value as `.a.b.`, so that a substring search matches only whole names. */
function toDottedNames(text: string): string {
  const names = text.split(/[.=,:{}[\]"']/).map((part) => foldSpelling(part.trim()));
  return `.${names.filter(Boolean).join('.')}.`;
}

/** Lists the custom members, creatures, abilities, states and spells that no fight uses. */
function unusedNamesIn(tree: TreeNode, used: UsedNames): string[] {
  const members = [...descendants(tree, documentSchema)]
    .flatMap(({ node, schema }) => (shapeOf(schema).traits.acceptsName ? keysIn(node) : []))
    .filter((name) => lookUpName(name, used.creatures) === undefined && !builtInEntry('creatures', name));
  const entries = LIBRARY_SECTIONS.flatMap((section) =>
    keysIn(child(tree, section))
      .filter((name) => !used[section].has(name) && !builtInEntry(section, name))
      // The names of abilities and states are often schema keys too, so they count only after their section's name.
      .map((name) => (section === 'creatures' ? name : `${section}.${name}`)),
  );
  return [...members, ...entries].filter((name) => !used.members.has(name));
}

/** Returns the `PATH=VALUE` assignments that name an unused custom entry, which shared output must not reveal. */
export function privateAssignments(scenario: Scenario, assignments: readonly string[]): string[] {
  if (assignments.length === 0) return [];
  const used = new UsedNames();
  for (const variant of scenario.variantNames) ignoringInputError(() => used.addVariant(scenario.bestiary(variant)));
  // An assignment may remove a name or add one, so names are taken from both before and after.
  const privateNames = [scenario.tree, scenario.unresolvedTree(BASE_VARIANT)]
    .flatMap((tree) => unusedNamesIn(tree, used))
    .map(toDottedNames);
  return assignments.filter((assignment) => privateNames.some((name) => toDottedNames(assignment).includes(name)));
}
