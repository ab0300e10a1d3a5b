import type { Ability } from '../../../abilities/runtime/ability.js';
import { D6 } from '../../../dice/roll.js';
import { skillCell } from '../../../engine/state/counters.js';
import { RolledStat } from '../sheet.js';
import type { SmartState } from './state.js';

/** Returns the successful casts that the owner has left today, or 0 if its MAGIC is too low for this spell. */
export function castsLeft(fight: SmartState, { owner, index }: Ability): number {
  const magic = fight.magic[owner];
  return fight.combatants[owner].sheet.magicNeeded[index] <= magic ? Math.max(0, magic - fight.magicsSpent[owner]) : 0;
}

export const chanceOfPotency = (fight: SmartState, spell: Ability, potency: number): number =>
  potency <= fight.magic[spell.owner] && castsLeft(fight, spell) > 0 ? 1 / D6.sides : 0;

/** Rolls a d6 for potency. A roll above MAGIC costs the turn but no cast. Targets are chosen after the roll. */
export function cast(fight: SmartState, spell: Ability): void {
  const { member } = fight.combatants[spell.owner];
  const potency = fight.dice.roll(D6);
  fight.counters[skillCell(member, RolledStat.Magic)]++;
  fight.events?.cast(spell, potency);
  if (potency > fight.magic[spell.owner]) return;
  fight.magicsSpent[spell.owner]++;
  fight.abilities.use(spell, potency - 1);
}
