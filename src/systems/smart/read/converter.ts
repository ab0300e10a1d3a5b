/** Converts between S.M.A.R.T. sheets and neutral profiles. The reference soldier is an orc; a wound is 1 point. */

import { D6 } from '../../../dice/roll.js';
import {
  type Converter,
  damageGap,
  mainWeapon,
  type NeutralWeapon,
  ownTags,
} from '../../../engine/system/converter.js';
import type { RawValue } from '../../../schema/fields.js';
import { LIMITS } from '../../../schema/limits.js';
import { minOfNonEmpty } from '../../../stats/lists.js';
import { BASIC_ATTACK_NAME, type SmartSheet } from '../sheet.js';
import { MAX_ARMOUR } from './builds.js';

const SKILL_OPTIONS = [1, 2, 3, 4, 5, 6];

/** An attack deals its d6 roll if that is at most SKILL, so its mean is (1 + … + SKILL) / 6. */
const meanDamage = (skill: number): number => (skill * (skill + 1)) / (2 * D6.sides);

export const converter: Converter = {
  hpPerWound: 1,
  roles: { to_hit: 'aim', skill: 'aim', armour: 'guard' },
  check: { roll: 'feat' },
  ineffectiveWords: ['push', 'pull', 'teleport', 'move', 'toward', 'run_up', 'holding', 'critical'],

  describe(sheet: SmartSheet) {
    const { skill, bonus, attacks, magic, trickery, damageReduction } = sheet;
    const weapons = sheet.weapons.map(({ name, tags, bonus: weaponBonus, isHarmless }): NeutralWeapon => {
      const effectiveSkill = Math.max(0, Math.min(D6.max, skill + bonus + weaponBonus));
      return {
        name: name === BASIC_ATTACK_NAME ? 'blow' : name,
        ranged: tags.includes('ranged'),
        tags: ownTags(tags),
        attacks,
        hitChance: effectiveSkill / D6.sides,
        meanWounds: isHarmless ? 0 : meanDamage(effectiveSkill),
        isHarmless,
      };
    });
    const spells = sheet.abilities.filter(({ forms }) => forms.length > 1).map(({ name }) => name);
    // A successful cast rolls from 1 to MAGIC, and the roll is the potency, so this is the middle value.
    const usualPotency = Math.ceil(Math.min(magic, D6.max) / 2);
    return {
      profile: { health: sheet.hp, protection: sheet.armour + damageReduction, weapons },
      spellbook: magic > 0 ? { section: 'spells', spells, usualPotency, uses: magic } : undefined,
      details: [
        magic > 0 && spells.length > 0 && `the roll to cast (its spells always work, at potency ${usualPotency})`,
        trickery > 0 && `TRICKERY ${trickery}`,
        damageReduction > 0 && 'damage reduction (counted as armour)',
        sheet.hpDice !== undefined && 'rolled RESILIENCE',
      ].filter((detail) => detail !== false),
    };
  },

  nearestBlock(profile) {
    const main = mainWeapon(profile);
    // S.M.A.R.T. has one number of attacks per creature, so every weapon gets the main weapon's.
    const nearestSkill = ({ meanWounds, attacks }: NeutralWeapon): number =>
      minOfNonEmpty(SKILL_OPTIONS, (option) => damageGap(meanDamage(option) * main.attacks, meanWounds * attacks));
    const skill = nearestSkill(main);
    const armour = Math.max(0, Math.min(MAX_ARMOUR, Math.round(profile.protection)));
    const resilience = Math.max(1, Math.min(LIMITS.hp, Math.round(profile.health)));
    const weapons = profile.weapons.map((weapon): [string, RawValue] => {
      const tags = [...(weapon.ranged ? ['ranged'] : []), ...weapon.tags];
      const bonus = (weapon.isHarmless ? Math.round(weapon.hitChance * D6.sides) : nearestSkill(weapon)) - skill;
      return [
        weapon.name,
        {
          ...(bonus !== 0 && { bonus: String(bonus) }),
          ...(weapon.isHarmless && { damage: '0' }),
          ...(tags.length > 0 && { tags }),
        },
      ];
    });
    return {
      stats: `${skill} 0 ${armour} ${resilience} 0`,
      ...(main.attacks > 1 && { attacks: String(main.attacks) }),
      weapons: Object.fromEntries(weapons),
    };
  },
};
