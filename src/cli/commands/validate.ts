import { command, SCENARIO_FLAGS } from '../flags.js';

export const validate = command({
  name: 'validate',
  files: '<files..>',
  describe: 'Is my file right, and what do its creatures cost?',
  flags: SCENARIO_FLAGS,
  examples: [
    ['ogre.yaml', 'Every problem of one file'],
    ['scenarios', 'Those of every file in a folder'],
  ],
});
