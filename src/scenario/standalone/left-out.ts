import { fold } from '../../schema/spelling.js';
import { builtInEntry } from '../inheritance.js';
import { unlessRefused } from '../input-error.js';
import type { Scenario } from '../scenario.js';
import { sideEntriesOf } from '../sides.js';
import { child, namesIn } from '../tree.js';
import { BASE } from '../variants.js';
import { addParticipants, LIBRARY_SECTIONS, type LibrarySection, noParticipants } from './participants.js';
import { isBuiltIn } from './prune.js';

/** What a standalone file leaves out of its original, where that bears on commands for the original. */

export type Entry = readonly [section: LibrarySection, name: string];

/** Lists the built-in creatures and spells that this scenario has replaced with its own. */
export function replacedBuiltIns(scenario: Scenario): Entry[] {
  const tree = scenario.treeOf(BASE);
  return LIBRARY_SECTIONS.flatMap((section) =>
    namesIn(child(tree, section))
      .filter((name) => builtInEntry(section, name) && !isBuiltIn(section, name, child(child(tree, section), name)))
      .map((name): Entry => [section, name]),
  );
}

const dotted = (text: string): string =>
  `.${text
    .split(/[.=,:{}[\]"']/)
    .map((part) => fold(part.trim()))
    .filter(Boolean)
    .join('.')}.`;

/** Gives those of the `PATH=VALUE` assignments that name something of the author's that takes no part. */
export function privateAssignments(scenario: Scenario, assignments: readonly string[]): string[] {
  if (assignments.length === 0) return [];
  const used = noParticipants();
  for (const variant of scenario.variantNames) unlessRefused(() => addParticipants(used, scenario.bestiary(variant)));
  const { tree, document } = scenario.bestiary().parsed;
  const absent = sideEntriesOf(document)
    .flatMap(({ members }) => [...members.keys()])
    .filter((name) => !used.creatures.has(name) && !builtInEntry('creatures', name));
  const unused = LIBRARY_SECTIONS.flatMap((section) =>
    namesIn(child(tree, section))
      .filter((name) => !used[section].has(name) && !builtInEntry(section, name))
      // The names of abilities and states are often keys too, so they count only in a path to them.
      .map((name) => (section === 'creatures' ? name : `${section}.${name}`)),
  );
  const secrets = [...absent, ...unused].filter((name) => !used.members.has(name)).map(dotted);
  return assignments.filter((assignment) => secrets.some((secret) => dotted(assignment).includes(secret)));
}
