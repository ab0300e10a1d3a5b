import { defineCommand, METRIC_FLAG, SHARED_FLAGS, VARY_FLAG } from '../args/flags.js';

export const sweep = defineCommand({
  name: 'sweep',
  files: '<file>',
  description: 'Show how the outcome moves with one number, or two',
  flags: { ...VARY_FLAG, ...METRIC_FLAG, ...SHARED_FLAGS },
  examples: [
    ['ogre.yaml --vary sides.foes.members.ogre=1..6', 'From one ogre to six, as a curve'],
    ['ogre.yaml --vary distance=0..30:10 --vary rules.arse.damage=rolled,static', 'Two values at once, as a heat map'],
  ],
});
