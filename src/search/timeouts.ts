/** A fight times out when it reaches the round limit. These thresholds are fractions of all of a matchup's fights. */

/** From this rate, a report warns that the round limit is affecting its figures. */
export const TIMEOUT_WARNING_RATE = 0.01;
const MAX_PROPOSED_TIMEOUT_RATE = 0.05;
const STALEMATE_TIMEOUT_RATE = 0.3;

/** Returns true if a search should not recommend this fight, because it would too often drag on at the table. */
export const timesOutTooOftenToPropose = (timeoutRate: number): boolean => timeoutRate >= MAX_PROPOSED_TIMEOUT_RATE;

/**
 * Returns true if the win rate no longer says how dangerous the fight is. At this rate a party that never loses wins
 * only 70% of the time, which would be graded as an even fight.
 */
export const isStalemate = (timeoutRate: number): boolean => timeoutRate >= STALEMATE_TIMEOUT_RATE;
