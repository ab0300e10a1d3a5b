/**
 * A rollout player, which only measures how much is left to gain. Before each of its turns it tries a few ways to move,
 * plays each out to the end of the fight many times with a base player on both sides, and takes the one that won most.
 * The base player still picks attacks and abilities. All the plans are tried on the same dice, and never the fight's own.
 */

import { Outcome } from '../../../dist/engine/fight.js';
import { NOBODY } from '../../../dist/engine/state/combatant.js';
import { ActionCost } from '../../../dist/engine/turn/action-cost.js';
import { ActionKind } from '../../../dist/engine/turn/choices.js';

const ROLLOUTS = 24;
/** Another plan must win this many more rollouts than the base player's own, so that noise alone seldom picks it. */
const MIN_EXTRA_WINS = 3;
/** Most movement comes early, so the base player takes over after this many of the side's turns. */
const TURNS_PER_FIGHT = 12;
const MAX_ROLLOUT_TURNS = 150;

function move({ decisions }, metres) {
  const moves = decisions.offer(ActionKind.Move);
  for (let index = 0; index < moves.count; index++) {
    const choice = moves.at(index);
    if (choice.metres * metres <= 0) continue;
    decisions.apply(choice, Math.abs(metres) < Math.abs(choice.metres) ? metres : choice.metres);
    return;
  }
}

/** Each plan plays one turn. `act` lets the base player spend whatever actions are left. */
function plansFor(walk) {
  const distances = [...new Set([0.5, 1, 2].map((walks) => Math.ceil(walks * walk)))].flatMap((metres) => [
    metres,
    -metres,
  ]);
  const moveThenAct = (metres) => (fight, act) => {
    move(fight, metres);
    act();
  };
  const actThenMove = (metres) => (fight, act) => {
    fight.state.actions &= ~ActionCost.Move;
    act();
    fight.state.actions |= ActionCost.Move;
    move(fight, metres);
  };
  const moveTwice = (metres) => (fight) => {
    move(fight, metres);
    move(fight, metres);
  };
  const standStill = (fight) => fight.decisions.apply(fight.decisions.offer(ActionKind.Pass).at(0));
  const others = [moveThenAct, actThenMove, moveTwice].flatMap((plan) => distances.map(plan));
  return [(_, act) => act(), actThenMove(0), standStill, ...others];
}

/** Makes one side of `fight` play by rollouts. `copy` is a second fight of the same encounter and players. */
export function playByRollouts(fight, copy, side) {
  const [base, baseOfCopy] = [fight, copy].map(({ controller }) => controller.bySide[side]);
  const takeTurn = base.takeTurn.bind(base);
  const win = side === 0 ? Outcome.FirstWins : Outcome.SecondWins;
  let firstRollout = 0;

  function winsOf(plan, who) {
    let wins = 0;
    for (let rollout = 0; rollout < ROLLOUTS; rollout++) {
      const { state } = copy;
      copy.dice.startFight(firstRollout + rollout);
      state.load(fight.state.cells);
      state.orderPosition[0] = (state.order.indexOf(who) + 1) % state.size;
      Object.assign(state, { active: who, actions: fight.state.actions });
      state.freeAttackers.length = 0;
      plan(copy, () => baseOfCopy.takeTurn(who));
      Object.assign(state, { active: NOBODY, actions: 0 });
      copy.turnHooks?.turnEnds(who);
      for (let turns = 0; turns < MAX_ROLLOUT_TURNS && copy.outcome() === Outcome.Undecided; turns++) {
        const next = copy.nextTurn();
        if (next !== NOBODY) copy.takeTurn(next);
      }
      if (copy.outcome() === win) wins++;
    }
    return wins;
  }

  const start = fight.start.bind(fight);
  let turnsLeft = 0;
  fight.start = (ambusher) => {
    turnsLeft = TURNS_PER_FIGHT;
    start(ambusher);
  };

  base.takeTurn = (who) => {
    if (turnsLeft-- <= 0) return takeTurn(who);
    const plans = plansFor(fight.state.line.walkDistance(who));
    const wins = plans.map((plan, index) => winsOf(plan, who) + (index === 0 ? MIN_EXTRA_WINS - 0.5 : 0));
    firstRollout += ROLLOUTS;
    plans[wins.indexOf(Math.max(...wins))](fight, () => takeTurn(who));
  };
}
