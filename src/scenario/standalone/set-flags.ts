import { lookUp } from '../../schema/spelling.js';
import { isCreditPath } from '../credits.js';
import { unlessRefused } from '../input-error.js';
import { override } from '../overrides.js';
import type { Scenario } from '../scenario.js';
import { UNPLAYED_KEYS } from '../schema.js';
import { type MapNode, mapValues, only, without } from '../tree.js';
import { toOneLine } from '../write-yaml.js';
import { differences } from './differences.js';
import { type LibraryEntry, replacedBuiltIns } from './left-out.js';
import { addParticipants, LIBRARY_SECTIONS, noParticipants } from './participants.js';
import { areSameFights } from './same-fights.js';

/**
 * Gives the `PATH=VALUE` of each `--set` that makes a variant of `original` play as that of `edited` does. Gives
 * nothing if no such flags were found. `replaced` are the built-in entries that differ in the file that the flags are for.
 */
export function setFlagsBetween(
  original: Scenario,
  edited: Scenario,
  variant: string,
  replaced: readonly LibraryEntry[] = [],
): string[] | undefined {
  if (!original.variantNames.includes(variant)) return undefined;
  return unlessRefused(() => {
    const used = addParticipants(noParticipants(), edited.bestiary(variant));
    const known = new Set(replacedBuiltIns(original).map(String));
    const unseen = replaced.filter((entry) => !known.has(String(entry)));
    // The author's own version of such an entry would give other figures than the built-in one did here.
    if (unseen.some(([section, name]) => lookUp(name, used[section]) !== undefined)) return undefined;
    const inUse = (scenario: Scenario): MapNode =>
      mapValues(without(scenario.bestiary(variant).parsed.tree, UNPLAYED_KEYS), (node, key) => {
        const section = LIBRARY_SECTIONS.find((each) => each === key);
        return section !== undefined && node.kind === 'map' ? only(node, [...used[section]]) : node;
      });
    const assignments = differences(inUse(original), inUse(edited))
      .filter(([path]) => !isCreditPath(path))
      .map(([path, value]) => [path, toOneLine(value)]);
    const applied = original.vary(
      variant,
      assignments.map(([path, value]) => override(path, value)),
    );
    return areSameFights(applied, edited.vary(variant, [])) ? assignments.map((each) => each.join('=')) : undefined;
  });
}
