import { FieldError } from '../../schema/fields.js';
import { foldSpelling, quote } from '../../schema/spelling.js';
import { READERS } from '../../systems/all-readers.js';
import { formatOrigin, type Origin, type Problems } from '../problems.js';
import { child, emptyMap, type MapNode, nodeAt, type TreeNode } from '../tree/tree.js';
import { type HeaderMatcher, MAIN_WEAPON, WEAPON_KEY } from './header-matcher.js';
import { readCell, rejectMangled } from './read-cell.js';
import type { CreatureCell, CreatureRow } from './row-reader.js';

const cellText = ({ cells }: CreatureRow, key: string): string =>
  cells.find(({ column }) => column.path[0] === key)?.text ?? '';

/** Converts spreadsheet rows to the `creatures` section of a scenario. */
export function rowsToCreatures(
  rows: readonly CreatureRow[],
  matcher: HeaderMatcher,
  origin: Origin,
  problems: Problems,
): MapNode {
  const byName = new Map<string, CreatureRow>();
  for (const row of rows) {
    const { text, origin } = row.name;
    const duplicate = byName.get(foldSpelling(text));
    if (duplicate === undefined) byName.set(foldSpelling(text), row);
    else
      problems.add(
        origin,
        `${quote(text)} stands twice (also in ${formatOrigin(duplicate.name.origin)}); rename or remove one`,
      );
  }
  const entries = [...byName.values()].map((row) => {
    const node = rowToCreature(row, mainWeapon(row, byName), matcher, problems);
    return [row.name.text, { node, keyOrigin: node.origin, mapOrigin: origin }] as const;
  });
  return { kind: 'map', entries: new Map(entries), origin };
}

/** Returns the name of a row's main weapon, which it may inherit. Returns undefined if it comes from another file. */
function mainWeapon(first: CreatureRow, byName: ReadonlyMap<string, CreatureRow>): string | undefined {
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
 * system, and probably means something else in a table for the other.
 */
function checkRequiredColumns(row: CreatureRow, { layouts }: HeaderMatcher, problems: Problems): boolean {
  if (cellText(row, 'extends') !== '') return true;
  return [...layouts].every(([system, { needsOneOf }]) => {
    const own = row.cells.filter(({ column }) => column.path[0] === system);
    const filled = own.find(({ text }) => text !== '');
    if (!needsOneOf || !filled || own.some(({ column }) => needsOneOf.includes(column.path[1]))) return true;
    const hints = [...layouts].flatMap(([other, { lookalikes }]) => {
      const headers = lookalikes?.[filled.column.path[1]];
      return headers ? ` For ${READERS[other].title}, head it ${headers.map(quote).join(' or ')}.` : [];
    });
    const cause = `this is read as a ${READERS[system].title} stat, but the table has no ${quote(needsOneOf[0])} to go with it.`;
    const asNote = ` If it is a note, head it ${quote(`${filled.headerText} (note)`)}.`;
    problems.add(filled.headerOrigin, cause + hints.join('') + asNote, quote(filled.headerText));
    return false;
  });
}

function rowToCreature(
  row: CreatureRow,
  weapon: string | undefined,
  matcher: HeaderMatcher,
  problems: Problems,
): TreeNode {
  const pathOf = ({ column }: CreatureCell) => column.path.map((key) => (key === MAIN_WEAPON ? (weapon ?? key) : key));
  const cells = new Map(row.cells.map((cell) => [foldSpelling(pathOf(cell).join(' ')), cell.origin]));
  const start = emptyMap({ ...row.name.origin, worksheet: { ...row.name.origin.worksheet, cells } });
  let creature = start;
  let isValid = checkRequiredColumns(row, matcher, problems);
  for (const cell of [row.name, ...row.cells].filter(({ text }) => text !== '')) {
    const path = pathOf(cell);
    try {
      if (cell === row.name || path[0] === WEAPON_KEY) rejectMangled(cell.text);
      else if (path.includes(MAIN_WEAPON))
        throw new FieldError(
          `name the weapon of ${quote(cellText(row, 'extends'))} that this is for, or a new one, in the column "${WEAPON_KEY}"`,
        );
      else
        creature = setAtPath(
          creature,
          path,
          readCell(cell.text, cell.column, row.worksheet, cell.origin, problems),
          start.origin,
        );
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
      problems.add(cell.origin, error.message, ['creatures', row.name.text, ...path.filter(Boolean)].join('.'));
      isValid = false;
    }
  }
  for (const [system, { weapons }] of matcher.layouts) {
    if (weapons === undefined || weapon === undefined) continue;
    const path = [system, weapons.key, weapon];
    const weaponCell = row.cells.find(({ column, text }) => column.path[0] === WEAPON_KEY && text !== '');
    // Add a weapon that has only a name, so that it causes an error. Otherwise the creature would silently use fists.
    if (weaponCell && !nodeAt(creature, path) && (child(creature, system) || child(creature, 'extends')))
      creature = setAtPath(creature, path, emptyMap(weaponCell.origin), start.origin);
    const textAt =
      (from: readonly string[]) =>
      (...keys: string[]) => {
        const node = nodeAt(creature, [...from, ...keys]);
        return node?.kind === 'text' ? node.text : undefined;
      };
    for (const [key, text] of Object.entries(weapons.implied(textAt(path), textAt([system]))))
      creature = setAtPath(
        creature,
        [...path, key],
        { kind: 'text', text, origin: weaponCell?.origin ?? start.origin },
        start.origin,
      );
  }
  return isValid ? creature : { kind: 'bad', origin: start.origin };
}

function setAtPath(map: MapNode, [key, ...rest]: readonly string[], value: TreeNode, rowOrigin: Origin): MapNode {
  const old = map.entries.get(key)?.node;
  if (old !== undefined && (rest.length === 0 || old.kind !== 'map'))
    throw new FieldError(`${formatOrigin(old.origin)} gives this too; keep one`);
  const node =
    rest.length === 0 ? value : setAtPath(old?.kind === 'map' ? old : emptyMap(rowOrigin), rest, value, rowOrigin);
  return { ...map, entries: new Map(map.entries).set(key, { node, keyOrigin: node.origin, mapOrigin: rowOrigin }) };
}
