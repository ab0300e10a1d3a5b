import type { Fight, Outcome } from '../../engine/fight.js';
import { atLeastZero } from '../../engine/rules/integers.js';
import { Status } from '../../engine/state/combatant.js';
import { Counter } from '../../engine/state/counters.js';
import { SideSum, sideOffset, winningOutcome } from './sum-layout.js';

/** One side's losses in a fight. Summoned creatures have their own counters, but do not count as the side's losses. */
export class Casualties {
  deaths = 0;
  downed = 0;
  hpLost = 0;
  hpAtStart = 0;

  /**
   * Counts the side's losses, and adds them to `sums` and to the fight's counters. They are multiplied by `weight`,
   * which is 1 for a sampled fight, and a probability for the exact solver.
   */
  record(fight: Fight, side: number, outcome: Outcome, sums: Float64Array, weight: number): void {
    const { state, counters } = fight;
    const { combatants, status, wasDown, hp, rolledHp } = state;
    let memberCount = 0;
    let atZeroHp = 0;
    let deaths = 0;
    let downed = 0;
    let hpLost = 0;
    let hpAtStart = 0;
    const end = state.sideEnd[side];
    for (let who = state.sideStart[side]; who < end; who++) {
      const { counterRow, member } = combatants[who];
      const endStatus = status[who];
      const wentDown = wasDown[who];
      const hpLeft = hp[who];
      // `wentDown` and `dead` are 0 or 1, which avoids branches that the processor could not predict.
      const dead = +(endStatus === Status.Dead);
      counters[counterRow + Counter.WasDown] += wentDown * weight;
      counters[counterRow + Counter.Died] += dead * weight;
      if (endStatus === Status.Fled || endStatus === Status.Surrendered) counters[counterRow + Counter.Left] += weight;
      if (member.summonedAs !== null) continue;
      memberCount++;
      deaths += dead;
      downed += wentDown;
      atZeroHp += +(hpLeft <= 0);
      const startHp = member.startHp + rolledHp.extraStartHp(who);
      hpAtStart += startHp;
      const lost = atLeastZero(startHp - atLeastZero(hpLeft));
      hpLost += lost;
      counters[counterRow + Counter.SurvivorHpLost] += lost * (1 - wentDown) * weight;
    }
    const offset = sideOffset(side);
    const wiped = memberCount > 0 && atZeroHp === memberCount;
    if (downed > 0) sums[offset + SideSum.AnyDown] += weight;
    if (deaths > 0) sums[offset + SideSum.AnyDeath] += weight;
    if (wiped) sums[offset + SideSum.Wipe] += weight;
    if (wiped || deaths > 0) sums[offset + SideSum.DeathOrWipe] += weight;
    if (deaths > 0 || outcome !== winningOutcome(side)) sums[offset + SideSum.Risk] += weight;
    sums[offset + SideSum.Deaths] += deaths * weight;
    sums[offset + SideSum.HpLost] += hpLost * weight;
    sums[offset + SideSum.HpAtStart] += hpAtStart * weight;
    this.deaths = deaths;
    this.downed = downed;
    this.hpLost = hpLost;
    this.hpAtStart = hpAtStart;
  }

  /** The fraction of the side's starting HP that is left, from 0 to 1. */
  get hpLeftFraction(): number {
    return this.hpAtStart === 0 ? 0 : 1 - this.hpLost / this.hpAtStart;
  }
}
