import type { Ability } from '../abilities/ability.js';
import { holds } from '../abilities/conditions.js';
import type { AbilityHost } from '../abilities/host.js';
import { Does, When, Whom } from '../abilities/spec.js';
import { Situation } from '../abilities/state.js';
import { gatherTargets, hasAnyEffect, wouldChange } from '../abilities/targets.js';
import { type Choice, type Choices, Deed } from '../engine/choices.js';
import { NOBODY } from '../engine/combatant.js';
import type { Condition } from '../engine/condition.js';
import { FAR } from '../engine/ground.js';
import { hpShare } from '../engine/harm.js';
import { wantedGap } from './marching.js';
import { type ListedAction, type Orders, Rule, Told } from './orders.js';
import { pickByRule, rankOf, TIE } from './targeting.js';

export const isAttack = ({ deed }: Choice): boolean => (deed & (Deed.Attack | Deed.Finish)) !== 0;

/** Whether it is an attack, or an ability that hurts. */
export const isHostile = ({ abilities }: AbilityHost, choice: Choice): boolean =>
  isAttack(choice) || (choice.deed === Deed.Use && abilities.all[choice.ability].harms);

/** The foe that orders about targets apply to. */
const aimOf = ({ deed, target }: Choice): number => (deed === Deed.Escape ? NOBODY : target);

const onlyHeals = ({ when, purpose }: Ability): boolean =>
  when === When.Action && purpose.length === 1 && purpose[0].does === Does.Heal;

const waitsForWounds = ({ healBelow }: Orders, ability: Ability): boolean => healBelow <= 1 && onlyHeals(ability);

/** Takes out of a list of choices those that orders forbid. Its tests are made once, since play must not allocate. */
export class Narrowing {
  /** The condition of the line that is being carried out. It goes for later targets too. */
  underWay: Condition | null = null;
  private readonly ahead = new Situation();
  private orders!: Orders;
  private line!: ListedAction;
  private longestStep = 0;
  private target = NOBODY;
  private rank = 0;
  private readonly targets: Int32Array;
  private readonly places: Int32Array;

  constructor(private readonly fight: AbilityHost) {
    this.targets = new Int32Array(fight.size);
    this.places = new Int32Array(fight.size);
  }

  /** If not, there is no need to list any. */
  mayWantAbility(orders: Orders): boolean {
    const { fight } = this;
    const abilities = fight.abilities.actions[orders.who];
    for (let at = 0; at < abilities.length; at++) {
      if (
        fight.mayUse(abilities[at]) &&
        (!waitsForWounds(orders, abilities[at]) || this.isAnyLow(orders, abilities[at]))
      )
        return true;
    }
    return false;
  }

  /** Leaves what it may decide on for itself. `aim` is whom its rule has picked among all foes, if anyone. */
  toFreeChoices(choices: Choices, orders: Orders, aim: number): void {
    this.toAllowed(choices, orders);
    if (orders.deeds & Deed.Use) {
      choices.keep(this.isFreeToUse);
      if (orders.cast === Told.Always) choices.prefer(this.isCasting);
    }
    this.toOrderedAttacks(choices, aim);
  }

  /** Leaves the ways to obey one line of `actions`. */
  toLine(choices: Choices, orders: Orders, line: ListedAction): void {
    this.toAllowed(choices, orders);
    this.line = line;
    choices.keep(this.obeysLine);
    this.toOrderedAttacks(choices);
  }

  /** Leaves, if there are any, the targets that meet the condition of the line under way. */
  toLineUnderWay(choices: Choices): void {
    if (this.underWay !== null && choices.who === this.fight.active) choices.prefer(this.meetsLineUnderWay);
  }

  /** For a list of attacks and nothing else that counts. */
  toAttacks(choices: Choices, orders: Orders): void {
    this.toAllowed(choices, orders);
    choices.keep(this.isWanted);
    this.toOrderedAttacks(choices);
  }

