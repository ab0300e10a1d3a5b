import { booleanFlag, defineCommand, SCENARIO_FLAGS, SEED_FLAG, valueFlag, WORKERS_FLAG } from '../args/flags.js';

export const replay = defineCommand({
  name: 'replay',
  files: '<file>',
  description: 'Show one fight, roll by roll',
  flags: {
    fight: {
      ...valueFlag('The number of the fight, from 1 (required)'),
      required: 'Say which fight, as in --fight 1.',
    },
    why: booleanFlag('At each choice, show the best options and their worth'),
    play: valueFlag('PARTY,FOES: play the sides so, as "compare --play" does, such as expert,sensible'),
    ...SEED_FLAG,
    ...WORKERS_FLAG,
    ...SCENARIO_FLAGS,
  },
  examples: [
    ['ogre.yaml --fight 17 --system arse', 'Fight 17, exactly as "run" played it'],
    ['ogre.yaml --fight 17 --why', 'With the reason for each choice'],
  ],
});
