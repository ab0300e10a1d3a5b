import type { Ability } from '../../abilities/runtime/ability.js';
import type { AbilityFightView } from '../../abilities/runtime/ability-fight.js';
import { canBeEndedByAction } from '../../abilities/runtime/escapes.js';
import type { StateView } from '../../engine/fight-view.js';
import type { Condition } from '../../engine/setup/condition.js';
import type { Defence, Tactics } from '../../engine/setup/fight-setup.js';
import { Status, type Weapon } from '../../engine/state/combatant.js';
import { ActionCost } from '../../engine/turn/action-cost.js';
import { ActionKind, type Choice } from '../../engine/turn/choices.js';
import { movesUserByTrigger } from '../withdrawals.js';

/** One entry of `tactics.actions`. If it has no ability and no weapon, `use` is a keyword such as `attack`. */
export interface ListedAction {
  readonly use: string;
  readonly actionKinds: ActionKind;
  readonly ability: Ability | null;
  readonly weapon: Weapon | null;
  readonly condition: Condition | null;
}

/** The values of `tactics.target`. */
export const enum TargetRule {
  Best,
  Weakest,
  Strongest,
  First,
  Deadliest,
  Random,
}

const TARGET_RULES: Readonly<Record<Tactics['target'], TargetRule>> = {
  best: TargetRule.Best,
  weakest: TargetRule.Weakest,
  strongest: TargetRule.Strongest,
  first: TargetRule.First,
  deadliest: TargetRule.Deadliest,
  random: TargetRule.Random,
};

/** An order about charging, delaying or casting. `Unset` leaves the decision to the policy. */
export const enum OrderMode {
  Unset,
  Always,
  Never,
}

function toOrderMode(order: boolean | 'always' | 'never' | 'best'): OrderMode {
  if (order === 'best') return OrderMode.Unset;
  return order === true || order === 'always' ? OrderMode.Always : OrderMode.Never;
}

/** One combatant's `tactics`, compiled to enums and flags that are quick to test during a fight. */
export class Orders {
  readonly tactics: Tactics;
  readonly side: number;
  readonly movesByTrigger: boolean;
  readonly targetRule: TargetRule;
  readonly charge: OrderMode;
  readonly delay: OrderMode;
  readonly cast: OrderMode;
  /** A fraction of maximum HP. It is above 1 if there is no such order. */
  readonly healBelow: number;
  readonly usesStrongestWeapon: boolean;
  /** True if a targeting rule or a priority list limits which foe the combatant attacks. */
  readonly hasTargetOrders: boolean;
  /** Each member's rank in the list of priority targets, indexed by `memberIndex`. It is empty if there is no list. */
  readonly targetRanks: readonly number[];
  readonly actionList: readonly ListedAction[];
  /** `actionKinds` is a bit set of what the combatant may spend an action on. `attackKinds` is the attacks in it. */
  readonly actionKinds: ActionKind;
  readonly attackKinds: ActionKind;
  /** True if the combatant avoids attacks that the target's defences would cancel or turn into healing. */
  readonly checksDefences: boolean;
  /** True if it checks defences, and one in this fight can turn damage into healing. */
  readonly mayHealFoes: boolean;
  /** The distance to keep from foes, in metres. It is also 0 when `movesFreely` is true. */
  readonly keepDistance: number;
  /** True if the orders keep some abilities from being used freely. */
  readonly restrictsAbilities: boolean;
  /** True if the orders forbid some moves or spells. */
  readonly restrictsChoices: boolean;
  /** True if the fight has a battlefield and no order says what distance to keep. */
  readonly movesFreely: boolean;
  readonly mayGiveUp: boolean;
  /** True if the combatant has a weapon that must be drawn. `reloads` is true if it has one that must be loaded. */
  readonly drawsWeapons: boolean;
  readonly reloads: boolean;
  /** True if the combatant may have something to do that costs less than the standard action. */
  readonly hasLesserActions: boolean;
  /** True if the combatant may want to move or reload after attacking. */
  readonly actsAfterAttack: boolean;
  /** True if the valid targets are exactly the standing foes, which the fast path requires. */
  readonly takesAnyFoe: boolean;
  /** Finds the target directly. It is null unless `takesAnyFoe` is true and `weakest` is the only targeting order. */
  readonly weakestIndex: StateView['weakest'][number] | null;
  /** True if a turn may be more than one attack on the chosen foe, even when no ability is wanted. */
  readonly needsChoiceList: boolean;
  /** An expert's trained score multipliers, indexed by the foe's `memberIndex` and by the ability's `index`. */
  private readonly foeBiases: readonly number[];
  private readonly abilityBiases: readonly number[];
  private readonly hasBiases: boolean;
  private readonly state: StateView;

