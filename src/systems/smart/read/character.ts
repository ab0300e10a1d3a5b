/** Turns a creature's `smart:` block into its sheet, and into one more sheet for each advance in its plan. */

import {
  listedWeapons,
  readHomebrew,
  readWeaponHomebrew,
  summariseHomebrew,
} from '../../../abilities/read/read-homebrew.js';
import type { StateRegistry } from '../../../abilities/read/read-state.js';
import type { AbilitySpec } from '../../../abilities/spec/ability-spec.js';
import { maxEffectDamage } from '../../../abilities/spec/sheet-queries.js';
import { formatDice } from '../../../dice/notation.js';
import { D6 } from '../../../dice/roll.js';
import { isOnlyByAbility } from '../../../engine/rules/defences.js';
import { hpDiceOf } from '../../../engine/state/rolled-hp.js';
import type { Character, SourceLocation } from '../../../engine/system/system-reader.js';
import { isAmong, quote, requireName } from '../../../schema/spelling.js';
import { BASIC_ATTACK_NAME, ROLLED_STATS, type SmartSheet } from '../sheet.js';
import {
  applyPlan,
  buildError,
  buildRulesOf,
  MAX_ARMOUR,
  pointsOf,
  type SmartStats,
  statsOf,
  xpValue,
} from './builds.js';
import { type SmartBlock, type SmartCheckKeys, STATS } from './schema.js';

interface ParsedSpell {
  spec: AbilitySpec;
  syllables: number | undefined;
}

/** The scenario-wide settings needed to read a character. */
interface ReadContext {
  spells: readonly ParsedSpell[];
  syllableLimit: boolean;
  /** The `armour_cap` house rule, or undefined if it is not set. */
  armourCap: number | undefined;
  registry: StateRegistry<SmartCheckKeys>;
}

export function readCharacter(block: SmartBlock, context: ReadContext, location: SourceLocation): Character {
  const stats = statsOf(block);
  const { armourCap = MAX_ARMOUR } = context;
  // A cap below the rulebook's does not make existing characters illegal, so that it can be tested on them.
  const maxBuyableArmour = Math.max(armourCap, MAX_ARMOUR);
  const pointsError = block.points ? buildError(pointsOf(block), block.advances, maxBuyableArmour) : null;
  if (pointsError !== null) location.at('points').error(pointsError);
  else if (stats.armour > MAX_ARMOUR && context.armourCap === undefined)
    location.at('armour').warn(`the book caps ARMOUR at ${MAX_ARMOUR}; this one is played as written`);
  const overriddenStat = STATS.find((stat) => block.points && block[stat] !== undefined);
  if (overriddenStat)
    location.at(overriddenStat).warn('a stat given outright is final, and takes the place of what the points give');
  if (stats.resilience === 0) location.error('give it a resilience of 1 or more');

  const stages = applyPlan(block, maxBuyableArmour, location.at('plan'));
  // Every stage lists the same spells, so that counters and uses keep their indexes between stages.
  const maxMagic = Math.max(stats.magic, ...stages.map((stage) => stage.stats.magic));
  const spells = knownSpells(block, maxMagic, context, location);
  const listed = listedWeapons(block.weapons);
  const weapons = listed.weapons.map(({ name, entry }) => ({
    name,
    bonus: entry.bonus,
    isHarmless: entry.damage === 0,
    ...readWeaponHomebrew(
      entry,
      isAmong('ranged', entry.tags ?? []) ? [] : ['melee'],
      context.registry,
      location.at('weapons', name),
    ),
  }));
  const hasBasicAttack = weapons.every(isOnlyByAbility) && listed.hasUsualFists;
  const homebrew = readHomebrew(block, weapons, context.registry, location);
  const abilities = [...homebrew.abilities, ...spells.map(({ spec }) => spec)];
  const names = abilities.map(({ name }) => name);
  const duplicate = names.find((name, index) => names.indexOf(name) < index);
  if (duplicate !== undefined)
    location.at('spells').error(`it has ${quote(duplicate)} twice among its spells and abilities`);
  const buildSheet = ({ skill, magic, armour, resilience, trickery }: SmartStats): SmartSheet => ({
    hp: resilience,
    ...hpDiceOf(block.resilience, resilience),
    damageReduction: block.damage_reduction,
    ...homebrew,
    weapons: hasBasicAttack
      ? [
          ...weapons,
          { name: BASIC_ATTACK_NAME, bonus: 0, isHarmless: false, tags: ['weapon', 'melee'], condition: null },
        ]
      : weapons,
    // An attack's damage is its d6 roll.
    maxDamage: Math.max(D6.max, maxEffectDamage(abilities)),
    skillNames: ROLLED_STATS,
    abilities,
    magicNeeded: [
      ...homebrew.abilities.map(() => 0),
      ...spells.map(({ syllables }) => (context.syllableLimit ? (syllables ?? 0) : 0)),
    ],
    skill,
    magic,
    armour,
    trickery,
    bonus: block.bonus,
    attacks: block.attacks,
  });
  const sheet = buildSheet(stats);
  const shown = { ...stats, resilience: sheet.hpDice ? formatDice(sheet.hpDice) : stats.resilience };
  return {
    sheet,
    stages: stages.map((stage) => ({ points: stage.points, sheet: { ...buildSheet(stage.stats), isAdvanced: true } })),
    ...summariseHomebrew(sheet, weapons),
    price: { value: xpValue(stats), unit: 'XP', measuresThreat: true },
    description: `S M A R T ${STATS.map((stat) => shown[stat]).join(' ')}`,
    buildRules: () => buildRulesOf(block, armourCap, (changed) => readCharacter(changed, context, location)),
  };
}

/** Returns the spells that a block lists. A character who has MAGIC and lists none knows Magic Missiles. */
function knownSpells(block: SmartBlock, magic: number, context: ReadContext, location: SourceLocation): ParsedSpell[] {
  const { spells, syllableLimit } = context;
  const names = spells.map(({ spec }) => spec.name);
  return (block.spells ?? (magic > 0 ? ['magic_missiles'] : [])).flatMap((input, index) => {
    const spellLocation = location.at('spells', index);
    const name = requireName(input, names, spellLocation, 'there is no spell');
    if (name === undefined) return [];
    const spell = spells[names.indexOf(name)];
    if (syllableLimit && spell.syllables === undefined)
      spellLocation.error(`under syllable_limit, ${quote(input)} must state its syllables`);
    else if (syllableLimit && (spell.syllables ?? 0) > magic)
      spellLocation.warn(`${quote(input)} has ${spell.syllables} syllables, too many for MAGIC ${magic}`);
    return [spell];
  });
}
