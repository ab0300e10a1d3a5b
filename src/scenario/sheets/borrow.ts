import { lookUp } from '../../schema/spelling.js';
import { SYSTEM_SECTIONS } from '../schema.js';
import { child, emptyMap, type MapNode, merge, namesIn, only, withEntry } from '../tree.js';

const LENT = ['states', 'abilities', ...SYSTEM_SECTIONS];

/** A spreadsheet with what it cannot define, taken from `lenders`: abilities and the like, and whom its rows extend. */
export function borrow(sheet: MapNode, lenders: readonly MapNode[]): MapNode {
  const lent = lenders.reduce((all, each) => merge(all, each) as MapNode, emptyMap(sheet.at));
  const [own, others] = [child(sheet, 'creatures'), child(lent, 'creatures')];
  const result = merge(only(lent, LENT), sheet) as MapNode;
  if (own?.kind !== 'map' || others?.kind !== 'map') return result;
  const entries = new Map(own.entries);
  // A map's loop also visits what is added on the way, and so climbs each line of descent.
  for (const { node } of entries.values()) {
    const parent = child(node, 'extends');
    if (parent?.kind !== 'text' || lookUp(parent.text, entries.keys()) !== undefined) continue;
    const name = lookUp(parent.text, namesIn(others)) ?? '';
    const entry = others.entries.get(name);
    if (entry !== undefined) entries.set(name, entry);
  }
  return withEntry(result, 'creatures', { ...own, entries });
}
