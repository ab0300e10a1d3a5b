import type { Member, Play, Tactics } from '../engine/matchup.js';

/** The versions of the format differ only in the tactics of those who are given none. */

type Defaults = Pick<Tactics, 'play' | 'target' | 'weapon' | 'charge' | 'delay' | 'keepDistance' | 'healBelow'>;

const NO_ORDER = Number.POSITIVE_INFINITY;
const HEADLONG = { weapon: 'hardest', charge: true, delay: false, keepDistance: 0 } as const;

const BY_PLAY: Readonly<Record<Play, Defaults>> = {
  careless: { play: 'careless', target: 'random', ...HEADLONG, healBelow: NO_ORDER },
  sensible: {
    play: 'sensible',
    target: 'best',
    weapon: 'best',
    charge: 'best',
    delay: 'best',
    keepDistance: 'best',
    healBelow: NO_ORDER,
  },
};

const VERSION_1: Defaults = { play: 'sensible', target: 'weakest', ...HEADLONG, healBelow: 0.5 };

export const defaultsOf = (version: number, play: Play | undefined): Defaults =>
  play === undefined && version === 1 ? VERSION_1 : BY_PLAY[play ?? 'sensible'];

/** Version 1 keeps its odds only where there are no abilities. Elsewhere the hardest weapon may be a blunder. */
export function freeChoiceOfWeapon(members: readonly Member[]): void {
  if (members.every(({ sheet }) => sheet.abilities.length === 0)) return;
  for (const { tactics } of members) if (tactics.play === 'sensible') tactics.weapon = 'best';
}
