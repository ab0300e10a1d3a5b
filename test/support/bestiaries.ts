import { dirname, join } from 'node:path';
import { loadPartyAndFoes } from '../../src/analysis/arena/party-and-foes.js';
import { disk } from '../../src/cli/input/disk.js';
import { writeTempFiles } from './files.js';

const HEROES = 'creatures: { vet: { smart: 3 0 1 3 0 } }\n';
const FILES = {
  'beasts.yaml': `creatures:
  rat: { smart: 1 0 0 1 0 }
  "St. Ogre, Jr": { smart: 3 0 2 2 0 }
  wolf: { smart: 2 0 0 2 0 }
  sponge: { smart: 1 0 0 9 0 }
  ghost: { arse: { hp: 3 } }`,
  'heroes.yaml': `${HEROES}groups: { squad: { vet: 3 } }`,
  'two.yaml': `${HEROES}groups: { squad: { vet: 3 }, pair: { vet: 2 } }`,
  'fight.yaml': `${HEROES}seed: 7
sides: { us: { members: { vet: 2 } }, them: { members: { boss: { creature: ogre } }, ends_when_down: [boss] } }
expect: { them.boss.death_rate: { min: 1% } }
variants: { alone: { set: { sides.us.members.vet: 1 } } }`,
  'trip.yaml': `${HEROES}sides: { party: { members: { vet: 2 } } }\nsteps: [{ name: den, fight: { members: { orc: 1 } } }]`,
  'tiers.yaml': `creatures: { vet: { smart: { stats: 3 0 1 3 0, plan: [resilience, skill, armour] } } }
sides: { party: { members: { vet: 2 } } }
variants:
  green: { set: { sides.party.award.advances: 0 } }
  alone: { set: { sides.party.members.vet: 1 } }
  grey: { set: { sides.party.award.advances: 3 } }`,
  'pests.yaml': `creatures:
  mite: { smart: 0 0 0 1 0 }
  puffball:
    smart: { stats: 0 0 0 1 0, abilities: { pop: { when: down, targets: everyone, effects: [{ damage: 1 }] } } }`,
  'giant.yaml': `creatures: { giant: { smart: { stats: 6 0 3 900 0, attacks: 5 } } }
sides: { party: { members: giant, tactics: { play: careless } } }`,
  'tweak.yaml':
    'include: [heroes.yaml]\ncreatures: { rat: { smart: 5 0 0 1 0 } }\nsides: { party: { members: squad } }',
};

/** Loads a party and its foes from the files above. */
export function loadFixture(files, party, selection = {}, options = {}) {
  const folder = dirname(writeTempFiles(FILES));
  const path = (name) => (name?.endsWith('.yaml') ? join(folder, name) : name);
  return loadPartyAndFoes(disk, files.map(path), path(party), selection, options);
}
