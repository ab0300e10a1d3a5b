import { command, SCENARIO_FLAGS } from '../flags.js';

export const init = command({
  name: 'init',
  files: '[file]',
  describe: 'Write a starter scenario or bestiary',
  flags: { quiet: SCENARIO_FLAGS.quiet },
  examples: [
    ['', 'Write encounter.yaml'],
    ['goblins.yaml', 'Choose the name'],
    ['monsters.xlsx', 'Write a bestiary as a spreadsheet (.xlsx, .csv or .tsv)'],
  ],
});
