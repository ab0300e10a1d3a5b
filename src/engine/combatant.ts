import { combatantRow } from './ledger.js';
import { combatantName, type Matchup, type Member, type Sheet, TARGET_RULES, type Tactics } from './matchup.js';

export const NOBODY = -1;

export const enum Status {
  Standing,
  Down,
  Dead,
  Fled,
  Surrendered,
  /** A reinforcement on its way: it keeps its side in the fight, but can neither act nor be attacked. */
  Awaited,
  Reserve,
}

/** In the order of `TARGET_RULES`. */
export const enum Aim {
  Weakest,
  Strongest,
  Random,
  First,
  Deadliest,
}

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
  readonly row: number;
  /** 1 if its standing keeps its side in the fight. */
  readonly mainstay: number;
  readonly aim: Aim;
  /** Its member's place among those of both sides. */
  readonly kind: number;
  readonly hasFavourites: boolean;
  /** By `kind`, the place in its list of whom to attack first. */
  readonly favouriteRanks: readonly number[];
  /** The default way to pick a target, for which there is an index. */
  readonly seeksWeakest: boolean;
  readonly mayGiveUp: boolean;
  /** The system sets the HP at which it dies. */
  readonly diesAt: number;

  constructor(matchup: Matchup<S>, side: number, member: Member<S>, copy: number, diesAt: number) {
    const { pc, members } = matchup.sides[side];
    this.name = combatantName(member, copy);
    this.side = side;
    this.pc = pc;
    this.member = member;
    this.sheet = member.sheet;
    this.tactics = member.tactics;
    this.maxHp = member.sheet.hp;
    this.row = combatantRow(member, copy);
    this.mainstay = member.boss || !members.some((other) => other.boss) ? 1 : 0;
    this.aim = TARGET_RULES.indexOf(member.tactics.target);
    const { targetFirst } = member.tactics;
    const kinds = matchup.sides.flatMap((each) => each.members);
    this.kind = kinds.indexOf(member);
    this.hasFavourites = targetFirst.length > 0;
    this.favouriteRanks = (this.hasFavourites ? kinds : []).map(({ name, creature }) => {
      const rank = targetFirst.findIndex((favourite) => favourite === name || favourite === creature);
      return rank < 0 ? targetFirst.length : rank;
    });
    this.seeksWeakest = this.aim === Aim.Weakest && !this.hasFavourites;
    this.mayGiveUp = member.tactics.fleeBelow > 0 || member.tactics.surrenderBelow > 0;
    this.diesAt = diesAt;
  }
}

/** One entry for each combatant, in the order listed. */
export function roster<S extends Sheet, C>(
  matchup: Matchup<S>,
  create: (side: number, member: Member<S>, copy: number) => C,
): C[] {
  const all: C[] = [];
  matchup.sides.forEach(({ members }, side) => {
    for (const member of members) {
      for (let copy = 0; copy < member.count; copy++) all.push(create(side, member, copy));
    }
  });
  return all;
}
