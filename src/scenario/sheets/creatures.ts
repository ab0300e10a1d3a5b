import { Unreadable } from '../../schema/fields.js';
import { fold, quote } from '../../schema/spelling.js';
import { READERS } from '../../systems/all-readers.js';
import { type Origin, type Problems, whereIs } from '../problems.js';
import { child, emptyMap, type MapNode, type Node, nodeAt } from '../tree.js';
import { type Columns, MAIN_WEAPON, WEAPON } from './columns.js';
import type { Cell, Row } from './rows.js';
import { readCell, refuseMangled } from './values.js';

const textIn = ({ cells }: Row, key: string): string => cells.find(({ column }) => column.path[0] === key)?.text ?? '';

/** The rows as the `creatures` of a YAML file. */
export function creaturesOf(rows: readonly Row[], columns: Columns, at: Origin, problems: Problems): MapNode {
  const byName = new Map<string, Row>();
  for (const row of rows) {
    const { text, at } = row.name;
    const twin = byName.get(fold(text));
    if (twin === undefined) byName.set(fold(text), row);
    else problems.add(at, `${quote(text)} stands twice (also in ${whereIs(twin.name.at)}); rename or remove one`);
  }
  const entries = [...byName.values()].map((row) => {
    const node = creatureOf(row, mainWeapon(row, byName), columns, problems);
    return [row.name.text, { node, keyAt: node.at, typedIn: at }] as const;
  });
  return { kind: 'map', entries: new Map(entries), at };
}

/** A row that names no weapon means that of the row that it extends. That of another file's creature is not known. */
function mainWeapon(first: Row, byName: ReadonlyMap<string, Row>): string | undefined {
  const lineage = new Set([first]);
  for (const row of lineage) {
    if (textIn(row, WEAPON) !== '') return textIn(row, WEAPON);
    if (textIn(row, 'extends') === '') return WEAPON;
    const parent = byName.get(fold(textIn(row, 'extends')));
    if (parent !== undefined) lineage.add(parent);
  }
  return undefined;
}

/** A column such as `Armour` belongs to one system, and in a table for another it is probably meant as something else. */
function hasWhatSystemsNeed(row: Row, { layouts }: Columns, problems: Problems): boolean {
  if (textIn(row, 'extends') !== '') return true;
  return [...layouts].every(([system, { needsOneOf }]) => {
    const own = row.cells.filter(({ column }) => column.path[0] === system);
    const stray = own.find(({ text }) => text !== '');
    if (!needsOneOf || !stray || own.some(({ column }) => needsOneOf.includes(column.path[1]))) return true;
    const others = [...layouts].flatMap(([other, { lookalikes }]) => {
      const headers = lookalikes?.[stray.column.path[1]];
      return headers ? ` For ${READERS[other].title}, head it ${headers.map(quote).join(' or ')}.` : [];
    });
    const cause = `this is read as a ${READERS[system].title} stat, but the table has no ${quote(needsOneOf[0])} to go with it.`;
    const asNote = ` If it is a note, head it ${quote(`${stray.headerText} (note)`)}.`;
    problems.add(stray.headerAt, cause + others.join('') + asNote, quote(stray.headerText));
    return false;
  });
}

function creatureOf(row: Row, weapon: string | undefined, columns: Columns, problems: Problems): Node {
  const pathOf = ({ column }: Cell) => column.path.map((key) => (key === MAIN_WEAPON ? (weapon ?? key) : key));
  const cells = new Map(row.cells.map((cell) => [fold(pathOf(cell).join(' ')), cell.at]));
  const start = emptyMap({ ...row.name.at, sheet: { ...row.name.at.sheet, cells } });
  let creature = start;
  let isSound = hasWhatSystemsNeed(row, columns, problems);
  for (const cell of [row.name, ...row.cells].filter(({ text }) => text !== '')) {
    const path = pathOf(cell);
    try {
      if (cell === row.name || path[0] === WEAPON) refuseMangled(cell.text);
      else if (path.includes(MAIN_WEAPON))
        throw new Unreadable(
          `name the weapon of ${quote(textIn(row, 'extends'))} that this is for, or a new one, in the column "${WEAPON}"`,
        );
      else creature = put(creature, path, readCell(cell.text, cell.column, row.grid, cell.at, problems), start.at);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      problems.add(cell.at, error.message, ['creatures', row.name.text, ...path.filter(Boolean)].join('.'));
      isSound = false;
    }
  }
  for (const [system, { weapons }] of columns.layouts) {
    if (weapons === undefined || weapon === undefined) continue;
    const path = [system, weapons.key, weapon];
    const named = row.cells.find(({ column, text }) => column.path[0] === WEAPON && text !== '');
    // A weapon with nothing but a name is told what it lacks, where fists would be played unnoticed.
    if (named && !nodeAt(creature, path) && (child(creature, system) || child(creature, 'extends')))
      creature = put(creature, path, emptyMap(named.at), start.at);
    const textAt =
      (from: readonly string[]) =>
      (...keys: string[]) => {
        const node = nodeAt(creature, [...from, ...keys]);
        return node?.kind === 'text' ? node.text : undefined;
      };
    for (const [key, text] of Object.entries(weapons.implied(textAt(path), textAt([system]))))
      creature = put(creature, [...path, key], { kind: 'text', text, at: named?.at ?? start.at }, start.at);
  }
  return isSound ? creature : { kind: 'bad', at: start.at };
}

function put(map: MapNode, [key, ...rest]: readonly string[], value: Node, row: Origin): MapNode {
  const old = map.entries.get(key)?.node;
  if (old !== undefined && (rest.length === 0 || old.kind !== 'map'))
    throw new Unreadable(`${whereIs(old.at)} gives this too; keep one`);
  const node = rest.length === 0 ? value : put(old?.kind === 'map' ? old : emptyMap(row), rest, value, row);
  return { ...map, entries: new Map(map.entries).set(key, { node, keyAt: node.at, typedIn: row }) };
}
