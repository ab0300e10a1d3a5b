/**
 * Trains an encounter's experts by policy search, starting from sensible play. If both sides have experts, they take
 * turns to respond to each other's latest plan (iterated best response). One response has three steps:
 * 1. Drop the side's previous plan, if having no plan is now better.
 * 2. Add directives one at a time (greedy forward selection), choosing each by successive halving.
 * 3. Learn a policy table on top of the directives.
 * Rival plans play the same fights (common random numbers). A change is accepted only if it then passes a one-sided
 * paired z-test on fresh fights, which avoids selection bias.
 */

import type { PolicyTable } from '../../engine/setup/fight-setup.js';
import { allSidesOf, type Encounter, headcount } from '../../scenario/encounter.js';
import { totalOf } from '../../stats/block-ratios.js';
import { hasMovement } from '../game/has-movement.js';
import { Sum } from '../tally/sum-layout.js';
import type { Tallies } from '../tally/tallies.js';
import { candidateDirectives, type Directive, EMPTY_PLAN, type ExpertPlan, expertsOn, withPlans } from './plan.js';
import type { PolicyTableRequest } from './policy-table.js';
import { pairedGain } from './score.js';

/** Plays the fights that training needs, usually on workers. */
export interface TrainingBackend {
  /** Plays a number of training fights, starting at `offset` within `TRAINING_STREAM`. */
  evaluate(encounter: Encounter, fights: number, offset: number): Promise<Tallies>;
  learnPolicyTable(request: PolicyTableRequest): Promise<PolicyTable | null>;
}

/** Budgets are given in units. A unit is the number of fights that take this many turns, within the next two bounds. */
const TURNS_PER_UNIT = 25_000;
const MIN_FIGHTS_PER_UNIT = 60;
const MAX_FIGHTS_PER_UNIT = 700;
/** A turn with movement costs about this many times as much as one without. */
const MOVEMENT_COST_FACTOR = 2;
/** This many fights are played first, to measure how long a fight is. */
const PILOT_FIGHTS = 100;
/** The budget for each candidate in each round of successive halving, in units. */
const ROUND_UNITS = [1, 3, 8];
const CONFIRM_UNITS = 16;
const TABLE_UNITS = 100;
const CONFIRM_TABLE_UNITS = 32;
/** One candidate in this many survives each round. The first round keeps one extra. */
const REDUCTION_FACTOR = 4;
const MAX_DIRECTIVES = 4;
/** After a directive is accepted, only this many of the first round's best candidates remain in the search. */
const RUNNERS_UP = 8;
/** A change is accepted if its gain exceeds this many standard errors, which is about the one-sided 1% level. */
const ACCEPT_Z = 2.3;
const MAX_RESPONSES = 5;

const extendPlan = (plan: ExpertPlan, added: Directive) => ({ ...plan, directives: [...plan.directives, added] });

export class Trainer {
  /** Indexed by side. */
  plans: readonly ExpertPlan[] = [EMPTY_PLAN, EMPTY_PLAN];
  private fightsPerUnit = 0;
  /** The offset of the first training fight that has not been played. */
  fightsUsed = 0;

  constructor(
    private readonly backend: TrainingBackend,
    readonly encounter: Encounter,
  ) {}

  async run(): Promise<this> {
    this.fightsPerUnit = await this.measureUnit();
    const sides = [0, 1].filter((side) => expertsOn(this.encounter, side).length > 0);
    const maxResponses = sides.length > 1 ? MAX_RESPONSES : 1;
    for (let response = 0; response < maxResponses; response++) {
      const hasImproved = await this.improve(sides[response % sides.length]);
      // The second side always gets a turn, even if the first has found nothing.
      if (!hasImproved && response > 0) break;
    }
    return this;
  }

  /** Plays a few fights to see how costly one is, and returns the number of fights in a unit of budget. */
  private async measureUnit(): Promise<number> {
    const { encounter } = this;
    const offset = this.reserveFights(PILOT_FIGHTS);
    const pilot = await this.backend.evaluate(withPlans(encounter, this.plans), PILOT_FIGHTS, offset);
    const [partySize, ...foeSizes] = allSidesOf(encounter).map(({ members }) => headcount(members));
    const meanRounds = totalOf(pilot.blocks(Sum.Rounds)) / PILOT_FIGHTS;
    const turnsPerFight = Math.max(1, meanRounds * (partySize + Math.max(0, ...foeSizes)));
    const costPerTurn = hasMovement(encounter) ? MOVEMENT_COST_FACTOR : 1;
    const affordableFights = TURNS_PER_UNIT / (turnsPerFight * costPerTurn);
    return Math.round(Math.max(MIN_FIGHTS_PER_UNIT, Math.min(MAX_FIGHTS_PER_UNIT, affordableFights)));
  }

