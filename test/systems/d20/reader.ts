import { z } from 'zod';
import { homebrewOf, readHomebrew } from '../../../src/abilities/read-homebrew.js';
import { type Dialect, type SharedSections, StateBook } from '../../../src/abilities/read-state.js';
import { homebrewKeys } from '../../../src/abilities/schema.js';
import { hardestEffect } from '../../../src/abilities/spec.js';
import { formatDice } from '../../../src/dice/notation.js';
import { rollOf } from '../../../src/dice/roll.js';
import { statOf } from '../../../src/engine/portrait.js';
import type { Builds, Character, Place, SystemReader } from '../../../src/engine/system-reader.js';
import { dice, LIMITS, whole } from '../../../src/schema/fields.js';
import { type D20Sheet, MODIFIABLE, ROLLED, SAVE } from './sheet.js';

const checkKeys = { dc: whole(1, 30).optional().describe('Toy d20: what a save must reach.') };
type CheckKeys = z.infer<z.ZodObject<typeof checkKeys>>;

const vocabulary = { checkKeys, modifiable: MODIFIABLE, hasSpace: false };

const block = z.object({
  vigour: whole(1, LIMITS.hp).describe('The damage that fells it.'),
  attack: whole(0, 20).default(0).describe('Added to its d20 to hit.'),
  save: whole(0, 20).default(0).describe('Added to its d20 to save.'),
  ac: whole(1, 40).default(10).describe('What an attack on it must reach.'),
  damage: dice().describe('What a hit deals.'),
  ...homebrewKeys(vocabulary),
});
type Block = z.infer<typeof block>;

const dialect: Dialect<CheckKeys> = {
  ...vocabulary,
  check: ({ dc = 10 }) => ({ skill: SAVE, modifier: -dc, against: null }),
  damage: (asWritten) => asWritten,
};

const BOUGHT = ['attack', 'save', 'vigour'] as const;
const priceOf = (ranks: readonly number[]): number => ranks.reduce((sum, rank) => sum + rank, 0);
const ranksOf = (entry: Block): number[] => BOUGHT.map((stat) => entry[stat]);

function buildsOf(entry: Block, book: StateBook<CheckKeys>, place: Place): Builds {
  const create = ([attack, save, vigour]: readonly number[]) =>
    character({ ...entry, attack, save, vigour }, book, place);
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

function character(entry: Block, book: StateBook<CheckKeys>, place: Place): Character {
  const { vigour, attack, save, ac, damage } = entry;
  const homebrew = readHomebrew(entry, [], book, place);
  const hardestBlow = Math.max(rollOf(damage).max, hardestEffect(homebrew.abilities));
  const sheet: D20Sheet = {
    hp: vigour,
    damageReduction: 0,
    hardestBlow,
    skillNames: ROLLED,
    ...homebrew,
    attack,
    save,
    ac,
    damage,
  };
  return {
    sheet,
    stages: [],
    ...homebrewOf(sheet, []),
    price: { value: priceOf(ranksOf(entry)), unit: 'coins', measuresThreat: true },
    description: `VIGOUR ${vigour}, AC ${ac}, +${attack} for ${formatDice(damage)}`,
    builds: () => buildsOf(entry, book, place),
  };
}

export const reader: SystemReader<Block, CheckKeys, SharedSections> = {
  title: 'Toy d20',
  health: 'VIGOUR',
  experience: 'fame',
  switches: { twenty_always_hits: { values: ['true', 'false'], about: 'Whether a 20 hits any armour class.' } },
  block,
  sections: {},
  ...vocabulary,
  hazards: {},
  bestiary: 'creatures: { kobold: { d20: { vigour: 3, attack: 1, ac: 11, damage: 1d4 } } }',
  turnOrder: () => 'as listed',
  describe: ({ hp, ac, attack, save, damage }: D20Sheet) => ({
    stats: [statOf('VIGOUR', hp, ['vigour']), statOf('AC', ac, ['ac']), statOf('SAVE', save, ['save'])],
    skills: [],
    attacks: [{ name: 'attack', text: `+${attack} for ${formatDice(damage)}.`, fields: [], tags: [], condition: null }],
    traits: [],
    modified: ['to hit', 'AC'],
    check: ({ modifier }) => `a DC ${-modifier} save`,
  }),
  open(switches, { states }, root) {
    const book = new StateBook(states, dialect, root);
    return {
      rules: { twentyAlwaysHits: switches.twenty_always_hits === 'true' },
      character: (entry, _pc, place) => character(entry, book, place),
      check: dialect.check,
      damage: dialect.damage,
    };
  },
};
