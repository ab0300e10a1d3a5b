import { fold, lookUp } from '../../schema/spelling.js';
import { builtInEntry } from '../inheritance.js';
import { unlessRefused } from '../input-error.js';
import type { Scenario } from '../scenario.js';
import { documentSchema } from '../schema.js';
import { descendants, shapeOf } from '../shape.js';
import { child, type Node, namesIn } from '../tree.js';
import { BASE } from '../variants.js';
import {
  addParticipants,
  LIBRARY_SECTIONS,
  type LibrarySection,
  noParticipants,
  type Participants,
} from './participants.js';
import { isBuiltIn } from './prune.js';

/** What a standalone file leaves out of its original, where that bears on commands for the original. */

export type LibraryEntry = readonly [section: LibrarySection, name: string];

/** Lists the built-in creatures and spells that this scenario has replaced with its own. */
export function replacedBuiltIns(scenario: Scenario): LibraryEntry[] {
  const tree = scenario.treeOf(BASE);
  return LIBRARY_SECTIONS.flatMap((section) =>
    namesIn(child(tree, section))
      .filter((name) => builtInEntry(section, name) && !isBuiltIn(section, name, child(child(tree, section), name)))
      .map((name): LibraryEntry => [section, name]),
  );
}

/** Writes the names in a path or a value as `.a.b.`, so that a search finds only whole names. */
const dotted = (text: string): string =>
  `.${text
    .split(/[.=,:{}[\]"']/)
    .map((part) => fold(part.trim()))
    .filter(Boolean)
    .join('.')}.`;

/** Lists the author's own members, creatures, abilities, states and spells that take no part. */
function unusedNamesIn(tree: Node, used: Participants): string[] {
  const members = [...descendants(tree, documentSchema)]
    .flatMap(({ node, schema }) => (shapeOf(schema).traits.orName ? namesIn(node) : []))
    .filter((name) => lookUp(name, used.creatures) === undefined && !builtInEntry('creatures', name));
  const entries = LIBRARY_SECTIONS.flatMap((section) =>
    namesIn(child(tree, section))
      .filter((name) => !used[section].has(name) && !builtInEntry(section, name))
      // The names of abilities and states are often keys too, so they count only in a path to them.
      .map((name) => (section === 'creatures' ? name : `${section}.${name}`)),
  );
  return [...members, ...entries].filter((name) => !used.members.has(name));
}

/** Gives those of the `PATH=VALUE` assignments that name something of the author's that takes no part. */
export function privateAssignments(scenario: Scenario, assignments: readonly string[]): string[] {
  if (assignments.length === 0) return [];
  const used = noParticipants();
  for (const variant of scenario.variantNames) unlessRefused(() => addParticipants(used, scenario.bestiary(variant)));
  // An assignment may remove a name or add one, so names are taken from both before and after.
  const secrets = [scenario.tree, scenario.treeOf(BASE)].flatMap((tree) => unusedNamesIn(tree, used)).map(dotted);
  return assignments.filter((assignment) => secrets.some((secret) => dotted(assignment).includes(secret)));
}
