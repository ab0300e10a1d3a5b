import type { Prose } from '../report.js';
import { printable } from './printable.js';

/** An underscore within a word is no markup, and every metric's name has one. */
export const escapeMarkdown = (text: string): string =>
  printable(text)
    .trim()
    .replace(
      /[\\`*[\]<>|~&#$@!]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[-+=]|(?<=^\d+)[.)](?= |$)|:(?=\/\/|\w+:)/gu,
      '\\$&',
    );

function blockMarkdown(block: Prose): string {
  if ('heading' in block) return `### ${escapeMarkdown(block.heading)}`;
  if ('headline' in block) return `**${escapeMarkdown(block.headline)}**`;
  if ('text' in block) return escapeMarkdown(block.text);
  return block.items.map((item) => `- ${escapeMarkdown(item)}`).join('\n');
}

export const toMarkdown = (blocks: readonly Prose[]): string => `${blocks.map(blockMarkdown).join('\n\n')}\n`;
