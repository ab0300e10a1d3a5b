import { expect, test } from 'vitest';
import type { Book, BookEntry } from '../../../src/report/book/book.js';
import { bookJson } from '../../../src/report/book/json.js';
import { bookMarkdown } from '../../../src/report/book/markdown.js';
import { statBlockOf } from '../../../src/report/creatures/stat-block.js';
import { load } from '../../support/scenarios.js';

const bestiary = load('creatures: { mite: { smart: { stats: 1 0 0 1 0, weapons: { bite: 1 } } } }').bestiary();
const block = statBlockOf('mite', bestiary.character('mite', 'smart', false).sheet, 'smart');
const entry: BookEntry = {
  number: 1,
  block,
  price: '1 XP',
  grades: {
    corner: 'How many',
    head: ['Easy'],
    rows: [{ label: 'Green', cells: [{ figure: '3', marks: '*†', deathChance: '2%' }] }],
  },
  advice: { name: 'Playing it', text: 'Charge.' },
};
const table = { corner: 'Creature', head: ['Green'], rows: [{ label: entry, cells: [{ figure: '4.5' }] }] };
const book: Book = {
  title: 'Cellar',
  credits: ['By me.'],
  parts: [
    {
      system: 'smart',
      title: 'S.M.A.R.T.',
      entries: [entry],
      sections: [
        { kind: 'danger', heading: 'Worst first', caption: 'How many.', table },
        { kind: 'legend', heading: 'Notes', notes: [{ name: 'States', text: 'They end.' }] },
      ],
    },
  ],
};

test('the JSON of a book has its public keys, in order', () => {
  const fights = { head: ['How many', 'Easy'], rows: [['Green', '3*†']] };
  const creature = {
    number: 1,
    block,
    worth: '1 XP',
    fights,
    deaths: { ...fights, rows: [['Green', '2%']] },
    play: entry.advice,
  };
  const part = {
    system: 'smart',
    title: 'S.M.A.R.T.',
    key: [{ name: 'States', text: 'They end.' }],
    creatures: [creature],
    byDanger: { about: 'How many.', head: ['Green'], rows: [{ creature, cells: ['4.5'] }] },
  };
  expect(JSON.stringify(bookJson(book))).toBe(JSON.stringify({ title: 'Cellar', parts: [part], credits: ['By me.'] }));
  expect([block, block.stats[0], block.attacks[0]].map((object) => Object.keys(object).join(' '))).toEqual([
    'name description tags stats skills attacks traits abilities',
    'label value path',
    'name text fields',
  ]);
});

test('Markdown follows the sections of the document', () => {
  expect(bookMarkdown(book).match(/^## .*/gm)).toEqual(['## Worst first', '## Notes', '## Credits']);
});
