import type { PlayLevel, Tactics } from '../../engine/setup/fight-setup.js';
import { type Encounter, withTactics } from '../encounter.js';

/** The value of `healBelow` that allows healing at any HP. */
export const NO_HEAL_LIMIT = Number.POSITIVE_INFINITY;

type DefaultOrders = Pick<Tactics, 'target' | 'charge' | 'delay' | 'keepDistance' | 'healBelow'>;

const NO_ORDERS: DefaultOrders = {
  target: 'best',
  charge: 'best',
  delay: 'best',
  keepDistance: 'best',
  healBelow: NO_HEAL_LIMIT,
};

/** The orders that each play level follows where the scenario gives none. */
export const DEFAULT_ORDERS: Readonly<Record<PlayLevel, DefaultOrders>> = {
  careless: { target: 'random', charge: true, delay: false, keepDistance: 0, healBelow: NO_HEAL_LIMIT },
  sensible: NO_ORDERS,
  expert: NO_ORDERS,
};

/** Sets the play level of the party (side 0) or of all its foes (side 1). Explicit orders are kept. */
export const withPlayLevel = (encounter: Encounter, side: number, play: PlayLevel): Encounter =>
  withTactics(encounter, side, ({ tactics }) => {
    const defaults = Object.entries(DEFAULT_ORDERS[play]).filter(([key]) => !tactics.explicitOrders.includes(key));
    return { ...tactics, play, ...Object.fromEntries(defaults) };
  });
