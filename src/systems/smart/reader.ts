import { readAbility } from '../../abilities/read/read-ability.js';
import { type SharedSections, StateRegistry } from '../../abilities/read/read-state.js';
import type { Dice } from '../../dice/notation.js';
import { D6 } from '../../dice/roll.js';
import type { Check } from '../../engine/setup/fight-setup.js';
import type { SourceLocation, SystemReader } from '../../engine/system/system-reader.js';
import { BESTIARY } from './read/bestiary.js';
import { readCharacter } from './read/character.js';
import { converter } from './read/converter.js';
import {
  block,
  type SmartBlock,
  type SmartCheckKeys,
  type SmartSections,
  STATS,
  sections,
  vocabulary,
} from './read/schema.js';
import { describeSheet } from './read/stat-block.js';
import { RolledStat, type SmartRules } from './sheet.js';

function readCheck({ roll }: SmartCheckKeys, _hasOpponent: boolean, location: SourceLocation): Check {
  if (roll === undefined) location.error('S.M.A.R.T. has no skills or difficulties: add "roll: feat" or "roll: trick"');
  return { skill: roll === 'trick' ? RolledStat.Trickery : RolledStat.Skill, modifier: 0, against: null };
}

const adapter = { ...vocabulary, readCheck, resolveDamage: (dice: Dice) => dice };

/** Stands for no cap. It exceeds any total of effects, but is still a small integer (Smi) in V8. */
const UNCAPPED = 2 ** 30 - 1;

const TURN_ORDERS: Readonly<Record<string, string>> = {
  random: 'random, kept for the fight',
  listed: 'as listed',
  simultaneous: 'simultaneous',
};

export const reader: SystemReader<SmartBlock, SmartCheckKeys, SmartSections & SharedSections> = {
  title: 'S.M.A.R.T.',
  health: 'RESILIENCE',
  experienceKey: 'xp',
  stageCountKey: 'advances',
  switches: {
    turn_order: { values: Object.keys(TURN_ORDERS), description: 'Who acts when; the book does not say.' },
    carry_over: { values: ['pcs', 'all', 'none'], description: 'Whose blows carry over to another foe.' },
    armour_stops_spells: { values: ['false', 'true'], description: 'Whether ARMOUR reduces spell damage.' },
    syllable_limit: { values: ['false', 'true'], description: "Whether a spell's syllables are limited by MAGIC." },
    xp: { values: ['shared', 'each'], description: 'Whether the living share an award of XP, or each gets all of it.' },
  },
  houseRules: {
    death_threshold: { book: -1, min: -1000, max: 0, description: 'The RESILIENCE at which the fallen die.' },
    minimum_damage: { book: 1, min: 0, max: D6.max, description: 'The least that a hit deals through ARMOUR.' },
    armour_cap: {
      book: 'book',
      min: 0,
      max: 100,
      description: 'The most ARMOUR that can be bought, and that counts for anyone.',
    },
  },
  block,
  sections,
  ...vocabulary,
  hazards: {},
  spreadsheet: () => ({
    columns: [
      ['smart', { path: ['stats'] }],
      ...STATS.map((stat) => [stat, { path: [stat] }] as const),
      ...['damage_reduction', 'defences'].map((key) => [key, { path: [key], fallback: 'in_system' }] as const),
    ],
    needsOneOf: ['resilience', 'stats', 'points'],
  }),
  converter,
  bestiary: BESTIARY,
  turnOrder: (switches) => TURN_ORDERS[switches.turn_order],
  describe: describeSheet,

  open(switches, { spells, states }, root) {
    const armourCap = switches.armour_cap === 'book' ? undefined : Number(switches.armour_cap);
    const rules: SmartRules = {
      carryOver: switches.carry_over as SmartRules['carryOver'],
      turnOrder: switches.turn_order as SmartRules['turnOrder'],
      armourStopsSpells: switches.armour_stops_spells === 'true',
      deathThreshold: Number(switches.death_threshold),
      minimumDamage: Number(switches.minimum_damage),
      maxArmour: armourCap ?? UNCAPPED,
      sharedXp: switches.xp === 'shared',
    };
    const registry = new StateRegistry(states, adapter, root);
    const spellOwner = { registry: registry, weapons: [], pools: [] };
    const spellSpecs = [...spells].map(([name, entry]) => ({
      spec: readAbility(name, entry, D6.sides, spellOwner, root.at('spells', name)),
      syllables: entry.syllables,
    }));
    const context = { spells: spellSpecs, syllableLimit: switches.syllable_limit === 'true', armourCap, registry };
    return {
      rules,
      character: (entry, _pc, location) => readCharacter(entry, context, location),
      check: readCheck,
      damage: adapter.resolveDamage,
    };
  },
};
