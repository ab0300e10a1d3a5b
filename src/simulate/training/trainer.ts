/**
 * Trains an encounter's experts by policy search, starting from sensible play. If both sides have experts, they take
 * turns. Each plays against a mix of the other's plans so far (fictitious play), so that neither chases the other's
 * latest quirk. One response has four steps:
 * 1. Drop the side's previous plan, if having no plan is now better.
 * 2. In a fight with movement, fit the sensible player's weights to it.
 * 3. Add directives one at a time (greedy forward selection), choosing each by successive halving.
 * 4. Learn a policy table on top of all that.
 * Rival plans play the same fights (common random numbers). A change is accepted only if it then passes a one-sided
 * paired z-test on fresh fights, which avoids selection bias.
 */

import { FITTED_WEIGHTS } from '../../ai/weights/fitted.js';
import type { PlayLevel, PolicyTable } from '../../engine/setup/fight-setup.js';
import { allSidesOf, type Encounter, headcount, membersOfSide } from '../../scenario/encounter.js';
import { withPlayLevel } from '../../scenario/encounters/play-levels.js';
import { totalOf } from '../../stats/block-ratios.js';
import { sumOf } from '../../stats/lists.js';
import { hasMovement } from '../game/has-movement.js';
import { Sum } from '../tally/sum-layout.js';
import type { Tallies } from '../tally/tallies.js';
import { climb, type GradientJob } from './evolution-strategy.js';
import { candidateDirectives, type Directive, EMPTY_PLAN, type ExpertPlan, expertsOn, withPlans } from './plan.js';
import type { PolicyTableRequest } from './policy-table.js';
import { pairedGain } from './score.js';

/** Plays the fights that training needs, usually on workers. */
export interface TrainingBackend {
  /** Plays a number of training fights, starting at `offset` within `TRAINING_STREAM`. */
  evaluate(encounter: Encounter, fights: number, offset: number): Promise<Tallies>;
  estimateGradient(request: GradientJob): Promise<Float64Array>;
  learnPolicyTable(request: PolicyTableRequest): Promise<PolicyTable | null>;
}

/** Budgets are given in units. A unit is the number of fights that take this many turns, within the next two bounds. */
const TURNS_PER_UNIT = 25_000;
const MIN_FIGHTS_PER_UNIT = 50;
const MAX_FIGHTS_PER_UNIT = 700;
/** A turn with movement costs about this many times as much as one without. A unit has that many times fewer fights. */
const MOVEMENT_COST_FACTOR = 4;
/** This many fights are played first, to measure how long a fight is. */
const PILOT_FIGHTS = 100;
/** The budget for each candidate in each round of successive halving, in units. */
const ROUND_UNITS = [1, 3, 8];
const CONFIRM_UNITS = 16;
const FIT_UNITS = 130;
/** Each step of the fit is split into a fixed number of jobs, so that the number of workers changes nothing. */
const JOBS_PER_STEP = 4;
const FIT_NUDGE = 0.5;
const FIT_SCHEDULE = { steps: 24, stepSize: 0.3, decay: 0.2, anchor: FITTED_WEIGHTS };
const TABLE_UNITS = 100;
const CONFIRM_TABLE_UNITS = 32;
/** One candidate in this many survives each round. The first round keeps one extra. */
const REDUCTION_FACTOR = 4;
const MAX_DIRECTIVES = 4;
/** After a directive is accepted, only this many of the first round's best candidates remain in the search. */
const RUNNERS_UP = 8;
/** A change is accepted if its gain exceeds this many standard errors, which is about the one-sided 1% level. */
const ACCEPT_Z = 2.3;
const MAX_RESPONSES = 4;

const extendPlan = (plan: ExpertPlan, added: Directive) => ({ ...plan, directives: [...plan.directives, added] });

