import { Action } from '../../../src/abilities/spec.js';
import { spend } from '../../../src/systems/arse/actions.js';
import { attack } from '../../../src/systems/arse/attack.js';
import { Occasion } from '../../../src/systems/arse/events.js';
import { gap, move, pace, roomToward } from '../../../src/systems/arse/movement.js';
import { isAtHand, isLoaded, isUsable, reload, takeInHand } from '../../../src/systems/arse/weapons.js';

/** Plays one side by picking among its legal actions at random, and leaves the other to `usual`. */
export function randomPlayer(fight, side, usual) {
  const isMine = (who) => fight.combatants[who].side === side;

  function legalActions(who) {
    const weapons = fight.combatants[who].weapons.filter((weapon) => isUsable(fight, weapon));
    const foes = [...fight.combatants.keys()].filter((foe) => !isMine(foe) && fight.isStanding(foe));
    const handling = weapons.flatMap((weapon) => {
      if (!isAtHand(fight, who, weapon)) return () => takeInHand(fight, who, weapon);
      if (!isLoaded(fight, weapon)) return () => reload(fight, who, weapon);
      return foes
        .filter((foe) => fight.actions >= Action.Standard && gap(fight, who, foe) <= weapon.reach)
        .map((foe) => () => spend(fight, Action.Standard) && attack(fight, who, foe, weapon, Occasion.Action));
    });
    const moves = [1, -1]
      .filter((way) => fight.actions >= Action.Move && roomToward(fight, who, way, true) > 0)
      .map((way) => () => move(fight, who, way, pace(fight, who)));
    return [...handling, ...moves];
  }

  return {
    arm: (who) => usual.arm(who),
    wantsToDelay: () => false,
    takeTurn(who) {
      if (!isMine(who)) return usual.takeTurn(who);
      while (fight.actions > 0 && fight.isStanding(who)) {
        const choices = legalActions(who);
        if (choices.length === 0) return;
        choices[fight.dice.pick(choices.length)]();
      }
    },
  };
}
