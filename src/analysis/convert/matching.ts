import type { Likeness } from '../../engine/likeness.js';
import { headcount, regulars, sidesOf } from '../../scenario/encounter.js';
import { metricsOf } from '../../scenario/metrics.js';
import type { Case } from '../../scenario/scenario.js';
import type { Typed } from '../../schema/fields.js';
import type { Simulator } from '../../simulate/simulator.js';
import { Tallies } from '../../simulate/tallies.js';
import { intervalOf } from '../../stats/estimates.js';
import type { Estimate } from '../../stats/intervals.js';
import { firstPast } from '../first-past.js';
import { race } from '../race.js';
import { ratioOf } from '../ratios.js';

/** The search for stats of one character that give the party the fight that it had before. */

/** How a fight went for the party. What the foes lose still tells two apart where it is wiped out by both. */
export type Showing = Record<'winRate' | 'hpLost' | 'foesHpLost', Estimate>;

/** What a gap in each counts for; above 0 where more is better for the party. */
const WEIGHTS = { winRate: 1, hpLost: -0.6, foesHpLost: 0.3 };
const FIGURES = Object.keys(WEIGHTS) as (keyof Showing)[];

/** From a twentieth of its strength to twenty times it. */
const STRENGTHS = Array.from({ length: 121 }, (_, at) => 20 ** (at / 60 - 1));
/** Steps toward harder blows and less health, or the other way. */
const LEANS = [0, 1, -1, 2, -2];
const LEAN_STEP = 1.35;
/** A lean of one step must bring the figures this much nearer, and one of two steps four times as much. */
const LEAN_COST = 0.01;
const SUREST_AIM = 0.95;
/** A miss of less than this ends the search. */
const NEAR_ENOUGH = 0.06;
const FIRST_RUNS = 120;
const MOST_RUNS = 1920;
/** Against more foes than this there are fewer fights, since each takes longer. */
const SMALL_CROWD = 5;

export const affordable = (runs: number, { encounter }: Case): number =>
  Math.ceil(runs * Math.min(1, SMALL_CROWD / headcount(regulars(sidesOf(encounter)[1]))));

export function showingOf(tallies: Tallies): Showing {
  const figure = (side: number, name: string): Estimate => {
    const [metric] = metricsOf(tallies.encounter).filter(
      (each) => each.of === 'side' && each.side === side && each.metric === name,
    );
    return intervalOf(ratioOf(tallies, metric));
  };
  return { winRate: figure(0, 'win_rate'), hpLost: figure(0, 'hp_lost_share'), foesHpLost: figure(1, 'hp_lost_share') };
}

/** Its armour, its weapons and their number of attacks stay as they are. */
const scaled = (likeness: Likeness, offence: number, health: number): Likeness => ({
  ...likeness,
  health: likeness.health * health,
  weapons: likeness.weapons.map((weapon) => ({
    ...weapon,
    aim: Math.min(SUREST_AIM, weapon.aim * Math.sqrt(offence)),
    blow: weapon.blow * offence,
  })),
});

export const weakest = (likeness: Likeness): Likeness => scaled(likeness, STRENGTHS[0], STRENGTHS[0]);

interface Candidate {
  block: Typed;
  lean: number;
  /** The one of `STRENGTHS` nearest to its own that gives this block. */
  strength: number;
}

const offCentre = (strength: number): number => Math.abs(Math.log(strength));

/** The distinct blocks of one lean, from weak to strong. */
function ladderOf(likeness: Likeness, lean: number, write: (likeness: Likeness) => Typed): Candidate[] {
  const rungs = new Map<string, Candidate>();
  for (const strength of STRENGTHS) {
    const block = write(scaled(likeness, strength * LEAN_STEP ** lean, strength / LEAN_STEP ** lean));
    const key = JSON.stringify(block);
    if (offCentre(strength) < offCentre(rungs.get(key)?.strength ?? 0)) rungs.set(key, { block, lean, strength });
  }
  return [...rungs.values()];
}

/** Where no figure can tell a stronger creature from a weaker, this keeps it near its own strength. */
const STRENGTH_COST = 0.005;

export async function bestBlock(
  pool: Simulator,
  before: Case,
  likeness: Likeness,
  write: (likeness: Likeness) => Typed,
  stage: (block: Typed) => Case,
): Promise<Typed> {
  const mostRuns = affordable(MOST_RUNS, before);
  const course = { firstRuns: FIRST_RUNS, mostRuns, finalists: 1, indifference: 0.01, purse: 2 * mostRuns };
  const goal = showingOf(await pool.simulate(before, mostRuns, { ledger: false }));
  const begun = new Map<string, Tallies>();
  async function gapsOf({ block }: Candidate, runs: number): Promise<number[]> {
    const key = JSON.stringify(block);
    const begin = ({ encounter, seed }: Case) => new Tallies(encounter, seed, { ledger: false });
    const tallies = begun.get(key) ?? begin(stage(block));
    begun.set(key, tallies);
    const showing = showingOf(await pool.extend(tallies, runs));
    return FIGURES.map((figure) => (showing[figure].value - goal[figure].value) * WEIGHTS[figure]);
  }
  const missOf = async (candidate: Candidate, runs: number) => Math.hypot(...(await gapsOf(candidate, runs)));
  const isNearEnough = async (candidate: Candidate): Promise<boolean> =>
    (await missOf(candidate, FIRST_RUNS)) < 1.5 * NEAR_ENOUGH &&
    (await missOf(candidate, Math.ceil(mostRuns / 3))) < NEAR_ENOUGH;
  const isTooStrong = async (candidate: Candidate): Promise<boolean> =>
    (await gapsOf(candidate, FIRST_RUNS)).reduce((sum, gap, at) => sum + gap * Math.abs(WEIGHTS[FIGURES[at]]), 0) < 0;

  const finalists = new Map<string, Candidate>();
  let likely = 1;
  for (const lean of LEANS) {
    const ladder = ladderOf(likeness, lean, write);
    const guess = ladder.findLastIndex(({ strength }) => strength <= likely);
    const past = await firstPast(ladder.length, guess, (at) => isTooStrong(ladder[at]));
    if (lean === 0) likely = ladder[Math.min(past, ladder.length - 1)].strength;
    const neighbours = ladder.slice(Math.max(0, past - 1), past + 1);
    for (const candidate of neighbours.sort((a, b) => offCentre(a.strength) - offCentre(b.strength))) {
      const key = JSON.stringify(candidate.block);
      if (finalists.has(key)) continue;
      if (await isNearEnough(candidate)) return candidate.block;
      finalists.set(key, candidate);
    }
  }
  const [best] = await race(pool, [...finalists.values()], course, async (candidate, runs) => {
    const strain = LEAN_COST * candidate.lean ** 2 + STRENGTH_COST * offCentre(candidate.strength);
    const value = (await missOf(candidate, runs)) + strain;
    // Two standard errors of a rate near a half.
    const noise = 1 / Math.sqrt(runs);
    return { score: { value, low: value - noise, high: value + noise } };
  });
  return best.candidate.block;
}
