/** The output of `book --json`. Its keys are public, so they are declared here, apart from the document's own names. */

import { type Book, type BookEntry, cellText, plainTable } from './book.js';

type TextJson = { name: string; text: string };
/** `path` gives the keys below `creatures.NAME.SYSTEM` that set the stat, if it can be set. */
type StatJson = { label: string; value: string; path?: readonly string[] };

interface CreatureJson {
  /** The entry number, from 1 in name order. */
  number: number;
  block: {
    name: string;
    description: string;
    tags: readonly string[];
    stats: StatJson[];
    skills: StatJson[];
    attacks: (TextJson & { fields: StatJson[] })[];
    traits: TextJson[];
    abilities: TextJson[];
  };
  /** The printed price, such as "9 XP". */
  worth?: string;
  /** How many make each grade of fight. Each row starts with the name of a tier of the party. */
  fights?: { head: string[]; rows: string[][] };
  /** The chance that a hero dies in each of `fights`, in the same layout. A cell with no fight is empty. */
  deaths?: { head: string[]; rows: string[][] };
  /** Advice on how to play the creature. */
  play?: TextJson;
}

export interface BookJson {
  title: string;
  /** There is one part for each rule system. */
  parts: {
    system: string;
    title: string;
    /** The notes that explain how to read an entry. */
    key: TextJson[];
    creatures: CreatureJson[];
    /** An index with the most dangerous creatures first. `about` is its caption, and `head` labels the `cells`. */
    byDanger?: { about: string; head: string[]; rows: { creature: CreatureJson; cells: string[] }[] };
  }[];
  credits: string[];
}

const creatureJson = ({ number, block, price, grades, advice }: BookEntry): CreatureJson => ({
  number,
  block,
  worth: price,
  fights: grades && plainTable(grades),
  deaths: grades && plainTable(grades, ({ deathChance = '' }) => deathChance),
  play: advice,
});

export const bookJson = ({ title, parts, credits }: Book): BookJson => ({
  title,
  parts: parts.map(({ system, title, entries, sections }) => {
    const danger = sections.find((section) => section.kind === 'danger');
    return {
      system,
      title,
      key: sections.flatMap((section) => (section.kind === 'legend' ? section.notes : [])),
      creatures: entries.map(creatureJson),
      byDanger: danger && {
        about: danger.caption,
        head: danger.table.head,
        rows: danger.table.rows.map(({ label, cells }) => ({
          creature: creatureJson(label),
          cells: cells.map(cellText),
        })),
      },
    };
  }),
  credits,
});
