/** The printable bestiary as a document. It holds the text and the order of the sections, and exporters lay it out. */

import type { NamedText } from '../../engine/system/stat-block-view.js';
import type { StatBlock } from '../creatures/stat-block.js';

export interface Book {
  title: string;
  parts: BookPart[];
  /** The author and licence lines for everything in the book. */
  credits: string[];
}

/** The part of the book that covers one rule system. */
export interface BookPart {
  system: string;
  title: string;
  entries: BookEntry[];
  sections: BookSection[];
}

export type BookSection = { heading: string } & (
  | { kind: 'legend'; notes: NamedText[] }
  | { kind: 'names' | 'creatures'; entries: BookEntry[] }
  | { kind: 'danger'; caption: string; table: BookTable<BookEntry> }
);

export interface BookEntry {
  /** The entry number, from 1 in name order. The indexes use it, because page numbers are unknown until printing. */
  number: number;
  block: StatBlock;
  /** The printed price, such as "9 XP". It is set only for systems whose price measures threat. */
  price?: string;
  /** The number of this creature that makes each grade of fight, for each tier of the party. */
  grades?: BookTable<string>;
  /** Advice on how to play the creature. */
  advice?: NamedText;
}

/** `corner` heads the column of row labels, and `head` heads the columns of `cells`. */
export interface BookTable<Label> {
  corner: string;
  head: string[];
  rows: { label: Label; cells: BookCell[] }[];
}

export interface BookCell {
  figure: string;
  /** Footnote marks, which the legend explains. */
  marks?: string;
  /** The chance that a hero dies against this many of the creature, as a percentage. */
  deathChance?: string;
}

export const cellText = ({ figure, marks = '' }: BookCell): string => `${figure}${marks}`;

/** Returns a table as rows of plain text, for exporters that do not style its parts. */
export const plainTable = ({ corner, head, rows }: BookTable<string>, textOf = cellText) => ({
  head: [corner, ...head],
  rows: rows.map(({ label, cells }) => [label, ...cells.map(textOf)]),
});
