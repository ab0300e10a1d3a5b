import type { PlayLevel, Tactics } from '../../engine/setup/fight-setup.js';
import { type Encounter, withTactics } from '../encounter.js';

type TacticsDefaults = Pick<Tactics, 'play' | 'target' | 'charge' | 'delay' | 'keepDistance' | 'healBelow'>;

/** The value of `healBelow` that allows healing at any HP. */
export const NO_HEAL_LIMIT = Number.POSITIVE_INFINITY;
const NO_ORDERS = {
  target: 'best',
  charge: 'best',
  delay: 'best',
  keepDistance: 'best',
  healBelow: NO_HEAL_LIMIT,
} as const;

/** The tactics of each play level, where the scenario gives no explicit order. */
export const DEFAULT_TACTICS: Readonly<Record<PlayLevel, TacticsDefaults>> = {
  careless: {
    play: 'careless',
    target: 'random',
    charge: true,
    delay: false,
    keepDistance: 0,
    healBelow: NO_HEAL_LIMIT,
  },
  sensible: { play: 'sensible', ...NO_ORDERS },
  expert: { play: 'expert', ...NO_ORDERS },
};

const atPlayLevel = (tactics: Tactics, play: PlayLevel): Tactics => ({
  ...tactics,
  ...Object.fromEntries(Object.entries(DEFAULT_TACTICS[play]).filter(([key]) => !tactics.explicitOrders.includes(key))),
});

/** Sets the play level of the party (side 0) or of all its foes (side 1). Explicit orders are kept. */
export const withPlayLevel = (encounter: Encounter, side: number, play: PlayLevel): Encounter =>
  withTactics(encounter, side, ({ tactics }) => atPlayLevel(tactics, play));
