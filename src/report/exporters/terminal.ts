import CliTable from 'cli-table3';
import { type Content, section, verdict } from '../model/build.js';
import type { Report, Table } from '../model/report.js';
import { printable } from '../text/printable.js';
import { type TextBlock, textBlocksOf } from './text-blocks.js';

/** The table library draws every border unless its character is blank. */
const BORDERS = [
  ...['top', 'bottom'].flatMap((edge) => [edge, `${edge}-mid`, `${edge}-left`, `${edge}-right`]),
  ...['left', 'mid', 'right'].flatMap((edge) => [edge, `${edge}-mid`]),
  'middle',
];
/** Tables are truncated because the table library takes quadratic time in the number of rows. */
const MAX_ROWS = 200;

type TextStyle = 'bold' | 'underline' | 'dim';
export type StyleText = (style: TextStyle | TextStyle[], text: string) => string;

const unstyled: StyleText = (_style, text) => text;

function renderTable({ head, rows, labels }: Table, styleText: StyleText): string {
  const table = new CliTable({
    head: head.map((cell) => styleText('dim', printable(cell))),
    chars: Object.fromEntries(BORDERS.map((part) => [part, ''])),
    style: { head: [], border: [], 'padding-left': 2, 'padding-right': 0, compact: true },
    colAligns: head.map((_, column) => (column < labels ? 'left' : 'right')),
  });
  table.push(...rows.slice(0, MAX_ROWS).map((row) => row.map(printable)));
  const overflowNote = rows.length > MAX_ROWS ? `\n  … and ${rows.length - MAX_ROWS} more rows.` : '';
  return table.toString().replace(/ +$/gm, '') + overflowNote;
}

function renderBlock(block: TextBlock, previous: TextBlock | undefined, styleText: StyleText): string {
  switch (block.kind) {
    case 'heading':
      return `${previous ? '\n' : ''}${styleText(['bold', 'underline'], printable(block.text))}`;
    case 'verdict':
      return styleText('bold', printable(block.text));
    case 'paragraph':
      return printable(block.text);
    case 'list':
      return block.items.map((item) => `  - ${printable(item)}`).join('\n');
    case 'code':
      return block.lines.map(printable).join('\n');
    case 'table':
      return `${previous?.kind === 'table' ? '\n' : ''}${renderTable(block, styleText)}`;
    case 'gap':
      return '';
  }
}

/** Renders content as terminal text. It is plain unless `styleText` is given. */
export const toTerminal = (content: Content, styleText: StyleText | false = false): string =>
  textBlocksOf(content)
    .map((block, index, blocks) => renderBlock(block, blocks[index - 1], styleText || unstyled))
    .join('\n');

/** Returns everything that the terminal shows of a report, apart from its warnings. */
export const terminalContent = ({ title, headline, terminalOpening, parts }: Report): Content => [
  terminalOpening.includes('title') && section(title, []),
  terminalOpening.includes('headline') && verdict(headline),
  parts,
];
