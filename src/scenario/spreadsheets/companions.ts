import { isAmong } from '../../schema/spelling.js';
import { SYSTEM_SECTIONS } from '../schema/document-schema.js';
import { child, emptyMap, entriesOf, findKey, type MapNode, merge, pickKeys, textAt, withEntry } from '../tree/tree.js';

const COMPANION_SECTIONS = ['states', 'abilities', ...SYSTEM_SECTIONS];

/**
 * A spreadsheet's *companions* are the other files that a command is given. This takes from them what a spreadsheet
 * cannot define itself: states, abilities, the systems' own sections, and the creatures that its rows extend.
 */
export function withCompanionDefinitions(spreadsheet: MapNode, companions: readonly MapNode[]): MapNode {
  const merged = companions.reduce((all, companion) => merge(all, companion) as MapNode, emptyMap(spreadsheet.origin));
  const own = child(spreadsheet, 'creatures');
  const others = child(merged, 'creatures');
  const result = merge(pickKeys(merged, COMPANION_SECTIONS), spreadsheet) as MapNode;
  if (own?.kind !== 'map') return result;
  const entries = new Map(own.entries);
  // Iterating a Map also visits entries that are added meanwhile, so this follows each `extends` chain to its end.
  for (const { node } of entries.values()) {
    const parent = textAt(node, 'extends');
    if (parent === undefined || isAmong(parent, entries.keys())) continue;
    const name = findKey(others, parent) ?? '';
    const entry = entriesOf(others).get(name);
    if (entry !== undefined) entries.set(name, entry);
  }
  return withEntry(result, 'creatures', { ...own, entries });
}
