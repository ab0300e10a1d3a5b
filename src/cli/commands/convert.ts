import { defineCommand, PARTY_FLAG, SHARED_FLAGS, SYSTEMS, valueFlag } from '../args/flags.js';

export const convert = defineCommand({
  name: 'convert',
  files: '<files..>',
  description: 'Give monsters equally dangerous stats in the other system',
  flags: {
    to: {
      ...valueFlag(`The system to convert to: ${SYSTEMS.join(' or ')} (required)`),
      required: `Say which system to convert to, as in --to ${SYSTEMS.at(-1)}.`,
    },
    ...PARTY_FLAG,
    ...SHARED_FLAGS,
  },
  flagHelp: {
    runs: 'How many fresh fights show each creature before and after (default: 2,000, or fewer of a horde)',
    system: 'The system to convert from (default: the other one)',
    variant: 'The variant of the party to match against (default: the file as written)',
  },
  examples: [
    [
      `monsters.yaml --party heroes.yaml --to ${SYSTEMS.at(-1)}`,
      'Stats of the same character and danger, in converted.yaml',
    ],
  ],
});
