import { defineCommand, SCENARIO_FLAGS } from '../args/flags.js';

export const validate = defineCommand({
  name: 'validate',
  files: '<files..>',
  description: 'Find every mistake in a file, and price its creatures',
  flags: SCENARIO_FLAGS,
  examples: [
    ['ogre.yaml', 'Every problem of one file'],
    ['scenarios', 'Those of every file in a folder'],
  ],
});
