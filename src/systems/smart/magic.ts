import type { Ability } from '../../abilities/ability.js';
import { D6 } from '../../dice/roll.js';
import { skillCell } from '../../engine/ledger.js';
import { Rolled } from './sheet.js';
import type { SmartState } from './state.js';

/** How many more times it can succeed with a spell today. */
export function magicsLeft(fight: SmartState, { owner, index }: Ability): number {
  const magic = fight.magic[owner];
  return fight.combatants[owner].sheet.magicNeeded[index] <= magic ? Math.max(0, magic - fight.magicsSpent[owner]) : 0;
}

export const chanceOfPotency = (fight: SmartState, spell: Ability, potency: number): number =>
  potency <= fight.magic[spell.owner] && magicsLeft(fight, spell) > 0 ? 1 / D6.sides : 0;

/** A failure costs the turn but no magic. Targets are picked once the potency is known. */
export function cast(fight: SmartState, spell: Ability): void {
  const { member } = fight.combatants[spell.owner];
  const potency = fight.dice.roll(D6);
  fight.ledger[skillCell(member, Rolled.Magic)]++;
  fight.events?.cast(spell, potency);
  if (potency > fight.magic[spell.owner]) return;
  fight.magicsSpent[spell.owner]++;
  fight.abilities.use(spell, potency - 1);
}
