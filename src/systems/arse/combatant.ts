import { tellsWeaponsApart } from '../../abilities/doses.js';
import { type Roll, rollOf } from '../../dice/roll.js';
import { Combatant, type Step } from '../../engine/combatant.js';
import type { Condition } from '../../engine/condition.js';
import type { Forecasts } from '../../engine/forecast.js';
import { skillCell } from '../../engine/ledger.js';
import type { Check, Matchup, Member, Tags } from '../../engine/matchup.js';
import { routineAsWeapon, stepsOf } from '../../engine/routines.js';
import { damageOdds, dcAgainst } from './odds.js';
import { type ArseRules, type ArseSheet, type Competence, DIFFICULTIES, sceneOf, type WeaponSheet } from './sheet.js';

export const EMPTY = -1;

export class Weapon implements Competence {
  readonly name: string;
  readonly damage: Roll;
  readonly critical: number;
  readonly stat: number;
  readonly total: number;
  readonly own: number;
  readonly modifier: number;
  readonly modifiers: Competence['modifiers'];
  readonly barred: boolean;
  readonly natural: boolean;
  readonly ranged: boolean;
  readonly reach: number;
  readonly attacks: number;
  readonly ammo: number;
  readonly shotsPerLoad: number;
  readonly tags: Tags;
  readonly condition: Condition | null;
  /** Whether it counts its shots. */
  readonly shoots: boolean;
  /** Where the ledger counts rolls of its skill, or -1. */
  readonly skillCell: number;

  /** `index` is its place on the sheet, `cell` in the fight's columns. A member's combatants share `forecasts`. */
  constructor(
    sheet: WeaponSheet,
    readonly index: number,
    readonly cell: number,
    member: Member,
    readonly forecasts: Forecasts,
    foesCover: number,
    readonly steps: readonly Step<Weapon>[] | null = null,
  ) {
    const cover = sheet.ranged ? foesCover : 0;
    this.name = sheet.name;
    this.damage = rollOf(sheet.damage);
    this.critical = sheet.critical;
    this.stat = sheet.stat;
    this.total = sheet.total;
    this.own = sheet.own;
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
    this.shoots = sheet.ammo > 0 || sheet.shotsPerLoad > 0;
    this.skillCell = sheet.skill < 0 ? -1 : skillCell(member, sheet.skill);
  }
}

export class ArseCombatant extends Combatant<ArseSheet> {
  /** All on its sheet, by index. */
  readonly arsenal: readonly Weapon[];
  override readonly weapons: readonly Weapon[];
  /** The longest reach of its fists and natural melee weapons. */
  readonly naturalReach: number;
  /** The same of all its melee weapons. */
  readonly longestMelee: number;
  /** The weapon that is at least as good as each of the others against anyone, if there is one. */
  readonly unrivalled: Weapon | null;
  /** By weapon's index: the others that are no worse against anyone, reach whomever it does, and count no shots. */
  readonly betters: readonly (readonly Weapon[])[];
  override readonly peerless: Weapon | null;
  /** The check that each move takes while overburdened. */
  readonly haul: Check | null;
  /** That weapon again, if attacking with it never takes a reload. */
  readonly plainWeapon: Weapon | null;
  /** What is left when that breaks, if only one thing is. */
  readonly lastResort: Weapon | null;

