import type { SpreadsheetColumn } from '../../engine/system/system-reader.js';
import { FieldError } from '../../schema/fields.js';
import { quote } from '../../schema/spelling.js';
import { FEET, isFormulaError, METRES, NO_VALUE, struckText, type Worksheet } from '../files/worksheet.js';
import type { Problems } from '../problems.js';
import { shapeOf } from '../schema/shape.js';
import { readYaml } from '../tree/read-yaml.js';
import { badNode, type TreeNode } from '../tree/tree.js';
import { isIntegerColumn, schemaOf } from './header-matcher.js';
import type { CreatureCell } from './row-reader.js';

const PROSE_KEYS = ['description', 'credit'];
const MONTH = '(jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)';
/** Matches what a spreadsheet makes of text such as `1-6`: `2024-01-06`, `06/01/24`, `06-Jan` or `Jan-06`. */
const DATE = new RegExp(
  `^(\\d{1,4}([-/.])\\d\\d?\\2\\d{1,4}( [\\d:]+)?|\\d\\d?[-. ]+${MONTH}([-. ]+\\d+)?|${MONTH}-\\d+)$`,
  'i',
);
const IN_METRES = new RegExp(`^([\\d.,]+) ?(${METRES.source})$`, 'i');
const IN_FEET = new RegExp(`^([\\d.,]+) ?(${FEET.source})$`, 'i');
const DICE = /\d*d\d+(?: ?[-+−–] ?(?:\d*d)?\d+)*/.source;
const AVERAGE_THEN_DICE = new RegExp(`^([\\d.,]+) ?\\( ?(${DICE}) ?\\)$`, 'i');
const DICE_THEN_AVERAGE = new RegExp(`^(${DICE}) ?\\( ?[\\d.,]+ ?\\)$`, 'i');

/** Throws if a cell is struck out, is an uncalculated or failed formula, or was auto-converted to a date. */
export function rejectUnusable(text: string): void {
  if (struckText(text) !== undefined)
    throw new FieldError('this cell is struck out; type the new value, clear the cell, or remove the strikethrough');
  if (text === NO_VALUE)
    throw new FieldError(
      'this formula has no stored value; open the workbook in a spreadsheet program, and save it as .xlsx or .ods',
    );
  if (isFormulaError(text)) throw new FieldError(`the spreadsheet has the error ${text} here; mend its formula`);
  if (DATE.test(text))
    throw new FieldError(
      `the spreadsheet has made a date of this (${text}); format the cell as text, and type it again`,
    );
}

/** Stat blocks print an average beside the dice. Integer columns such as HP take the average, others the dice. */
const pickAverageOrDice = (raw: string, column: SpreadsheetColumn): string =>
  isIntegerColumn(column)
    ? raw.replace(AVERAGE_THEN_DICE, '$1')
    : raw.replace(AVERAGE_THEN_DICE, '$2').replace(DICE_THEN_AVERAGE, '$1');

/** Removes the unit from a distance, converts a decimal comma to a point, and drops a trailing `.0`. */
function normaliseNumber(raw: string, { inMetres }: SpreadsheetColumn, { hasDecimalPoints }: Worksheet): string {
  if (inMetres && IN_FEET.test(raw))
    throw new FieldError(`${quote(raw)} is in feet, and could be converted or mean a usual move; write the metres`);
  let text = inMetres ? raw.replace(IN_METRES, '$1') : raw;
  const mayBeThousands = /^[-+]?[1-9]\d{0,2},\d{3}$/.test(text);
  if (!mayBeThousands) text = text.replace(/^([-+]?\d+),(\d+%?)$/, '$1.$2');
  else if (!hasDecimalPoints)
    throw new FieldError(`${text} could be a decimal or thousands; write it with no comma, or with fewer decimals`);
  return text.replace(/^([-+]?\d+)\.00?$/, '$1');
}

/** Converts a cell to the node that the equivalent YAML would give. */
export function readCell({ text: raw, column, origin }: CreatureCell, sheet: Worksheet, problems: Problems): TreeNode {
  const schema = schemaOf(column);
  const kind = schema && shapeOf(schema).kind;
  if (/^null$/i.test(raw)) return { kind: 'null', origin };
  if (PROSE_KEYS.includes(column.path[0]))
    return struckText(raw) === undefined ? { kind: 'text', text: raw, origin } : { kind: 'empty', origin };
  rejectUnusable(raw);
  const withCommas = raw.replace(/,?\s*[;\n]\s*/g, ', ');
  // A cell for a map or a list may hold YAML, and a map may leave out its braces, as in `fire: double; cold: half`.
  const hasBrackets = /^[[{]/.test(raw);
  if (kind !== 'leaf' && (hasBrackets || raw.includes(': ')))
    return readYaml(hasBrackets ? raw : `{ ${withCommas} }`, origin.source, problems, origin) ?? badNode(origin);
  if (kind === 'list') return { kind: 'text', text: withCommas, origin };
  const bare = pickAverageOrDice(raw, column);
  const text = kind === 'leaf' && column.path[0] !== 'extends' ? normaliseNumber(bare, column, sheet) : bare;
  return { kind: 'text', text: text.replaceAll('\n', ' '), origin };
}
