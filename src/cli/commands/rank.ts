import { defineCommand, METRIC_FLAG, PARTY_FLAG, SHARED_FLAGS } from '../args/flags.js';

export const rank = defineCommand({
  name: 'rank',
  files: '<files..>',
  description: 'Find how many of each monster make each grade of fight',
  flags: { ...PARTY_FLAG, ...METRIC_FLAG, ...SHARED_FLAGS },
  flagHelp: { runs: 'How many fights to play against each number of each creature (default: 10,000 at most)' },
  examples: [
    ['monsters.yaml --party heroes.yaml', 'How many of each make an easy, a tense, an even and a deadly fight'],
    ['ogre.yaml', "Every creature that a scenario knows, against that scenario's party"],
    ['ogre.yaml --metric party.any_death_rate', 'The same, judged by the chance that someone dies'],
  ],
});
