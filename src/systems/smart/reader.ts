import { readAbility } from '../../abilities/read.js';
import { type SharedSections, StateBook } from '../../abilities/read-state.js';
import type { Dice } from '../../dice/notation.js';
import { D6 } from '../../dice/roll.js';
import type { Check } from '../../engine/matchup.js';
import type { Place, SystemReader } from '../../engine/system-reader.js';
import { BESTIARY } from './bestiary.js';
import { readCharacter } from './character.js';
import { converter } from './converter.js';
import { portraitOf } from './portrait.js';
import { type Block, block, type CheckKeys, type Sections, STATS, sections, vocabulary } from './schema.js';
import { Rolled, type SmartRules } from './sheet.js';

function check({ roll }: CheckKeys, _hasOpponent: boolean, place: Place): Check {
  if (roll === undefined) place.problem('S.M.A.R.T. has no skills or difficulties: add "roll: feat" or "roll: trick"');
  return { skill: roll === 'trick' ? Rolled.Trickery : Rolled.Skill, modifier: 0, against: null };
}

const dialect = { ...vocabulary, check, damage: (dice: Dice) => dice };

/** More than any effects add up to, and still a small integer to the JavaScript engine. */
const UNCAPPED = 2 ** 30 - 1;

const TURN_ORDERS: Readonly<Record<string, string>> = {
  random: 'random, kept for the fight',
  listed: 'as listed',
  simultaneous: 'simultaneous',
};

export const reader: SystemReader<Block, CheckKeys, Sections & SharedSections> = {
  title: 'S.M.A.R.T.',
  health: 'RESILIENCE',
  experience: 'xp',
  purchases: 'advances',
  switches: {
    turn_order: { values: Object.keys(TURN_ORDERS), about: 'Who acts when; the book does not say.' },
    carry_over: { values: ['pcs', 'all', 'none'], about: 'Whose blows carry over to another foe.' },
    armour_stops_spells: { values: ['false', 'true'], about: 'Whether ARMOUR reduces spell damage.' },
    syllable_limit: { values: ['false', 'true'], about: "Whether a spell's syllables are limited by MAGIC." },
    xp: { values: ['shared', 'each'], about: 'Whether the living share an award of XP, or each gets all of it.' },
  },
  houseRules: {
    death_threshold: { book: -1, min: -1000, max: 0, about: 'The RESILIENCE at which the fallen die.' },
    minimum_damage: { book: 1, min: 0, max: D6.max, about: 'The least that a hit deals through ARMOUR.' },
    armour_cap: {
      book: 'book',
      min: 0,
      max: 100,
      about: 'The most ARMOUR that can be bought, and that counts for anyone.',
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
  describe: portraitOf,

  open(switches, { spells, states }, root) {
    const armourCap = switches.armour_cap === 'book' ? undefined : Number(switches.armour_cap);
    const rules: SmartRules = {
      carryOver: switches.carry_over as SmartRules['carryOver'],
      turnOrder: switches.turn_order as SmartRules['turnOrder'],
      armourStopsSpells: switches.armour_stops_spells === 'true',
      deathThreshold: Number(switches.death_threshold),
      minimumDamage: Number(switches.minimum_damage),
      mostArmour: armourCap ?? UNCAPPED,
      sharedXp: switches.xp === 'shared',
    };
    const book = new StateBook(states, dialect, root);
    const anyCaster = { book, weapons: [], pools: [] };
    const read = [...spells].map(
      ([name, entry]) =>
        [
          name,
          { spec: readAbility(name, entry, D6.sides, anyCaster, root.at('spells', name)), syllables: entry.syllables },
        ] as const,
    );
    const setting = { spells: new Map(read), syllableLimit: switches.syllable_limit === 'true', armourCap, book };
    return {
      rules,
      character: (entry, _pc, place) => readCharacter(entry, setting, place),
      check,
      damage: dialect.damage,
    };
  },
};
