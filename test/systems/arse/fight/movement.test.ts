import { describe, expect, it } from 'vitest';
import { ARCHER, BOW, duel, GUARD, MISS, startFight, UNARMED } from '../arena.js';

const IMMOBILE = { ...GUARD, spd: 0 };
const distancesMoved = (log) => [...log.matchAll(/(?:moves|runs) (\d+) m/g)].map((match) => Number(match[1]));
const shooter = (bow, others = {}) => ({ ...ARCHER, weapons: { bow: { ...BOW, ...bow }, ...others } });

describe('moving', () => {
  it('covers SPD metres, and still allows an attack', () => {
    expect(duel(GUARD, GUARD, { distance: 7 }).narrateTurn(MISS)).toMatch(
      /^ann moves 6 m forward, to 1 m from bob.\nann attacks/,
    );
  });

  it("costs a runner 1 DEF for each metre beyond SPD, until the runner's next turn", () => {
    const { narrateTurn } = duel({ ...GUARD, def: 5 }, GUARD, { distance: 9 });
    expect(narrateTurn(MISS)).toContain('ann runs 8 m forward (-2 DEF)');
    expect(narrateTurn(MISS)).toContain('DEF 3');
    narrateTurn(MISS);
    expect(narrateTurn(MISS)).toContain('DEF 5');
  });

  it('walks up without attacking if it does not charge', () => {
    const { narrateTurn } = duel({ ...GUARD, tactics: { charge: false } }, GUARD, { distance: 9 });
    expect(distancesMoved(narrateTurn())).toEqual([6, 2]);
  });

  it('runs twice SPD at most, and never to less than DEF 0', () => {
    const { narrateTurn } = duel(GUARD, GUARD, { distance: 13 });
    expect(distancesMoved(narrateTurn(MISS))).toEqual([12]);
    expect(narrateTurn(MISS, 1)).toContain('DC 12 = 6 + (6 - DEF 0)');
  });

  it('trades the standard action for a second move when no attack is possible', () => {
    expect(distancesMoved(duel(GUARD, GUARD, { distance: 14 }).narrateTurn())).toEqual([6, 6]);
  });

  it.each([
    [15, [6, 6]],
    [22, [9, 6]],
    [28, [12, 9]],
    [60, [12, 12]],
  ])('runs at an archer %i m away only as far as brings the next attack within a walk', (distance, expected) => {
    expect(distancesMoved(duel(GUARD, ARCHER, { distance }).narrateTurn())).toEqual(expected);
  });

  it.each([
    ['crouching', 4],
    ['prone', 2],
  ])('is slower %s, rounded up', (posture, metres) => {
    expect(distancesMoved(duel({ ...GUARD, spd: 7, posture }, GUARD, { distance: 50 }).narrateTurn())).toEqual([
      metres,
      metres,
    ]);
  });

  it('takes a Moderate strength check when overburdened, and a failure loses that move alone', () => {
    const ann = { ...GUARD, skills: { melee: 3, strength: 2 }, load: 61 };
    const log = duel(ann, GUARD, { distance: 5 }, [12, 2]).narrateTurn(6, 5);
    expect(log).toContain(
      'checks strength: DC 5 = 5 - 2 load + 2 difficulty, rolls 6: a failure.\n  ann loses the move',
    );
    expect(distancesMoved(log)).toEqual([4]);
  });

  it('does not run into reach with no attack to make', () => {
    const { fight, narrateTurn } = duel(GUARD, GUARD, { distance: 12 });
    fight.state.lostStandardAction[0] = 1;
    expect(distancesMoved(narrateTurn())).toEqual([6]);
  });
});

