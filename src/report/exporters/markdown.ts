import type { ProseBlock } from '../model/report.js';
import { printable } from './printable.js';

/** Escapes Markdown syntax. An underscore inside a word, as in every metric name, is not markup and is left alone. */
export const escapeMarkdown = (text: string): string =>
  printable(text)
    .trim()
    .replace(
      /[\\`*[\]<>|~&#$@!]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[-+=]|(?<=^\d+)[.)](?= |$)|:(?=\/\/|\w+:)/gu,
      '\\$&',
    );

function blockMarkdown(block: ProseBlock): string {
  if ('heading' in block) return `### ${escapeMarkdown(block.heading)}`;
  if ('headline' in block) return `**${escapeMarkdown(block.headline)}**`;
  if ('text' in block) return escapeMarkdown(block.text);
  return block.items.map((item) => `- ${escapeMarkdown(item)}`).join('\n');
}

export const toMarkdown = (blocks: readonly ProseBlock[]): string => `${blocks.map(blockMarkdown).join('\n\n')}\n`;
