/** The limits that keep crowds and ground believable. The values are indexes into tallies. */
export const enum SpaceLimit {
  Frontage,
  Room,
  AreaTargets,
}

/** Indexed by `SpaceLimit`. These are the keys that set the limits in a scenario. */
export const SPACE_LIMIT_KEYS = ['frontage', 'room', 'area_targets'] as const;
export type SpaceLimitKey = (typeof SPACE_LIMIT_KEYS)[number];

/** Returns the keys of the limits that have a bit in `limitsMet`. */
export const limitKeysIn = (limitsMet: number): SpaceLimitKey[] =>
  SPACE_LIMIT_KEYS.filter((_, limit) => (limitsMet >> limit) & 1);

export const DEFAULT_FRONTAGE = 6;
export const DEFAULT_ROOM = 15;

/** People do not stand on one spot, so by default a blast catches its target and one more for each metre. */
export const defaultAreaTargets = (area: number): number => area + 1;
