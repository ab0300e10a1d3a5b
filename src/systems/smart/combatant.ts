import { Combatant, type Step, type Weapon } from '../../engine/combatant.js';
import type { Condition } from '../../engine/condition.js';
import { skillCell } from '../../engine/ledger.js';
import type { Matchup, Member, Tags } from '../../engine/matchup.js';
import { routineAsWeapon, stepsOf } from '../../engine/routines.js';
import { Rolled, type SmartRules, type SmartSheet } from './sheet.js';

/** A class, since copies made by spreading each get a shape of their own, which slows every turn. */
export class Blow implements Weapon {
  readonly name: string;
  readonly reach = 1;
  readonly ranged: boolean;
  readonly natural = true;
  readonly shotsPerLoad = 0;
  readonly tags: Tags;
  readonly condition: Condition | null;
  readonly bonus: number;

  /** `extraAttacks` is how many more a turn it has than the sheet says, as a routine does. */
  constructor(
    { name, tags, condition, bonus, ranged }: Pick<Blow, 'name' | 'tags' | 'condition' | 'bonus' | 'ranged'>,
    readonly index: number,
    readonly steps: readonly Step<Blow>[] | null = null,
    readonly extraAttacks = 0,
  ) {
    this.name = name;
    this.ranged = ranged;
    this.tags = tags;
    this.condition = condition;
    this.bonus = bonus;
  }
}

function blowsOf({ weapons, routines, attacks }: SmartSheet): Blow[] {
  const singles = weapons.map(
    (weapon, index) => new Blow({ ...weapon, ranged: weapon.tags.includes('ranged') }, index),
  );
  const combined = routines.flatMap((routine): Blow[] => {
    const steps = stepsOf(routine, singles);
    if (steps === null) return [];
    const whole = routineAsWeapon(steps);
    return [new Blow({ ...singles[0], ...whole }, 0, steps, whole.attacks - attacks)];
  });
  return [...combined, ...singles];
}

export class SmartCombatant extends Combatant<SmartSheet> {
  override readonly weapons: readonly Blow[];
  override readonly carriesOver: boolean;
  /** Where the ledger counts its SKILL rolls. */
  readonly skillCell: number;

  constructor(matchup: Matchup<SmartSheet, SmartRules>, side: number, member: Member<SmartSheet>, copy: number) {
    super(matchup, side, member, copy, matchup.rules.deathThreshold);
    const { carryOver } = matchup.rules;
    this.carriesOver = carryOver === 'all' || (carryOver === 'pcs' && this.pc);
    this.weapons = blowsOf(member.sheet);
    this.skillCell = skillCell(member, Rolled.Skill);
  }
}
