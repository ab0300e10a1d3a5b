import { booleanFlag, defineCommand, PARTY_FLAG, SHARED_FLAGS } from '../args/flags.js';

const { formats: _formats, ...sharedFlagsExceptFormats } = SHARED_FLAGS;

export const check = defineCommand({
  name: 'check',
  files: '<files..>',
  description: 'Hold fights to what you expect, and to how they went before',
  flags: {
    update: booleanFlag('Take new baselines, and save each beside its scenario'),
    strict: booleanFlag('Fail on a figure that is too close to call'),
    ...PARTY_FLAG,
    ...sharedFlagsExceptFormats,
  },
  flagHelp: {
    party: 'Check the files as bestiaries, against this party: a file whose first side it is, or a group',
    runs: "How many fights to play at first (default: 100,000, or the scenario's if that is more; 10,000 with --party)",
    out: 'The folder for check.md and check.junit.xml (default: reports)',
  },
  examples: [
    ['scenarios --update', 'Record how every scenario goes today'],
    ['scenarios', 'Hold each to that record, and to its "expect" lines'],
    ['monsters.yaml --party heroes.yaml --update', 'Record every monster of a bestiary, with no scenario for each'],
  ],
});
