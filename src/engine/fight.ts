import type { DiceSource } from '../dice/source.js';
import type { FightAbilities, HitHooks, TurnHooks } from './ability-hooks.js';
import type { FightEvents } from './events.js';
import type { FightContext, FightCore } from './fight-core.js';
import { CombinedDefence } from './rules/defences.js';
import type { SpaceLimit } from './rules/space-limits.js';
import { resolveSurprise } from './rules/surprise.js';
import type { Ruleset } from './ruleset.js';
import type { Tags } from './setup/fight-setup.js';
import { NOBODY, Status } from './state/combatant.js';
import type { FightState } from './state/fight-state.js';
import { Attacks } from './turn/attacks.js';
import type { Controller } from './turn/choices.js';
import { Decisions } from './turn/decisions.js';
import { Questions } from './turn/questions.js';

/** The values are indexes into tallies. */
export const enum Outcome {
  FirstWins = 0,
  SecondWins = 1,
  Draw = 2,
  Timeout = 3,
  Undecided = 4,
}

/** The number of ways in which a fight can end. `Undecided` is not one of them. */
export const OUTCOME_COUNT = 4;

/** Creates the parts of a fight, in this order. Each part is given the fight, which already holds the earlier ones. */
export interface FightParts<F, A, C> {
  createRuleset(fight: F): Ruleset;
  createAbilities(fight: F): A;
  createController(fight: F): C;
}

/**
 * One fight, which is composed of a state, a system's ruleset, the homebrew abilities, and a controller that makes the
 * combatants' decisions. This class runs the loop of rounds and turns. It is built once, and each run starts with
 * `state.reset()`.
 */
export class Fight<
  S extends FightState = FightState,
  E extends FightEvents = FightEvents,
  A extends FightAbilities = FightAbilities,
  C extends Controller = Controller,
