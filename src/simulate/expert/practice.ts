import type { Drills } from '../../engine/matchup.js';
import { allSidesOf, type Encounter, headcount } from '../../scenario/encounter.js';
import { total } from '../../stats/blocks.js';
import { hasMovement } from '../movement.js';
import { Sum } from '../sums.js';
import type { DrillOrder } from './drill.js';
import { expertsOn, type Line, linesToTry, NO_PLAN, type Plan, withPlans } from './plan.js';
import { gainOf, type Rehearse } from './score.js';

/** What practice is done with. */
export interface Yard {
  rehearse: Rehearse;
  drill(order: DrillOrder): Promise<Drills | null>;
}

/** The budget is in fights: so many turns' worth make one *unit*, within these bounds. */
const TURNS_IN_A_UNIT = 25_000;
const FEWEST_IN_A_UNIT = 60;
const MOST_IN_A_UNIT = 700;
/** A turn with movement costs about this many without. */
const COST_OF_MOVING = 2;
const PILOT = 100;
/** In units: each heat of the search, a confirmation, a drill, and the confirmation of a drill. */
const HEATS = [1, 3, 8];
const TO_CONFIRM = 16;
const TO_DRILL = 100;
const TO_CONFIRM_DRILL = 32;
/** Of the lines of one heat, one in this many goes on. */
const THINNING = 4;
const MOST_LINES = 4;
/** Lines that are tried again after one has been taken. */
const RUNNERS_UP = 8;
/** A gain counts from this many standard errors on. */
const SURE = 2.3;
const MOST_TURNS_AT_PRACTICE = 5;

/** The sides take turns to find something better against the other's latest play, until neither does. */
export class Practice {
  plans: readonly Plan[] = [NO_PLAN, NO_PLAN];
  private unit = 0;
  played = 0;

  constructor(
    private readonly yard: Yard,
    readonly encounter: Encounter,
  ) {}

  async run(): Promise<this> {
    const { encounter } = this;
    const pilot = await this.yard.rehearse(withPlans(encounter, this.plans), PILOT, this.fresh(PILOT));
    const [party, ...foes] = allSidesOf(encounter).map(({ members }) => headcount(members));
    const turns = (total(pilot.blocks(Sum.Rounds)) / PILOT) * (party + Math.max(0, ...foes));
    const fitting = TURNS_IN_A_UNIT / (Math.max(1, turns) * (hasMovement(encounter) ? COST_OF_MOVING : 1));
    this.unit = Math.round(Math.max(FEWEST_IN_A_UNIT, Math.min(MOST_IN_A_UNIT, fitting)));
    const sides = [0, 1].filter((side) => expertsOn(encounter, side).length > 0);
    for (let turn = 0; turn < (sides.length > 1 ? MOST_TURNS_AT_PRACTICE : 1); turn++) {
      const hasGained = await this.improve(sides[turn % sides.length]);
      if (!hasGained && turn > 0) break;
    }
    return this;
  }

  /** The place of so many fights that nothing has been tried on. */
  private fresh(fights: number): number {
    this.played += fights;
    return this.played - fights;
  }

  /** The encounter as it would be played if `side` had this plan. */
  private under(side: number, plan: Plan): Encounter {
    return withPlans(this.encounter, this.plans.with(side, plan));
  }

  private async improve(side: number): Promise<boolean> {
    const before = this.plans[side];
    // What was learnt against earlier play may now be worse than nothing.
    if (before !== NO_PLAN) await this.adoptIfBetter(side, NO_PLAN, TO_CONFIRM);
    await this.search(side);
    const { lines } = this.plans[side];
    const fights = TO_DRILL * this.unit;
    const drills = await this.yard.drill({
      encounter: this.under(side, { lines, drills: null }),
      side,
      fights,
      from: this.fresh(fights),
    });
    if (drills !== null) await this.adoptIfBetter(side, { lines, drills }, TO_CONFIRM_DRILL);
    return this.plans[side] !== before;
  }

  /** Adds the best line to its plan, for as long as that is confirmed to help. */
  private async search(side: number): Promise<void> {
    const extended = (line: Line): Plan => ({ ...this.plans[side], lines: [...this.plans[side].lines, line] });
    let open = linesToTry(this.encounter, side);
    while (open.length > 0 && this.plans[side].lines.length < MOST_LINES) {
      let field = open;
      for (const [heat, units] of HEATS.entries()) {
        field = await this.ranked(side, field, extended, units);
        if (heat === 0) open = field.slice(0, RUNNERS_UP);
        field = field.slice(0, Math.ceil(field.length / THINNING) + Number(heat === 0));
      }
      if (field.length === 0 || !(await this.adoptIfBetter(side, extended(field[0]), TO_CONFIRM))) return;
      open = open.filter((line) => line !== field[0]);
    }
  }

  /** Best first, on the same fights. Those that change nothing, or surely do harm, are left out. */
  private async ranked(
    side: number,
    lines: readonly Line[],
    planOf: (line: Line) => Plan,
    units: number,
  ): Promise<Line[]> {
    if (lines.length === 0) return [];
    const [now, ...tried] = await this.rehearse(side, [this.plans[side], ...lines.map(planOf)], units);
    return lines
      .map((line, at) => ({ line, ...gainOf(now, tried[at], side) }))
      .filter(({ gain, error }) => gain + error > 0)
      .sort((one, other) => other.gain - one.gain)
      .map(({ line }) => line);
  }

  private async adoptIfBetter(side: number, plan: Plan, units: number): Promise<boolean> {
    const [before, after] = await this.rehearse(side, [this.plans[side], plan], units);
    const { gain, error } = gainOf(before, after, side);
    if (gain > SURE * error) this.plans = this.plans.with(side, plan);
    return gain > SURE * error;
  }

  /** By each of `plans`, the same fights of `side` with it: by default, fresh ones. */
  rehearse(side: number, plans: readonly Plan[], units: number, from = this.fresh(units * this.unit)) {
    const fights = units * this.unit;
    return Promise.all(plans.map((plan) => this.yard.rehearse(this.under(side, plan), fights, from)));
  }
}
