/** Each of these fights has one clearly best opening, which rests on how a state or a foe's threat is valued. */

import { expect, test } from 'vitest';
import { replay } from '../../../src/simulate/game/replay.js';
import { atFightStart, on, SELF } from '../../support/homebrew.js';
import { ARCHER, BOW, GUARD, matchupOf, UNARMED } from '../../systems/arse/arena.js';

/** Returns the story of the first round, in which the party acts alone. */
function opening(ann, foes, rest) {
  const party = { ann: { ...ann, tactics: { target: 'best' } } };
  const { encounter } = matchupOf({ party, foes, surprise: { by: 'party' }, max_rounds: 1, ...rest });
  return replay(encounter, 1, 1).lines.join('\n');
}

test('a lone monster that is outnumbered charms a foe for good, instead of wounding one', () => {
  const charm = { effects: [{ state: 'charmed' }] };
  const ann = { ...UNARMED, hp: 30, weapons: { sword: 'high' }, abilities: { charm } };
  const states = { charmed: { forbids: ['attack_source'], until: 'source_falls' } };
  expect(opening(ann, { bob: { ...GUARD, member: 6 } }, { states })).toContain('ann uses charm');
});

test('a cloud on feeble foes is not valued as if it choked the deadliest', () => {
  const abilities = {
    cloud: { range: 10, targets: { foes: 1 }, effects: [{ state: 'choking', zone: 3 }] },
    choke: on('before_foes_turn', { damage: 3 }, { if: { target: { suffers: 'choking' } } }),
    blast: { range: 10, area: 3, effects: [{ damage: 9 }] },
  };
  const foes = {
    bob: { ...UNARMED, weapons: { sword: 1 }, member: 4 },
    cat: { ...ARCHER, weapons: { bow: { ...BOW, damage: 20, range: 50 } }, member: { behind: 20 } },
  };
  const ann = { ...UNARMED, hp: 200, spd: 1, abilities };
  expect(opening(ann, foes, { distance: 10, states: { choking: {} } })).toContain('ann uses blast');
});

test('a flier goes for the archer before the stronger swordsman', () => {
  const abilities = { fly: atFightStart({ state: 'aloft' }, SELF), spit: { effects: [{ damage: 4 }] } };
  const foes = { bob: { ...UNARMED, weapons: { sword: 'high' } }, cat: ARCHER };
  const states = { aloft: { forbids: ['melee'] } };
  expect(opening({ ...UNARMED, hp: 40, abilities }, foes, { distance: 5, states })).toContain('cat takes 4');
});

test('engulfing the last foe is no pause in the fight, since the engulfer can still strike it', () => {
  const ann = { ...GUARD, abilities: { engulf: { effects: [{ state: 'engulfed', rounds: 3 }] } } };
  const states = { engulfed: { forbids: ['move', 'targeted', 'attack'] } };
  expect(opening(ann, { bob: GUARD }, { states })).toContain('ann uses engulf');
});
