import type { Content } from '../model/build.js';
import { printable } from '../text/printable.js';
import { type TextBlock, textBlocksOf } from './text-blocks.js';

/** Escapes Markdown syntax. An underscore inside a word, as in every metric name, is not markup and is left alone. */
export const escapeMarkdown = (text: string): string =>
  printable(text)
    .trim()
    .replace(
      /[\\`*[\]<>|~&#$@!]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[-+=]|(?<=^\d+)[.)](?= |$)|:(?=\/\/|\w+:)/gu,
      '\\$&',
    );

const tableRow = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;

function renderBlock(block: TextBlock): string | [] {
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
    case 'gap':
      return [];
  }
}

export const toMarkdown = (content: Content): string => `${textBlocksOf(content).flatMap(renderBlock).join('\n\n')}\n`;
