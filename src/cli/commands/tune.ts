import {
  booleanFlag,
  defineCommand,
  incidental,
  METRIC_FLAG,
  SHARED_FLAGS,
  VARY_FLAG,
  valueFlag,
} from '../args/flags.js';

export const tune = defineCommand({
  name: 'tune',
  files: '<file>',
  description: 'Find the value that gives the outcome you want',
  flags: {
    ...VARY_FLAG,
    target: valueFlag('METRIC=VALUE, such as party.win_rate=70% (default: meet every line of expect)'),
    write: incidental(booleanFlag('Put the best value into the file')),
    ...METRIC_FLAG,
    ...SHARED_FLAGS,
  },
  examples: [
    ['ogre.yaml --vary creatures.ogre.arse.hp=10..60 --target party.win_rate=70%', 'The HP for a 70% win rate'],
    ['ogre.yaml --vary sides.foes.members.ogre=1..6 --write', 'Meet every "expect" line, and save the answer'],
  ],
});
