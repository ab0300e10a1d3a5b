import { D6 } from '../../dice/roll.js';
import { type Arm, blowGap, type Converter, leastBy, mainWeapon, ownTags } from '../../engine/likeness.js';
import { LIMITS, type Typed } from '../../schema/fields.js';
import { MAX_ARMOUR } from './builds.js';
import { PLAIN_BLOW_NAME, type SmartSheet } from './sheet.js';

/** A common soldier is the book's orc, and a wound is 1 RESILIENCE. */

const SKILLS = [1, 2, 3, 4, 5, 6];

/** A blow deals what its die shows, if that is no more than SKILL. */
const blowAt = (skill: number): number => (skill * (skill + 1)) / (2 * D6.sides);

export const converter: Converter = {
  wound: 1,
  roles: { to_hit: 'aim', skill: 'aim', armour: 'guard' },
  check: { roll: 'feat' },
  idleWords: ['push', 'pull', 'teleport', 'run_up', 'critical'],

  describe(sheet: SmartSheet) {
    const { skill, bonus, attacks, magic, trickery, damageReduction } = sheet;
    const weapons = sheet.weapons.map(({ name, tags, bonus: own }): Arm => {
      const hitsOn = Math.max(0, Math.min(D6.max, skill + bonus + own));
      const [aim, blow] = [hitsOn / D6.sides, blowAt(hitsOn)];
      return {
        name: name === PLAIN_BLOW_NAME ? 'blow' : name,
        ranged: tags.includes('ranged'),
        tags: ownTags(tags),
        attacks,
        aim,
        blow,
      };
    });
    const spells = sheet.abilities.filter(({ forms }) => forms.length > 1).map(({ name }) => name);
    const usualPotency = Math.ceil(Math.min(magic, D6.max) / 2);
    return {
      likeness: { health: sheet.hp, guard: sheet.armour + damageReduction, weapons },
      spellbook: magic > 0 ? { section: 'spells', spells, usualPotency, uses: magic } : undefined,
      particulars: [
        magic > 0 && spells.length > 0 && `the roll to cast (its spells always work, at potency ${usualPotency})`,
        trickery > 0 && `TRICKERY ${trickery}`,
        damageReduction > 0 && 'damage reduction (counted as armour)',
        sheet.hpDice !== undefined && 'rolled RESILIENCE',
      ].filter((each) => each !== false),
    };
  },

  offer(likeness) {
    const main = mainWeapon(likeness);
    // Every blow is struck as often as the main one.
    const skillFor = ({ blow, attacks }: Arm): number =>
      leastBy(SKILLS, (each) => blowGap(blowAt(each) * main.attacks, blow * attacks));
    const skill = skillFor(main);
    const armour = Math.max(0, Math.min(MAX_ARMOUR, Math.round(likeness.guard)));
    const resilience = Math.max(1, Math.min(LIMITS.hp, Math.round(likeness.health)));
    const weapons = likeness.weapons.map((weapon): [string, Typed] => {
      const tags = [...(weapon.ranged ? ['ranged'] : []), ...weapon.tags];
      const bonus = skillFor(weapon) - skill;
      return [weapon.name, { ...(bonus !== 0 && { bonus: String(bonus) }), ...(tags.length > 0 && { tags }) }];
    });
    return {
      stats: `${skill} 0 ${armour} ${resilience} 0`,
      ...(main.attacks > 1 && { attacks: String(main.attacks) }),
      weapons: Object.fromEntries(weapons),
    };
  },
};