  constructor(
    private readonly fight: AbilityFightView,
    readonly who: number,
    /** A scratch buffer with room for every combatant, which all the orders of a fight share. */
    readonly candidates: Int32Array,
  ) {
    this.state = fight.state;
    const { state } = fight;
    const { tactics, weapons, side } = state.combatants[who];
    const { targetFirst } = tactics;
    const abilities = fight.abilities.actions[who];
    this.tactics = tactics;
    this.side = side;
    // A policy table is consulted only when there is a list of choices, so a side that has one takes no shortcut.
    const mayShortcut = tactics.target === 'best' && state.setup.sides[side].policyTable === undefined;
    const isWeakestBest = mayShortcut && differOnlyInHp(fight, 1 - side);
    this.targetRule = isWeakestBest ? TargetRule.Weakest : TARGET_RULES[tactics.target];
    this.charge = toOrderMode(tactics.charge);
    this.delay = toOrderMode(tactics.delay);
    this.cast = toOrderMode(tactics.cast);
    this.healBelow = tactics.healBelow;
    this.usesStrongestWeapon = tactics.play === 'careless';
    this.hasTargetOrders = this.targetRule !== TargetRule.Best || targetFirst.length > 0;
    this.hasBiases = tactics.biases.length > 0;
    const allMembers = state.setup.sides.flatMap(({ members }) => members);
    const biasesFor = (items: readonly { name: string }[], areFoes: boolean): number[] =>
      items.map(
        ({ name }) => tactics.biases.findLast((bias) => bias.name === name && bias.isFoe === areFoes)?.factor ?? 1,
      );
    this.foeBiases = biasesFor(allMembers, true);
    this.abilityBiases = biasesFor(fight.abilities.owned[who], false);
    this.targetRanks = (targetFirst.length > 0 ? allMembers : []).map(({ name, creature }) => {
      const rank = targetFirst.findIndex((wanted) => wanted === name || wanted === creature);
      return rank < 0 ? targetFirst.length : rank;
    });
    this.attackKinds = ActionKind.Attack | (tactics.finishDowned ? ActionKind.Finish : 0);
    this.actionList = tactics.actions.map(({ use, condition }) => {
      const ability = abilities.find(({ name }) => name === use) ?? null;
      const weapon = weapons.find(({ name, steps }) => name === use && steps === null) ?? null;
      const isEscape = weapon === null && (use === 'escape' || use === 'help');
      const otherKinds = isEscape ? ActionKind.Escape : this.attackKinds;
      return { use, ability, weapon, condition, actionKinds: ability === null ? otherKinds : ActionKind.UseAbility };
    });
    const mayEscape = fight.abilities.effects.some(canBeEndedByAction);
    this.actionKinds =
      this.attackKinds | (abilities.length > 0 ? ActionKind.UseAbility : 0) | (mayEscape ? ActionKind.Escape : 0);
    this.checksDefences = fight.hasDefences && tactics.play !== 'careless';
    const heals = ({ defences }: { defences: readonly Defence[] }) => defences.some(({ takes }) => takes === 'heals');
    this.mayHealFoes =
      this.checksDefences &&
      (allMembers.some(({ sheet }) => heals(sheet)) ||
        fight.abilities.effects.some(({ state }) => state && heals(state)));
    this.keepDistance = tactics.keepDistance === 'best' ? 0 : tactics.keepDistance;
    // `charge: true` allows a run before an attack, but not before an ability.
    const allowsEveryRun = tactics.charge === 'best' || (tactics.charge && abilities.length === 0);
    this.restrictsChoices =
      tactics.cast === 'never' || (state.battlefield !== null && (this.keepDistance > 0 || !allowsEveryRun));
    this.restrictsAbilities = this.hasBiases || this.actionList.length > 0 || this.healBelow <= 1;
    this.movesFreely = tactics.keepDistance === 'best' && state.battlefield !== null;
    this.movesByTrigger = fight.abilities.owned[who].some(movesUserByTrigger);
    this.mayGiveUp = tactics.fleeBelow > 0 || tactics.surrenderBelow > 0;
    this.drawsWeapons = weapons.some(({ natural }) => !natural);
    this.reloads = weapons.some(({ shotsPerLoad }) => shotsPerLoad > 0);
    this.hasLesserActions = mayEscape || abilities.some(({ action }) => action < ActionCost.Standard);
    this.actsAfterAttack = this.movesFreely || this.keepDistance > 0 || this.reloads;
    this.takesAnyFoe = !(tactics.finishDowned || this.checksDefences || fight.abilities.restrictsTargets);
    this.weakestIndex =
      this.takesAnyFoe && this.targetRule === TargetRule.Weakest && targetFirst.length === 0
        ? state.weakest[1 - side]
        : null;
    this.needsChoiceList = this.hasLesserActions || this.actionList.length > 0;
  }

  /** Returns the status that the morale orders call for: `Standing`, `Fled` or `Surrendered`. */
  moraleStatus(): Status {
    if (!this.mayGiveUp) return Status.Standing;
    const { fleeBelow, surrenderBelow } = this.tactics;
    const fraction = this.state.hpFraction(this.who);
    if (fraction < surrenderBelow) return Status.Surrendered;
    return fraction < fleeBelow ? Status.Fled : Status.Standing;
  }

  /** Multiplies a positive score by the trained bias for the choice's ability or enemy target. */
  applyBias({ kind, ability, target }: Choice, score: number): number {
    if (!this.hasBiases || score <= 0) return score;
    const { abilities } = this.fight;
    const { combatants } = this.state;
    if (kind === ActionKind.UseAbility) return score * this.abilityBiases[abilities.all[ability].index];
    return this.state.areFoes(this.who, target) ? score * this.foeBiases[combatants[target].memberIndex] : score;
  }

  /** Returns true if training has ruled the ability out, or if the action list names it and so has sole use of it. */
  forbidsFreeUse(ability: Ability): boolean {
    if (this.abilityBiases[ability.index] === 0) return true;
    for (let index = 0; index < this.actionList.length; index++)
      if (this.actionList[index].ability === ability) return true;
    return false;
  }
}

/** Returns true if a side's combatants differ only in HP, which makes the weakest the best target. */
function differOnlyInHp({ abilities, state }: AbilityFightView, side: number): boolean {
  const { battlefield, combatants, sideStart, sideEnd } = state;
  const first = combatants[sideStart[side]];
  const last = combatants[sideEnd[side] - 1];
  return abilities.all.length === 0 && battlefield === null && first?.member === last?.member;
}