  /** Leaves, if there are any, the targets for whom an ability would change something, and whom it may heal. */
  toUsefulAims(choices: Choices, orders: Orders): void {
    this.orders = orders;
    choices.prefer(this.isChanged);
    choices.prefer(this.mayBeHealed);
  }

  /** Leaves the foes whom `tactics.target` picks, and every choice that has no target. */
  toOrderedTargets(choices: Choices, orders: Orders, aim = NOBODY): void {
    const { fight, targets, places } = this;
    if (choices.count < 2 || !orders.isToldWhom) return;
    let count = 0;
    let rank = FAR;
    for (let at = 0; at < choices.count; at++) {
      const target = aimOf(choices.at(at));
      if (target === NOBODY || isAmong(target, count, targets, places)) continue;
      places[target] = count;
      targets[count++] = target;
      if (orders.rule === Rule.Best) rank = Math.min(rank, rankOf(fight, orders, target));
    }
    if (count < 2) return;
    this.orders = orders;
    this.rank = rank;
    // Were the lot drawn again for one who is among them, those who need a step would be picked too seldom.
    if (aim !== NOBODY && isAmong(aim, count, targets, places)) this.target = aim;
    else this.target = orders.rule === Rule.Best ? NOBODY : pickByRule(fight, orders, targets, count);
    choices.keep(this.isOnTarget);
  }

  /** Leaves for each target the weapon that expects most damage. */
  toHardest(choices: Choices): void {
    const { fight } = this;
    const held = fight.heldWeapon(choices.who);
    let best: Choice | null = null;
    for (let at = 0; at < choices.count; at++) {
      const choice = choices.at(at);
      const { who, weapon, target, metres } = choice;
      choice.worth = 0;
      if (weapon === null) continue;
      // Of equals it takes one that needs no move, then the one in hand, then the first listed.
      const ease = (metres === 0 ? 4 * TIE : 0) + (weapon === held ? 2 * TIE : 0);
      choice.worth = fight.attacksWith(who, weapon) * fight.forecast(who, weapon, target, 0).mean + ease;
      if (best !== null && best.target === target && choice.worth <= best.worth + TIE) choice.worth = -1;
      else {
        if (best?.target === target) best.worth = -1;
        best = choice;
      }
    }
    choices.keep(isUnbeaten);
  }

  private toAllowed(choices: Choices, orders: Orders): void {
    this.orders = orders;
    if (!orders.forbidsAny) return;
    const { ground, combatants } = this.fight;
    const { who } = choices;
    let hasSteps = false;
    for (let at = 0; at < choices.count; at++) hasSteps ||= choices.at(at).metres !== 0;
    this.longestStep = FAR;
    if (hasSteps && ground !== null && orders.keepsDistance > 0) {
      const room = ground.roomToward(who, combatants[who].forward, false);
      this.longestStep = Math.max(0, room - wantedGap(this.fight, orders));
    }
    if (hasSteps || orders.cast === Told.Never) choices.keep(this.isAllowed);
  }

  private toOrderedAttacks(choices: Choices, aim = NOBODY): void {
    const { orders } = this;
    if (orders.attacks & Deed.Finish && choices.find(Deed.Finish) !== null) choices.keep(sparesTheStanding);
    if (orders.mindsDefences) {
      choices.keep(this.doesNotHealFoe);
      if (orders.rule !== Rule.Best) choices.prefer(this.isNotInVain);
    }
    this.toOrderedTargets(choices, orders, aim);
    if (orders.takesHardest && choices.count > 1) this.toHardest(choices);
  }

  private isAnyLow({ healBelow }: Orders, { firstSide, lastSide }: Ability): boolean {
    const { fight } = this;
    for (let who = fight.sideStart[firstSide]; who < fight.sideStart[lastSide + 1]; who++)
      if (fight.isOnField(who) && hpShare(fight, who) < healBelow) return true;
    return false;
  }

  private abilityOf(choice: Choice): Ability {
    return this.fight.abilities.all[choice.ability];
  }

