import type { Play, Tactics } from '../engine/matchup.js';
import { type Encounter, withTactics } from './encounter.js';

type Defaults = Pick<Tactics, 'play' | 'target' | 'charge' | 'delay' | 'keepDistance' | 'healBelow'>;

/** The value of `healBelow` that restricts nothing. */
export const NO_ORDER = Number.POSITIVE_INFINITY;
const NO_ORDERS = { target: 'best', charge: 'best', delay: 'best', keepDistance: 'best', healBelow: NO_ORDER } as const;

/** What each player does where the designer has given no order. */
export const DEFAULT_TACTICS: Readonly<Record<Play, Defaults>> = {
  careless: { play: 'careless', target: 'random', charge: true, delay: false, keepDistance: 0, healBelow: NO_ORDER },
  sensible: { play: 'sensible', ...NO_ORDERS },
  expert: { play: 'expert', ...NO_ORDERS },
};

const playedAs = (tactics: Tactics, play: Play): Tactics => ({
  ...tactics,
  ...Object.fromEntries(Object.entries(DEFAULT_TACTICS[play]).filter(([key]) => !tactics.ordered.includes(key))),
});

/** Hands the party (side 0), or all of its foes, to another player. The designer's orders stay. */
export const withPlay = (encounter: Encounter, side: number, play: Play): Encounter =>
  withTactics(encounter, side, ({ tactics }) => playedAs(tactics, play));
