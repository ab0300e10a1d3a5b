import type { AbilityFightView } from '../abilities/runtime/ability-fight.js';
import type { StateView } from '../engine/fight-view.js';
import { NOBODY } from '../engine/state/combatant.js';
import { ActionKind, type Choice, type ChoiceList, EscapeKind } from '../engine/turn/choices.js';
import { type Orders, TargetRule } from './orders/orders.js';
import { Feature } from './weights/features.js';

const MAX_OPTIONS_SHOWN = 4;

/** Only the features of a place can be a reason to go there. */
const REASONS: Partial<Record<Feature, string>> = {
  [Feature.FoesCanWalkUp]: 'which foes could walk up and strike',
  [Feature.FoesCanRunUp]: 'which foes could charge',
  [Feature.FoesAreNear]: 'how soon the foes could close in',
  [Feature.FoesCanShoot]: 'which foes could shoot',
  [Feature.FoesOutrange]: 'foes who can shoot from far off',
  [Feature.SofterInMelee]: 'who of its side can best take the blows',
  [Feature.SofterUnderFire]: 'who of its side can best take the shots',
  [Feature.InsideBreath]: 'an ability that reaches several at once',
  [Feature.BunchedUp]: 'being caught in one blast with its friends',
  [Feature.ShotsInChase]: 'catching foes who shoot as they retreat',
  [Feature.CanAttackInPlace]: 'attacking next turn without moving',
  [Feature.CanAttackAtWalk]: 'attacking next turn without running',
  [Feature.CanShoot]: 'being in range next turn',
  [Feature.PinsShooter]: 'pinning a foe who shoots',
  [Feature.RoundsFromAttacking]: 'how soon it could attack',
  [Feature.DistanceFromFoe]: 'its distance from the nearest foe',
  [Feature.AheadOfFriends]: 'standing ahead of its friends',
  [Feature.BehindFriends]: 'standing behind its friends',
};

/** An option as an explanation shows it. It need not be a `Choice`: staying put is an option too. */
export interface ScoredOption {
  description: string;
  score: number;
}

/** Writes the lines of `replay --why`, which say why each choice was made. */
export class ChoiceExplainer {
  private readonly state: StateView;

  constructor(
    private readonly fight: AbilityFightView,
    private readonly nameOf: (who: number) => string,
    private readonly print: (line: string) => void,
  ) {
    this.state = fight.state;
  }

  /** Without a fast-path weapon the combatant takes a full turn, which explains the choice itself. */
  explainFastPath(orders: Orders, target: number): void {
    if (this.fight.attacks.fastPathWeapon(orders.who, target) !== null) this.explainOrderedTarget(orders, target);
  }

  explainOrderedTarget(orders: Orders, target: number): void {
    if (target === NOBODY) return;
    const isLastFoe = this.state.standing[this.state.combatants[target].side] === 1;
    if (!isLastFoe) this.explainTarget(orders, target);
  }

  explainOnlyChoice(orders: Orders, choice: Choice): void {
    const { side } = this.state.combatants[orders.who];
    const hasSeveralTargets = choice.weapon !== null && this.state.standing[1 - side] > 1;
    if (hasSeveralTargets && orders.hasTargetOrders) this.explainTarget(orders, choice.target);
  }

  explainListedAction(choice: Choice): void {
    this.printFor(choice.who, `has orders to ${this.describeChoice(choice)}`);
  }

  explainPressingOn(who: number): void {
    this.printFor(who, 'has held back for long enough, and rejoins the fight');
  }

  explainTrainedChoice(choice: Choice): void {
    this.printFor(choice.who, `has learnt from practice that this is better here: ${this.describeChoice(choice)}`);
  }

  /** Lists the best of `choices` and `others`, with each score as a percentage of `foeStrength`. */
  explainChoices(choices: ChoiceList, others: readonly ScoredOption[], foeStrength: number): void {
    const listed = Array.from({ length: choices.count }, (_, index) => choices.at(index));
    const options = listed.map((choice) => ({ description: this.describeChoice(choice), score: choice.score }));
    this.explainOptions(choices.who, [...options, ...others], foeStrength);
  }

