import { Deed } from '../../src/engine/choices.js';
import { NOBODY } from '../../src/engine/combatant.js';

/** No turn has more actions than three, so this many choices in one mean that something came free. */
const ENDLESS = 10;

/** Picks by lot among all that the rules offer, and cuts half of its moves short. `heard` is told of each pick. */
export function randomPlayer(fight, heard = (_choice) => {}) {
  const { dice } = fight;
  function pick(choices) {
    const choice = choices.at(dice.pick(choices.count));
    heard(choice);
    return choice;
  }
  return {
    pick,
    plainTarget: () => NOBODY,
    delays: () => dice.pick(2) === 0,
    takeTurn() {
      for (let made = 0; made < ENDLESS; made++) {
        const choices = fight.offer(Deed.Any);
        // Giving up as often as anything else would end most fights before much was tried.
        if (dice.pick(10) > 0) choices.prefer(({ deed }) => deed !== Deed.Surrender && deed !== Deed.Flee);
        if (choices.count === 0) return;
        const choice = pick(choices);
        const { deed, metres } = choice;
        const isCutShort = deed === Deed.Move && dice.pick(2) === 0;
        fight.apply(choice, isCutShort ? Math.sign(metres) * (1 + dice.pick(Math.abs(metres))) : metres);
      }
      throw new Error('an endless turn');
    },
  };
}

/** Hands one side to a random player, and leaves the other as it is played. */
export function seatRandomPlayer(fight, side) {
  const [usual, random] = [fight.player, randomPlayer(fight)];
  const playerOf = (who) => (fight.combatants[who].side === side ? random : usual);
  fight.player = {
    takeTurn: (who) => playerOf(who).takeTurn(who),
    pick: (choices) => playerOf(choices.who).pick(choices),
    plainTarget: (who) => playerOf(who).plainTarget(who),
    delays: (who) => playerOf(who).delays(who),
  };
}
