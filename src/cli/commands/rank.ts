import { command, METRIC_FLAG, one, SHARED_FLAGS } from '../flags.js';

export const flags = {
  party: one('A file whose first side is the party, or a group (default: the one file that has sides)'),
  ...METRIC_FLAG,
  ...SHARED_FLAGS,
  runs: one('How many fights to play against each number of each creature (default: 10,000 at most)'),
};

export const rank = command({
  name: 'rank',
  files: '<files..>',
  describe: 'How dangerous is each monster in my bestiary?',
  flags,
  examples: [
    ['monsters.yaml --party heroes.yaml', 'How many of each make an easy, an even and a deadly fight'],
    ['ogre.yaml', "Every creature that a scenario knows, against that scenario's party"],
    ['ogre.yaml --metric party.any_death_rate', 'The same, judged by the chance that someone dies'],
  ],
});
