/** Lists the candidate line-ups and classifies each by kind. Nothing is simulated here. */

import { sum } from 'simple-statistics';
import type { LineUp } from '../arena/arena.js';
import type { LineUpKind } from './line-up-kinds.js';

/** A creature with a rough measurement of its pressure. */
export interface RatedFoe {
  creature: string;
  /** The pressure of one on its own, and (`pressureEach`) per creature in a group of about the target size. */
  pressureAlone: number;
  pressureEach: number;
  /** The number of combatants that one of it brings, including everything that it may summon. */
  combatants: number;
  maxCount: number;
}

export interface LineUpCandidate {
  kind: LineUpKind;
  /** Sorted by pressure, strongest first. */
  lineUp: LineUp;
  /** Identifies the set of creatures, whatever their counts. */
  creatureKey: string;
  foeCount: number;
  pressure: number;
}

export interface LineUpLimits {
  required: readonly string[];
  maxFoes: number;
  maxCombatants: number;
  maxPressure: number;
}

/** A boss has at least this many times the pressure of its best minion, and `MIN_BOSS_SHARE` of its side's total. */
const MIN_BOSS_RATIO = 2;
const MIN_BOSS_SHARE = 0.3;
/** A line-up is skipped if an optional creature adds less than this fraction of an equal share of the pressure. */
const MIN_CONTRIBUTION = 0.5;
const MIN_HORDE_SIZE = 7;
/** Each creature is combined with at most this many weaker ones, so the work is linear in the size of the bestiary. */
const MAX_PARTNERS = 8;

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
  const key = JSON.stringify(members.map(({ creature }) => creature));
  for (let foeCount = members.length; foeCount <= limits.maxFoes; foeCount++) {
    if (sum(members.map(({ combatants }, index) => combatants * counts[index])) > limits.maxCombatants) return;
    if (members.some(({ maxCount }, index) => counts[index] > maxCount)) return;
    const pressures = members.map(({ pressureEach }, index) => pressureEach * counts[index]);
    const pressure = foeCount === 1 ? members[0].pressureAlone : sum(pressures);
    const shares = pressures.map((part) => part / sum(pressures));
    const hasNegligibleMember = members.some(
      ({ creature }, index) => shares[index] < MIN_CONTRIBUTION / members.length && !limits.required.includes(creature),
    );
    const lineUp = members.map(({ creature }, index) => [creature, counts[index]] as const);
    if (!hasNegligibleMember)
      yield { kind: kindOf(members, counts, shares), lineUp, creatureKey: key, foeCount, pressure };
    if (pressure > limits.maxPressure) return;
    counts[pressures.indexOf(Math.min(...pressures.slice(leaders)), leaders)]++;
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
  const candidates = [...(required.length > 0 ? [[]] : []), ...groups]
    .map((group) => [...required, ...group].sort(byStrength))
    .flatMap((members) => [
      ...growLineUps(members, 0, limits),
      ...(members.length > 1 ? growLineUps(members, 1, limits) : []),
    ]);
  return [...new Map(candidates.map((candidate) => [JSON.stringify(candidate.lineUp), candidate])).values()];
}
