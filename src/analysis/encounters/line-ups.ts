import { sum } from 'simple-statistics';
import type { LineUp } from '../arena.js';

/** The line-ups that are worth a thought, each with its kind. Nothing is played here. */

export const KINDS = ['boss', 'band', 'pair', 'pack', 'horde', 'lone'] as const;
export type Kind = (typeof KINDS)[number];

/** A creature, roughly measured. */
export interface Foe {
  creature: string;
  /** The pressure of one alone, and of each among as many as make about the fight that is wanted. */
  alone: number;
  each: number;
  /** With all that it may summon. */
  bodies: number;
  /** The most of it that may be tried. */
  most: number;
}

export interface Candidate {
  kind: Kind;
  /** The strongest first. */
  lineUp: LineUp;
  /** The same for all line-ups of the same creatures. */
  cast: string;
  foes: number;
  pressure: number;
}

export interface Limits {
  required: readonly string[];
  mostFoes: number;
  mostBodies: number;
  mostPressure: number;
}

/** A boss is worth so many of its best minion, and at least this share of its side. */
const BOSS_OVER_MINION = 2;
const BOSS_SHARE = 0.3;
/** A creature that adds less than this part of an equal share is only there for show. */
const TOKEN_PART = 0.5;
const FEWEST_IN_A_HORDE = 7;
/** Each creature is tried with so many lesser ones, so that the work grows in step with the bestiary. */
const PARTNERS = 8;

function kindOf(cast: readonly Foe[], counts: readonly number[], shares: readonly number[]): Kind {
  const foes = sum([...counts]);
  if (foes <= 2) return foes === 1 ? 'lone' : 'pair';
  if (cast.length === 1) return foes >= FEWEST_IN_A_HORDE ? 'horde' : 'pack';
  return counts[0] === 1 && cast[0].each >= BOSS_OVER_MINION * cast[1].each && shares[0] >= BOSS_SHARE
    ? 'boss'
    : 'band';
}

/** From one of each, a foe at a time, always of the creature that adds least so far. The first `leaders` stay single. */
function* ladder(cast: readonly Foe[], leaders: number, limits: Limits): Generator<Candidate> {
  const counts = cast.map(() => 1);
  const key = JSON.stringify(cast.map(({ creature }) => creature));
  for (let foes = cast.length; foes <= limits.mostFoes; foes++) {
    if (sum(cast.map(({ bodies }, at) => bodies * counts[at])) > limits.mostBodies) return;
    if (cast.some(({ most }, at) => counts[at] > most)) return;
    const parts = cast.map(({ each }, at) => each * counts[at]);
    const pressure = foes === 1 ? cast[0].alone : sum(parts);
    const shares = parts.map((part) => part / sum(parts));
    const hasToken = cast.some(
      ({ creature }, at) => shares[at] < TOKEN_PART / cast.length && !limits.required.includes(creature),
    );
    const lineUp = cast.map(({ creature }, at) => [creature, counts[at]] as const);
    if (!hasToken) yield { kind: kindOf(cast, counts, shares), lineUp, cast: key, foes, pressure };
    if (pressure > limits.mostPressure) return;
    counts[parts.indexOf(Math.min(...parts.slice(leaders)), leaders)]++;
  }
}

/** Whether one foe more or fewer is all that tells them apart. */
export function areAlike(one: LineUp, other: LineUp): boolean {
  const [mine, theirs] = [new Map(one), new Map(other)];
  const creatures = [...new Set([...mine.keys(), ...theirs.keys()])];
  return sum(creatures.map((each) => Math.abs((mine.get(each) ?? 0) - (theirs.get(each) ?? 0)))) <= 1;
}

/** The first few, and the rest spread evenly. */
function partnersAmong(lesser: readonly Foe[]): readonly Foe[] {
  if (lesser.length <= PARTNERS) return lesser;
  const stride = (lesser.length - 1) / (PARTNERS - 1) ** 2;
  return Array.from({ length: PARTNERS }, (_, at) => lesser[Math.max(at, Math.round(at ** 2 * stride))]);
}

export function candidatesOf(foes: readonly Foe[], limits: Limits): Candidate[] {
  const byStrength = (one: Foe, other: Foe): number => other.each - one.each || foes.indexOf(one) - foes.indexOf(other);
  const required = foes.filter(({ creature }) => limits.required.includes(creature));
  const others = foes.filter((foe) => !required.includes(foe)).sort(byStrength);
  const companies = others.flatMap((lead, at) => {
    const partners = partnersAmong(others.slice(at + 1));
    const trios = required.length > 0 ? [] : partners.slice(1).map((third, before) => [lead, partners[before], third]);
    return [[lead], ...partners.map((partner) => [lead, partner]), ...trios];
  });
  const candidates = [...(required.length > 0 ? [[]] : []), ...companies]
    .map((company) => [...required, ...company].sort(byStrength))
    .flatMap((cast) => [...ladder(cast, 0, limits), ...(cast.length > 1 ? ladder(cast, 1, limits) : [])]);
  return [...new Map(candidates.map((each) => [JSON.stringify(each.lineUp), each])).values()];
}
