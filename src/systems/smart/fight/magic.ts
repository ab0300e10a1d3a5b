import { D6 } from '../../../dice/roll.js';
import type { Spell, Spellcasting } from '../../../engine/ruleset.js';
import { skillCell } from '../../../engine/state/counters.js';
import { RolledStat } from '../sheet.js';
import type { SmartFight } from './state.js';

export class SmartMagic implements Spellcasting {
  constructor(private readonly fight: SmartFight) {}

  /** Returns the successful casts that the owner has left today, or 0 if its MAGIC is too low for this spell. */
  castsLeft({ owner, index }: Spell): number {
    const { magic, magicsSpent, combatants } = this.fight.state;
    const isKnown = combatants[owner].sheet.magicNeeded[index] <= magic[owner];
    return isKnown ? Math.max(0, magic[owner] - magicsSpent[owner]) : 0;
  }

  chanceOfPotency(spell: Spell, potency: number): number {
    return potency <= this.fight.state.magic[spell.owner] && this.castsLeft(spell) > 0 ? 1 / D6.sides : 0;
  }

  /** Rolls a d6 for potency. A roll above MAGIC costs the turn but no cast. */
  cast(spell: Spell): number {
    const { state, dice, counters, events } = this.fight;
    const potency = dice.roll(D6);
    counters[skillCell(state.combatants[spell.owner].member, RolledStat.Magic)]++;
    // The narrator subtracts this cast itself, so the event must come before the cast is spent.
    events?.cast(spell, potency);
    if (potency > state.magic[spell.owner]) return 0;
    state.magicsSpent[spell.owner]++;
    return potency;
  }
}
