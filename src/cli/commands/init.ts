import { defineCommand, SCENARIO_FLAGS } from '../args/flags.js';

export const init = defineCommand({
  name: 'init',
  files: '[file]',
  description: 'Write a starter scenario or bestiary',
  flags: { quiet: SCENARIO_FLAGS.quiet },
  examples: [
    ['', 'Write encounter.yaml'],
    ['goblins.yaml', 'Choose the name'],
    ['monsters.xlsx', 'Write a bestiary as a spreadsheet (.xlsx, .csv or .tsv)'],
  ],
});
