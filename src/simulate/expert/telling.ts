import { aspectsOf, isOrder, isSameAspect, type Line, linesToTry, NO_PLAN, type Plan, thoughtless } from './plan.js';
import type { Practice } from './practice.js';
import { gainOf, winRateOf } from './score.js';

/** One thing that an expert does. Rates are its own side's wins. */
export interface Advice {
  /** Null for its drills, which no line can say. */
  line: Line | null;
  /** Whether the line, as an order, does about as well as the expert; or else only comes nearest; or not even that. */
  fit: 'order' | 'gist' | 'none';
  /** Its wins when it does all else as well, but gives this no thought. */
  without: number;
  worth: number;
}

export interface Telling {
  side: number;
  wins: number;
  /** Before practice. */
  sensibleWins: number;
  /** The most worth first. */
  advice: Advice[];
}

const UNITS = 12;
const UNITS_TO_FIT = 6;
const LEAST_WORTH = 0.01;
const SURE = 2.5;
const MOST_ADVICE = 5;
/** An order that loses no more than this does about as well. */
const AS_GOOD = 0.02;

/** Finds what an expert's play is made of, by taking one aspect at a time away from it. */
export async function tell(practice: Practice, side: number): Promise<Telling> {
  const plan = practice.plans[side];
  const all = linesToTry(practice.encounter, side);
  const aspects = aspectsOf(all);
  const learntOf = (aspect: Line): Line | undefined => plan.lines.find((line) => isSameAspect(line, aspect));
  const instead = (aspect: Line, ...lines: Line[]): Plan => ({
    ...plan,
    lines: [...plan.lines.filter((line) => !isSameAspect(line, aspect)), ...lines],
  });
  // What it has learnt to do less of is set against doing as much as seems sensible.
  const dropped = aspects.map((aspect) =>
    aspect.aspect === 'ability' && (learntOf(aspect)?.orders.leanings?.[0].factor ?? 1) < 1
      ? instead(aspect)
      : instead(aspect, thoughtless(aspect)),
  );
  const [whole, unpractised, ...lesser] = await practice.rehearse(
    side,
    [plan, NO_PLAN, ...dropped, { ...plan, drills: null }],
    UNITS,
    practice.played,
  );
  const wins = winRateOf(whole, side);
  const telling = lesser
    .map((tallies, at) => ({
      aspect: aspects.at(at),
      without: winRateOf(tallies, side),
      ...gainOf(tallies, whole, side, 0),
    }))
    .filter(({ gain, error }) => gain >= LEAST_WORTH && gain > SURE * error)
    .sort((one, other) => other.gain - one.gain)
    .slice(0, MOST_ADVICE);
  const advice: Advice[] = [];
  for (const { aspect, without, gain: worth } of telling) {
    const learnt = aspect && learntOf(aspect);
    if (aspect === undefined || learnt !== undefined) {
      advice.push({ line: learnt ?? null, fit: learnt && isOrder(learnt) ? 'order' : 'gist', without, worth });
      continue;
    }
    const lines = all.filter((line) => isSameAspect(line, aspect) && isOrder(line));
    const [own, ...tried] = await practice.rehearse(
      side,
      [plan, ...lines.map((line) => instead(aspect, line))],
      UNITS_TO_FIT,
      practice.played,
    );
    const losses = tried.map((tallies) => gainOf(tallies, own, side, 0).gain);
    const least = Math.min(...losses);
    const fit = least <= Math.min(AS_GOOD, worth / 2) ? 'order' : least <= worth / 2 ? 'gist' : 'none';
    advice.push({ line: lines[losses.indexOf(least)], fit, without, worth });
  }
  return { side, wins, sensibleWins: winRateOf(unpractised, side), advice };
}
