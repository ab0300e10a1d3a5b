import { describe, expect, it } from 'vitest';
import { ExhaustiveDice } from '../../../../src/dice/exhaustive.js';
import { createFight } from '../../../../src/simulate/game/create-game.js';
import { sumsWidth } from '../../../../src/simulate/tally/sum-layout.js';
import { pick, scriptedGame } from '../../../support/scripted.js';
import { arseScenario, duel, GUARD, MISS, matchupOf, startFight, UNARMED } from '../arena.js';

describe('initiative', () => {
  it('is 2d6 + SPD, highest first, and is rolled once', () => {
    const { fight, narrateTurn } = duel(GUARD, { ...GUARD, spd: 9 }, {}, [8, 6]);
    expect([...fight.state.order]).toEqual([1, 0]);
    expect([narrateTurn(MISS), narrateTurn(MISS), narrateTurn(MISS)].map((line) => line.slice(0, 3))).toEqual([
      'bob',
      'ann',
      'bob',
    ]);
  });

  it('counts the SPD lost to load', () => {
    expect(duel({ ...GUARD, load: 61 }, GUARD, {}, [8, 7]).lines).toContain('Order: bob, ann.');
  });

  it('breaks a tie at random', () => {
    const orders = [0, 1].map((choice) => duel(GUARD, GUARD, {}, [7, 7, pick(choice)]).fight.state.order.join());
    expect(orders.sort()).toEqual(['0,1', '1,0']);
  });

  it('makes every order of tied combatants equally likely', () => {
    const { encounter } = matchupOf({ party: { ann: GUARD, cat: GUARD }, foes: { bob: GUARD } });
    const dice = new ExhaustiveDice();
    const fight = createFight(encounter, encounter.setup, { dice, sums: new Float64Array(sumsWidth(encounter)) });
    const chances = {};
    do {
      fight.state.reset();
      fight.start();
      chances[fight.state.order.join()] = (chances[fight.state.order.join()] ?? 0) + dice.probability;
    } while (dice.advance());
    expect(Object.values(chances)).toEqual(Array(6).fill(expect.closeTo(1 / 6, 12)));
  });
});

describe('delay', () => {
  const patient = { ...GUARD, tactics: { delay: true } };

  it('takes the last place and keeps it', () => {
    const { narrateTurn } = duel(patient, GUARD, { distance: 7 });
    expect(narrateTurn(MISS)).toMatch(/^ann delays.*\nbob moves 6 m.*\nbob attacks/);
    expect([narrateTurn(MISS), narrateTurn(MISS), narrateTurn(MISS)].map((line) => line.slice(0, 3))).toEqual([
      'ann',
      'bob',
      'ann',
    ]);
  });

  it('is not available to whoever acts last', () => {
    const { narrateTurn } = duel({ ...GUARD, spd: 0 }, patient, { distance: 30 }, [12, 2]);
    narrateTurn();
    expect(narrateTurn()).toMatch(/^bob moves/);
  });

  it('ends when both sides would wait', () => {
    expect(duel(patient, patient, { distance: 30 }).narrateTurn()).toMatch(/^ann delays.*\nbob delays.*\nann moves/);
  });
});

describe('surprise', () => {
  it('costs the other side its first turn', () => {
    const { narrateTurn } = duel(GUARD, GUARD, { surprise: { by: 'foes' } });
    expect(narrateTurn()).toBe('ann loses the turn.');
    narrateTurn(MISS);
    expect(narrateTurn(MISS)).toContain('ann attacks');
  });

  it.each([
    [7, true],
    [8, false],
  ])('by a check opposes the best stealth to the best perception: a roll of %i gives %s', (roll, surprised) => {
    const { lines } = startFight(
      {
        party: { ann: GUARD, cat: { stats: { beta: 3 }, skills: { stealth: 3 } } },
        foes: { bob: GUARD, dan: { stats: { gamma: 3 }, skills: { perception: 2 } } },
        surprise: { by: 'party', check: { skill: 'stealth', against: 'perception' } },
      },
      [12, 10, 8, 6, roll],
    );
    expect(lines.join('\n')).toContain('cat checks stealth against perception: DC 7 = 6 + (6 - 5)');
    expect(lines.at(-1).startsWith('Surprise: everyone in foes')).toBe(surprised);
  });
});

describe('who is in the fight', () => {
  const ann = { ...UNARMED, weapons: { sword: 18 } };

  it('counts reinforcements, who keep their side in it until they arrive', () => {
    const foes = { bob: GUARD, cat: { ...GUARD, member: { arrives: 3 } } };
    const { game, lines, outcome } = scriptedGame(arseScenario({ party: { ann }, foes }), 12, 10, 8, 5, 5);
    expect(lines[lines.indexOf('Round 3') + 1]).toBe('cat joins the fight.');
    expect([outcome, game.rounds]).toEqual([0, 3]);
  });

  it('applies start_hp, rounding a percentage up', () => {
    const wounded = (start_hp) => ({ ...GUARD, member: { start_hp } });
    expect(duel(wounded('25%'), wounded(7)).hp()).toEqual([5, 7]);
  });

  it('ends when the boss is down', () => {
    const scenario = { party: { ann }, foes: { bob: GUARD, cat: GUARD }, side: { ends_when_down: ['bob'] } };
    const { outcome, hp } = scriptedGame(arseScenario(scenario), 12, 10, 8, 5);
    expect({ outcome, hp }).toEqual({ outcome: 0, hp: [18, 0, 18] });
  });

  it('ends when the last of a side surrenders, below its threshold and not at it', () => {
    const party = { ann: { ...UNARMED, weapons: { sword: 'very_high' } } };
    const foes = { bob: { ...GUARD, tactics: { surrender_below: '50%' } } };
    const { outcome, lines, hp } = scriptedGame(arseScenario({ party, foes }), 12, 2, 5, 9, MISS, 5, 2);
    expect({ outcome, hp, last: lines.at(-1) }).toEqual({ outcome: 0, hp: [18, 7], last: 'bob surrenders.' });
  });
});