  explainOptions(who: number, options: readonly ScoredOption[], foeStrength: number): void {
    const ranked = options.filter(({ score }) => Number.isFinite(score)).sort((a, b) => b.score - a.score);
    if (ranked.length < 2) return;
    const shown = ranked
      .slice(0, MAX_OPTIONS_SHOWN)
      .map(({ description, score }) => `${description} ${formatScore((100 * score) / foeStrength)}`);
    const rest = ranked.length > shown.length ? `; ${ranked.length - shown.length} worse` : '';
    this.printFor(who, `weighs: ${shown.join('; ')}${rest}`);
  }

  explainPlace(who: number, reason: Feature): void {
    if (REASONS[reason]) this.printFor(who, `thinks most about ${REASONS[reason]}`);
  }

  private explainTarget(orders: Orders, target: number): void {
    this.printFor(orders.who, `picks ${this.nameOf(target)}: ${describeTargetOrders(orders)}`);
  }

  private describeChoice(choice: Choice): string {
    const { kind, who, weapon, ability, target, metres, defenceLost, carriedDamage, slot } = choice;
    const step = metres === 0 ? '' : `${describeMove(metres, defenceLost)} and `;
    if (kind === ActionKind.PickTarget) return `on ${this.nameOf(target)}`;
    if (kind === ActionKind.Command)
      return weapon === null
        ? `make ${this.nameOf(who)} use ${this.fight.abilities.all[ability].name}`
        : `send ${this.nameOf(who)} against ${this.nameOf(target)}`;
    // The only `Move` that a policy picks is where a teleport ends.
    if (kind === ActionKind.Move) return `land ${Math.abs(metres)} m ${metres < 0 ? 'back' : 'forward'}`;
    if (kind === ActionKind.Accept || kind === ActionKind.Pass)
      return `${kind === ActionKind.Accept ? 'avoid' : 'face'} ${this.fight.abilities.all[ability].name}`;
    if (kind === ActionKind.Escape) {
      if (choice.escapeKind === EscapeKind.Subdue) return `${step}subdue ${this.nameOf(target)}`;
      if (choice.escapeKind === EscapeKind.Cut)
        return `${step}cut ${target === who ? 'itself' : this.nameOf(target)} free`;
      const help = target === who ? '' : `help ${this.nameOf(target)} `;
      return `${step}${help}stop being ${this.fight.abilities.activeEffects.effectOn(target, slot)?.state?.name}`;
    }
    if (kind === ActionKind.UseAbility) {
      const { name, isSpell } = this.fight.abilities.all[ability];
      return `${step}${isSpell ? 'cast' : 'use'} ${name}`;
    }
    const withWeapon = this.state.combatants[who].weapons.length > 1 ? ` with ${weapon?.name}` : '';
    return carriedDamage > 0
      ? `carry over to ${this.nameOf(target)}`
      : `${step}attack ${this.nameOf(target)}${withWeapon}`;
  }

  private printFor(who: number, text: string): void {
    this.print(`  (${this.nameOf(who)} ${text}.)`);
  }
}

/** A score that rounds to zero is shown as "+0.0". */
const formatScore = (percent: number): string =>
  percent <= -0.05 ? percent.toFixed(1) : `+${Math.max(0, percent).toFixed(1)}`;

export function describeMove(metres: number, defenceLost: number): string {
  if (metres === 0) return 'hold its ground';
  return `${defenceLost > 0 ? 'run' : 'move'} ${Math.abs(metres)} m${metres < 0 ? ' back' : ''}`;
}

function describeTargetOrders({ tactics: { play, target, targetFirst }, targetRule }: Orders): string {
  // `Orders` turns `best` into `Weakest` when the foes differ only in HP.
  const areFoesAlike = target === 'best' && targetRule === TargetRule.Weakest;
  if (targetFirst.length === 0 && areFoesAlike) return 'its foes are all alike, so the most hurt';
  if (targetFirst.length === 0 && play === 'careless' && target === 'random') return 'at random, being careless';
  return `its orders are ${[...targetFirst, target].join(', then ')}`;
}
