/** Rates each creature's pressure, then lists the candidate line-ups and classifies each by kind. */

import { sum } from 'simple-statistics';
import { maxFoeCount, sideSizes } from '../../search/crowd-budget.js';
import { isStalemate } from '../../search/timeouts.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Arena, LineUp } from '../arena/arena.js';
import type { LineUpGoal } from './goal.js';
import { measureRoughly, targetPressure } from './pressure.js';
import type { LineUpKind } from './result.js';

/** A creature with a rough measurement of its pressure. */
interface RatedFoe {
  creature: string;
  /** The pressure of one on its own, and (`pressureEach`) per creature in a group of about the target size. */
  pressureAlone: number;
  pressureEach: number;
  /** The number of combatants that one of it brings, including everything that it may summon. */
  combatants: number;
  maxCount: number;
  /** This is true if the party's fight against just one of it is a stalemate. */
  isStalemate: boolean;
}

export interface LineUpCandidate {
  kind: LineUpKind;
  /** The strongest creature comes first. */
  lineUp: LineUp;
  /** This identifies the set of creatures, whatever their counts. */
  creatureKey: string;
  foeCount: number;
  predictedPressure: number;
}

interface LineUpLimits {
  required: readonly string[];
  maxFoes: number;
  maxCombatants: number;
  maxPressure: number;
}

const RATING_RUNS = 64;
const MAX_RATING_STEPS = 3;
/** A boss has at least this many times the pressure of its best minion, and `MIN_BOSS_SHARE` of its side's total. */
const MIN_BOSS_RATIO = 2;
const MIN_BOSS_SHARE = 0.3;
/** A line-up is skipped if an optional creature adds less than this fraction of an equal share of the pressure. */
const MIN_CONTRIBUTION = 0.5;
const MIN_HORDE_SIZE = 7;
/** Each creature is combined with at most this many weaker ones, so the work is linear in the size of the bestiary. */
const MAX_PARTNERS = 8;

/** Rates a creature in a group of about the goal's pressure, by fixed-point iteration on its count. */
export async function rateFoe(
  simulator: Simulator,
  { matchupAgainst }: Arena,
  creature: string,
  { goal, maxFoes }: { goal: LineUpGoal; maxFoes: number },
): Promise<RatedFoe> {
  const single = matchupAgainst([[creature, 1]]);
  const { pressure: pressureAlone, timeoutRate } = await measureRoughly(simulator, single, goal, RATING_RUNS);
  const maxCount = isStalemate(timeoutRate) ? 1 : maxFoeCount(single.encounter, maxFoes);
  const triedCounts = new Set([1]);
  let pressureEach = pressureAlone;
  while (triedCounts.size < MAX_RATING_STEPS) {
    const count = Math.max(1, Math.min(maxCount, Math.round(targetPressure(goal) / pressureEach)));
    if (triedCounts.has(count)) break;
    triedCounts.add(count);
    pressureEach =
      (await measureRoughly(simulator, matchupAgainst([[creature, count]]), goal, RATING_RUNS)).pressure / count;
  }
  const [, combatants] = sideSizes(single.encounter);
  return { creature, pressureAlone, pressureEach, combatants, maxCount, isStalemate: isStalemate(timeoutRate) };
}

function kindOf(members: readonly RatedFoe[], counts: readonly number[], shares: readonly number[]): LineUpKind {
  const foeCount = sum([...counts]);
  if (foeCount <= 2) return foeCount === 1 ? 'lone' : 'pair';
  if (members.length === 1) return foeCount >= MIN_HORDE_SIZE ? 'horde' : 'pack';
  const hasLeader = counts[0] === 1 && members[0].pressureEach >= MIN_BOSS_RATIO * members[1].pressureEach;
  return hasLeader && shares[0] >= MIN_BOSS_SHARE ? 'boss' : 'band';
}

/** Starts with one of each, then keeps adding the creature that contributes least. The first `leaders` stay at one. */
function* growLineUps(members: readonly RatedFoe[], leaders: number, limits: LineUpLimits): Generator<LineUpCandidate> {
  const counts = members.map(() => 1);
  const creatureKey = JSON.stringify(members.map(({ creature }) => creature));
  for (let foeCount = members.length; foeCount <= limits.maxFoes; foeCount++) {
    if (sum(members.map(({ combatants }, index) => combatants * counts[index])) > limits.maxCombatants) return;
    if (members.some(({ maxCount }, index) => counts[index] > maxCount)) return;
    const pressures = members.map(({ pressureEach }, index) => pressureEach * counts[index]);
    const predictedPressure = foeCount === 1 ? members[0].pressureAlone : sum(pressures);
    const shares = pressures.map((part) => part / sum(pressures));
    const hasNegligibleMember = members.some(
      ({ creature }, index) => shares[index] < MIN_CONTRIBUTION / members.length && !limits.required.includes(creature),
    );
    const lineUp = members.map(({ creature }, index) => [creature, counts[index]] as const);
    if (!hasNegligibleMember)
      yield { kind: kindOf(members, counts, shares), lineUp, creatureKey, foeCount, predictedPressure };
    if (predictedPressure > limits.maxPressure) return;
    const weakest = pressures.indexOf(Math.min(...pressures.slice(leaders)), leaders);
    counts[weakest]++;
  }
}

/** Returns true if two line-ups differ by at most one foe. */
export function areNearlySame(a: LineUp, b: LineUp): boolean {
  const [countsA, countsB] = [new Map(a), new Map(b)];
  const creatures = [...new Set([...countsA.keys(), ...countsB.keys()])];
  return sum(creatures.map((creature) => Math.abs((countsA.get(creature) ?? 0) - (countsB.get(creature) ?? 0)))) <= 1;
}

/** Picks up to `MAX_PARTNERS` creatures, spaced quadratically so that most are among the strongest. */
function partnersAmong(weaker: readonly RatedFoe[]): readonly RatedFoe[] {
  if (weaker.length <= MAX_PARTNERS) return weaker;
  const stride = (weaker.length - 1) / (MAX_PARTNERS - 1) ** 2;
  return Array.from({ length: MAX_PARTNERS }, (_, index) => weaker[Math.max(index, Math.round(index ** 2 * stride))]);
}

/** Grows line-ups from groups of up to three creatures, or from the required ones with up to two others. */
export function candidateLineUps(foes: readonly RatedFoe[], limits: LineUpLimits): LineUpCandidate[] {
  const byStrength = (a: RatedFoe, b: RatedFoe): number =>
    b.pressureEach - a.pressureEach || foes.indexOf(a) - foes.indexOf(b);
  const required = foes.filter(({ creature }) => limits.required.includes(creature));
  const others = foes.filter((foe) => !required.includes(foe)).sort(byStrength);
  const groups = others.flatMap((lead, index) => {
    const partners = partnersAmong(others.slice(index + 1));
    const trios =
      required.length > 0 ? [] : partners.slice(1).map((third, previous) => [lead, partners[previous], third]);
    return [[lead], ...partners.map((partner) => [lead, partner]), ...trios];
  });
  // The empty group gives the required creatures on their own.
  if (required.length > 0) groups.unshift([]);
  const candidates = groups
    .map((group) => [...required, ...group].sort(byStrength))
    .flatMap((members) => [
      ...growLineUps(members, 0, limits),
      ...(members.length > 1 ? growLineUps(members, 1, limits) : []),
    ]);
  return [...new Map(candidates.map((candidate) => [JSON.stringify(candidate.lineUp), candidate])).values()];
}
