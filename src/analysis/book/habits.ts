import { type Encounter, membersOn, withTactics } from '../../scenario/encounter.js';
import type { Case } from '../../scenario/scenario.js';
import {
  aspectsOf,
  isOrder,
  isSameAspect,
  type Line,
  linesToTry,
  NO_PLAN,
  thoughtless,
  withPlans,
} from '../../simulate/expert/plan.js';
import { gainOf, PRACTICE, winRateOf } from '../../simulate/expert/score.js';
import type { Advice } from '../../simulate/expert/telling.js';
import type { Simulator } from '../../simulate/simulator.js';
import { Z95 } from '../../stats/intervals.js';
import type { Arena } from '../arena.js';
import type { Ranking } from '../rank/rank.js';
import { EFFORT } from './effort.js';

/**
 * How to play a creature well, for far less than an expert's practice. Each simple rule is tried in a close fight, and
 * the best for each aspect of play is then set, on fresh fights, against giving that aspect no thought.
 */
export interface Habits {
  /** The fight in which they were measured, and how many of the creature were in it. */
  played: Case;
  count: number;
  /** The most worth first. `margin` is half of the 95% interval of its worth. */
  advice: (Advice & { line: Line; margin: number })[];
}

const FOES = 1;
/** Play shows in a fight that the creature wins about this far from half of the time, or nearer. */
const CLOSE_FIGHT = 0.25;
const HOPELESS = 0.47;
/** The part of the runs that each rule is tried on. */
const TRIAL_SHARE = 1 / 8;
const FEWEST_IN_A_TRIAL = 32;
const LEAST_WORTH = 0.03;
const SURE = 3;
const MOST_ADVICE = 3;
/** A rule is told only if it keeps all but this part of what weighing each choice is worth. */
const FALLS_SHORT = 0.25;

/** Of the close fights the smallest, which is quickest to play; or else the closest. */
function tellingFight(rankings: readonly Ranking[], name: string) {
  const fights = rankings.flatMap(({ creatures }, tier) =>
    creatures
      .filter(({ creature }) => creature === name)
      .flatMap((ranked) => ranked.fights)
      .map(({ count, danger }) => ({ tier, count, off: Math.abs(danger.value - 0.5) })),
  );
  const lopsided = ({ off }: { off: number }): number => Math.max(CLOSE_FIGHT, off);
  return fights
    .filter(({ off }) => off <= HOPELESS)
    .sort((a, b) => lopsided(a) - lopsided(b) || a.count - b.count || a.off - b.off)
    .at(0);
}

/** Undefined where no fight is close enough to tell, or the designer has it play carelessly. */
export async function habitsOf(
  pool: Simulator,
  tiers: readonly Arena[],
  rankings: readonly Ranking[],
  creature: string,
): Promise<Habits | undefined> {
  const fight = tellingFight(rankings, creature);
  if (fight === undefined) return undefined;
  const { tier, count } = fight;
  const played = tiers[tier].stage([[creature, count]]);
  const [own] = membersOn(played.encounter, FOES);
  if (own.tactics.play === 'careless') return undefined;
  // An expert is the sensible player who takes a plan.
  const encounter: Encounter = withTactics(await pool.practised(played.encounter), FOES, ({ tactics }) =>
    tactics.play === 'sensible' ? { ...tactics, play: 'expert' } : tactics,
  );
  const runs = EFFORT.runsFor(encounter, rankings[tier].runs).most;
  const trial = Math.max(FEWEST_IN_A_TRIAL, Math.ceil(runs * TRIAL_SHARE));
  const play = (lines: Line[], fights: number, first: number) =>
    pool.simulate({ encounter: withPlans(encounter, [NO_PLAN, { lines, drills: null }]), seed: played.seed }, fights, {
      ledger: false,
      first: PRACTICE.first + first,
    });
  const rules = linesToTry(encounter, FOES)
    .filter(isOrder)
    .filter(({ aspect, member }) => aspect !== 'healing' && member === (aspect === 'ability' ? own.name : undefined));
  const unguided = await play([], runs, trial);
  const advice: Habits['advice'] = [];
  for (const aspect of aspectsOf(rules)) {
    const rivals = rules.filter((line) => isSameAspect(line, aspect));
    const tried = rivals.length > 1 ? await Promise.all(rivals.map((line) => play([line], trial, 0))) : [];
    const wins = tried.map((tallies) => winRateOf(tallies, FOES));
    const line = rivals[Math.max(0, wins.indexOf(Math.max(...wins)))];
    const [without, ruled] = await Promise.all([thoughtless(aspect), line].map((each) => play([each], runs, trial)));
    const [byRule, byThought] = [ruled, unguided].map((tallies) => gainOf(without, tallies, FOES, 0));
    const fits = byRule.gain >= byThought.gain * (1 - FALLS_SHORT);
    const { gain, error } = fits ? byRule : byThought;
    if (gain >= LEAST_WORTH && gain > SURE * error)
      advice.push({
        line,
        fit: fits ? 'order' : 'none',
        without: winRateOf(without, FOES),
        worth: gain,
        margin: Z95 * error,
      });
  }
  return { played, count, advice: advice.sort((a, b) => b.worth - a.worth).slice(0, MOST_ADVICE) };
}
