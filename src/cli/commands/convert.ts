import { REGISTRY } from '../../systems/registry.js';
import { defineCommand, listFlag, PARTY_FLAG, SHARED_FLAGS, valueFlag } from '../args/flags.js';

const SYSTEMS = Object.keys(REGISTRY);

export const flags = {
  to: {
    ...valueFlag(`The system to convert to: ${SYSTEMS.join(' or ')} (required)`),
    demandOption: `Say which system to convert to, as in --to ${SYSTEMS.at(-1)}.`,
  },
  ...PARTY_FLAG,
  ...SHARED_FLAGS,
  runs: valueFlag('How many fresh fights show each creature before and after (default: 2,000, or fewer of a horde)'),
  system: listFlag('The system to convert from (default: the other one)'),
  variant: listFlag('The variant of the party to match against (default: the file as written)'),
};

export const convert = defineCommand({
  name: 'convert',
  files: '<files..>',
  describe: 'Give monsters equally dangerous stats in the other system',
  flags,
  examples: [
    [
      `monsters.yaml --party heroes.yaml --to ${SYSTEMS.at(-1)}`,
      'Stats of the same character and danger, in converted.yaml',
    ],
  ],
});