describe('reach and range', () => {
  it('stops a long weapon at its reach, where a short one must step up', () => {
    const { narrateTurn } = duel({ ...UNARMED, weapons: { pike: { damage: 5, reach: 3 } } }, GUARD, { distance: 7 });
    expect(narrateTurn(MISS)).toMatch(/moves 4 m.*\nann attacks bob with pike at 3 m/);
    expect(narrateTurn(MISS)).toMatch(/^bob moves 2 m/);
  });

  it('is 30 m for a ranged weapon that names none, with no penalty up close', () => {
    expect(duel(ARCHER, GUARD, { distance: 30 }).narrateTurn(MISS)).toMatch(/^ann attacks bob with bow at 30 m: DC 9/);
    expect(distancesMoved(duel(ARCHER, GUARD, { distance: 31 }).narrateTurn(MISS))).toEqual([1]);
    expect(distancesMoved(duel(shooter({ range: 10 }), GUARD, { distance: 14 }).narrateTurn(MISS))).toEqual([4]);
    expect(duel(ARCHER).narrateTurn(MISS)).toContain('with bow: DC 9');
  });

  it('shields those behind from melee until the line falls, but not from arrows', () => {
    const foes = { mage: { ...IMMOBILE, member: { behind: 5 } }, bob: IMMOBILE };
    const party = { cat: ARCHER, ann: { ...UNARMED, weapons: { sword: 18 } } };
    const { narrateTurn, lines } = startFight({ party, foes });
    expect(lines).toContain('The sides start 0 m apart; mage is 5 m behind.');
    expect(narrateTurn(MISS)).toContain('cat attacks mage');
    expect(narrateTurn(5)).toMatch(/^ann attacks bob/);
    narrateTurn();
    narrateTurn(MISS);
    expect(narrateTurn(MISS)).toMatch(/^ann moves 4 m.*\nann attacks mage/);
  });

  it('brings reinforcements in where they would have started', () => {
    const foes = { bob: IMMOBILE, cat: { ...GUARD, member: { arrives: 2, behind: 4 } } };
    const { narrateTurn } = startFight({ party: { ann: GUARD }, foes }, [12, 10, 2]);
    for (let turn = 0; turn < 4; turn++) narrateTurn(MISS);
    expect(narrateTurn(MISS)).toMatch(/^cat moves 3 m/);
  });

  it('caps the melee attackers of one target in a round by frontage, and not the archers', () => {
    const { narrateTurn } = startFight({
      party: { ann: GUARD, cat: GUARD, dan: ARCHER },
      foes: { bob: GUARD },
      frontage: 1,
    });
    for (let round = 0; round < 2; round++) {
      expect(narrateTurn(MISS)).toContain('ann attacks');
      expect(narrateTurn()).toBe('cat cannot get at bob this round: the frontage is 1.\ncat waits.');
      expect(narrateTurn(MISS)).toContain('dan attacks');
      narrateTurn(MISS);
    }
  });

  it('sends attackers blocked by frontage to another foe', () => {
    const { narrateTurn } = startFight({
      party: { ann: GUARD, cat: GUARD },
      foes: { bob: GUARD, dan: GUARD },
      frontage: 1,
    });
    narrateTurn(MISS);
    expect(narrateTurn(MISS)).toContain('cat attacks dan');
  });
});

describe('ammunition and reloading', () => {
  it('spends a shot on a miss too, then draws another weapon', () => {
    const ann = { ...shooter({ damage: 9, ammo: 2 }, { sword: 5 }), stats: { alpha: 3, beta: 3 } };
    const { narrateTurn } = duel(ann);
    expect(narrateTurn(MISS)).toContain('bow (1 left)');
    narrateTurn(MISS);
    expect(narrateTurn(MISS)).toContain('bow (0 left)');
    narrateTurn(MISS);
    expect(narrateTurn(MISS)).toMatch(/^ann draws sword.\nann attacks bob with sword/);
  });

  it('reloads with a minor action after so many shots', () => {
    const { narrateTurn } = duel(shooter({ reload: 2 }));
    expect(narrateTurn(MISS)).not.toContain('reloads');
    narrateTurn(MISS);
    expect(narrateTurn(MISS)).toMatch(/ann reloads bow.$/);
  });

  it('has two reloads a turn at most beside the attack: the minor action, and the move traded down', () => {
    const { narrateTurn } = duel(shooter({ reload: true, attacks: 5 }));
    expect(narrateTurn(MISS, MISS, MISS).match(/reloads/g)).toHaveLength(2);
    narrateTurn(MISS);
    expect(narrateTurn(MISS, MISS)).toMatch(/^ann reloads/);
  });
});

