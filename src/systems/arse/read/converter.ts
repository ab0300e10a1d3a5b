/** Converts between ARSE sheets and neutral profiles. The reference soldier has 6 HP and leather; a wound is 1d6. */

import { meanTotal } from '../../../dice/notation.js';
import { NATURAL } from '../../../engine/rules/defences.js';
import {
  type Converter,
  damageGap,
  mainWeapon,
  type NeutralWeapon,
  ownTags,
} from '../../../engine/system/converter.js';
import { type RawValue, readDice } from '../../../schema/fields.js';
import { LIMITS } from '../../../schema/limits.js';
import { minOfNonEmpty } from '../../../stats/lists.js';
import { opposedDc, successChance } from '../check-math.js';
import { type ArseSheet, isHarmless, type SkillRating } from '../sheet.js';
import { MAX_RANK } from './builds.js';

const SOLDIER = { hp: 6, def: 4 };
const UNARMOURED_DEF = 3;
const HP_PER_WOUND = 3.5;
/** This much damage reduction counts as one level of armour. */
const REDUCTION_PER_ARMOUR_LEVEL = 2;

/** These stat + skill totals are tried, from hitting a soldier only on double 1 to missing only on double 6. */
const ATTACK_TOTALS = [3, 4, 5, 6, 7, 8];
const LIGHT_DAMAGE = ['1', '1d3', '1d4', '1d6', '1d6+1', '1d6+2', '1d6+3'];
const HEAVY_DAMAGE = ['2d6', '2d6+1', '2d6+2', '3d6', '3d6+2', '4d6', '5d6', '6d6'];
const DAMAGE_OPTIONS = [...LIGHT_DAMAGE, ...HEAVY_DAMAGE].map((dice) => ({
  dice,
  wounds: meanTotal(readDice(dice)) / HP_PER_WOUND,
}));

const hitChanceAtDc = (dc: number): number => successChance({ hopelessFails: false }, dc);

export const hitChanceOnSoldier = (weapon: SkillRating): number => hitChanceAtDc(opposedDc(weapon, SOLDIER.def));

/** Returns the chance to hit a soldier with this stat + skill, and no modifiers. */
const hitChanceFor = (total: number): number => hitChanceAtDc(2 * total - SOLDIER.def);

/** Picks the closest damage dice. A single melee attack never gets damage 1, because fists would be used instead. */
const nearestDamage = ({ meanWounds, ranged, attacks }: NeutralWeapon, total: number) =>
  minOfNonEmpty(DAMAGE_OPTIONS.slice(ranged || attacks > 1 ? 0 : 1), ({ wounds }) =>
    damageGap(wounds * hitChanceFor(total), meanWounds),
  );

export const converter: Converter = {
  hpPerWound: HP_PER_WOUND,
  roles: { to_hit: 'aim', def: 'guard' },
  check: { skill: 'endurance', difficulty: 'moderate' },
  ineffectiveWords: [],

  describe(sheet: ArseSheet) {
    const { def, damageReduction } = sheet;
    // The usual fists count only if it can use nothing else.
    const usable = sheet.weapons.filter(({ barred }) => !barred);
    const carried = usable.filter(({ isImplicit }) => !isImplicit);
    const weapons = (carried.length > 0 ? carried : usable).map((weapon): NeutralWeapon => {
      const { name, ranged, attacks, damage, natural, isImplicit } = weapon;
      const tags = [...new Set([...ownTags(weapon.tags), ...(natural && !isImplicit ? [NATURAL] : [])])];
      const hitChance = hitChanceOnSoldier(weapon);
      const meanWounds = (hitChance * meanTotal(damage)) / HP_PER_WOUND;
      return { name, ranged, tags, attacks, hitChance, meanWounds, isHarmless: isHarmless(weapon) };
    });
    const protection = Math.max(0, def - UNARMOURED_DEF) + Math.ceil(damageReduction / REDUCTION_PER_ARMOUR_LEVEL);
    return {
      profile: { health: sheet.hp / SOLDIER.hp, protection, weapons },
      details: [
        damageReduction > 0 && 'damage reduction (counted as armour)',
        sheet.hpDice !== undefined && 'rolled HP',
        ...carried.flatMap(({ name, ammo, shotsPerLoad, ranged, reach }) => [
          ammo > 0 && `the ammunition of ${name}`,
          shotsPerLoad > 0 && `reloading ${name}`,
          !ranged && reach > 1 && `the reach of ${name}`,
        ]),
      ].filter((detail) => detail !== false),
    };
  },

  nearestBlock(profile) {
    const main = mainWeapon(profile);
    // The attack total is chosen to match both the main weapon's mean damage and its chance to hit.
    const total = minOfNonEmpty(
      ATTACK_TOTALS,
      (option) =>
        damageGap(nearestDamage(main, option).wounds * hitChanceFor(option), main.meanWounds) +
        2 * Math.abs(hitChanceFor(option) - main.hitChance),
    );
    // The stat is as near as possible to the one that would give its HP, while both it and the skill stay legal ranks.
    const stat = Math.max(1, total - MAX_RANK, Math.min(total - 1, MAX_RANK, Math.round(profile.health)));
    const hasMelee = profile.weapons.some(({ ranged }) => !ranged);
    const hasRanged = profile.weapons.some(({ ranged }) => ranged);
    const weapons = profile.weapons.map((weapon): [string, RawValue] => [
      weapon.name,
      {
        damage: weapon.isHarmless ? '0' : nearestDamage(weapon, total).dice,
        skill: weapon.ranged ? 'ranged' : 'melee',
        natural: 'true',
        ...(weapon.attacks > 1 && { attacks: String(weapon.attacks) }),
        ...(weapon.tags.length > 0 && { tags: [...weapon.tags] }),
      },
    ]);
    const rank = String(total - stat);
    return {
      stats: { ...(hasMelee && { alpha: String(stat) }), ...(hasRanged && { beta: String(stat) }) },
      skills: { ...(hasMelee && { melee: rank }), ...(hasRanged && { ranged: rank }) },
      def: String(Math.min(LIMITS.rank, UNARMOURED_DEF + Math.round(profile.protection))),
      hp: String(Math.max(1, Math.min(LIMITS.hp, Math.round(profile.health * SOLDIER.hp)))),
      weapons: Object.fromEntries(weapons),
    };
  },
};
