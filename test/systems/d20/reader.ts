import { z } from 'zod';
import { dosesOf } from '../../../src/abilities/doses.js';
import { type Dialect, readAbility } from '../../../src/abilities/read.js';
import { effectKeys, limitKeys } from '../../../src/abilities/schema.js';
import { hardestEffect, reservesOf, When } from '../../../src/abilities/spec.js';
import { formatDice } from '../../../src/dice/notation.js';
import { rollOf } from '../../../src/dice/roll.js';
import type { Builds, Character, Place, SystemReader } from '../../../src/engine/system-reader.js';
import { dice, LIMITS, named, whole } from '../../../src/schema/fields.js';
import { type D20Sheet, MODIFIABLE, ROLLED, SAVE } from './sheet.js';

const checkKeys = { dc: whole(1, 30).optional().describe('Toy d20: what a save must reach.') };
type CheckKeys = z.infer<z.ZodObject<typeof checkKeys>>;

const block = z.object({
  vigour: whole(1, LIMITS.hp).describe('The damage that fells it.'),
  attack: whole(0, 20).default(0).describe('Added to its d20 to hit.'),
  save: whole(0, 20).default(0).describe('Added to its d20 to save.'),
  ac: whole(1, 40).default(10).describe('What an attack on it must reach.'),
  damage: dice().describe('What a hit deals.'),
  abilities: named(z.object({ ...limitKeys, ...effectKeys(checkKeys, MODIFIABLE) }))
    .default(new Map())
    .describe('Homebrew abilities.'),
});
type Block = z.infer<typeof block>;

const dialect: Dialect<CheckKeys> = {
  modifiable: MODIFIABLE,
  weapons: [],
  check: ({ dc = 10 }) => ({ skill: SAVE, modifier: -dc, against: null }),
  damage: (asWritten) => asWritten,
};

const BOUGHT = ['attack', 'save', 'vigour'] as const;
const priceOf = (ranks: readonly number[]): number => ranks.reduce((sum, rank) => sum + rank, 0);
const ranksOf = (entry: Block): number[] => BOUGHT.map((stat) => entry[stat]);

function buildsOf(entry: Block, place: Place): Builds {
  const create = ([attack, save, vigour]: readonly number[]) => character({ ...entry, attack, save, vigour }, place);
  return {
    unit: 'coin',
    allowance: { key: 'budget', own: priceOf(ranksOf(entry)), words: (coins) => `${coins} coins` },
    traits: BOUGHT.map((name) => ({
      name,
      kind: 'stat',
      tree: null,
      rank: entry[name],
      min: name === 'vigour' ? 1 : 0,
      max: name === 'vigour' ? Number.POSITIVE_INFINITY : 20,
      price: () => 1,
      rolledAs: name === 'vigour' ? null : ROLLED.indexOf(name),
    })),
    skillsPerTree: 0,
    notes: [],
    isPlayable: () => true,
    isLegal: (ranks, coins) => priceOf(ranks) <= coins,
    adjust: create,
    create,
    playsAs: ([attack, save, vigour], rolled) => [attack, rolled.has(SAVE) ? save : 0, vigour].join(),
  };
}

function character(entry: Block, place: Place): Character {
  const { vigour, attack, save, ac, damage } = entry;
  const abilities = [...entry.abilities].map(([name, each]) =>
    readAbility(name, each, 1, dialect, place.at('abilities', name)),
  );
  const hardestBlow = Math.max(rollOf(damage).max, hardestEffect(abilities));
  const sheet: D20Sheet = {
    hp: vigour,
    damageReduction: 0,
    hardestBlow,
    skillNames: ROLLED,
    abilities,
    attack,
    save,
    ac,
    damage,
  };
  return {
    sheet,
    stages: [],
    actions: abilities.filter(({ when }) => when === When.Action).map(({ name }) => name),
    summons: reservesOf(sheet),
    doses: dosesOf(sheet),
    price: { value: priceOf(ranksOf(entry)), unit: 'coins', measuresThreat: true },
    description: `VIGOUR ${vigour}, AC ${ac}, +${attack} for ${formatDice(damage)}`,
    builds: () => buildsOf(entry, place),
  };
}

export const reader: SystemReader<Block, CheckKeys> = {
  title: 'Toy d20',
  health: 'VIGOUR',
  experience: 'fame',
  switches: { twenty_always_hits: { values: ['true', 'false'], about: 'Whether a 20 hits any armour class.' } },
  block,
  sections: {},
  checkKeys,
  hazards: {},
  bestiary: 'creatures: { kobold: { d20: { vigour: 3, attack: 1, ac: 11, damage: 1d4 } } }',
  turnOrder: () => 'as listed',
  open: (switches) => ({
    rules: { twentyAlwaysHits: switches.twenty_always_hits === 'true' },
    character: (entry, _pc, place) => character(entry, place),
    check: dialect.check,
    damage: dialect.damage,
  }),
};