describe('leaving reach', () => {
  const coward = { ...GUARD, member: { start_hp: 8 }, tactics: { flee_below: '50%' } };

  it('gives the foe one free attack; after a miss both moves are run, and the runner is gone', () => {
    const { narrateTurn, fight } = duel(coward);
    const log = narrateTurn(MISS);
    expect(log).toMatch(/^ann tries to flee.\nbob makes a free attack on ann with sword/);
    expect(distancesMoved(log)).toEqual([12, 12]);
    expect(log).toMatch(/ann is gone from the fight.$/);
    expect(fight.outcome()).toBe(1);
  });

  it('costs the move on a hit, though the standard action still gets away from that foe', () => {
    const { narrateTurn, hp } = duel(coward);
    const log = narrateTurn(5, 2);
    expect(log).toContain('ann loses the move');
    expect([distancesMoved(log), hp()[0]]).toEqual([[12], 6]);
    expect(narrateTurn(MISS, 1)).toMatch(/^bob runs 11 m.*\nbob attacks ann.*DEF 0/);
    expect(narrateTurn(MISS)).toContain('bob makes a free attack');
  });

  it('gives every adjacent foe an attack, for each leaver', () => {
    const { narrateTurn } = startFight({ party: { ann: coward, cat: coward }, foes: { bob: GUARD, dan: GUARD } });
    expect(narrateTurn(MISS, MISS).match(/free attack on ann/g)).toHaveLength(2);
    expect(narrateTurn(MISS, MISS).match(/free attack on cat/g)).toHaveLength(2);
  });

  it('is a melee attack, so an archer uses fists', () => {
    expect(duel(coward, ARCHER).narrateTurn(MISS)).toContain('free attack on ann with fists');
  });

  it('gives a free attack even to a foe who has lost its standard action', () => {
    const { narrateTurn } = duel(coward, GUARD, {}, [2, 12]);
    narrateTurn(12, 5);
    expect(narrateTurn(MISS)).toContain('free attack');
  });

  it('stops a fleeing combatant whom the free attack fells', () => {
    expect(duel(coward, { ...UNARMED, weapons: { sword: 8 } }).narrateTurn(5)).toMatch(/down.$/);
  });

  it('provokes no free attack from a foe who is out of reach', () => {
    expect(duel(coward, GUARD, { distance: 2 }).narrateTurn()).toContain('is gone from the fight');
  });

  it('is not tried by someone who cannot move, or whose way back is barred', () => {
    expect(duel({ ...coward, spd: 0 }, GUARD, {}, [12, 2]).narrateTurn(MISS)).toMatch(/^ann attacks/);
    const { fight, narrateTurn } = startFight({ party: { ann: coward }, foes: { bob: GUARD, dan: GUARD } });
    fight.state.line.position[2] = -5;
    expect(narrateTurn(MISS)).toMatch(/^ann attacks bob/);
  });
});

describe('keeping a distance', () => {
  const skirmisher = { ...ARCHER, tactics: { keep_distance: 20 } };

  it('shoots, then walks back', () => {
    expect(duel(skirmisher, GUARD, { distance: 16 }).narrateTurn(MISS)).toMatch(/^ann attacks.*\nann moves 4 m back/);
  });

  it('breaks away from melee only if it can outrun the foe', () => {
    expect(distancesMoved(duel(skirmisher).narrateTurn(MISS))).toEqual([]);
    expect(distancesMoved(duel({ ...skirmisher, spd: 9 }).narrateTurn(MISS))).toEqual([]);
    const fromSlowFoe = (room) => duel({ ...skirmisher, spd: 9 }, { ...GUARD, spd: 4 }, { room });
    expect(distancesMoved(fromSlowFoe(18).narrateTurn(MISS, MISS))).toEqual([18]);
    expect(distancesMoved(fromSlowFoe(15).narrateTurn(MISS))).toEqual([]);
  });

  it('runs back only when no foe can exploit the lost DEF', () => {
    const back = (foe, distance) => distancesMoved(duel(skirmisher, foe, { distance }, [12, 2]).narrateTurn(MISS));
    expect(back(GUARD, 5)).toEqual([12]);
    expect(back({ ...GUARD, spd: 8 }, 4)).toEqual([6]);
    expect(back(ARCHER, 5)).toEqual([6]);
  });

  it('closes in once it has nothing to shoot', () => {
    const { narrateTurn } = duel({ ...skirmisher, weapons: { bow: { ...BOW, ammo: 1 } } }, IMMOBILE, { distance: 20 });
    narrateTurn(MISS);
    narrateTurn();
    expect(narrateTurn()).toMatch(/^ann moves 6 m forward/);
  });
});
