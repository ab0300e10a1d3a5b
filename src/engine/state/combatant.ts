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
  /** A reinforcement on its way: it keeps its side in the fight, but can neither act nor be attacked. */
  Arriving,
  Reserve,
}

/** A way to make an ordinary attack. A system without weapons gives everyone one. */
export interface Weapon {
  readonly name: string;
  /** Its place on the sheet. */
  readonly index: number;
  /** Reach or range, in metres. */
  readonly reach: number;
  readonly ranged: boolean;
  /** It needs no drawing. */
  readonly natural: boolean;
  /** 0 if it never needs loading. */
  readonly shotsPerLoad: number;
  readonly tags: Tags;
  /** It can be used only on a target for whom this holds. */
  readonly condition: Condition | null;
  /** For a routine, which is offered as one more way to attack: what it is made of. */
  readonly steps: readonly RoutineAction[] | null;
}

/** An attack with one of some weapons or, if it is not -1, the ability at that place on the sheet. */
export interface RoutineAction<W extends Weapon = Weapon> {
  readonly weapons: readonly W[];
  readonly ability: number;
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

/** All about a combatant that no fight changes. */
export class Combatant<S extends Sheet = Sheet> {
  readonly name: string;
  readonly side: number;
  readonly pc: boolean;
  readonly member: Member<S>;
  readonly sheet: S;
  readonly tactics: Tactics;
  readonly maxHp: number;
  /** Its row in the ledger. */
  readonly counterRow: number;
  /** 1 if its standing keeps its side in the fight. */
  readonly essential: number;
  /** Those that it has with it and may use. */
  readonly weapons: readonly Weapon[] = [BASIC_ATTACK];
  /** The one of those that leaves no use for any other, wherever the foes stand, if there is such a one. */
  readonly dominantWeapon: Weapon | null = null;
  /** Whether what is left of its blows goes on to another foe. */
  readonly carriesDamageOver: boolean = false;
  /** The way that it faces along the line. */
  readonly forward: number;
  /** Its member's place among those of both sides. */
  readonly memberIndex: number;
  /** The system sets the HP at which it dies. */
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
    this.diesAt = diesAt;
  }
}

/** One entry for each combatant, in the order listed. */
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
