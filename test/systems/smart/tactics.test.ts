import { expect, test } from 'vitest';
import { pickTargets } from '../../../src/abilities/targets.js';
import { SeededDice } from '../../../src/dice/seeded.js';
import { Status } from '../../../src/engine/combatant.js';
import { Outcome } from '../../../src/engine/fight.js';
import { Store } from '../../../src/engine/store.js';
import { gather } from '../../../src/engine/targeting.js';
import { Referee } from '../../../src/simulate/referee.js';
import { blow } from '../../../src/systems/smart/attack.js';
import { SmartFight } from '../../../src/systems/smart/fight.js';
import { cast } from '../../../src/systems/smart/magic.js';
import { SmartTactics } from '../../../src/systems/smart/tactics.js';
import { smartFight } from '../../support/fights.js';
import { load } from '../../support/scenarios.js';

/** Picks evenly among a blow at any standing foe and each spell that it can cast. */
function randomPlayer(fight) {
  const nextTarget = (who) =>
    fight.candidates[fight.dice.pick(gather(fight, 1 - fight.combatants[who].side, Status.Standing))];
  const canCast = (spell) => {
    pickTargets(fight.abilities, spell, spell.mostTargets, false);
    return fight.chanceOfForm(spell, 0) > 0 && fight.abilities.targetCount > 0;
  };
  return {
    nextTarget,
    takeTurn(who) {
      const spells = fight.abilities.actions[who].filter(canCast);
      const spell = spells[fight.dice.pick(spells.length + 1)];
      if (spell && canCast(spell)) cast(fight, spell);
      else blow(fight, who, nextTarget(who));
    },
  };
}

/** How often the first of two equal parties wins, when played by the AI against `rival`. */
function winRate(rival, runs = 4000) {
  const party = (side) => ({
    [`${side}_knight`]: { stats: '4 1 1 6 0' },
    [`${side}_mage`]: { stats: '1 3 0 4 0', spells: ['magic_missiles', 'stinking_cloud'] },
    [`${side}_priest`]: { stats: '2 2 0 5 0', spells: ['healing'] },
  });
  const rules = { turn_order: 'random', carry_over: 'all' };
  const { encounter } = load(smartFight(party('a'), party('b'), { rules })).cases[0];
  const table = { dice: new SeededDice(1), ledger: new Float64Array(encounter.ledgerSize) };
  const seat = (fight) => {
    const players = [new SmartTactics(fight), rival(fight)];
    const of = (who) => players[fight.combatants[who].side];
    return { takeTurn: (who) => of(who).takeTurn(who), nextTarget: (who) => of(who).nextTarget(who) };
  };
  const fight = Store.build((store) => new SmartFight(encounter.matchup, store, table, seat));
  const referee = new Referee(100);
  let wins = 0;
  for (let run = 1; run <= runs; run++) {
    table.dice.startFight(run);
    fight.reset();
    if (referee.playOut(fight) === Outcome.FirstWins) wins++;
  }
  return wins / runs;
}

test('the AI is even with itself, and beats a player who picks legal actions at random', () => {
  expect(Math.abs(winRate((fight) => new SmartTactics(fight)) - 0.5)).toBeLessThan(0.035);
  expect(winRate(randomPlayer)).toBeGreaterThan(0.6);
});
