import { Does } from '../abilities/spec.js';
import { type Encounter, membersOn } from '../scenario/encounter.js';
import { actionsOf, expertsOn } from '../simulate/expert/plan.js';
import { winOf } from '../simulate/expert/score.js';
import { type Advice, type Telling, tell } from '../simulate/expert/telling.js';
import type { Simulator } from '../simulate/simulator.js';
import type { Tallies } from '../simulate/tallies.js';
import { gradeOf } from './grades.js';
import { typicalFight } from './run/lengths.js';

export interface ToldPlan extends Telling {
  /** The advice that turns the fight, and the number of a fight that shows it. */
  exploit: { advice: Advice; fight: number } | null;
}

/** From a deadly fight to an easy one. */
const TURNS_THE_FIGHT = 0.5;

/** However much hangs on it, it is no trick to gang up on one foe at a time, to spend what is limited, or to deal damage. */
function isTrick(encounter: Encounter, { side, wins }: Telling, { line, fit }: Advice): boolean {
  if (line?.aspect === 'targets') return line.orders.target === undefined && fit !== 'none' && gradeOf(wins) === 'easy';
  if (line?.aspect !== 'ability') return line !== null;
  return membersOn(encounter, side)
    .filter(({ name }) => name === line.member)
    .flatMap(actionsOf)
    .some(
      ({ name, uses, forms }) =>
        name === line.ability && uses === 0 && forms[0].effects.some(({ does }) => does !== Does.Damage),
    );
}

/** The plan of each side that has experts, in the fights that `tallies` holds. */
export async function plansOf(pool: Simulator, tallies: Tallies): Promise<ToldPlan[]> {
  const { encounter } = tallies;
  const plans: ToldPlan[] = [];
  for (const side of [0, 1].filter((each) => expertsOn(encounter, each).length > 0)) {
    const telling = await tell(await pool.practice(encounter), side);
    const advice =
      telling.advice.find((each) => each.worth >= TURNS_THE_FIGHT && isTrick(encounter, telling, each)) ??
      (telling.wins - telling.sensibleWins >= TURNS_THE_FIGHT ? telling.advice.at(0) : undefined);
    const fight = typicalFight(tallies, winOf(side));
    plans.push({ ...telling, exploit: advice && Number.isFinite(fight) ? { advice, fight } : null });
  }
  return plans;
}
