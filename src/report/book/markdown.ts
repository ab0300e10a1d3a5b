import type { NamedText, StatField } from '../creatures/stat-block.js';
import { escapeMarkdown as escapeText } from '../exporters/markdown.js';
import { capitalise } from '../text/format.js';
import type { Book, BookCreature, BookPart, BookTable } from './book.js';

const tableRow = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;

const table = ({ head, rows }: BookTable, labelColumns = 1): string =>
  [
    tableRow(head.map(escapeText)),
    tableRow(head.map((_, index) => (index < labelColumns ? '---' : ':-:'))),
    ...rows.map((cells) => tableRow(cells.map(escapeText))),
  ].join('\n');

const namedParagraph = ({ name, text: body }: NamedText): string => `**${escapeText(name)}.** ${escapeText(body)}`;

const statTable = (stats: readonly StatField[]): string =>
  table({ head: stats.map(({ label }) => label), rows: [stats.map(({ value }) => value)] }, 0);

function creatureBlocks(
  { number, block, worth, fights, play }: BookCreature,
  headingPrefix: string,
): (string | false | undefined)[] {
  const { name, description, tags, stats, skills, attacks, traits, abilities } = block;
  const subtitle = [capitalise(tags.join(', ')), worth].filter(Boolean).join(' · ');
  return [
    `${headingPrefix} ${number}\\. ${escapeText(name)}`,
    subtitle && `*${escapeText(subtitle)}*`,
    ...description.split(/\n+/).map((paragraph) => paragraph.trim() && `> ${escapeText(paragraph)}`),
    statTable(stats),
    skills.length > 0 &&
      namedParagraph({ name: 'Skills', text: skills.map(({ label, value }) => `${label} ${value}`).join(', ') }),
    ...[...attacks, ...traits, ...abilities].map(namedParagraph),
    fights && table(fights),
    play && namedParagraph(play),
  ];
}

function partBlocks({ key, creatures, byDanger }: BookPart, headingPrefix: string) {
  return [
    `${headingPrefix} How to read an entry`,
    ...key.map(namedParagraph),
    `${headingPrefix} Index by name`,
    creatures.map(({ number, block }) => `${number}. ${escapeText(block.name)}`).join('\n'),
    `${headingPrefix} Creatures`,
    ...creatures.flatMap((creature) => creatureBlocks(creature, `${headingPrefix}#`)),
    ...(byDanger
      ? [
          `${headingPrefix} Index by danger`,
          escapeText(byDanger.about),
          table({
            head: ['Creature', 'Entry', ...byDanger.head],
            rows: byDanger.rows.map(({ creature, cells }) => [creature.block.name, String(creature.number), ...cells]),
          }),
        ]
      : []),
  ];
}

export function bookMarkdown({ title, parts, credits }: Book): string {
  const blocks = parts.flatMap((part) =>
    parts.length > 1
      ? [`## For ${escapeText(part.title)}`, ...partBlocks(part, '###')]
      : [`*For ${escapeText(part.title)}*`, ...partBlocks(part, '##')],
  );
  const creditBlocks = credits.length > 0 ? ['## Credits', ...credits.map(escapeText)] : [];
  return `${[`# ${escapeText(title)}`, ...blocks, ...creditBlocks].filter(Boolean).join('\n\n')}\n`;
}
