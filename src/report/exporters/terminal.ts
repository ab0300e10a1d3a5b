import Table from 'cli-table3';
import { isPageOnly, type PageOnlyBlock, type ReportBlock } from '../model/report.js';
import { printable } from './printable.js';

const BORDERS = [
  'top',
  'top-mid',
  'top-left',
  'top-right',
  'bottom',
  'bottom-mid',
  'bottom-left',
  'bottom-right',
  'left',
  'left-mid',
  'mid',
  'mid-mid',
  'right',
  'right-mid',
  'middle',
];
/** Tables are truncated because the table library takes quadratic time in the number of rows. */
const MAX_ROWS = 200;

type TextStyle = 'bold' | 'underline' | 'dim';
export type StyleText = (style: TextStyle | TextStyle[], text: string) => string;

/** Renders blocks as terminal text, skipping the page-only ones. Pass `false` for unstyled text. */
export function toTerminal(allBlocks: readonly ReportBlock[], styleText: StyleText | false): string {
  const blocks = allBlocks.filter((block): block is Exclude<ReportBlock, PageOnlyBlock> => !isPageOnly(block));
  const styled = (style: TextStyle | TextStyle[], text: string): string =>
    styleText ? styleText(style, printable(text)) : printable(text);
  const parts = blocks.map((block, index) => {
    if ('heading' in block) return `${index > 0 ? '\n' : ''}${styled(['bold', 'underline'], block.heading)}`;
    if ('headline' in block) return styled('bold', block.headline);
    if ('text' in block) return printable(block.text);
    if ('items' in block) return block.items.map((item) => `  - ${printable(item)}`).join('\n');
    if ('preformatted' in block) return block.preformatted.map(printable).join('\n');
    const table = new Table({
      head: block.head.map((cell) => styled('dim', cell)),
      chars: Object.fromEntries(BORDERS.map((part) => [part, ''])),
      style: { head: [], border: [], 'padding-left': 2, 'padding-right': 0, compact: true },
      colAligns: block.head.map((_, column) => (column < (block.labels ?? 1) ? 'left' : 'right')),
    });
    table.push(...block.rows.slice(0, MAX_ROWS).map((row) => row.map(printable)));
    const overflowNote = block.rows.length > MAX_ROWS ? `\n  … and ${block.rows.length - MAX_ROWS} more rows.` : '';
    const gap = index > 0 && 'rows' in blocks[index - 1] ? '\n' : '';
    return gap + table.toString().replace(/ +$/gm, '') + overflowNote;
  });
  return parts.join('\n');
}
