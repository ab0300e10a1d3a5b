import type { Condition } from '../setup/condition.js';
import {
  combatantName,
  type FightSetup,
  type Member,
  type Sheet,
  type Tactics,
  type Tags,
} from '../setup/fight-setup.js';
import { combatantRow } from './counters.js';

export const NOBODY = -1;

export const enum Status {
  Standing,
  Down,
  Dead,
  Fled,
  Surrendered,
  /** A reinforcement that is on its way. It keeps its side in the fight, but can neither act nor be attacked. */
  Arriving,
  /** A creature that has not been summoned yet. */
  Reserve,
}

/** A way to make an ordinary attack. A system without weapons gives everyone one. */
export interface Weapon {
  readonly name: string;
  /** Its index on the sheet. */
  readonly index: number;
  /** Its reach or range, in metres. */
  readonly reach: number;
  readonly ranged: boolean;
  /** True if it need not be drawn. */
  readonly natural: boolean;
  /** It is 0 for a weapon that never needs loading. */
  readonly shotsPerLoad: number;
  readonly tags: Tags;
  /** The weapon can attack only targets for which this condition is met. */
  readonly condition: Condition | null;
  /** A routine is offered as one more weapon, and these are its steps. It is null for a real weapon. */
  readonly steps: readonly RoutineAction[] | null;
}

/**
 * One step of a routine: an attack with one of `weapons` or, unless it is -1, the ability at that index on the sheet.
 */
export interface RoutineAction<W extends Weapon = Weapon> {
  readonly weapons: readonly W[];
  readonly ability: number;
  /** True if the routine is used from further away than this attack reaches. It is then not counted on. */
  readonly isOutOfReach: boolean;
}

export const BASIC_ATTACK: Weapon = {
  name: 'a blow',
  index: 0,
  reach: 1,
  ranged: false,
  natural: true,
  shotsPerLoad: 0,
  tags: ['weapon'],
  condition: null,
  steps: null,
};

/** The facts about a combatant that no fight changes. Code refers to a combatant by its index, usually named `who`. */
export class Combatant<S extends Sheet = Sheet> {
  readonly name: string;
  readonly side: number;
  readonly pc: boolean;
  readonly member: Member<S>;
  readonly sheet: S;
  readonly tactics: Tactics;
  readonly maxHp: number;
  /** The index at which its row of the fight's counters begins. */
  readonly counterRow: number;
  /** It is 1 if the combatant keeps its side in the fight, and 0 for the follower of a boss. */
  readonly essential: number;
  /** The weapons and routines that it carries and may use. */
  readonly weapons: readonly Weapon[] = [BASIC_ATTACK];
  /** The weapons that an ability can name, which include those that nothing else can use. */
  readonly nameableWeapons: readonly Weapon[] = this.weapons;
  /** The weapon that is at least as good as all its others wherever the foes stand, if there is one. */
  readonly dominantWeapon: Weapon | null = null;
  /** True if the excess damage of its hits carries over to another foe. */
  readonly carriesDamageOver: boolean = false;
  /** The direction that it faces along the line: 1 for the first side, and -1 for the second. */
  readonly forward: number;
  /** The index of its member among those of both sides. */
  readonly memberIndex: number;
  /**
   * Its member's rank on its side, from 0 for the hardest hitter. An estimate that must pick one of several equals
   * goes by this, because the order of listing must change no odds.
   */
  readonly precedence: number;
  /** The HP at or below which it dies. */
  readonly diesAt: number;

  constructor(setup: FightSetup<S>, side: number, member: Member<S>, copy: number, diesAt: number) {
    const { pc, members } = setup.sides[side];
    this.name = combatantName(member, copy);
    this.side = side;
    this.pc = pc;
    this.member = member;
    this.sheet = member.sheet;
    this.tactics = member.tactics;
    this.maxHp = member.sheet.hp;
    this.counterRow = combatantRow(member, copy);
    this.essential = member.boss || !members.some((other) => other.boss) ? 1 : 0;
    this.forward = side === 0 ? 1 : -1;
    this.memberIndex = side * setup.sides[0].members.length + members.indexOf(member);
    this.precedence = members.filter((other) => comparePrecedence(other, member) < 0).length;
    this.diesAt = diesAt;
  }
}

const comparePrecedence = (a: Member, b: Member): number =>
  b.sheet.maxDamage - a.sheet.maxDamage || b.sheet.hp - a.sheet.hp || (a.name < b.name ? -1 : Number(a.name > b.name));

/** Creates every combatant of a fight, in the order listed. */
export function createCombatants<S extends Sheet, C>(
  setup: FightSetup<S>,
  create: (side: number, member: Member<S>, copy: number) => C,
): C[] {
  const all: C[] = [];
  setup.sides.forEach(({ members }, side) => {
    for (const member of members) {
      for (let copy = 0; copy < member.count; copy++) all.push(create(side, member, copy));
    }
  });
  return all;
}

/** Returns true if `a` goes before `b` when all else is equal. */
export const precedes = ({ combatants }: { combatants: readonly Combatant[] }, a: number, b: number): boolean =>
  combatants[a].precedence < combatants[b].precedence;
