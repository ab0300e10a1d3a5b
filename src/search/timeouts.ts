/** A fight times out when it reaches the round limit. These thresholds are fractions of all of a matchup's fights. */

/** From this rate, a report warns that the round limit is affecting its figures. */
export const TIMEOUT_WARNING_RATE = 0.01;
const MANY_TIMEOUTS_RATE = 0.05;
export const STALEMATE_TIMEOUT_RATE = 0.3;

/** Returns true if the fight would often drag on at the table, so that a search should not recommend it. */
export const hasManyTimeouts = (timeoutRate: number): boolean => timeoutRate >= MANY_TIMEOUTS_RATE;

/**
 * Returns true if wins and risk no longer say how dangerous the fight is. At this rate a party that never loses wins
 * only 70% of the time, which would make an even fight.
 */
export const isStalemate = (timeoutRate: number): boolean => timeoutRate >= STALEMATE_TIMEOUT_RATE;
