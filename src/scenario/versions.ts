import type { Member, Play, Tactics } from '../engine/matchup.js';
import type { Bestiary } from './bestiary.js';
import { type Encounter, withTactics } from './encounter.js';
import type { SideEntry } from './schema.js';

/** The versions of the format differ only in the tactics of those who are given none. */

type Defaults = Pick<Tactics, 'play' | 'target' | 'weapon' | 'charge' | 'delay' | 'keepDistance' | 'healBelow'>;

/** For `healBelow`. */
export const NO_ORDER = Number.POSITIVE_INFINITY;
const HEADLONG = { weapon: 'hardest', charge: true, delay: false, keepDistance: 0 } as const;
const UNORDERED = { target: 'best', weapon: 'best', charge: 'best', delay: 'best', keepDistance: 'best' } as const;

const BY_PLAY: Readonly<Record<Play, Defaults>> = {
  careless: { play: 'careless', target: 'random', ...HEADLONG, healBelow: NO_ORDER },
  sensible: { play: 'sensible', ...UNORDERED, healBelow: NO_ORDER },
  expert: { play: 'expert', ...UNORDERED, healBelow: NO_ORDER },
};

const VERSION_1: Defaults = { play: 'sensible', target: 'weakest', ...HEADLONG, healBelow: 0.5 };

export const defaultsOf = (version: number, play: Play | undefined): Defaults =>
  play === undefined && version === 1 ? VERSION_1 : BY_PLAY[play ?? 'sensible'];

/** The tactics that it would have had with this `play`. The designer's orders stay. */
const playedAs = (tactics: Tactics, play: Play): Tactics => ({
  ...tactics,
  ...Object.fromEntries(Object.entries(BY_PLAY[play]).filter(([key]) => !tactics.ordered.includes(key))),
});

/** With the party, or else all of its foes, played so. */
export const withPlay = (encounter: Encounter, side: number, play: Play): Encounter =>
  withTactics(encounter, side, ({ tactics }) => playedAs(tactics, play));

/** Whether `version: 2` would play anyone differently: someone has no `play`, from its side, its creature or itself. */
export function hasOldDefaults(bestiary: Bestiary, lineUps: readonly SideEntry[]): boolean {
  const { version, creatures } = bestiary.parsed.document;
  const lacksPlay = ({ members, tactics }: SideEntry): boolean =>
    [...members].some(([name, member]) => {
      const creature = creatures.get(bestiary.find(member.creature ?? name) ?? name);
      return [tactics, creature?.tactics, member.tactics].every((layer) => layer?.play === undefined);
    });
  return version === 1 && lineUps.some(lacksPlay);
}

/** Version 1 keeps its odds only where there are no abilities. Elsewhere the hardest weapon may be a blunder. */
export function freeChoiceOfWeapon(members: readonly Member[]): void {
  if (members.every(({ sheet }) => sheet.abilities.length === 0)) return;
  for (const { tactics } of members) if (tactics.play === 'sensible') tactics.weapon = 'best';
}
