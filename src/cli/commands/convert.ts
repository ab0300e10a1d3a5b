import { REGISTRY } from '../../systems/registry.js';
import { command, many, one, PARTY_FLAG, SHARED_FLAGS } from '../flags.js';

const SYSTEMS = Object.keys(REGISTRY);

export const flags = {
  to: {
    ...one(`The system to convert to: ${SYSTEMS.join(' or ')} (required)`),
    demandOption: `Say which system to convert to, as in --to ${SYSTEMS.at(-1)}.`,
  },
  ...PARTY_FLAG,
  ...SHARED_FLAGS,
  runs: one('How many fresh fights show each creature before and after (default: 2,000, or fewer of a horde)'),
  system: many('The system to convert from (default: the other one)'),
  variant: many('The variant of the party to match against (default: the file as written)'),
};

export const convert = command({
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
