import type { Content } from '../model/build.js';
import { printable } from '../text/printable.js';
import { type TextBlock, textBlocksOf } from './text-blocks.js';

const MARKUP_PATTERNS = [
  /[\\`*[\]<>|~&#$@!]/u,
  // An underscore inside a word, as in every metric name, is not markup and is left alone.
  /(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/u,
  // At the start of a line, these begin a list or underline a heading.
  /^[-+=]|(?<=^\d+)[.)](?= |$)/u,
  // This colon would make a link or an emoji.
  /:(?=\/\/|\w+:)/u,
];
const MARKUP = new RegExp(MARKUP_PATTERNS.map(({ source }) => source).join('|'), 'gu');

export const escapeMarkdown = (text: string): string => printable(text).trim().replace(MARKUP, '\\$&');

const tableRow = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;

function renderBlock(block: Exclude<TextBlock, { kind: 'gap' }>): string {
  switch (block.kind) {
    case 'heading':
      return `### ${escapeMarkdown(block.text)}`;
    case 'verdict':
      return `**${escapeMarkdown(block.text)}**`;
    case 'paragraph':
      return escapeMarkdown(block.text);
    case 'list':
      return block.items.map((item) => `- ${escapeMarkdown(item)}`).join('\n');
    case 'code':
      return block.lines.map((line) => `    ${printable(line)}`).join('\n');
    case 'table': {
      const [head, ...rows] = [block.head, ...block.rows].map((cells) => cells.map(escapeMarkdown));
      const alignments = head.map((_, column) => (column < block.labels ? '---' : '--:'));
      return [head, alignments, ...rows].map(tableRow).join('\n');
    }
  }
}

export function toMarkdown(content: Content): string {
  // Markdown has an empty line between all blocks, so it needs no gaps.
  const blocks = textBlocksOf(content).filter((block) => block.kind !== 'gap');
  return `${blocks.map(renderBlock).join('\n\n')}\n`;
}
