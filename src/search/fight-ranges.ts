/**
 * Divides the fight numbers into ranges that never overlap. A fight's dice depend only on the seed and its number, so
 * results from different ranges are independent. The winner of a search owes something to luck (selection bias), so it
 * is chosen in one range and measured in another.
 */

import { LIMITS } from '../schema/limits.js';
import { TRAINING_STREAM } from '../simulate/training/score.js';

const FIRST_SEARCH_FIGHT = 2_000_000_001;

export const FIGHT_RANGES = {
  /** The scenario's own fights. Figures from these are the same as a plain simulation's, and can be replayed. */
  reported: { first: 1, last: LIMITS.runs },
  /** Fresh fights, which test what a search has chosen. */
  confirming: { first: LIMITS.runs + 1, last: TRAINING_STREAM.first - 1 },
  /** The simulator trains experts on these. */
  training: { first: TRAINING_STREAM.first, last: FIRST_SEARCH_FIGHT - 1 },
  /** A search compares its candidates on these. */
  searching: { first: FIRST_SEARCH_FIGHT, last: FIRST_SEARCH_FIGHT + LIMITS.runs - 1 },
};

export type FightRange = keyof typeof FIGHT_RANGES;

export const rangeSize = (range: FightRange): number => FIGHT_RANGES[range].last + 1 - FIGHT_RANGES[range].first;
