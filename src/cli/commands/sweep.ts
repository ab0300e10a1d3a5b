import { command, METRIC_FLAG, SHARED_FLAGS, VARY_FLAG } from '../flags.js';

export const flags = { ...VARY_FLAG, ...METRIC_FLAG, ...SHARED_FLAGS };

export const sweep = command({
  name: 'sweep',
  files: '<file>',
  describe: 'How does the outcome move with this number, or these two?',
  flags,
  examples: [
    ['ogre.yaml --vary sides.foes.members.ogre=1..6', 'A curve'],
    ['ogre.yaml --vary distance=0..30:10 --vary rules.arse.damage=rolled,static', 'A heat map'],
  ],
});
