import { Status } from '../engine/combatant.js';
import { moveChoiceTo } from '../engine/targeting.js';
import type { Abilities } from './abilities.js';
import type { Ability, Effect } from './ability.js';
import { nextInReserve } from './effects.js';
import { Does, When, Whom } from './spec.js';

/**
 * Fills `abilities.targets` with up to `wanted` of those that an ability may affect, the most fitting first.
 * Those for whom it would change nothing, or who have no more HP than `spared`, come last; if that is everyone,
 * the list is empty, unless it is used `regardless`.
 */
export function pickTargets(
  abilities: Abilities,
  ability: Ability,
  wanted: number,
  afterMoving: boolean,
  spared = Number.NEGATIVE_INFINITY,
  regardless = false,
): void {
  const { host } = abilities;
  const { owner, whom } = ability;
  const { candidates } = host;
  const from = whom === Whom.Self ? owner : host.sideStart[ability.firstSide];
  const to = whom === Whom.Self ? owner + 1 : host.sideStart[ability.lastSide + 1];
  let count = 0;
  let changed = 0;
  for (let who = from; who < to; who++) {
    if (!qualifies(ability, who, host.status[who]) || !host.inRange(owner, who, ability.range, afterMoving)) continue;
    candidates[count++] = who;
    if (host.hp[who] <= spared || !wouldChange(abilities, ability, who)) continue;
    candidates[count - 1] = candidates[changed];
    candidates[changed++] = who;
  }
  const taken = changed === 0 && !regardless ? 0 : Math.min(wanted, count);
  const ranked = taken < count || ability.orderMatters;
  const friendly = whom === Whom.Allies || whom === Whom.Fallen;
  for (let at = 0; at < taken; at++) {
    if (ranked) moveChoiceTo(host, owner, at, at < changed ? changed : count, friendly);
    abilities.targets[at] = candidates[at];
  }
  abilities.targetCount = taken;
}

function qualifies({ whom, owner, heals }: Ability, who: number, status: Status): boolean {
  switch (whom) {
    case Whom.Self:
      return true;
    case Whom.Fallen:
      return status === Status.Down;
    case Whom.Allies:
      return status === Status.Standing || (status === Status.Down && heals);
    default:
      return status === Status.Standing && who !== owner;
  }
}

function wouldChange(abilities: Abilities, ability: Ability, target: number): boolean {
  const { purpose } = ability;
  for (let index = 0; index < purpose.length; index++) {
    const effect = purpose[index];
    if (changes(abilities, ability, effect, effect.onSelf ? ability.owner : target)) return true;
  }
  return false;
}

/** A trigger renews what is still in force; an action is not spent on that. */
function changes(abilities: Abilities, ability: Ability, effect: Effect, bearer: number): boolean {
  const { host } = abilities;
  const renews = ability.when !== When.Action;
  if (effect.does === Does.Summon) return nextInReserve(abilities, ability, effect) >= 0;
  if (!host.isOnField(bearer)) return false;
  if (effect.rounds > 0) return renews || !abilities.timed.isOn(bearer, effect);
  if (effect.does === Does.Heal) return host.hp[bearer] < host.combatants[bearer].maxHp;
  return effect.does !== Does.LoseTurns || renews || host.lostTurns[bearer] === 0;
}
