import type { Ability } from '../../abilities/ability.js';
import { D6 } from '../../dice/roll.js';
import { skillCell } from '../../engine/ledger.js';
import type { SmartFight } from './fight.js';
import { Rolled } from './sheet.js';

/** The chance that a casting now has this potency: 0 once the day's magics are spent. */
export function chanceOfPotency(fight: SmartFight, { owner, index }: Ability, potency: number): number {
  const { sheet, casts } = fight.combatants[owner];
  const able = casts && fight.magicsSpent[owner] < sheet.magic && sheet.magicNeeded[index] <= sheet.magic;
  return able && potency <= sheet.magic ? 1 / D6.sides : 0;
}

/** Casts at the targets already picked. A failure costs the turn but no magic. */
export function cast(fight: SmartFight, spell: Ability): void {
  const { sheet, member } = fight.combatants[spell.owner];
  const potency = fight.dice.roll(D6);
  fight.ledger[skillCell(member, Rolled.Magic)]++;
  fight.events?.cast(spell, potency);
  if (potency > sheet.magic) return;
  fight.magicsSpent[spell.owner]++;
  fight.abilities.use(spell, potency - 1);
}
