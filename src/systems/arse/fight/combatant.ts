import { distinguishesWeapons } from '../../../abilities/spec/sheet-queries.js';
import { type Roll, rollOf } from '../../../dice/roll.js';
import type { ForecastCache } from '../../../engine/rules/forecast.js';
import type { Condition } from '../../../engine/setup/condition.js';
import type { Check, FightSetup, Member, Tags } from '../../../engine/setup/fight-setup.js';
import { Combatant, type RoutineAction } from '../../../engine/state/combatant.js';
import { skillCell } from '../../../engine/state/counters.js';
import { routineActions, routineAsWeapon } from '../../../engine/turn/routines.js';
import { damageDistribution, opposedDc } from '../check-math.js';
import {
  type ArseRules,
  type ArseSheet,
  type ArseWeaponSheet,
  DIFFICULTIES,
  type SkillRating,
  sceneOf,
} from '../sheet.js';

export const NO_WEAPON = -1;

/** One combatant's weapon, or a routine that is offered as a weapon (when `steps` is not null). */
export class ArseWeapon implements SkillRating {
  readonly name: string;
  readonly damage: Roll;
  readonly criticalMultiplier: number;
  readonly stat: number;
  readonly total: number;
  readonly base: number;
  readonly modifier: number;
  readonly modifiers: SkillRating['modifiers'];
  readonly barred: boolean;
  readonly natural: boolean;
  readonly ranged: boolean;
  readonly reach: number;
  readonly attacks: number;
  readonly ammo: number;
  readonly shotsPerLoad: number;
  readonly tags: Tags;
  readonly condition: Condition | null;
  /** True if the weapon has limited ammunition or needs reloading. */
  readonly countsShots: boolean;
  /** The index of the counter for rolls of this weapon's skill, or -1 if it has no skill. */
  readonly skillCounter: number;

  /**
   * `index` is the weapon's position on the sheet, and `slot` its position in the fight's per-weapon columns. All
   * copies of a member share `forecasts`.
   */
  constructor(
    sheet: ArseWeaponSheet,
    readonly index: number,
    readonly slot: number,
    member: Member,
    readonly forecasts: ForecastCache,
    targetCover: number,
    readonly steps: readonly RoutineAction<ArseWeapon>[] | null = null,
  ) {
    const cover = sheet.ranged ? targetCover : 0;
    this.name = sheet.name;
    this.damage = rollOf(sheet.damage);
    this.criticalMultiplier = sheet.criticalMultiplier;
    this.stat = sheet.stat;
    this.total = sheet.total;
    this.base = sheet.base;
    this.modifier = sheet.modifier - cover;
    this.modifiers = { ...sheet.modifiers, cover: -cover };
    this.barred = sheet.barred;
    this.natural = sheet.natural;
    this.ranged = sheet.ranged;
    this.reach = sheet.reach;
    this.attacks = sheet.attacks;
    this.ammo = sheet.ammo;
    this.shotsPerLoad = sheet.shotsPerLoad;
    this.tags = sheet.tags;
    this.condition = sheet.condition;
    this.countsShots = sheet.ammo > 0 || sheet.shotsPerLoad > 0;
    this.skillCounter = sheet.skill < 0 ? -1 : skillCell(member, sheet.skill);
  }
}

export class ArseCombatant extends Combatant<ArseSheet> {
  /** Every weapon on the sheet, in sheet order. `weapons` has only the usable ones, plus routines. */
  readonly allWeapons: readonly ArseWeapon[];
  override readonly weapons: readonly ArseWeapon[];
  /** The longest reach among fists and natural melee weapons. */
  readonly naturalReach: number;
  readonly maxMeleeReach: number;
  /** The weapon that hits at least as hard as every other against any target, ignoring reach and shots. May be null. */
  readonly strongestWeapon: ArseWeapon | null;
  /** Indexed by weapon: the others that hit at least as hard, reach every target that it does, and count no shots. */
  readonly dominatedBy: readonly (readonly ArseWeapon[])[];
  override readonly dominantWeapon: ArseWeapon | null;
  /** The check needed for each move, or null if not overburdened. */
  readonly moveCheck: Check | null;
  /** Equals `strongestWeapon`, or null if any weapon counts shots. A fight without movement offers no other. */
  readonly simpleWeapon: ArseWeapon | null;
  /** The natural weapon to use when `simpleWeapon` breaks, if that is the only other weapon. */
  readonly backupWeapon: ArseWeapon | null;