  constructor(
    matchup: Matchup<ArseSheet, ArseRules>,
    side: number,
    member: Member<ArseSheet>,
    copy: number,
    firstCell: number,
    forecasts: readonly Forecasts[],
  ) {
    super(
      matchup,
      side,
      member,
      copy,
      matchup.sides[side].pc || !matchup.rules.npcsDieAtZero ? matchup.rules.deathThreshold : 0,
    );
    const { sheet, tactics } = member;
    this.arsenal = sheet.weapons.map(
      (weapon, index) =>
        new Weapon(weapon, index, firstCell + index, member, forecasts[index], sceneOf(matchup)?.cover[1 - side] ?? 0),
    );
    const stocked = this.arsenal.filter(({ index }) => sheet.weapons[index].inArmoury);
    const picked = [false, true].map((ranged) => pickFromArmoury(stocked, ranged, matchup, side));
    const singles = this.arsenal.filter(
      (weapon) => !weapon.barred && (!stocked.includes(weapon) || picked.includes(weapon)),
    );
    const routines = sheet.routines.flatMap((routine) => routineOf(member, stepsOf(routine, singles)));
    this.weapons = [...routines, ...singles];
    this.naturalReach = Math.max(-1, ...singles.map(({ natural, ranged, reach }) => (natural && !ranged ? reach : -1)));
    this.longestMelee = Math.max(-1, ...singles.map(({ ranged, reach }) => (ranged ? -1 : reach)));
    // A lesser weapon may be wanted for what it sets off or gets past, or by an order.
    const allCount =
      tactics.actions.length + routines.length > 0 ||
      sheet.abilities.some(({ weapon }) => weapon >= 0) ||
      singles.some(({ condition }) => condition !== null) ||
      matchup.sides.some(({ members }) => members.some((each) => tellsWeaponsApart(each.sheet)));
    const best = this.weapons.find((one) => this.weapons.every((other) => outclasses(one, other)));
    this.unrivalled = allCount ? null : (best ?? null);
    const supplants = (one: Weapon, other: Weapon): boolean =>
      one !== other &&
      !one.shoots &&
      outclasses(one, other) &&
      one.reach >= other.reach &&
      (one.ranged || !other.ranged);
    this.betters = this.arsenal.map((weapon) =>
      this.weapons.filter(
        (other) => !allCount && supplants(other, weapon) && (other.index < weapon.index || !supplants(weapon, other)),
      ),
    );
    this.peerless =
      this.weapons.find(
        (one) => !one.shoots && this.weapons.every((other) => other === one || this.betters[other.index].includes(one)),
      ) ?? null;
    this.haul =
      sheet.strengthSkill < 0 ? null : { skill: sheet.strengthSkill, modifier: DIFFICULTIES.moderate, against: null };
    this.plainWeapon = this.weapons.some(({ shoots }) => shoots) ? null : this.unrivalled;
    const others = this.weapons.filter((weapon) => weapon !== this.plainWeapon);
    this.lastResort = others.length === 1 && others[0].natural ? others[0] : null;
  }
}

/** A routine is drawn and loaded as its first natural weapon is or, with none, as its first weapon. */
function routineOf(member: Member<ArseSheet>, steps: Step<Weapon>[] | null): Weapon[] {
  if (steps === null) return [];
  const parts = steps.flatMap(({ weapons }) => weapons);
  const { index, cell, forecasts } = parts.find(({ natural }) => natural) ?? parts[0];
  const sheet = {
    ...member.sheet.weapons[index],
    ...routineAsWeapon(steps),
    ranged: parts.every(({ ranged }) => ranged),
  };
  return [new Weapon(sheet, index, cell, member, forecasts, 0, steps)];
}

/** At least as sure and as quick, and as likely to reach any amount of damage. */
function outclasses(one: Weapon, other: Weapon): boolean {
  if (dcAgainst(one, 0) < dcAgainst(other, 0) || one.attacks < other.attacks || one.critical < other.critical)
    return false;
  let lead = 0;
  for (let total = other.damage.max; total >= other.damage.min; total--) {
    const own =
      total === other.damage.max ? 1 - one.damage.probabilityAtMost(total - 1) : probabilityOf(one.damage, total);
    lead += own - probabilityOf(other.damage, total);
    if (lead < -1e-12) return false;
  }
  return true;
}

const probabilityOf = ({ probabilities, min }: Roll, total: number): number => probabilities[total - min] ?? 0;

/** The melee or the ranged weapon that expects most damage against the foes at large. */
function pickFromArmoury(
  stocked: readonly Weapon[],
  ranged: boolean,
  { sides, rules }: Matchup<ArseSheet, ArseRules>,
  side: number,
): Weapon | undefined {
  const meanAgainst = (weapon: Weapon, { def, damageReduction }: ArseSheet): number =>
    damageOdds(rules, dcAgainst(weapon, def), weapon, 0, (damage) => Math.max(0, damage - damageReduction)).reduce(
      (mean, [damage, chance]) => mean + damage * chance,
      0,
    );
  const worth = (weapon: Weapon): number =>
    sides[1 - side].members.reduce(
      (sum, { count, sheet }) => sum + count * weapon.attacks * meanAgainst(weapon, sheet),
      0,
    );
  return stocked.filter((weapon) => weapon.ranged === ranged && !weapon.barred).sort((a, b) => worth(b) - worth(a))[0];
}
