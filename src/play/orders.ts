import type { Ability } from '../abilities/ability.js';
import type { AbilityHost } from '../abilities/host.js';
import { Action } from '../engine/actions.js';
import { type Choice, Deed } from '../engine/choices.js';
import { Status, type Weapon } from '../engine/combatant.js';
import type { Condition } from '../engine/condition.js';
import { hpShare } from '../engine/harm.js';
import type { Tactics } from '../engine/matchup.js';
import type { WeakestIndex } from '../engine/weakest-index.js';

/** A line of `tactics.actions`. With neither an ability nor a weapon, `use` is a word open to all. */
export interface ListedAction {
  readonly use: string;
  readonly deeds: Deed;
  readonly ability: Ability | null;
  readonly weapon: Weapon | null;
  readonly condition: Condition | null;
}

/** `tactics.target`. */
export const enum Rule {
  Best,
  Weakest,
  Strongest,
  First,
  Deadliest,
  Random,
}

const RULES: Readonly<Record<Tactics['target'], Rule>> = {
  best: Rule.Best,
  weakest: Rule.Weakest,
  strongest: Rule.Strongest,
  first: Rule.First,
  deadliest: Rule.Deadliest,
  random: Rule.Random,
};

/** What it is told about charging, delaying or casting. */
export const enum Told {
  Nothing,
  Always,
  Never,
}

const told = (order: boolean | 'always' | 'never' | 'best'): Told =>
  order === 'best' ? Told.Nothing : order === true || order === 'always' ? Told.Always : Told.Never;

/** One combatant's tactics, made ready for play: words have become numbers, which are quicker to compare. */
export class Orders {
  readonly tactics: Tactics;
  readonly side: number;
  readonly rule: Rule;
  readonly charge: Told;
  readonly delay: Told;
  readonly cast: Told;
  readonly healBelow: number;
  readonly takesHardest: boolean;
  /** Whether a rule or a list has a say in whom it attacks. */
  readonly isToldWhom: boolean;
  /** By `kind`, the place in its list of whom to attack first. Empty if it has no such list. */
  readonly favouriteRanks: readonly number[];
  readonly listed: readonly ListedAction[];
  /** What it may do with an action, and the attacks among that. */
  readonly deeds: Deed;
  readonly attacks: Deed;
  /** Whether it looks out for attacks that would do nothing, or heal. */
  readonly mindsDefences: boolean;
  /** The metres that it is told to keep; 0 too where it decides for itself. */
  readonly keepsDistance: number;
  /** Whether any step or spell is forbidden to it. */
  readonly forbidsAny: boolean;
  readonly picksGround: boolean;
  readonly mayGiveUp: boolean;
  /** Whether it has a weapon that needs drawing, and one that needs loading. */
  readonly draws: boolean;
  readonly reloads: boolean;
  /** Whether it has abilities that cost less than the standard action. */
  readonly hasLesserActions: boolean;
  /** Whether it may want the rest of a turn in which it has attacked, to move or to load. */
  readonly movesOn: boolean;
  /** Whether any standing foe will do as a target, and no other. */
  readonly takesAnyFoe: boolean;
  /** Where to look, if so and its rule is `weakest` and no more. */
  readonly weakest: WeakestIndex | null;
  /** Whether even a turn in which it wants no ability may be more than an attack on the foe whom it picks. */
  readonly needsList: boolean;
  /** What an expert multiplies worths by: by the foe's `kind`, and by the place of its own ability. */
  private readonly foeLeanings: readonly number[];
  private readonly abilityLeanings: readonly number[];
  private readonly leans: boolean;

