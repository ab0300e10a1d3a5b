import type { Column } from '../../engine/system-reader.js';
import { Unreadable } from '../../schema/fields.js';
import { quote } from '../../schema/spelling.js';
import type { Origin, Problems } from '../problems.js';
import { readYaml } from '../read-yaml.js';
import { shapeOf } from '../shape.js';
import type { Node } from '../tree.js';
import { holdsWholeNumbers, withinCreature } from './columns.js';
import { FEET, type Grid, isError, METRES, NO_VALUE, struckText } from './grid.js';

const PROSE = ['description', 'credit'];
const MONTH = '(jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)';
const DATE = new RegExp(
  `^(\\d{1,4}([-/.])\\d\\d?\\2\\d{1,4}( [\\d:]+)?|\\d\\d?[-. ]+${MONTH}([-. ]+\\d+)?|${MONTH}-\\d+)$`,
  'i',
);
const inUnit = (unit: RegExp): RegExp => new RegExp(`^([\\d.,]+) ?(${unit.source})$`, 'i');
const DICE = /\d*d\d+(?: ?[-+−–] ?(?:\d*d)?\d+)*/.source;
const AVERAGE_THEN_DICE = new RegExp(`^([\\d.,]+) ?\\( ?(${DICE}) ?\\)$`, 'i');
const DICE_THEN_AVERAGE = new RegExp(`^(${DICE}) ?\\( ?[\\d.,]+ ?\\)$`, 'i');
const [IN_METRES, IN_FEET] = [inUnit(METRES), inUnit(FEET)];

/** Refuses what the spreadsheet put in the place of what was typed. */
export function refuseMangled(text: string): void {
  if (struckText(text) !== undefined)
    throw new Unreadable('this cell is struck out; type the new value, clear the cell, or remove the strikethrough');
  if (text === NO_VALUE)
    throw new Unreadable(
      'this formula has no stored value; open the workbook in a spreadsheet program, and save it as .xlsx or .ods',
    );
  if (isError(text)) throw new Unreadable(`the spreadsheet has the error ${text} here; mend its formula`);
  if (DATE.test(text))
    throw new Unreadable(
      `the spreadsheet has made a date of this (${text}); format the cell as text, and type it again`,
    );
}

/** Stat blocks print an average beside its dice. A whole number, such as HP, is the average, and damage is the dice. */
const withoutAside = (typed: string, column: Column): string =>
  holdsWholeNumbers(column)
    ? typed.replace(AVERAGE_THEN_DICE, '$1')
    : typed.replace(AVERAGE_THEN_DICE, '$2').replace(DICE_THEN_AVERAGE, '$1');

function figures(typed: string, { inMetres }: Column, { hasDecimalPoints }: Grid): string {
  if (inMetres && IN_FEET.test(typed))
    throw new Unreadable(`${quote(typed)} is in feet, and could be converted or mean a usual move; write the metres`);
  let text = inMetres ? typed.replace(IN_METRES, '$1') : typed;
  if (!/^[-+]?[1-9]\d{0,2},\d{3}$/.test(text)) text = text.replace(/^([-+]?\d+),(\d+%?)$/, '$1.$2');
  else if (!hasDecimalPoints)
    throw new Unreadable(`${text} could be a decimal or thousands; write it with no comma, or with fewer decimals`);
  return text.replace(/^([-+]?\d+)\.00?$/, '$1');
}

/** A cell as the value that YAML would have. */
export function readCell(typed: string, column: Column, grid: Grid, at: Origin, problems: Problems): Node {
  const { schema } = withinCreature(column.path) ?? {};
  const shape = schema && shapeOf(schema);
  if (/^null$/i.test(typed)) return { kind: 'null', at };
  if (PROSE.includes(column.path[0]))
    return struckText(typed) === undefined ? { kind: 'text', text: typed, at } : { kind: 'empty', at };
  refuseMangled(typed);
  const withCommas = typed.replace(/,?\s*[;\n]\s*/g, ', ');
  if (shape?.kind !== 'leaf' && /^[[{]|: /.test(typed))
    return readYaml(/^[[{]/.test(typed) ? typed : `{ ${withCommas} }`, at.source, problems, at) ?? { kind: 'bad', at };
  if (shape?.kind === 'list') return { kind: 'text', text: withCommas, at };
  const bare = withoutAside(typed, column);
  const text = shape?.kind === 'leaf' && column.path[0] !== 'extends' ? figures(bare, column, grid) : bare;
  return { kind: 'text', text: text.replaceAll('\n', ' '), at };
}
