import { z } from 'zod';
import { readHomebrew, summariseHomebrew } from '../../../src/abilities/read/read-homebrew.js';
import { type HomebrewAdapter, type SharedSections, StateRegistry } from '../../../src/abilities/read/read-state.js';
import { homebrewKeys } from '../../../src/abilities/read/schema.js';
import { maxEffectDamage } from '../../../src/abilities/spec/sheet-queries.js';
import { formatDice } from '../../../src/dice/notation.js';
import { rollOf } from '../../../src/dice/roll.js';
import { statField } from '../../../src/engine/system/stat-block-view.js';
import type { BuildRules, Character, SourceLocation, SystemReader } from '../../../src/engine/system/system-reader.js';
import { dice, integer } from '../../../src/schema/fields.js';
import { LIMITS } from '../../../src/schema/limits.js';
import { type D20Sheet, MODIFIABLE, SAVE, SKILL_NAMES } from './sheet.js';

const checkKeys = { dc: integer(1, 30).optional().describe('Toy d20: what a save must reach.') };
type CheckKeys = z.infer<z.ZodObject<typeof checkKeys>>;

const vocabulary = { checkKeys, modifiable: MODIFIABLE.map(({ name }) => name), hasSpace: false };

const block = z.object({
  vigour: integer(1, LIMITS.hp).describe('The damage that fells it.'),
  attack: integer(0, 20).default(0).describe('Added to its d20 to hit.'),
  save: integer(0, 20).default(0).describe('Added to its d20 to save.'),
  ac: integer(1, 40).default(10).describe('What an attack on it must reach.'),
  damage: dice().describe('What a hit deals.'),
  ...homebrewKeys(vocabulary),
});
type Block = z.infer<typeof block>;

const adapter: HomebrewAdapter<CheckKeys> = {
  ...vocabulary,
  readCheck: ({ dc = 10 }) => ({ skill: SAVE, modifier: -dc, against: null }),
  resolveDamage: (asWritten) => asWritten,
};

const BUYABLE_STATS = ['attack', 'save', 'vigour'] as const;
const priceOf = (ranks: readonly number[]): number => ranks.reduce((sum, rank) => sum + rank, 0);
const ranksOf = (entry: Block): number[] => BUYABLE_STATS.map((stat) => entry[stat]);

function buildRulesOf(entry: Block, registry: StateRegistry<CheckKeys>, location: SourceLocation): BuildRules {
  const create = ([attack, save, vigour]: readonly number[]) =>
    readCharacter({ ...entry, attack, save, vigour }, registry, location);
  return {
    unit: 'coin',
    allowance: { key: 'budget', own: priceOf(ranksOf(entry)), words: (coins) => `${coins} coins` },
    traits: BUYABLE_STATS.map((name) => ({
      name,
      kind: 'stat',
      tree: null,
      rank: entry[name],
      min: name === 'vigour' ? 1 : 0,
      max: name === 'vigour' ? Number.POSITIVE_INFINITY : 20,
      price: () => 1,
      rolledAs: name === 'vigour' ? null : SKILL_NAMES.indexOf(name),
    })),
    skillsPerTree: 0,
    notes: [],
    isPlayable: () => true,
    isLegal: (ranks, coins) => priceOf(ranks) <= coins,
    adjust: create,
    create,
    equivalenceKey: ([attack, save, vigour], rolled) => [attack, rolled.has(SAVE) ? save : 0, vigour].join(),
  };
}

function readCharacter(entry: Block, registry: StateRegistry<CheckKeys>, location: SourceLocation): Character {
  const { vigour, attack, save, ac, damage } = entry;
  const homebrew = readHomebrew(entry, [], registry, location);
  const maxDamage = Math.max(rollOf(damage).max, maxEffectDamage(homebrew.abilities));
  const sheet: D20Sheet = {
    hp: vigour,
    damageReduction: 0,
    weapons: [],
    maxDamage,
    skillNames: SKILL_NAMES,
    ...homebrew,
    attack,
    save,
    ac,
    damage,
  };
  return {
    sheet,
    stages: [],
    ...summariseHomebrew(sheet, []),
    price: { value: priceOf(ranksOf(entry)), unit: 'coins', measuresThreat: true },
    description: `VIGOUR ${vigour}, AC ${ac}, +${attack} for ${formatDice(damage)}`,
    buildRules: () => buildRulesOf(entry, registry, location),
  };
}

export const reader: SystemReader<Block, CheckKeys, SharedSections> = {
  title: 'Toy d20',
  health: 'VIGOUR',
  experienceKey: 'fame',
  switches: { twenty_always_hits: { values: ['true', 'false'], description: 'Whether a 20 hits any armour class.' } },
  block,
  sections: {},
  ...vocabulary,
  hazards: {},
  bestiary: 'creatures: { kobold: { d20: { vigour: 3, attack: 1, ac: 11, damage: 1d4 } } }',
  turnOrder: () => 'as listed',
  describe: ({ hp, ac, attack, save, damage }: D20Sheet) => ({
    stats: [statField('VIGOUR', hp, ['vigour']), statField('AC', ac, ['ac']), statField('SAVE', save, ['save'])],
    skills: [],
    attacks: [{ name: 'attack', text: `+${attack} for ${formatDice(damage)}.`, fields: [], tags: [], condition: null }],
    traits: [],
    modifierLabels: ['to hit', 'AC'],
    check: ({ modifier }) => `a DC ${-modifier} save`,
  }),
  open(switches, { states }, root) {
    const registry = new StateRegistry(states, adapter, root);
    return {
      rules: { twentyAlwaysHits: switches.twenty_always_hits === 'true' },
      character: (entry, _pc, location) => readCharacter(entry, registry, location),
      check: adapter.readCheck,
      damage: adapter.resolveDamage,
    };
  },
};
