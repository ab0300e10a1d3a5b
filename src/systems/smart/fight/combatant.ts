import { IGNORES_ARMOUR, isOnlyByAbility } from '../../../engine/rules/defences.js';
import type { Condition } from '../../../engine/setup/condition.js';
import type { FightSetup, Member, Tags } from '../../../engine/setup/fight-setup.js';
import { Combatant, type RoutineAction, type Weapon } from '../../../engine/state/combatant.js';
import { skillCell } from '../../../engine/state/counters.js';
import { routineActions, routineAsWeapon } from '../../../engine/turn/routines.js';
import { RolledStat, type SmartRules, type SmartSheet, type SmartWeaponSheet } from '../sheet.js';

/** This is a class because objects copied by spreading each get their own V8 hidden class, which slows every turn. */
export class SmartWeapon implements Weapon {
  readonly name: string;
  readonly reach = 1;
  readonly ranged: boolean;
  readonly natural = true;
  readonly shotsPerLoad = 0;
  readonly tags: Tags;
  readonly condition: Condition | null;
  /** This is added to SKILL for the attack roll, and not to the damage. */
  readonly bonus: number;
  readonly ignoresArmour: boolean;
  readonly isHarmless: boolean;

  /** `extraAttacks` is a routine's number of attacks minus the sheet's `attacks`, and 0 for an ordinary weapon. */
  constructor(
    { name, tags, condition, bonus, ranged, isHarmless }: SmartWeaponSheet & { ranged: boolean },
    readonly index: number,
    /** Its place in the fight's columns of weapons. A routine has none, and gets -1. */
    readonly slot: number,
    readonly steps: readonly RoutineAction<SmartWeapon>[] | null = null,
    readonly extraAttacks = 0,
  ) {
    this.name = name;
    this.ranged = ranged;
    this.tags = tags;
    this.condition = condition;
    this.bonus = bonus;
    this.isHarmless = isHarmless;
    this.ignoresArmour = tags.includes(IGNORES_ARMOUR);
  }
}

function offeredWeapons(all: readonly SmartWeapon[], { routines, attacks }: SmartSheet): SmartWeapon[] {
  const ordinary = all.filter((weapon) => !isOnlyByAbility(weapon));
  const routineWeapons = routines.flatMap((routine): SmartWeapon[] => {
    const steps = routineActions(routine, ordinary);
    if (steps === null) return [];
    const merged = routineAsWeapon(steps);
    return [new SmartWeapon({ ...ordinary[0], ...merged }, 0, -1, steps, merged.attacks - attacks)];
  });
  return [...routineWeapons, ...ordinary];
}

export class SmartCombatant extends Combatant<SmartSheet> {
  override readonly weapons: readonly SmartWeapon[];
  override readonly nameableWeapons: readonly SmartWeapon[];
  override readonly dominantWeapon: SmartWeapon | null;
  override readonly carriesDamageOver: boolean;
  /** The index of the counter for this combatant's SKILL rolls. */
  readonly skillCounter: number;

  constructor(
    setup: FightSetup<SmartSheet, SmartRules>,
    side: number,
    member: Member<SmartSheet>,
    copy: number,
    firstSlot: number,
  ) {
    super(setup, side, member, copy, setup.rules.deathThreshold);
    const { carryOver } = setup.rules;
    this.carriesDamageOver = carryOver === 'all' || (carryOver === 'pcs' && this.pc);
    this.nameableWeapons = member.sheet.weapons.map(
      (weapon, index) =>
        new SmartWeapon({ ...weapon, ranged: weapon.tags.includes('ranged') }, index, firstSlot + index),
    );
    this.weapons = offeredWeapons(this.nameableWeapons, member.sheet);
    this.dominantWeapon = this.weapons.length === 1 ? this.weapons[0] : null;
    this.skillCounter = skillCell(member, RolledStat.Skill);
  }
}
