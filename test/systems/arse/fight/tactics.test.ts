import { describe, expect, it } from 'vitest';
import { measure } from '../../../support/scenarios.js';
import { ARCHER, BOW, duel, GUARD, MISS, matchupOf, UNARMED } from '../arena.js';

const RUNS = 2000;
/** The tolerance is 4.5 standard errors of a 50% rate. */
const TOLERANCE = 4.5 * Math.sqrt(0.25 / RUNS);
const metrics = (scenario, runs = RUNS) => measure(matchupOf(scenario), runs);
const targetingWeakest = (block, member) => ({ ...block, member, tactics: { target: 'weakest', ...block.tactics } });
const SKIRMISHER = { ...ARCHER, tactics: { keep_distance: 30 } };

describe('the choice of weapon', () => {
  const ann = { ...UNARMED, weapons: { rapier: { damage: 4, to_hit: 3 }, maul: 6 } };

  it('is the one with the highest mean damage against this target', () => {
    expect(duel(ann).narrateTurn(MISS)).toMatch(/^ann attacks bob with maul/);
    expect(duel(ann, { ...GUARD, def: 8 }).narrateTurn(MISS)).toMatch(/^ann attacks bob with rapier/);
  });

  it.each([
    [3, 'maul'],
    [8, 'rapier'],
  ])('is made against a foe of DEF %i who has yet to arrive', (def, name) => {
    const armed = { ...ann, weapons: { sling: { damage: 1, skill: 'ranged' }, ...ann.weapons } };
    const { fight } = duel(armed, { ...GUARD, def, member: { arrives: 2 } });
    expect(fight.state.combatants[0].allWeapons[fight.state.inHand[0]].name).toBe(name);
  });

  it('is the bow while the foe is far, and the better sword once it can be reached', () => {
    const ranger = {
      stats: { alpha: 3, beta: 3 },
      skills: { melee: 3, ranged: 3 },
      weapons: { axe: 'high', bow: BOW },
    };
    const { narrateTurn } = duel(ranger, GUARD, { distance: 20 });
    expect(narrateTurn(MISS)).toMatch(/^ann attacks bob with bow/);
    narrateTurn();
    expect(narrateTurn(MISS)).toMatch(/^ann draws axe.\nann moves/);
  });

  it('is drawn on the way, so that loading it need not cost the move', () => {
    const ann = { ...ARCHER, weapons: { bow: { ...BOW, range: 5, reload: true }, knife: 1 } };
    const { fight, narrateTurn } = duel(ann, GUARD, { distance: 40 });
    fight.state.inHand[0] = 1;
    expect(narrateTurn()).toMatch(/ann draws bow.$/);
  });

  it('takes one melee weapon from an armoury, so has no spare', () => {
    const { narrateTurn } = duel({ ...UNARMED, armoury: { knife: 4, maul: 6 } });
    expect(narrateTurn(12, 1)).toMatch(/maul breaks.$/);
  });
});

describe('sampled outcomes', () => {
  const mirror = (distance) => ({
    party: { ann: targetingWeakest(GUARD, 2), cat: targetingWeakest(ARCHER, { behind: 8 }) },
    foes: { bob: targetingWeakest(GUARD, 2), dan: targetingWeakest(ARCHER, { behind: 8 }) },
    side: { pc: true },
    distance,
  });

  it.each([0, 20])('favours neither end of the line at %i m', (distance) => {
    const result = metrics(mirror(distance));
    expect(Math.abs(result['party.win_rate'] - result['foes.win_rate'])).toBeLessThan(2 * TOLERANCE);
  });

  it('an archer gains from distance, and gains more by keeping it', () => {
    const longbow = { weapons: { bow: { ...BOW, range: 100 } } };
    const wins = (ann, distance) => metrics({ party: { ann }, foes: { bob: GUARD }, distance })['party.win_rate'];
    const [close, far] = [0, 60].map((distance) => wins({ ...ARCHER, ...longbow }, distance));
    expect(far).toBeGreaterThan(close + 2 * TOLERANCE);
    expect(wins({ ...SKIRMISHER, spd: 12 }, 30)).toBeGreaterThan(wins({ ...ARCHER, spd: 12 }, 30) + 2 * TOLERANCE);
  });

  it('ends an endless chase as a timeout', () => {
    const ann = { ...SKIRMISHER, spd: 30 };
    const bob = { ...GUARD, spd: 2, damage_reduction: 99 };
    const scenario = { party: { ann }, foes: { bob }, distance: 30, rules: { critical_misses: false } };
    expect(metrics({ ...scenario, room: 100_000, max_rounds: 10_000 }, 5)).toMatchObject({
      'fight.timeout_rate': 1,
      'fight.rounds_mean': 10_000,
    });
  });

  it('gives the same results whether or not positions are tracked', () => {
    const scenario = { party: { ann: targetingWeakest(GUARD, 2) }, foes: { bob: targetingWeakest(GUARD, 2) } };
    const [untracked, tracked] = [0, 1].map((distance) => metrics({ ...scenario, distance }));
    expect(Math.abs(untracked['party.any_down_rate'] - tracked['party.any_down_rate'])).toBeLessThan(2 * TOLERANCE);
    expect(Math.abs(untracked['fight.rounds_mean'] - tracked['fight.rounds_mean'])).toBeLessThan(0.3);
  });
});
