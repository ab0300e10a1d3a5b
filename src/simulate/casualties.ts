import { Status } from '../engine/combatant.js';
import type { Fight } from '../engine/fight.js';
import { Count } from '../engine/ledger.js';
import { atLeastZero } from '../engine/whole-numbers.js';
import { SideSum, sideSums } from './sums.js';

/** How one side came out of a fight. Summoned creatures have rows of their own, but are not the side's losses. */
export class Casualties {
  deaths = 0;
  downed = 0;
  hpLost = 0;
  hpAtStart = 0;

  /** Counts them, and adds them `weight` times to `sums` and to the fight's ledger. */
  record(fight: Fight, side: number, sums: Float64Array, weight: number): void {
    const { ledger, combatants, status, wasDown, hp } = fight;
    let members = 0;
    let fallen = 0;
    let deaths = 0;
    let downed = 0;
    let hpLost = 0;
    let hpAtStart = 0;
    const end = fight.sideStart[side + 1];
    for (let who = fight.sideStart[side]; who < end; who++) {
      const { row, member } = combatants[who];
      const fate = status[who];
      const fell = wasDown[who];
      const left = hp[who];
      const dead = +(fate === Status.Dead);
      ledger[row + Count.WasDown] += fell * weight;
      ledger[row + Count.Died] += dead * weight;
      if (fate === Status.Fled || fate === Status.Surrendered) ledger[row + Count.Left] += weight;
      if (member.summonedAs !== null) continue;
      members++;
      deaths += dead;
      downed += fell;
      fallen += +(left <= 0);
      const startHp = fight.rolledHp.startHp(who);
      hpAtStart += startHp;
      const lost = atLeastZero(startHp - atLeastZero(left));
      hpLost += lost;
      ledger[row + Count.Wounds] += lost * (1 - fell) * weight;
    }
    const at = sideSums(side);
    const wiped = members > 0 && fallen === members;
    if (downed > 0) sums[at + SideSum.AnyDown] += weight;
    if (deaths > 0) sums[at + SideSum.AnyDeath] += weight;
    if (wiped) sums[at + SideSum.Wipe] += weight;
    if (wiped || deaths > 0) sums[at + SideSum.DeathOrWipe] += weight;
    sums[at + SideSum.Deaths] += deaths * weight;
    sums[at + SideSum.HpLost] += hpLost * weight;
    sums[at + SideSum.HpAtStart] += hpAtStart * weight;
    this.deaths = deaths;
    this.downed = downed;
    this.hpLost = hpLost;
    this.hpAtStart = hpAtStart;
  }

  /** From 0 to 1. */
  get hpLeftShare(): number {
    return this.hpAtStart === 0 ? 0 : 1 - this.hpLost / this.hpAtStart;
  }
}
