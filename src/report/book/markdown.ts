import type { Entry, Stat } from '../creatures/stat-block.js';
import { escapeMarkdown as text } from '../formats/markdown.js';
import { capitalised } from '../words.js';
import type { Book, Creature, Grid, Part } from './book.js';

const row = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;

const table = ({ head, rows }: Grid, labels = 1): string =>
  [
    row(head.map(text)),
    row(head.map((_, at) => (at < labels ? '---' : ':-:'))),
    ...rows.map((cells) => row(cells.map(text))),
  ].join('\n');

const line = ({ name, text: words }: Entry): string => `**${text(name)}.** ${text(words)}`;

const statTable = (stats: readonly Stat[]): string =>
  table({ head: stats.map(({ label }) => label), rows: [stats.map(({ value }) => value)] }, 0);

function creatureBlocks(
  { number, block, worth, fights, play }: Creature,
  level: string,
): (string | false | undefined)[] {
  const { name, description, tags, stats, skills, attacks, traits, abilities } = block;
  const kind = [capitalised(tags.join(', ')), worth].filter(Boolean).join(' · ');
  return [
    `${level} ${number}\\. ${text(name)}`,
    kind && `*${text(kind)}*`,
    ...description.split(/\n+/).map((each) => each.trim() && `> ${text(each)}`),
    statTable(stats),
    skills.length > 0 &&
      line({ name: 'Skills', text: skills.map(({ label, value }) => `${label} ${value}`).join(', ') }),
    ...[...attacks, ...traits, ...abilities].map(line),
    fights && table(fights),
    play && line(play),
  ];
}

function partBlocks({ key, creatures, byDanger }: Part, level: string) {
  return [
    `${level} How to read an entry`,
    ...key.map(line),
    `${level} Index by name`,
    creatures.map(({ number, block }) => `${number}. ${text(block.name)}`).join('\n'),
    `${level} Creatures`,
    ...creatures.flatMap((creature) => creatureBlocks(creature, `${level}#`)),
    ...(byDanger
      ? [
          `${level} Index by danger`,
          text(byDanger.about),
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
      ? [`## For ${text(part.title)}`, ...partBlocks(part, '###')]
      : [`*For ${text(part.title)}*`, ...partBlocks(part, '##')],
  );
  const creditBlocks = credits.length > 0 ? ['## Credits', ...credits.map(text)] : [];
  return `${[`# ${text(title)}`, ...blocks, ...creditBlocks].filter(Boolean).join('\n\n')}\n`;
}