  /** Reserves training fights that have not been used before, and returns the offset of the first. */
  private reserveFights(fights: number): number {
    this.fightsUsed += fights;
    return this.fightsUsed - fights;
  }

  /** Returns the encounter as it would be played if `side` had this plan. */
  private encounterWith(side: number, plan: ExpertPlan): Encounter {
    return withPlans(this.encounter, this.plans.with(side, plan));
  }

  /** Searches for a better response by `side` to the other side's plan. Returns true if its plan changed. */
  private async improve(side: number): Promise<boolean> {
    const before = this.plans[side];
    // A plan learnt against the opponent's earlier play may now be worse than no plan.
    if (before !== EMPTY_PLAN) await this.adoptIfBetter(side, EMPTY_PLAN, CONFIRM_UNITS);
    await this.selectDirectives(side);
    const { directives } = this.plans[side];
    const fights = TABLE_UNITS * this.fightsPerUnit;
    const encounter = this.encounterWith(side, { directives, policyTable: null });
    const offset = this.reserveFights(fights);
    const policyTable = await this.backend.learnPolicyTable({ encounter, side, fights, offset });
    if (policyTable !== null) await this.adoptIfBetter(side, { directives, policyTable }, CONFIRM_TABLE_UNITS);
    return this.plans[side] !== before;
  }

  /** Keeps adding the best candidate to the side's plan, until one fails to be confirmed as an improvement. */
  private async selectDirectives(side: number): Promise<void> {
    let candidates = candidateDirectives(this.encounter, side);
    while (candidates.length > 0 && this.plans[side].directives.length < MAX_DIRECTIVES) {
      let survivors = candidates;
      for (const [round, units] of ROUND_UNITS.entries()) {
        survivors = await this.rank(side, survivors, units);
        if (round === 0) candidates = survivors.slice(0, RUNNERS_UP);
        const extra = round === 0 ? 1 : 0;
        survivors = survivors.slice(0, Math.ceil(survivors.length / REDUCTION_FACTOR) + extra);
      }
      const [best] = survivors;
      if (!best || !(await this.adoptIfBetter(side, extendPlan(this.plans[side], best), CONFIRM_UNITS))) return;
      candidates = candidates.filter((directive) => directive !== best);
    }
  }

  /**
   * Sorts directives by their gain on the same fights, best first. It drops those that change nothing, and those that
   * lose by a standard error or more.
   */
  private async rank(side: number, directives: readonly Directive[], units: number): Promise<Directive[]> {
    if (directives.length === 0) return [];
    const extended = directives.map((directive) => extendPlan(this.plans[side], directive));
    const [current, ...tried] = await this.evaluate(side, [this.plans[side], ...extended], units);
    return directives
      .map((directive, index) => ({ directive, ...pairedGain(current, tried[index], side) }))
      .filter(({ gain, error }) => gain + error > 0)
      .sort((a, b) => b.gain - a.gain)
      .map(({ directive }) => directive);
  }

  private async adoptIfBetter(side: number, plan: ExpertPlan, units: number): Promise<boolean> {
    const [before, after] = await this.evaluate(side, [this.plans[side], plan], units);
    const { gain, error } = pairedGain(before, after, side);
    const isBetter = gain > ACCEPT_Z * error;
    if (isBetter) this.plans = this.plans.with(side, plan);
    return isBetter;
  }

  /** Plays the same fights once with each of `plans` for `side`. They are fresh fights unless `offset` is given. */
  evaluate(side: number, plans: readonly ExpertPlan[], units: number, offset?: number): Promise<Tallies[]> {
    const fights = units * this.fightsPerUnit;
    const first = offset ?? this.reserveFights(fights);
    return Promise.all(plans.map((plan) => this.backend.evaluate(this.encounterWith(side, plan), fights, first)));
  }
}
