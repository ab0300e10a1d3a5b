/** Checks the library's creatures against their comments, by reading the replays of seeded fights. */

import { describe, expect, test } from 'vitest';
import { libraryEncounter, replays } from '../support/library.js';

const FIGHTS = 25;
const STURDY = { arse: { hp: 200 }, smart: { stats: '3 0 1 99 0' } };

const roundsOf = (replay) => replay.split(/^Round \d+$/m).slice(1);
const countIn = (text, phrase) => text.split(phrase).length - 1;
const timesByRound = (fights, phrase) => fights.map((replay) => roundsOf(replay).map((text) => countIn(text, phrase)));

describe.each(['arse', 'smart'])('under %s', (system) => {
  /** Returns the replays of fights between some of a plain `hero` and a `monster` that extends the named creature. */
  function fightsWith(name, { heroes = 1, hp = 200, tags = ['magic'], abilities, monster, monsters = 1, rest } = {}) {
    const hero = {
      arse: {
        stats: { alpha: 3 },
        skills: { melee: 2, endurance: 1 },
        hp,
        weapons: { arms: { damage: 4, natural: true, tags } },
        abilities,
      },
      smart: { stats: `3 0 0 ${Math.min(hp, 99)} 0`, weapons: { arms: { tags } }, abilities },
    };
    const creatures = { hero: { [system]: hero[system] }, monster: { extends: name, ...monster } };
    const scenario = { creatures, max_rounds: 6, rules: { arse: { critical_misses: false } }, ...rest };
    return replays(libraryEncounter(system, { hero: heroes }, { monster: monsters }, scenario), FIGHTS);
  }
  const textOf = (name, options) => fightsWith(name, options).join('\nThe fight is over.\n');

  test('the assassin backstabs once in each round in which it hits a foe who has another to deal with', () => {
    const fights = fightsWith('assassin', { monsters: 2, monster: STURDY });
    const hits = timesByRound(fights, "monster 1's venom is set off").flat();
    expect(hits).toContain(2);
    expect(timesByRound(fights, "monster 1's backstab is set off").flat()).toEqual(hits.map((n) => Math.min(n, 1)));
  });

  test('the gladiator parries once a round, even if the blows come in its own turn', () => {
    const abilities = {
      idle: { when: 'fight_start', targets: 'self', effects: [{ lose_turns: 9 }] },
      riposte: { when: 'is_hit', effects: [{ attack: 1 }] },
    };
    const parries = timesByRound(fightsWith('gladiator', { abilities, monster: STURDY }), 'parry is set off');
    expect(Math.max(...parries.flat())).toBe(1);
    expect(parries.some((rounds) => rounds.join('').includes('11'))).toBe(true);
  });

  test.each([
    ['balor', 'scorch'],
    ['gladiator', 'parry'],
  ])('the %s uses %s against a plain blow, but not against a shot', (name, ability) => {
    const bow = system === 'arse' ? { damage: 4, skill: 'ranged' } : { tags: ['ranged'] };
    const shooter = { extends: 'rogue', tactics: { actions: ['bow'] }, [system]: { weapons: { bow } } };
    const rest = { creatures: { shooter }, distance: 20, max_rounds: 1 };
    const shots = replays(libraryEncounter(system, { shooter: 3 }, { [name]: 1 }, rest), FIGHTS).join('\n');
    expect(shots).toContain(`${name} takes`);
    expect(shots).not.toContain(`${ability} is set off`);
    expect(textOf(name)).toContain(`${ability} is set off`);
  });

  test.each([
    ['giant_toad', 'bite'],
    ['octopus', 'arms'],
  ])('the %s moves on once its victim has fallen', (name, weapon) => {
    const text = textOf(name, { heroes: 3, hp: 2, monster: STURDY });
    expect(text).toMatch(
      new RegExp(`hero (\\d) is no longer (pinned|held)\\.\\nmonster .* hero (?!\\1)\\d with ${weapon}`),
    );
    expect(text).not.toMatch(/monster waits|monster attacks hero \d with fists/);
  });

  test("one who withstands the mummy's glare can still be terrified by a dragon", () => {
    const hero = { ...STURDY, arse: { stats: { alpha: 3 }, skills: { endurance: 2 }, hp: 200 } };
    // The mummy is made fast, so that it glares before the dragon acts.
    const rest = { creatures: { hero, mummy: { arse: { spd: 30 } } }, max_rounds: 3 };
    const dragon = { count: 1, tactics: { actions: ['terrify'] } };
    const fights = replays(libraryEncounter(system, { hero: 1 }, { mummy: 1, adult_red_dragon: dragon }, rest), FIGHTS);
    const withstood = /uses glare.*\n.*a success\.\n[\s\S]*uses terrify.*\n.*\nhero is now frightened/;
    expect(fights.some((replay) => withstood.test(replay))).toBe(true);
  });

  test("the giant spider's venom does not borrow half damage from the classics' ability of that name", () => {
    const text = textOf('giant_spider', { monster: STURDY });
    expect(text).toContain('hero resists.');
    expect(text).not.toContain('half damage');
  });

  const ordered = (...actions) => ({ monster: { ...STURDY, tactics: { actions } } });
  const raise = { when: 'turn_start', targets: { fallen: 1 }, effects: [{ heal: 3 }] };
  const resist = system === 'arse' ? { skill: 'athletics', difficulty: 'very_hard' } : { roll: 'feat' };
  const stun = { when: 'turn_start', targets: { foes: 1 }, resist, effects: [{ lose_turns: 1 }] };

  test.each([
    ['sprite', 'puts a foe to sleep', ordered('bow'), /hero is now asleep/],
    ['centipede_swarm', 'bites less at half strength', {}, /with few_bites/],
    [
      'centipede_swarm',
      'leaves the healed paralysed',
      { heroes: 3, hp: 2, abilities: { raise }, monster: STURDY },
      /hero (\d) heals .*\n(.*\n){0,12}hero \1 loses the turn/,
    ],
    [
      'iron_golem',
      'is healed by fire',
      {
        abilities: { burn: { when: 'turn_end', targets: { foes: 1 }, tags: ['fire'], effects: [{ damage: 2 }] } },
        heroes: 3,
      },
      /monster heals/,
    ],
    ['mummy', 'paralyses on a bad failure', {}, /hero is now paralysed for 1 round/],
    ['mimic', 'adds acid to its bite', ordered('bite'), /acid is set off\.\nhero takes 1/],
    ['mimic', 'aims better at the stuck', {}, /easy_prey gives \+2/],
    ['adult_red_dragon', 'shrugs off a failed check', { abilities: { stun } }, /shrug_off is set off/],
    ['balor', 'explodes', { heroes: 6 }, /explode is set off/],
    [
      'ice_mephit',
      'bursts',
      { heroes: 3, monster: system === 'arse' && { arse: { abilities: { on_the_wing: false, take_off: false } } } },
      /burst is set off/,
    ],
    ['killer_bees', 'leave a sting that hurts', { monster: STURDY }, /hero is stung\.\nhero takes 1/],
    ['wereboar', 'survives a modest blow', { heroes: 4 }, /relentless is set off/],
    ['wight', 'aims worse in sunlight', { rest: { scene: { tags: ['sunlight'] } } }, /sun_blind/],
    ['hydra', 'grows two heads', { heroes: 6 }, /fourth_head is set off[\s\S]*fifth_head is set off/],
    ['berserker', 'rages', { heroes: 2 }, /rage is set off/],
    ['troll', 'regenerates', {}, /regenerate is set off\.\nmonster heals/],
  ])('the %s %s', { tags: 'long' }, (name, _, options, expected) => {
    expect(textOf(name, options)).toMatch(expected);
  });
});
