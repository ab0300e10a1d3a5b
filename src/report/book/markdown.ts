import type { NamedText } from '../../engine/system/stat-block-view.js';
import { capitalise } from '../../schema/spelling.js';
import { escapeMarkdown as escapeText } from '../exporters/markdown.js';
import { present, sentences } from '../text/format.js';
import { type Book, type BookEntry, type BookSection, cellText, plainTable } from './book.js';

const heading = (level: number, text: string): string => `${'#'.repeat(level)} ${escapeText(text)}`;

const paragraph = ({ name, text }: NamedText): string => `**${escapeText(name)}.** ${escapeText(text)}`;

function table({ head, rows }: { head: string[]; rows: string[][] }, labelColumns = 1): string {
  const alignments = head.map((_, index) => (index < labelColumns ? '---' : ':-:'));
  const lines = [head.map(escapeText), alignments, ...rows.map((cells) => cells.map(escapeText))];
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function entryBlocks({ number, block, price, grades, advice }: BookEntry, level: number): string[] {
  const { name, description, tags, stats, skills, attacks, traits, abilities } = block;
  const subtitle = present(capitalise(tags.join(', ')), price).join(' · ');
  const skillList = skills.map(({ label, value }) => `${label} ${value}`).join(', ');
  return present(
    // The full stop is escaped, or some renderers would start a numbered list inside the heading.
    `${'#'.repeat(level)} ${number}\\. ${escapeText(name)}`,
    subtitle && `*${escapeText(subtitle)}*`,
    ...description.split(/\n+/).map((line) => line.trim() && `> ${escapeText(line)}`),
    table({ head: stats.map(({ label }) => label), rows: [stats.map(({ value }) => value)] }, 0),
    skillList && paragraph({ name: 'Skills', text: skillList }),
    ...[...attacks, ...traits, ...abilities].map(paragraph),
    grades &&
      table(
        plainTable({ ...grades, corner: `${grades.corner} (chance that a hero dies)` }, (cell) =>
          sentences(cellText(cell), cell.deathChance && `(${cell.deathChance})`),
        ),
      ),
    advice && paragraph(advice),
  );
}

function sectionBody(section: BookSection, level: number): string[] {
  switch (section.kind) {
    case 'legend':
      return section.notes.map(paragraph);
    case 'names':
      return [section.entries.map(({ number, block }) => `${number}. ${escapeText(block.name)}`).join('\n')];
    case 'creatures':
      return section.entries.flatMap((entry) => entryBlocks(entry, level + 1));
    case 'danger': {
      const { corner, head, rows } = section.table;
      const texts = rows.map(({ label, cells }) => [label.block.name, `${label.number}`, ...cells.map(cellText)]);
      return [escapeText(section.caption), table({ head: [corner, 'Entry', ...head], rows: texts })];
    }
  }
}

export function bookMarkdown({ title, parts, credits }: Book): string {
  const level = parts.length > 1 ? 3 : 2;
  const blocks = present(
    heading(1, title),
    ...parts.flatMap((part) => [
      parts.length > 1 ? `## For ${escapeText(part.title)}` : `*For ${escapeText(part.title)}*`,
      ...part.sections.flatMap((section) => [heading(level, section.heading), ...sectionBody(section, level)]),
    ]),
    credits.length > 0 && heading(2, 'Credits'),
    ...credits.map(escapeText),
  );
  return `${blocks.join('\n\n')}\n`;
}
