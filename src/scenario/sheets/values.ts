import type { Column } from '../../engine/system-reader.js';
import { Unreadable } from '../../schema/fields.js';
import { quote } from '../../schema/spelling.js';
import type { Origin, Problems } from '../problems.js';
import { readYaml } from '../read-yaml.js';
import { shapeOf } from '../shape.js';
import type { Node } from '../tree.js';
import { FEET, METRES, withinCreature } from './columns.js';
import { type Grid, NO_VALUE } from './grid.js';

const MONTH = '(jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)';
const DATE = new RegExp(
  `^(\\d{1,4}([-/.])\\d\\d?\\2\\d{1,4}( [\\d:]+)?|\\d\\d?[-. ]+${MONTH}([-. ]+\\d+)?|${MONTH}-\\d+)$`,
  'i',
);
const inUnit = (unit: RegExp): RegExp => new RegExp(`^([\\d.,]+) ?(${unit.source})$`, 'i');
const [IN_METRES, IN_FEET] = [inUnit(METRES), inUnit(FEET)];

/** Refuses what the spreadsheet put in the place of what was typed. */
export function refuseMangled(text: string): void {
  if (text === NO_VALUE)
    throw new Unreadable('this formula has no stored value; open the workbook in a spreadsheet program, and save it');
  if (/^(#[A-Z_/0]+[!?]|#N\/A|#NV|#{3,}|Err:\d+)$/.test(text))
    throw new Unreadable(`the spreadsheet has the error ${text} here; mend its formula`);
  if (DATE.test(text))
    throw new Unreadable(
      `the spreadsheet has made a date of this (${text}); format the cell as text, and type it again`,
    );
}

function figures(typed: string, { inMetres }: Column, isWhole: boolean, { hasDecimalPoints }: Grid): string {
  if (inMetres && IN_FEET.test(typed))
    throw new Unreadable(`${quote(typed)} is in feet, and could be converted or mean a usual move; write the metres`);
  let text = inMetres ? typed.replace(IN_METRES, '$1') : typed;
  if (isWhole) text = text.replace(/^([\d.,]+) ?\( ?\d*d\d+( ?[-+−–] ?\d+)? ?\)$/i, '$1');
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
  if (column.path[0] === 'description') return { kind: 'text', text: typed, at };
  refuseMangled(typed);
  if (shape?.kind !== 'leaf' && /^[[{]|: /.test(typed))
    return readYaml(/^[[{]/.test(typed) ? typed : `{ ${typed} }`, at.source, problems, at) ?? { kind: 'bad', at };
  if (shape?.kind === 'list') return { kind: 'text', text: typed.replace(/[;\n]/g, ','), at };
  const isWhole = [shape?.traits.leaf?.type].flat().includes('integer');
  const text = shape?.kind === 'leaf' && column.path[0] !== 'extends' ? figures(typed, column, isWhole, grid) : typed;
  return { kind: 'text', text: text.replaceAll('\n', ' '), at };
}