  constructor(
    setup: FightSetup<ArseSheet, ArseRules>,
    side: number,
    member: Member<ArseSheet>,
    copy: number,
    firstSlot: number,
    forecasts: readonly ForecastCache[],
  ) {
    super(
      setup,
      side,
      member,
      copy,
      setup.sides[side].pc || !setup.rules.npcsDieAtZero ? setup.rules.deathThreshold : 0,
    );
    const { sheet, tactics } = member;
    this.allWeapons = sheet.weapons.map(
      (weapon, index) =>
        new ArseWeapon(
          weapon,
          index,
          firstSlot + index,
          member,
          forecasts[index],
          sceneOf(setup)?.cover[1 - side] ?? 0,
        ),
    );
    const armoury = this.allWeapons.filter(({ index }) => sheet.weapons[index].inArmoury);
    const picked = [false, true].map((ranged) => pickFromArmoury(armoury, ranged, setup, side));
    const usable = this.allWeapons.filter(
      (weapon) => !weapon.barred && (!armoury.includes(weapon) || picked.includes(weapon)),
    );
    const routines = sheet.routines.flatMap((routine) => routineWeapon(member, routineActions(routine, usable)));
    this.weapons = [...routines, ...usable];
    this.naturalReach = Math.max(-1, ...usable.map(({ natural, ranged, reach }) => (natural && !ranged ? reach : -1)));
    this.maxMeleeReach = Math.max(-1, ...usable.map(({ ranged, reach }) => (ranged ? -1 : reach)));
    // No weapon can be ruled out if orders, routines, abilities, conditions or defences may favour a weaker one.
    const keepAll =
      tactics.actions.length + routines.length > 0 ||
      sheet.abilities.some(({ weapon }) => weapon >= 0) ||
      usable.some(({ condition }) => condition !== null) ||
      setup.sides.some(({ members }) => members.some((other) => distinguishesWeapons(other.sheet)));
    const best = this.weapons.find((a) => this.weapons.every((b) => hitsAtLeastAsHard(a, b)));
    this.strongestWeapon = keepAll ? null : (best ?? null);
    const dominates = (a: ArseWeapon, b: ArseWeapon): boolean =>
      a !== b && !a.countsShots && hitsAtLeastAsHard(a, b) && a.reach >= b.reach && (a.ranged || !b.ranged);
    // Of two equivalent weapons, the earlier one dominates.
    this.dominatedBy = this.allWeapons.map((weapon) =>
      this.weapons.filter(
        (other) => !keepAll && dominates(other, weapon) && (other.index < weapon.index || !dominates(weapon, other)),
      ),
    );
    this.dominantWeapon =
      this.weapons.find(
        (weapon) =>
          !weapon.countsShots &&
          this.weapons.every((other) => other === weapon || this.dominatedBy[other.index].includes(weapon)),
      ) ?? null;
    this.moveCheck =
      sheet.strengthSkill < 0 ? null : { skill: sheet.strengthSkill, modifier: DIFFICULTIES.moderate, against: null };
    this.simpleWeapon = this.weapons.some(({ countsShots }) => countsShots) ? null : this.strongestWeapon;
    const others = this.weapons.filter((weapon) => weapon !== this.simpleWeapon);
    this.backupWeapon = others.length === 1 && others[0].natural ? others[0] : null;
  }
}

/** Wraps a routine as a weapon. It is drawn and loaded like its first natural weapon, or else its first weapon. */
function routineWeapon(member: Member<ArseSheet>, steps: RoutineAction<ArseWeapon>[] | null): ArseWeapon[] {
  if (steps === null) return [];
  const stepWeapons = steps.flatMap(({ weapons }) => weapons);
  const { index, slot, forecasts } = stepWeapons.find(({ natural }) => natural) ?? stepWeapons[0];
  const sheet = {
    ...member.sheet.weapons[index],
    ...routineAsWeapon(steps),
    ranged: stepWeapons.every(({ ranged }) => ranged),
  };
  return [new ArseWeapon(sheet, index, slot, member, forecasts, 0, steps)];
}

/**
 * Returns true if `a` is no worse than `b` in DC, attacks, critical multiplier and damage.
 * Damage is compared by stochastic dominance: P(a ≥ x) ≥ P(b ≥ x) for every x.
 */
function hitsAtLeastAsHard(a: ArseWeapon, b: ArseWeapon): boolean {
  if (opposedDc(a, 0) < opposedDc(b, 0) || a.attacks < b.attacks || a.criticalMultiplier < b.criticalMultiplier)
    return false;
  let tailDifference = 0;
  for (let total = b.damage.max; total >= b.damage.min; total--) {
    const probability =
      total === b.damage.max ? 1 - a.damage.probabilityAtMost(total - 1) : probabilityOf(a.damage, total);
    tailDifference += probability - probabilityOf(b.damage, total);
    if (tailDifference < -1e-12) return false;
  }
  return true;
}

const probabilityOf = ({ probabilities, min }: Roll, total: number): number => probabilities[total - min] ?? 0;

/** Returns the melee or ranged weapon with the highest mean damage, summed over all foes. */
function pickFromArmoury(
  armoury: readonly ArseWeapon[],
  ranged: boolean,
  { sides, rules }: FightSetup<ArseSheet, ArseRules>,
  side: number,
): ArseWeapon | undefined {
  const meanAgainst = (weapon: ArseWeapon, { def, damageReduction }: ArseSheet): number =>
    damageDistribution(rules, opposedDc(weapon, def), weapon, 0, (damage) =>
      Math.max(0, damage - damageReduction),
    ).reduce((mean, [damage, chance]) => mean + damage * chance, 0);
  const score = (weapon: ArseWeapon): number =>
    sides[1 - side].members.reduce(
      (sum, { count, sheet }) => sum + count * weapon.attacks * meanAgainst(weapon, sheet),
      0,
    );
  return armoury.filter((weapon) => weapon.ranged === ranged && !weapon.barred).sort((a, b) => score(b) - score(a))[0];
}
