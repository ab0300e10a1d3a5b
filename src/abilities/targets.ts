import { Status } from '../engine/combatant.js';
import { moveChoiceTo } from '../engine/targeting.js';
import type { Abilities } from './abilities.js';
import type { Ability } from './ability.js';
import { Does, Whom } from './spec.js';

/** Fills `abilities.targets` with up to `wanted` of those that an ability may affect, the most fitting first. */
export function pickTargets(abilities: Abilities, ability: Ability, wanted: number, afterMoving: boolean): void {
  const { host } = abilities;
  const { owner, whom } = ability;
  const { candidates } = host;
  const { side } = host.combatants[owner];
  const friendly = whom !== Whom.Foes && whom !== Whom.Everyone;
  const from = whom === Whom.Self ? owner : whom === Whom.Everyone ? 0 : host.sideStart[friendly ? side : 1 - side];
  const to =
    whom === Whom.Self
      ? owner + 1
      : whom === Whom.Everyone
        ? host.size
        : host.sideStart[friendly ? side + 1 : 2 - side];
  let count = 0;
  for (let who = from; who < to; who++) {
    if (qualifies(abilities, ability, who) && host.inRange(owner, who, ability.range, afterMoving)) {
      candidates[count++] = who;
    }
  }
  const taken = Math.min(wanted, count);
  // A spell's potency may yet shorten the list, so its order matters even when all are on it.
  const ranked = taken < count || ability.isSpell;
  for (let at = 0; at < taken; at++) {
    if (ranked) moveChoiceTo(host, owner, at, count, friendly);
    abilities.targets[at] = candidates[at];
  }
  abilities.targetCount = taken;
}

function qualifies({ host }: Abilities, ability: Ability, who: number): boolean {
  const status = host.status[who];
  switch (ability.whom) {
    case Whom.Self:
      return !onlyHeals(ability) || host.hp[who] < host.combatants[who].maxHp;
    case Whom.Fallen:
      return status === Status.Down;
    case Whom.Allies:
      return status === Status.Standing || (status === Status.Down && ability.heals);
    default:
      return status === Status.Standing && who !== ability.owner;
  }
}

function onlyHeals({ forms }: Ability): boolean {
  const { effects } = forms[0];
  return effects.length === 1 && effects[0].does === Does.Heal && effects[0].rounds === 0;
}
