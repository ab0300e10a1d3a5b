import Table from 'cli-table3';
import { type Block, type Exhibit, isExhibit } from '../report.js';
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
/** The table library takes time that grows with the square of the rows. */
const MOST_ROWS = 200;

type Style = 'bold' | 'underline' | 'dim';
export type Paint = (style: Style | Style[], text: string) => string;

export function toTerminal(all: readonly Block[], paint: Paint | false): string {
  const blocks = all.filter((block): block is Exclude<Block, Exhibit> => !isExhibit(block));
  const styled = (style: Style | Style[], text: string): string =>
    paint ? paint(style, printable(text)) : printable(text);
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
    table.push(...block.rows.slice(0, MOST_ROWS).map((row) => row.map(printable)));
    const more = block.rows.length > MOST_ROWS ? `\n  … and ${block.rows.length - MOST_ROWS} more rows.` : '';
    const gap = index > 0 && 'rows' in blocks[index - 1] ? '\n' : '';
    return gap + table.toString().replace(/ +$/gm, '') + more;
  });
  return parts.join('\n');
}
