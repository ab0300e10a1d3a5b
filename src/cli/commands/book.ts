import { BOOK_FORMATS, defineCommand, PARTY_FLAG, SHARED_FLAGS } from '../args/flags.js';

export const book = defineCommand({
  name: 'book',
  files: '<files..>',
  description: 'Write stat blocks and advice, ready to print',
  flags: { ...PARTY_FLAG, ...SHARED_FLAGS },
  flagHelp: {
    party: 'A file whose first side is the party, or a group (default: none, and nothing is played)',
    runs: 'How many fights to play against each number of each creature (default: 2,000 at most)',
    formats: `Any of ${BOOK_FORMATS} (default: both)`,
  },
  formats: BOOK_FORMATS,
  examples: [
    ['monsters.yaml', 'Stat blocks, as a page to print and as Markdown'],
    ['monsters.csv --party party.yaml --system smart', 'With how many make each grade of fight, and how to play them'],
  ],
});
