import { readCondition } from '../../abilities/read-condition.js';
import { homebrewOf, readHomebrew } from '../../abilities/read-homebrew.js';
import type { StateBook } from '../../abilities/read-state.js';
import { type AbilitySpec, hardestEffect } from '../../abilities/spec.js';
import { readTags } from '../../abilities/tags.js';
import { formatDice } from '../../dice/notation.js';
import { hpDiceOf, typicalHp } from '../../engine/rolled-hp.js';
import type { Character, Place } from '../../engine/system-reader.js';
import { lookUp, quote, remedy } from '../../schema/spelling.js';
import {
  advanceCost,
  afterInteractions,
  breach,
  buildsOf,
  MAX_ARMOUR,
  pointsOf,
  type Stats,
  statsBy,
  xpWorth,
} from './builds.js';
import { type Block, type CheckKeys, STATS } from './schema.js';
import { PLAIN_BLOW_NAME, ROLLED, type SmartSheet } from './sheet.js';

export interface Spell {
  spec: AbilitySpec;
  syllables: number | undefined;
}

/** What all of a scenario's characters are read under. */
export interface Setting {
  spells: ReadonlyMap<string, Spell>;
  syllableLimit: boolean;
  /** A house rule. */
  armourCap: number | undefined;
  book: StateBook<CheckKeys>;
}

export function readCharacter(block: Block, setting: Setting, place: Place): Character {
  const gained = statsBy(() => 0);
  const current = (): Stats => {
    const points = pointsOf(block);
    const derived = afterInteractions(statsBy((stat) => points[stat] + gained[stat]));
    return statsBy((stat) =>
      block.points && block[stat] === undefined ? derived[stat] : typicalHp(block[stat] ?? 0) + gained[stat],
    );
  };
  const stats = current();
  const { armourCap = MAX_ARMOUR } = setting;
  // A lower cap leaves the book's characters legal, so that it can be tried on them.
  const mostBought = Math.max(armourCap, MAX_ARMOUR);
  const broken = block.points ? breach(pointsOf(block), block.advances, mostBought) : null;
  if (broken !== null) place.at('points').problem(broken);
  else if (stats.armour > MAX_ARMOUR && setting.armourCap === undefined)
    place.at('armour').warn(`the book caps ARMOUR at ${MAX_ARMOUR}; this one is played as written`);
  const outright = STATS.find((stat) => block.points && block[stat] !== undefined);
  if (outright) place.at(outright).warn('a stat given outright is final, and takes the place of what the points give');
  if (stats.resilience === 0) place.problem('give it a resilience of 1 or more');

  let points = 0;
  const advanced = block.plan.map((stat, at) => {
    points += advanceCost(current());
    gained[stat]++;
    if (stat === 'armour' && current().armour > mostBought)
      place.at('plan', at).problem(`ARMOUR goes up to ${mostBought}`);
    return { points, stats: current() };
  });
  // Every stage lists the same spells, so that counters and uses line up from one to the next.
  const mostMagic = Math.max(stats.magic, ...advanced.map((stage) => stage.stats.magic));
  const spells = knownSpells(block, mostMagic, setting, place);
  const blows = [...block.weapons].map(([name, entry]) => ({
    name,
    bonus: entry.bonus,
    tags: readTags(['weapon'], entry.tags),
    condition: readCondition(entry.if, { states: setting.book.names }, place.at('weapons', name, 'if')),
  }));
  const homebrew = readHomebrew(block, [...block.weapons.keys()], setting.book, place);
  const { abilities } = homebrew;
  const names = [...abilities, ...spells.map(({ spec }) => spec)].map(({ name }) => name);
  const twice = names.find((name, at) => names.indexOf(name) < at);
  if (twice !== undefined) place.at('spells').problem(`it has ${quote(twice)} twice among its spells and abilities`);
  const sheetOf = ({ skill, magic, armour, resilience, trickery }: Stats): SmartSheet => ({
    hp: resilience,
    ...hpDiceOf(block.resilience, resilience),
    damageReduction: block.damage_reduction,
    ...homebrew,
    weapons: blows.length > 0 ? blows : [{ name: PLAIN_BLOW_NAME, bonus: 0, tags: ['weapon'], condition: null }],
    // A blow deals what its die shows.
    hardestBlow: Math.max(6, hardestEffect([...abilities, ...spells.map(({ spec }) => spec)])),
    skillNames: ROLLED,
    abilities: [...abilities, ...spells.map(({ spec }) => spec)],
    magicNeeded: [
      ...abilities.map(() => 0),
      ...spells.map(({ syllables }) => (setting.syllableLimit ? (syllables ?? 0) : 0)),
    ],
    skill,
    magic,
    armour,
    trickery,
    bonus: block.bonus,
    attacks: block.attacks,
  });
  const sheet = sheetOf(stats);
  return {
    sheet,
    stages: advanced.map((stage) => ({ points: stage.points, sheet: { ...sheetOf(stage.stats), isAdvanced: true } })),
    ...homebrewOf(sheet, [...block.weapons.keys()]),
    price: { value: xpWorth(stats), unit: 'XP', measuresThreat: true },
    description: `S M A R T ${STATS.map((stat) => (stat === 'resilience' && sheet.hpDice ? formatDice(sheet.hpDice) : stats[stat])).join(' ')}`,
    builds: () => buildsOf(block, stats, armourCap, (changed) => readCharacter(changed, setting, place)),
  };
}

function knownSpells(block: Block, magic: number, { spells, syllableLimit }: Setting, place: Place): Spell[] {
  return (block.spells ?? (magic > 0 ? ['magic_missiles'] : [])).flatMap((typed, at) => {
    const here = place.at('spells', at);
    const spell = spells.get(lookUp(typed, spells.keys()) ?? '');
    if (spell === undefined) {
      here.problem(`there is no spell ${quote(typed)}. ${remedy(typed, spells.keys())}`);
      return [];
    }
    if (syllableLimit && spell.syllables === undefined)
      here.problem(`under syllable_limit, ${quote(typed)} must state its syllables`);
    else if (syllableLimit && (spell.syllables ?? 0) > magic)
      here.warn(`${quote(typed)} has ${spell.syllables} syllables, too many for MAGIC ${magic}`);
    return [spell];
  });
}