  constructor(
    private readonly fight: AbilityHost,
    readonly who: number,
  ) {
    const { tactics, weapons, side } = fight.combatants[who];
    const { targetFirst } = tactics;
    const abilities = fight.abilities.actions[who];
    this.tactics = tactics;
    this.side = side;
    this.rule =
      tactics.target === 'best' && fight.matchup.sides[side].drills === undefined && differOnlyInHp(fight, 1 - side)
        ? Rule.Weakest
        : RULES[tactics.target];
    this.charge = told(tactics.charge);
    this.delay = told(tactics.delay);
    this.cast = told(tactics.cast);
    this.healBelow = tactics.healBelow;
    this.takesHardest = tactics.play === 'careless';
    this.isToldWhom = this.rule !== Rule.Best || targetFirst.length > 0;
    this.leans = tactics.leanings.length > 0;
    const kinds = fight.matchup.sides.flatMap(({ members }) => members);
    const leaningsTo = (all: readonly { name: string }[], areFoes: boolean): number[] =>
      all.map(
        ({ name }) => tactics.leanings.findLast((each) => each.name === name && each.isFoe === areFoes)?.factor ?? 1,
      );
    this.foeLeanings = leaningsTo(kinds, true);
    this.abilityLeanings = leaningsTo(fight.abilities.owned[who], false);
    this.favouriteRanks = (targetFirst.length > 0 ? kinds : []).map(({ name, creature }) => {
      const rank = targetFirst.findIndex((favourite) => favourite === name || favourite === creature);
      return rank < 0 ? targetFirst.length : rank;
    });
    this.attacks = Deed.Attack | (tactics.finishDowned ? Deed.Finish : 0);
    this.listed = tactics.actions.map(({ use, condition }) => {
      const ability = abilities.find(({ name }) => name === use) ?? null;
      const weapon = weapons.find(({ name, steps }) => name === use && steps === null) ?? null;
      const isEffort = weapon === null && (use === 'escape' || use === 'help');
      return {
        use,
        ability,
        weapon,
        condition,
        deeds: ability !== null ? Deed.Use : isEffort ? Deed.Escape : this.attacks,
      };
    });
    const mayStruggle = fight.abilities.effects.some(({ until }) => until?.escapes || until?.helped);
    this.deeds = this.attacks | (abilities.length > 0 ? Deed.Use : 0) | (mayStruggle ? Deed.Escape : 0);
    this.mindsDefences = fight.hasDefences && tactics.play !== 'careless';
    this.keepsDistance = tactics.keepDistance === 'best' ? 0 : tactics.keepDistance;
    const mayRun = tactics.charge === 'best' || (tactics.charge && abilities.length === 0);
    this.forbidsAny = tactics.cast === 'never' || (fight.ground !== null && (this.keepsDistance > 0 || !mayRun));
    this.picksGround = tactics.keepDistance === 'best' && fight.ground !== null;
    this.mayGiveUp = tactics.fleeBelow > 0 || tactics.surrenderBelow > 0;
    this.draws = weapons.some(({ natural }) => !natural);
    this.reloads = weapons.some(({ shotsPerLoad }) => shotsPerLoad > 0);
    this.hasLesserActions = mayStruggle || abilities.some(({ action }) => action < Action.Standard);
    this.movesOn = this.picksGround || this.keepsDistance > 0 || this.reloads;
    this.takesAnyFoe = !(tactics.finishDowned || this.mindsDefences || fight.restricts);
    this.weakest =
      this.takesAnyFoe && this.rule === Rule.Weakest && targetFirst.length === 0 ? fight.weakest[1 - side] : null;
    this.needsList = this.hasLesserActions || this.listed.length > 0;
  }

  /** What it would rather be: `Standing`, `Fled` or `Surrendered`. */
  morale(): Status {
    if (!this.mayGiveUp) return Status.Standing;
    const { fleeBelow, surrenderBelow } = this.tactics;
    const share = hpShare(this.fight, this.who);
    if (share < surrenderBelow) return Status.Surrendered;
    return share < fleeBelow ? Status.Fled : Status.Standing;
  }

  /** What it makes of a choice that has this worth. */
  leaning({ deed, ability, target }: Choice, worth: number): number {
    if (!this.leans || worth <= 0) return worth;
    const { combatants, abilities } = this.fight;
    if (deed === Deed.Use) return worth * this.abilityLeanings[abilities.all[ability].index];
    return combatants[target].side === combatants[this.who].side
      ? worth
      : worth * this.foeLeanings[combatants[target].kind];
  }

  /** An ability that is listed is used by those lines alone. */
  withholds(ability: Ability): boolean {
    if (this.abilityLeanings[ability.index] === 0) return true;
    for (let at = 0; at < this.listed.length; at++) if (this.listed[at].ability === ability) return true;
    return false;
  }
}

/** Among such foes there is nothing to weigh: the most hurt is the soonest felled. */
function differOnlyInHp({ abilities, ground, combatants, sideStart }: AbilityHost, side: number): boolean {
  const [first, last] = [combatants[sideStart[side]], combatants[sideStart[side + 1] - 1]];
  return abilities.all.length === 0 && ground === null && first?.member === last?.member;
}
