import { booleanFlag, defineCommand, incidental, SHARED_FLAGS, valueFlag } from '../args/flags.js';

export const run = defineCommand({
  name: 'run',
  files: '<files..>',
  description: 'Show who wins, how long it takes and who dies',
  flags: {
    ...SHARED_FLAGS,
    precision: valueFlag(
      'Play until every win rate is known to plus or minus this, such as 0.2%; --runs is then a limit',
    ),
    exact: booleanFlag('Work out the odds of a small fight, with no sampling'),
    watch: incidental(
      booleanFlag('Run again whenever a scenario or one of its includes is saved, or a scenario is added'),
    ),
  },
  examples: [
    ['ogre.yaml', 'Win rates, tables and charts'],
    ['ogre.yaml --set sides.foes.members.ogre=3', 'The same with three ogres'],
    ['ogre.yaml --precision 0.2%', 'Play until each win rate is known to 0.2 points'],
    ['duel.yaml --exact', 'The exact odds of a small fight'],
  ],
});
