import { distinguishesWeapons } from '../../../abilities/spec/sheet-queries.js';
import { IGNORES_ARMOUR, isOnlyByAbility } from '../../../engine/rules/defences.js';
import type { ForecastCache } from '../../../engine/rules/forecast.js';
import type { Check, FightSetup, Member } from '../../../engine/setup/fight-setup.js';
import { Combatant, type RoutineAction } from '../../../engine/state/combatant.js';
import { routineActions, routineAsWeapon, routineAtEachReach } from '../../../engine/turn/routines.js';
import { damageDistribution, opposedDc } from '../check-math.js';
import { type ArseRules, type ArseSheet, DIFFICULTIES, sceneOf } from '../sheet.js';
import { ArseWeapon } from './arse-weapon.js';
import { dominatorsOf, findStrongest } from './weapon-dominance.js';

export const NO_WEAPON = -1;

export class ArseCombatant extends Combatant<ArseSheet> {
  /** Every weapon on the sheet, in sheet order. `weapons` has only the usable ones, plus routines. */
  readonly allWeapons: readonly ArseWeapon[];
  override readonly weapons: readonly ArseWeapon[];
  override readonly nameableWeapons: readonly ArseWeapon[];
  /** The longest reach among fists and natural melee weapons, or -1 if it can use none. */
  readonly naturalReach: number;
  readonly maxMeleeReach: number;
  readonly hasConditionalWeapon: boolean;
  /** The weapon that hits at least as hard as every other against any target, ignoring reach and shots. May be null. */
  readonly strongestWeapon: ArseWeapon | null;
  /** Indexed by weapon: the others that hit at least as hard, reach every target that it does, and count no shots. */
  readonly dominatedBy: readonly (readonly ArseWeapon[])[];
  override readonly dominantWeapon: ArseWeapon | null;
  /** The check needed for each move, or null if not overburdened. */
  readonly moveCheck: Check | null;
  /**
   * This is `strongestWeapon`, or null if any weapon counts shots. While it is in hand in a fight without movement, no
   * other weapon is offered.
   */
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
    const diesAt = setup.sides[side].pc || !setup.rules.npcsDieAtZero ? setup.rules.deathThreshold : 0;
    super(setup, side, member, copy, diesAt);
    const targetCover = sceneOf(setup)?.cover[1 - side] ?? 0;
    const { sheet, tactics } = member;
    this.allWeapons = sheet.weapons.map(
      (weapon, index) => new ArseWeapon(weapon, index, firstSlot + index, member, forecasts[index], targetCover),
    );
    const armoury = this.allWeapons.filter(({ index }) => sheet.weapons[index].inArmoury);
    const picked = [false, true].map((ranged) => pickFromArmoury(armoury, ranged, setup, side));
    this.nameableWeapons = this.allWeapons.filter(
      (weapon) => !weapon.barred && (!armoury.includes(weapon) || picked.includes(weapon)),
    );
    const usable = this.nameableWeapons.filter((weapon) => !isOnlyByAbility(weapon));
    const routines = sheet.routines
      .flatMap((routine) => routineAtEachReach(routineActions(routine, usable) ?? []))
      .map((steps) => routineWeapon(member, steps));
    this.weapons = [...routines, ...usable];
    this.naturalReach = Math.max(-1, ...usable.map(({ natural, ranged, reach }) => (natural && !ranged ? reach : -1)));
    this.maxMeleeReach = Math.max(-1, ...usable.map(({ ranged, reach }) => (ranged ? -1 : reach)));
    this.hasConditionalWeapon = usable.some(({ condition }) => condition !== null);
    // No weapon can be ruled out if orders, routines, abilities, conditions, tags or old losses may favour a weaker one.
    const keepAll =
      tactics.actions.length + routines.length > 0 ||
      setup.mayBeWeakened === true ||
      sheet.abilities.some(({ weapons }) => weapons.length > 0) ||
      usable.some(({ condition, tags }) => condition !== null || tags.includes(IGNORES_ARMOUR)) ||
      setup.sides.some(({ members }) => members.some((other) => distinguishesWeapons(other.sheet, usable)));
    this.strongestWeapon = keepAll ? null : findStrongest(this.weapons);
    this.dominatedBy = this.allWeapons.map((weapon) => (keepAll ? [] : dominatorsOf(weapon, this.weapons)));
    const dominatesAll = (weapon: ArseWeapon): boolean =>
      this.weapons.every((other) => other === weapon || this.dominatedBy[other.index].includes(weapon));
    this.dominantWeapon = this.weapons.find((weapon) => !weapon.countsShots && dominatesAll(weapon)) ?? null;
    this.moveCheck =
      sheet.strengthSkill < 0 ? null : { skill: sheet.strengthSkill, modifier: DIFFICULTIES.moderate, against: null };
    this.simpleWeapon = this.weapons.some(({ countsShots }) => countsShots) ? null : this.strongestWeapon;
    const others = this.weapons.filter((weapon) => weapon !== this.simpleWeapon);
    this.backupWeapon = others.length === 1 && others[0].natural ? others[0] : null;
  }
}

/** Wraps a routine as a weapon. It is drawn and loaded like its first natural weapon, or else its first weapon. */
function routineWeapon(member: Member<ArseSheet>, steps: RoutineAction<ArseWeapon>[]): ArseWeapon {
  const stepWeapons = steps.flatMap(({ weapons, isOutOfReach }) => (isOutOfReach ? [] : weapons));
  const { index, slot, forecasts } = stepWeapons.find(({ natural }) => natural) ?? stepWeapons[0];
  const sheet = {
    ...member.sheet.weapons[index],
    ...routineAsWeapon(steps),
    ranged: stepWeapons.every(({ ranged }) => ranged),
  };
  // The cover is 0 because each step is forecast and rolled with its own weapon, which allows for cover.
  return new ArseWeapon(sheet, index, slot, member, forecasts, 0, steps);
}

/** Returns the melee or ranged weapon with the highest mean damage, summed over all foes. */
function pickFromArmoury(
  armoury: readonly ArseWeapon[],
  ranged: boolean,
  { sides, rules }: FightSetup<ArseSheet, ArseRules>,
  side: number,
): ArseWeapon | undefined {
  const meanAgainst = (weapon: ArseWeapon, { def, damageReduction }: ArseSheet): number =>
    damageDistribution(rules, opposedDc(weapon, def), weapon, 0, (damage) =>
      Math.max(0, damage - (weapon.tags.includes(IGNORES_ARMOUR) ? 0 : damageReduction)),
    ).reduce((mean, [damage, chance]) => mean + damage * chance, 0);
  const score = (weapon: ArseWeapon): number =>
    sides[1 - side].members.reduce(
      (sum, { count, sheet }) => sum + count * weapon.attacks * meanAgainst(weapon, sheet),
      0,
    );
  return armoury.filter((weapon) => weapon.ranged === ranged && !weapon.barred).sort((a, b) => score(b) - score(a))[0];
}
