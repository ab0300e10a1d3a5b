import { describe, expect, it } from 'vitest';
import { ARCHER, BARE, BOW, begin, duel, GUARD, MISS } from './arena.js';

const POST = { ...GUARD, spd: 0 };
const moves = (said) => [...said.matchAll(/(?:moves|runs) (\d+) m/g)].map((match) => Number(match[1]));
const shooter = (bow, others = {}) => ({ ...ARCHER, weapons: { bow: { ...BOW, ...bow }, ...others } });

describe('moving', () => {
  it('covers SPD metres, and leaves the attack', () => {
    expect(duel(GUARD, GUARD, { distance: 7 }).told(MISS)).toMatch(
      /^ann moves 6 m forward, to 1 m from bob.\nann attacks/,
    );
  });

  it("costs a runner 1 DEF for each metre beyond SPD, until the runner's next turn", () => {
    const { told } = duel({ ...GUARD, def: 5 }, GUARD, { distance: 9 });
    expect(told(MISS)).toContain('ann runs 8 m forward (-2 DEF)');
    expect(told(MISS)).toContain('DEF 3');
    told(MISS);
    expect(told(MISS)).toContain('DEF 5');
  });

  it('walks up without attacking if it does not charge', () => {
    const { told } = duel({ ...GUARD, tactics: { charge: false } }, GUARD, { distance: 9 });
    expect(moves(told())).toEqual([6, 2]);
  });

  it('runs twice SPD at most, and never to less than DEF 0', () => {
    const { told } = duel(GUARD, GUARD, { distance: 13 });
    expect(moves(told(MISS))).toEqual([12]);
    expect(told(MISS, 1)).toContain('DC 12 = 6 + (6 - DEF 0)');
  });

  it('trades the standard action for a second move when no attack is possible', () => {
    expect(moves(duel(GUARD, GUARD, { distance: 14 }).told())).toEqual([6, 6]);
  });

  it.each([
    [15, [6, 6]],
    [22, [9, 6]],
    [28, [12, 9]],
    [60, [12, 12]],
  ])('runs at an archer %i m away only as far as brings the next attack within a walk', (distance, expected) => {
    expect(moves(duel(GUARD, ARCHER, { distance }).told())).toEqual(expected);
  });

  it.each([
    ['crouching', 4],
    ['prone', 2],
  ])('is slower %s, rounded up', (posture, metres) => {
    expect(moves(duel({ ...GUARD, spd: 7, posture }, GUARD, { distance: 50 }).told())).toEqual([metres, metres]);
  });

  it('takes a Moderate strength check when overburdened, and a failure loses that move alone', () => {
    const ann = { ...GUARD, skills: { melee: 3, strength: 2 }, load: 61 };
    const said = duel(ann, GUARD, { distance: 5 }, [12, 2]).told(6, 5);
    expect(said).toContain(
      'checks strength: DC 5 = 5 - 2 load + 2 difficulty, rolls 6: a failure.\n  ann loses the move',
    );
    expect(moves(said)).toEqual([4]);
  });

  it('does not run into reach with no attack to make', () => {
    const { fight, told } = duel(GUARD, GUARD, { distance: 12 });
    fight.lostStandard[0] = 1;
    expect(moves(told())).toEqual([6]);
  });
});

describe('reach and range', () => {
  it('stops a long weapon at its reach, where a short one must step up', () => {
    const { told } = duel({ ...BARE, weapons: { pike: { damage: 5, reach: 3 } } }, GUARD, { distance: 7 });
    expect(told(MISS)).toMatch(/moves 4 m.*\nann attacks bob with pike at 3 m/);
    expect(told(MISS)).toMatch(/^bob moves 2 m/);
  });

  it('is 30 m for a ranged weapon that names none, with no penalty up close', () => {
    expect(duel(ARCHER, GUARD, { distance: 30 }).told(MISS)).toMatch(/^ann attacks bob with bow at 30 m: DC 9/);
    expect(moves(duel(ARCHER, GUARD, { distance: 31 }).told(MISS))).toEqual([1]);
    expect(moves(duel(shooter({ range: 10 }), GUARD, { distance: 14 }).told(MISS))).toEqual([4]);
    expect(duel(ARCHER).told(MISS)).toContain('with bow: DC 9');
  });

  it('shields those behind from melee until the line falls, but not from arrows', () => {
    const foes = { mage: { ...POST, member: { behind: 5 } }, bob: POST };
    const party = { cat: ARCHER, ann: { ...BARE, weapons: { sword: 18 } } };
    const { told, lines } = begin({ party, foes });
    expect(lines).toContain('The sides start 0 m apart; mage is 5 m behind.');
    expect(told(MISS)).toContain('cat attacks mage');
    expect(told(5)).toMatch(/^ann attacks bob/);
    told();
    told(MISS);
    expect(told(MISS)).toMatch(/^ann moves 4 m.*\nann attacks mage/);
  });

  it('brings reinforcements in where they would have started', () => {
    const foes = { bob: POST, cat: { ...GUARD, member: { arrives: 2, behind: 4 } } };
    const { told } = begin({ party: { ann: GUARD }, foes }, [12, 10, 2]);
    for (let turn = 0; turn < 4; turn++) told(MISS);
    expect(told(MISS)).toMatch(/^cat moves 3 m/);
  });

  it('caps the melee attackers of one target in a round by frontage, and not the archers', () => {
    const { told } = begin({ party: { ann: GUARD, cat: GUARD, dan: ARCHER }, foes: { bob: GUARD }, frontage: 1 });
    for (let round = 0; round < 2; round++) {
      expect(told(MISS)).toContain('ann attacks');
      expect(told()).toBe('cat waits.');
      expect(told(MISS)).toContain('dan attacks');
      told(MISS);
    }
  });

  it('sends those that frontage shuts out to another foe', () => {
    const { told } = begin({ party: { ann: GUARD, cat: GUARD }, foes: { bob: GUARD, dan: GUARD }, frontage: 1 });
    told(MISS);
    expect(told(MISS)).toContain('cat attacks dan');
  });
});

