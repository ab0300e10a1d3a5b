import { meanOf } from '../../dice/notation.js';
import { type Arm, blowGap, type Converter, leastBy, mainWeapon, ownTags } from '../../engine/likeness.js';
import { LIMITS, readDice, type Typed } from '../../schema/fields.js';
import { MAX_RANK } from './builds.js';
import { aimAt, SOLDIERS_DEF } from './fists.js';
import { dcAgainst } from './odds.js';
import type { ArseSheet } from './sheet.js';

/** A common soldier has 6 HP and wears leather, and a wound is 1d6. */

const SOLDIER = { hp: 6, def: SOLDIERS_DEF };
const BARE_DEF = 3;
const WOUND = 3.5;
/** The damage reduction that is worth a step of armour. */
const REDUCTION_PER_GUARD = 2;

/** Stat + skill, from one that only hits on double 1 to one that only misses on double 6. */
const TOTALS = [3, 4, 5, 6, 7, 8];
const DAMAGES = [
  '1',
  '1d3',
  '1d4',
  '1d6',
  '1d6+1',
  '1d6+2',
  '1d6+3',
  '2d6',
  '2d6+1',
  '2d6+2',
  '3d6',
  '3d6+2',
  '4d6',
  '5d6',
  '6d6',
].map((dice) => ({ dice, wounds: meanOf(readDice(dice)) / WOUND }));

const aimOf = (total: number): number => aimAt(2 * total - SOLDIER.def);

/** One blow of 1 would never be struck, since fists do more. */
const damageFor = ({ blow, ranged, attacks }: Arm, total: number) =>
  leastBy(DAMAGES.slice(ranged || attacks > 1 ? 0 : 1), ({ wounds }) => blowGap(wounds * aimOf(total), blow));

export const converter: Converter = {
  wound: WOUND,
  roles: { to_hit: 'aim', def: 'guard' },
  check: { skill: 'endurance', difficulty: 'moderate' },
  idleWords: [],

  describe(sheet: ArseSheet) {
    const { def, damageReduction } = sheet;
    const carried = sheet.weapons.slice(0, -1).filter(({ barred }) => !barred);
    const weapons = (carried.length > 0 ? carried : sheet.weapons.slice(-1)).map((weapon): Arm => {
      const { name, ranged, tags, attacks, damage } = weapon;
      const aim = aimAt(dcAgainst(weapon, SOLDIER.def));
      return { name, ranged, tags: ownTags(tags), attacks, aim, blow: (aim * meanOf(damage)) / WOUND };
    });
    const guard = Math.max(0, def - BARE_DEF) + Math.ceil(damageReduction / REDUCTION_PER_GUARD);
    return {
      likeness: { health: sheet.hp / SOLDIER.hp, guard, weapons },
      particulars: [
        damageReduction > 0 && 'damage reduction (counted as armour)',
        sheet.hpDice !== undefined && 'rolled HP',
        ...carried.flatMap(({ name, ammo, shotsPerLoad, ranged, reach }) => [
          ammo > 0 && `the ammunition of ${name}`,
          shotsPerLoad > 0 && `reloading ${name}`,
          !ranged && reach > 1 && `the reach of ${name}`,
        ]),
      ].filter((each) => each !== false),
    };
  },

  offer(likeness) {
    const main = mainWeapon(likeness);
    const total = leastBy(
      TOTALS,
      (each) => blowGap(damageFor(main, each).wounds * aimOf(each), main.blow) + 2 * Math.abs(aimOf(each) - main.aim),
    );
    const stat = Math.max(1, total - MAX_RANK, Math.min(total - 1, MAX_RANK, Math.round(likeness.health)));
    const [strikes, shoots] = [false, true].map((kind) => likeness.weapons.some(({ ranged }) => ranged === kind));
    const weapons = likeness.weapons.map((weapon): [string, Typed] => [
      weapon.name,
      {
        damage: damageFor(weapon, total).dice,
        skill: weapon.ranged ? 'ranged' : 'melee',
        natural: 'true',
        ...(weapon.attacks > 1 && { attacks: String(weapon.attacks) }),
        ...(weapon.tags.length > 0 && { tags: [...weapon.tags] }),
      },
    ]);
    const rank = String(total - stat);
    return {
      stats: { ...(strikes && { alpha: String(stat) }), ...(shoots && { beta: String(stat) }) },
      skills: { ...(strikes && { melee: rank }), ...(shoots && { ranged: rank }) },
      def: String(Math.min(LIMITS.rank, BARE_DEF + Math.round(likeness.guard))),
      hp: String(Math.max(1, Math.min(LIMITS.hp, Math.round(likeness.health * SOLDIER.hp)))),
      weapons: Object.fromEntries(weapons),
    };
  },
};
