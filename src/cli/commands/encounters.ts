import { defineCommand, listFlag, PARTY_FLAG, SHARED_FLAGS, valueFlag } from '../args/flags.js';

export const encounters = defineCommand({
  name: 'encounters',
  files: '<files..>',
  description: 'Propose line-ups for a fight of one grade',
  flags: {
    ...PARTY_FLAG,
    grade: valueFlag('easy, tense, even or deadly (default: even)'),
    with: listFlag('A creature that every line-up must have (may be repeated)'),
    'max-foes': valueFlag('The most foes in a line-up, up to 100 (default: 20)'),
    ...SHARED_FLAGS,
  },
  flagHelp: { runs: 'How many fresh fights confirm each line-up (default: 2,500 at most)' },
  examples: [
    ['monsters.yaml --party party.yaml --grade tense', 'A boss with minions, a pair, a horde and more'],
    [
      'monsters.yaml --party party.yaml --variant veterans --with troll --max-foes 6',
      'Small, even fights with a troll',
    ],
  ],
});