  private readonly isAllowed = (choice: Choice): boolean => {
    const { charge, cast } = this.orders;
    if (choice.deed === Deed.Use)
      return (
        (choice.guardLost === 0 || charge === Told.Nothing) && !(cast === Told.Never && this.abilityOf(choice).isSpell)
      );
    return choice.metres <= this.longestStep && (choice.guardLost === 0 || charge !== Told.Never);
  };

  private readonly isWanted = ({ deed }: Choice): boolean => (deed & this.orders.attacks) !== 0;

  private readonly isFreeToUse = (choice: Choice): boolean => {
    if (choice.deed !== Deed.Use) return true;
    const { fight, targets, orders } = this;
    const ability = this.abilityOf(choice);
    if (orders.withholds(ability)) return false;
    if (!waitsForWounds(orders, ability)) return true;
    const count = gatherTargets(fight.abilities, ability, choice.metres, targets);
    for (let at = 0; at < count; at++) if (hpShare(fight, targets[at]) < orders.healBelow) return true;
    return false;
  };

  private readonly isCasting = (choice: Choice): boolean => {
    const spell = choice.deed === Deed.Use ? this.abilityOf(choice) : null;
    return spell?.isSpell === true && (spell.whom === Whom.Foes || hasAnyEffect(this.fight.abilities, spell, 0));
  };

  private readonly obeysLine = (choice: Choice): boolean => {
    const { fight, targets } = this;
    const { use, ability, weapon, condition } = this.line;
    if (ability === null) {
      const isNamed =
        choice.deed === Deed.Escape
          ? (choice.target === choice.who) === (use === 'escape')
          : weapon === null
            ? use !== 'routine' || choice.weapon?.steps !== null
            : choice.weapon === weapon;
      return isNamed && this.meets(condition, choice, choice.target);
    }
    if (choice.ability !== ability.id) return false;
    const count = gatherTargets(fight.abilities, ability, choice.metres, targets);
    for (let at = 0; at < count; at++) {
      if (wouldChange(fight.abilities, ability, targets[at]) && this.meets(condition, choice, targets[at])) return true;
    }
    return false;
  };

  private meets(condition: Condition | null, { who, metres }: Choice, target: number): boolean {
    this.ahead.step = metres;
    return holds(this.fight.abilities, condition, who, target, this.ahead);
  }

  private readonly meetsLineUnderWay = (choice: Choice): boolean =>
    choice.target !== NOBODY && this.meets(this.underWay, choice, choice.target);

  private readonly doesNotHealFoe = ({ who, weapon, target }: Choice): boolean => {
    const forecast = weapon && this.fight.forecast(who, weapon, target, 0);
    return forecast === null || forecast.heals <= forecast.mean;
  };

  private readonly isNotInVain = ({ who, weapon, target }: Choice): boolean =>
    weapon === null || this.fight.forecast(who, weapon, target, 0).mean > 0;

  private readonly isOnTarget = (choice: Choice): boolean => {
    const target = aimOf(choice);
    if (target === NOBODY) return true;
    return this.target === NOBODY ? rankOf(this.fight, this.orders, target) === this.rank : target === this.target;
  };

  private readonly isChanged = (choice: Choice): boolean =>
    wouldChange(this.fight.abilities, this.abilityOf(choice), choice.target);

  private readonly mayBeHealed = (choice: Choice): boolean =>
    !onlyHeals(this.abilityOf(choice)) || hpShare(this.fight, choice.target) < this.orders.healBelow;
}

/** Whether `who` is among the first `count` of a list. `places` says where each would be, and need never be cleared. */
const isAmong = (who: number, count: number, list: Int32Array, places: Int32Array): boolean =>
  places[who] < count && list[places[who]] === who;

const isUnbeaten = ({ worth }: Choice): boolean => worth >= 0;
const sparesTheStanding = ({ deed }: Choice): boolean => deed !== Deed.Attack;