export class Trainer {
  /** Indexed by side. */
  plans: readonly ExpertPlan[] = [EMPTY_PLAN, EMPTY_PLAN];
  /** Indexed by side. Lists each plan that it has had. */
  private readonly histories = [[EMPTY_PLAN], [EMPTY_PLAN]];
  private fightsPerUnit = 0;
  /** The offset of the first training fight that has not been played. */
  private fightsUsed = 0;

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
    const affordableFights = Math.min(MAX_FIGHTS_PER_UNIT, TURNS_PER_UNIT / turnsPerFight) / costPerTurn;
    return Math.round(Math.max(MIN_FIGHTS_PER_UNIT, affordableFights));
  }

  /** Reserves training fights that have not been used before, and returns the offset of the first. */
  private reserveFights(fights: number): number {
    this.fightsUsed += fights;
    return this.fightsUsed - fights;
  }

  /** Returns the encounter as it would be played if `side` had this plan. */
  private encounterWith(side: number, plan: ExpertPlan, opponent = this.plans[1 - side]): Encounter {
    return withPlans(this.encounter, side === 0 ? [plan, opponent] : [opponent, plan]);
  }

  /** Searches for a better response by `side` to the other side's plans. Returns true if its plan changed. */
  private async improve(side: number): Promise<boolean> {
    const before = this.plans[side];
    // A plan learnt against the opponent's earlier play may now be worse than no plan.
    if (before !== EMPTY_PLAN) await this.adoptIfBetter(side, EMPTY_PLAN, CONFIRM_UNITS);
    await this.fitWeights(side);
    await this.selectDirectives(side);
    const untabled = { ...this.plans[side], policyTable: null };
    const fights = TABLE_UNITS * this.fightsPerUnit;
    const encounter = this.encounterWith(side, untabled);
    const offset = this.reserveFights(fights);
    const policyTable = await this.backend.learnPolicyTable({ encounter, side, fights, offset });
    if (policyTable !== null) await this.adoptIfBetter(side, { ...untabled, policyTable }, CONFIRM_TABLE_UNITS);
    if (this.plans[side] === before) return false;
    this.histories[side].push(this.plans[side]);
    return true;
  }

  /** A side shares its weights, so they are left alone if any of it is to play only sensibly. */
  private async fitWeights(side: number): Promise<void> {
    const { encounter } = this;
    if (!hasMovement(encounter) || membersOfSide(encounter, side).some(({ tactics }) => tactics.play === 'sensible'))
      return;
    const plan = { ...this.plans[side], policyTable: null };
    const opponents = this.histories[1 - side];
    const pairs = Math.ceil((FIT_UNITS * this.fightsPerUnit) / (2 * JOBS_PER_STEP * FIT_SCHEDULE.steps));
    const fitted = await climb(plan.weights ?? FITTED_WEIGHTS, FIT_SCHEDULE, (weights, step) => {
      const jobs = Array.from({ length: JOBS_PER_STEP }, (_, job) => ({
        encounter: this.encounterWith(side, plan, opponents[(step * JOBS_PER_STEP + job) % opponents.length]),
        offset: this.reserveFights(pairs),
      }));
      return Promise.all(
        jobs.map((job) => this.backend.estimateGradient({ ...job, side, weights, nudge: FIT_NUDGE, pairs })),
      );
    });
    await this.adoptIfBetter(side, { ...plan, weights: fitted }, CONFIRM_UNITS);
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
    const gains = await this.measureGains(side, extended, units);
    return directives
      .map((directive, index) => ({ directive, ...gains[index] }))
      .filter(({ gain, error }) => gain + error > 0)
      .sort((a, b) => b.gain - a.gain)
      .map(({ directive }) => directive);
  }

  private async adoptIfBetter(side: number, plan: ExpertPlan, units: number): Promise<boolean> {
    const [{ gain, error }] = await this.measureGains(side, [plan], units);
    const isBetter = gain > ACCEPT_Z * error;
    if (isBetter) this.plans = this.plans.with(side, plan);
    return isBetter;
  }

  /** Returns what each of `plans` gains over the side's present one, on fresh fights shared among the opponent's plans. */
  private async measureGains(side: number, plans: readonly ExpertPlan[], units: number) {
    const opponents = this.histories[1 - side];
    const fights = Math.ceil((units * this.fightsPerUnit) / opponents.length);
    const byOpponent = await Promise.all(
      opponents.map(async (opponent) => {
        const offset = this.reserveFights(fights);
        const play = (plan: ExpertPlan) =>
          this.backend.evaluate(this.encounterWith(side, plan, opponent), fights, offset);
        const [current, ...tried] = await Promise.all([this.plans[side], ...plans].map(play));
        return tried.map((tallies) => pairedGain(current, tallies, side));
      }),
    );
    return plans.map((_, index) => ({
      gain: sumOf(byOpponent, (gains) => gains[index].gain) / opponents.length,
      error: Math.hypot(...byOpponent.map((gains) => gains[index].error)) / opponents.length,
    }));
  }

  /**
   * Plays the same fights, which training has not used, once with each of `plans` for `side`. With `level`, the other
   * side plays at that level and has no plan.
   */
  evaluate(side: number, plans: readonly ExpertPlan[], units: number, level?: PlayLevel): Promise<Tallies[]> {
    const encounterFor = (plan: ExpertPlan): Encounter =>
      level
        ? withPlayLevel(this.encounterWith(side, plan, EMPTY_PLAN), 1 - side, level)
        : this.encounterWith(side, plan);
    const fights = units * this.fightsPerUnit;
    return Promise.all(plans.map((plan) => this.backend.evaluate(encounterFor(plan), fights, this.fightsUsed)));
  }
}