describe('ammunition and reloading', () => {
  it('spends a shot on a miss too, then draws another weapon', () => {
    const ann = { ...shooter({ damage: 9, ammo: 2 }, { sword: 5 }), stats: { alpha: 3, beta: 3 } };
    const { told } = duel(ann);
    expect(told(MISS)).toContain('bow (1 left)');
    told(MISS);
    expect(told(MISS)).toContain('bow (0 left)');
    told(MISS);
    expect(told(MISS)).toMatch(/^ann draws sword.\nann attacks bob with sword/);
  });

  it('reloads with a minor action after so many shots', () => {
    const { told } = duel(shooter({ reload: 2 }));
    expect(told(MISS)).not.toContain('reloads');
    told(MISS);
    expect(told(MISS)).toMatch(/ann reloads bow.$/);
  });

  it('has two reloads a turn at most beside the attack: the minor action, and the move traded down', () => {
    const { told } = duel(shooter({ reload: true, attacks: 5 }));
    expect(told(MISS, MISS, MISS).match(/reloads/g)).toHaveLength(2);
    told(MISS);
    expect(told(MISS, MISS)).toMatch(/^ann reloads/);
  });
});

describe('leaving reach', () => {
  const coward = { ...GUARD, member: { start_hp: 8 }, tactics: { flee_below: '50%' } };

  it('gives the foe one free attack; after a miss both moves are run, and the runner is gone', () => {
    const { told, fight } = duel(coward);
    const said = told(MISS);
    expect(said).toMatch(/^ann tries to flee.\nbob makes a free attack on ann with sword/);
    expect(moves(said)).toEqual([12, 12]);
    expect(said).toMatch(/ann gets away.$/);
    expect(fight.outcome()).toBe(1);
  });

  it('costs the move on a hit, though the standard action still gets away from that foe', () => {
    const { told, hp } = duel(coward);
    const said = told(5, 2);
    expect(said).toContain('ann loses the move');
    expect([moves(said), hp()[0]]).toEqual([[12], 6]);
    expect(told(MISS, 1)).toMatch(/^bob runs 11 m.*\nbob attacks ann.*DEF 0/);
    expect(told(MISS)).toContain('bob makes a free attack');
  });

  it('gives every adjacent foe an attack, for each leaver', () => {
    const { told } = begin({ party: { ann: coward, cat: coward }, foes: { bob: GUARD, dan: GUARD } });
    expect(told(MISS, MISS).match(/free attack on ann/g)).toHaveLength(2);
    expect(told(MISS, MISS).match(/free attack on cat/g)).toHaveLength(2);
  });

  it('is a melee attack, so an archer uses fists', () => {
    expect(duel(coward, ARCHER).told(MISS)).toContain('free attack on ann with fists');
  });

  it('is open to a foe who has lost its standard action', () => {
    const { told } = duel(coward, GUARD, {}, [2, 12]);
    told(12, 5);
    expect(told(MISS)).toContain('free attack');
  });

  it('ends the flight of someone whom it fells', () => {
    expect(duel(coward, { ...BARE, weapons: { sword: 8 } }).told(5)).toMatch(/down.$/);
  });

  it('is not drawn from out of reach', () => {
    expect(duel(coward, GUARD, { distance: 2 }).told()).toContain('gets away');
  });

  it('is not tried by someone who cannot move, or whose way back is barred', () => {
    expect(duel({ ...coward, spd: 0 }, GUARD, {}, [12, 2]).told(MISS)).toMatch(/^ann attacks/);
    const { fight, told } = begin({ party: { ann: coward }, foes: { bob: GUARD, dan: GUARD } });
    fight.line.position[2] = -5;
    expect(told(MISS)).toMatch(/^ann attacks bob/);
  });
});

describe('keeping a distance', () => {
  const skirmisher = { ...ARCHER, tactics: { keep_distance: 20 } };

  it('shoots, then walks back', () => {
    expect(duel(skirmisher, GUARD, { distance: 16 }).told(MISS)).toMatch(/^ann attacks.*\nann moves 4 m back/);
  });

  it('breaks away from melee only if it can outrun the foe', () => {
    expect(moves(duel(skirmisher).told(MISS))).toEqual([]);
    expect(moves(duel({ ...skirmisher, spd: 9 }).told(MISS))).toEqual([]);
    expect(moves(duel({ ...skirmisher, spd: 9 }, { ...GUARD, spd: 4 }).told(MISS, MISS))).toEqual([18]);
  });

  it('runs back only where no foe can make it pay for the lost DEF', () => {
    const back = (foe, distance) => moves(duel(skirmisher, foe, { distance }, [12, 2]).told(MISS));
    expect(back(GUARD, 5)).toEqual([12]);
    expect(back({ ...GUARD, spd: 8 }, 4)).toEqual([6]);
    expect(back(ARCHER, 5)).toEqual([6]);
  });

  it('closes in once it has nothing to shoot', () => {
    const { told } = duel({ ...skirmisher, weapons: { bow: { ...BOW, ammo: 1 } } }, POST, { distance: 20 });
    told(MISS);
    told();
    expect(told()).toMatch(/^ann moves 6 m forward/);
  });
});
