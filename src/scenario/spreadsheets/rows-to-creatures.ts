import { catchFieldError, FieldError } from '../../schema/fields.js';
import { foldSpelling, quote } from '../../schema/spelling.js';
import { READERS } from '../../systems/all-readers.js';
import { formatOrigin, type Origin, type Problems } from '../problems.js';
import { badNode, child, emptyMap, type MapNode, nodeAt, type TreeNode, textAt, toTree } from '../tree/tree.js';
import { type HeaderMatcher, MAIN_WEAPON, WEAPON_KEY } from './header-matcher.js';
import { readCell, rejectUnusable } from './read-cell.js';
import type { CreatureCell, CreatureRow } from './row-reader.js';

const cellText = ({ cells }: CreatureRow, key: string): string =>
  cells.find(({ column }) => column.path[0] === key)?.text ?? '';

/** Converts spreadsheet rows to the `creatures` section of a scenario. */
export function rowsToCreatures(rows: CreatureRow[], matcher: HeaderMatcher, origin: Origin, problems: Problems) {
  const byName = new Map<string, CreatureRow>();
  for (const row of rows) {
    const { text, origin: cell } = row.name;
    const earlier = byName.get(foldSpelling(text))?.name.origin;
    if (earlier === undefined) byName.set(foldSpelling(text), row);
    else problems.add(cell, `${quote(text)} stands twice (also in ${formatOrigin(earlier)}); rename or remove one`);
  }
  const entries = [...byName.values()].map((row) => {
    const node = rowToCreature(row, mainWeapon(row, byName), matcher, problems);
    return [row.name.text, { node, keyOrigin: node.origin, mapOrigin: origin }] as const;
  });
  return { kind: 'map' as const, entries: new Map(entries), origin };
}

/**
 * Returns the name of the weapon that columns such as `damage` describe. A row may inherit it, and if no row names it,
 * it is called "weapon". Returns undefined if the row extends a creature in another file, whose weapons are not known.
 */
function mainWeapon(first: CreatureRow, byName: ReadonlyMap<string, CreatureRow>): string | undefined {
  // Iterating a Set also visits what is added meanwhile, so this follows `extends`, and stops at a cycle.
  const chain = new Set([first]);
  for (const row of chain) {
    if (cellText(row, WEAPON_KEY) !== '') return cellText(row, WEAPON_KEY);
    if (cellText(row, 'extends') === '') return WEAPON_KEY;
    const parent = byName.get(foldSpelling(cellText(row, 'extends')));
    if (parent !== undefined) chain.add(parent);
  }
  return undefined;
}

/**
 * Reports a system's column in a table that lacks that system's required ones. `Armour`, for example, belongs to one
 * system, and probably means something else in a table for the other. Returns false if it reported one.
 */
function checkRequiredColumns(row: CreatureRow, { layouts }: HeaderMatcher, problems: Problems): boolean {
  if (cellText(row, 'extends') !== '') return true;
  for (const [system, { needsOneOf }] of layouts) {
    const own = row.cells.filter(({ column }) => column.path[0] === system);
    const filled = own.find(({ text }) => text !== '');
    if (!needsOneOf || !filled || own.some(({ column }) => needsOneOf.includes(column.path[1]))) continue;
    const hints = [...layouts].flatMap(([other, { lookalikes }]) => {
      const headers = lookalikes?.[filled.column.path[1]];
      return headers ? ` For ${READERS[other].title}, head it ${headers.map(quote).join(' or ')}.` : [];
    });
    const cause = `this is read as a ${READERS[system].title} stat, but the table has no ${quote(needsOneOf[0])} to go with it.`;
    const asNote = ` If it is a note, head it ${quote(`${filled.headerText} (note)`)}.`;
    problems.add(filled.headerOrigin, cause + hints.join('') + asNote, quote(filled.headerText));
    return false;
  }
  return true;
}

function rowToCreature(row: CreatureRow, weapon: string | undefined, matcher: HeaderMatcher, problems: Problems) {
  const pathOf = ({ column }: CreatureCell) => column.path.map((key) => (key === MAIN_WEAPON ? (weapon ?? key) : key));
  // The creature's origin lists even its empty cells, so that a message can say which cell to type a value into.
  const cells = new Map(row.cells.map((cell) => [foldSpelling(pathOf(cell).join(' ')), cell.origin]));
  let creature = emptyMap({ ...row.name.origin, worksheet: { ...row.name.origin.worksheet, cells } });
  let isValid = checkRequiredColumns(row, matcher, problems);
  for (const cell of [row.name, ...row.cells].filter(({ text }) => text !== '')) {
    const path = pathOf(cell);
    const read = (): void => {
      if (cell === row.name || path[0] === WEAPON_KEY) rejectUnusable(cell.text);
      else if (path.includes(MAIN_WEAPON)) {
        const advice = `name the weapon of ${quote(cellText(row, 'extends'))} that this is for, or a new one`;
        throw new FieldError(`${advice}, in the column "${WEAPON_KEY}"`);
      } else creature = withNewValue(creature, path, readCell(cell, row.worksheet, problems));
    };
    catchFieldError(read, (message) => {
      const keys = path.filter((key) => key !== MAIN_WEAPON);
      problems.add(cell.origin, message, ['creatures', row.name.text, ...keys].join('.'));
      isValid = false;
    });
  }
  if (weapon !== undefined) creature = completeWeapon(creature, row, weapon, matcher);
  return isValid ? creature : badNode(creature.origin);
}

/** Adds the keys of the main weapon that its other cells imply, such as the skill of a weapon that has a range. */
function completeWeapon(written: MapNode, row: CreatureRow, weapon: string, { layouts }: HeaderMatcher): MapNode {
  const nameCell = row.cells.find(({ column, text }) => column.path[0] === WEAPON_KEY && text !== '');
  let creature = written;
  for (const [system, { weapons }] of layouts) {
    if (weapons === undefined) continue;
    const path = [system, weapons.key, weapon];
    // Add a weapon that has only a name, so that it causes an error. Otherwise the creature would silently use fists.
    if (nameCell && !nodeAt(creature, path) && (child(creature, system) || child(creature, 'extends')))
      creature = withNewValue(creature, path, emptyMap(nameCell.origin));
    const implied = weapons.implied(
      (...keys) => textAt(creature, ...path, ...keys),
      (...keys) => textAt(creature, system, ...keys),
    );
    for (const [key, text] of Object.entries(implied))
      creature = withNewValue(creature, [...path, key], toTree(text, (nameCell ?? creature).origin));
  }
  return creature;
}

/** Sets a value, adding any missing maps on the way to it. Throws if another cell has already given it. */
function withNewValue(map: MapNode, path: readonly string[], value: TreeNode, mapOrigin = map.origin): MapNode {
  const [key, ...rest] = path;
  const old = map.entries.get(key)?.node;
  if (old !== undefined && (rest.length === 0 || old.kind !== 'map'))
    throw new FieldError(`${formatOrigin(old.origin)} gives this too; keep one`);
  const inner = old?.kind === 'map' ? old : emptyMap(mapOrigin);
  const node = rest.length === 0 ? value : withNewValue(inner, rest, value, mapOrigin);
  return { ...map, entries: new Map(map.entries).set(key, { node, keyOrigin: node.origin, mapOrigin }) };
}