> implements FightCore
{
  readonly dice: DiceSource;
  readonly counters: Float64Array;
  readonly ruleset: Ruleset;
  readonly abilities: A;
  /** Each set of hooks is null unless some ability needs it, so that a plain fight pays nothing for abilities. */
  readonly turnHooks: TurnHooks | null;
  readonly hitHooks: HitHooks | null;
  readonly questions = new Questions(this);
  readonly attacks: Attacks;
  readonly decisions: Decisions;
  readonly controller: C;
  /** True if anyone has defences, or can gain some. */
  readonly hasDefences: boolean;
  /** Receives the fight's events during a replay. */
  events: E | null = null;
  private readonly defence = new CombinedDefence();
  private forecastCount = 0;

  constructor(
    readonly state: S,
    { dice, counters }: FightContext,
    parts: FightParts<Fight<S, E, A, C>, A, C>,
  ) {
    this.dice = dice;
    this.counters = counters;
    this.ruleset = parts.createRuleset(this);
    this.abilities = parts.createAbilities(this);
    this.turnHooks = this.abilities.turnHooks;
    this.hitHooks = this.abilities.hitHooks;
    this.hasDefences = this.abilities.givesDefences || state.combatants.some(({ sheet }) => sheet.defences.length > 0);
    this.attacks = new Attacks(this, this.ruleset, this.questions);
    this.decisions = new Decisions(this, this.ruleset, this.attacks);
    this.controller = parts.createController(this);
  }

  /** Does everything that comes before the first turn. `ambusher` is a side that has already won surprise. */
  start(ambusher = NOBODY): void {
    const { state, turnHooks } = this;
    state.rollHp(this.dice, this.events);
    this.ruleset.rollInitiative();
    this.events?.orderDecided();
    resolveSurprise(this, this.ruleset, ambusher);
    if (turnHooks === null) return;
    const { order } = state;
    for (let index = 0; index < order.length; index++)
      if (state.isStanding(order[index])) turnHooks.entered(order[index]);
  }

  /** Plays turns until the round is over or the fight is decided. */
  playRound(): Outcome {
    if (!this.startRound()) return this.outcome();
    const { order, status, essentialAlive, size, finishesRounds } = this.state;
    // In the plainest fights only the fallen skip a turn, which is quicker to test here than in `nextPosition`.
    const onlyStandingAct = this.turnHooks === null && !finishesRounds && !this.ruleset.allowsDelay;
    for (let position = 0; position < size; position++) {
      if (onlyStandingAct) {
        if (status[order[position]] !== Status.Standing) continue;
      } else {
        position = this.nextPosition(position);
        if (position === size) break;
      }
      this.takeTurn(order[position]);
      if ((essentialAlive[0] <= 0 || essentialAlive[1] <= 0) && !finishesRounds) break;
    }
    return this.outcome();
  }

  /**
   * Advances the turn order by one turn, for the exact solver, which steps through a round instead of calling
   * `playRound`. Returns the combatant to pass to `takeTurn`, or `NOBODY` if this round has no more turns.
   */
  nextTurn(): number {
    const { state } = this;
    if (state.isBetweenRounds() && !this.startRound()) return NOBODY;
    const position = this.nextPosition(state.orderPosition[0]);
    state.orderPosition[0] = position + 1 < state.size ? position + 1 : 0;
    return position < state.size ? state.order[position] : NOBODY;
  }

  /** A turn must not change the turn order, because the exact solver reuses its results for other orders. */
  takeTurn(who: number): void {
    this.ruleset.beginTurn(who);
    if (this.turnHooks !== null) this.takeTurnWithHooks(who, this.turnHooks);
    else if (this.state.lostTurns[who] > 0) this.loseTurn(who);
    else this.act(who);
  }

  outcome(): Outcome {
    const { state } = this;
    if (state.finishesRounds && !state.isBetweenRounds()) return Outcome.Undecided;
    const isFirstSideIn = state.essentialAlive[0] > 0;
    if (state.essentialAlive[1] > 0) return isFirstSideIn ? Outcome.Undecided : Outcome.SecondWins;
    return isFirstSideIn ? Outcome.FirstWins : Outcome.Draw;
  }

  /** Brings on a reinforcement or, if there is a `summoner`, a summoned creature. */
  enter(who: number, summoner: number): void {
    this.ruleset.placeArrival(who, summoner);
    this.state.addToField(who);
    this.events?.arrived(who);
  }

  /** Takes over the party's wounds and spent resources from the previous step of an adventure. */
  carryFrom(previous: Fight): void {
    this.abilities.carryOver(() => this.state.carryFrom(previous.state));
  }

  /** Combines the defences of `who` against these tags. The result is overwritten by the next call. */
  defenceAgainst(who: number, tags: Tags): CombinedDefence {
    if (this.hasDefences) {
      this.defence.clear().add(this.state.combatants[who].sheet.defences, tags);
      this.abilities.addDefences(this.defence, who, tags);
    }
    return this.defence;
  }

  /** Records that a limit of space has kept `who` from doing all that it would. `FightEvents` describes `other`. */
  holdBack(limit: SpaceLimit, who: number, other = NOBODY): void {
    this.state.limitsMet |= 1 << limit;
    this.events?.heldBack(limit, who, other);
  }

  /** Numbers this fight's forecasts from 0, so that the AI can index arrays by them. */
  nextForecastId(): number {
    return this.forecastCount++;
  }

  private takeTurnWithHooks(who: number, hooks: TurnHooks): void {
    hooks.turnStarts(who);
    if (this.state.willLoseTurn(who)) this.loseTurn(who);
    else if (this.state.mayAct(who)) this.act(who);
    hooks.turnEnds(who);
  }

  private act(who: number): void {
    const { state } = this;
    const actions = this.ruleset.grantActions(who);
    if (actions === 0) return;
    state.active = who;
    state.actions = actions;
    if (this.turnHooks === null || !this.decisions.actIfCompelled(who)) this.controller.takeTurn(who);
    state.active = NOBODY;
    state.actions = 0;
  }

  private loseTurn(who: number): void {
    const { state } = this;
    if (state.lostTurns[who] > 0) state.lostTurns[who]--;
    if (state.mayAct(who)) this.events?.lostTurn(who);
    this.ruleset.turnLost(who);
  }

  /** Returns false if a trigger or a hazard has ended the fight before anyone could act. */
  private startRound(): boolean {
    const { ruleset, turnHooks } = this;
    turnHooks?.roundBegins();
    ruleset.clearRound();
    if (this.state.hasReinforcements) this.bringReinforcements();
    ruleset.beginRound();
    return (turnHooks === null && !ruleset.hasHazards) || this.outcome() === Outcome.Undecided;
  }

  /** All who arrive in a round are placed before any of their abilities is set off. */
  private bringReinforcements(): void {
    const { size, order, status, arrivesIn } = this.state;
    for (let position = 0; position < size; position++) {
      const who = order[position];
      if (status[who] === Status.Arriving && arrivesIn[who] === 1) this.enter(who, NOBODY);
    }
    for (let position = 0; position < size; position++) {
      const who = order[position];
      if (arrivesIn[who] > 0 && --arrivesIn[who] === 0 && status[who] === Status.Standing) this.turnHooks?.entered(who);
    }
  }

  /**
   * Returns the first position in the turn order, from `from` on, whose holder has a turn, or `size` if there is none.
   * In a fight with abilities the fallen have turns too, so that their lasting effects run on.
   */
  private nextPosition(from: number): number {
    const { state } = this;
    let position = from;
    while (position < state.size) {
      const who = state.order[position];
      if (!state.mayAct(who) && (this.turnHooks === null || !state.isOnField(who))) position++;
      else if (!this.ruleset.tryDelay(position)) break;
    }
    return position;
  }
}
