/** Generates the arena's encounters: ordinary ARSE fights with movement, each determined by its number. */
import { SeededDice } from '../../../dist/dice/seeded.js';
import { CLASSICS, heroes, monsters } from './library.js';

/** The two sets draw on different seeds. Weights are fitted on `training`, and changes are judged on `test`. */
const SEEDS = { training: 1, test: 2 };
const ROOMS = [4, 15, 15, 40, 1000];
const MAX_DISTANCE = 40;

const dodge = { skill: 'acrobatics', difficulty: 'hard', halves: true };
const endure = { skill: 'endurance', difficulty: 'hard' };

const STATES = {
  ...CLASSICS.states,
  grabbed: { forbids: ['move'], until: { escapes: { skill: 'strength', difficulty: 'hard' }, source_falls: true } },
  webbed: {
    forbids: ['move'],
    modify: { to_hit: -2, def: -2 },
    until: { escapes: { skill: 'strength', difficulty: 'hard' } },
  },
  engulfed: { forbids: ['move', 'targeted', 'others'], modify: { to_hit: -2 }, damage: '1d3', until: 'source_falls' },
  envenomed: { damage: 1, until: { passes: endure } },
};

const SUMMONED = {
  imp: {
    arse: {
      stats: { alpha: 2 },
      skills: { melee: 2 },
      hp: 5,
      def: 3,
      weapons: { claws: { damage: '1d3+1', natural: true } },
    },
  },
};

/** Wraps the dice in the two kinds of draw that the generator needs. */
function randomFor(seed, number) {
  const dice = new SeededDice(seed);
  dice.startFight(number);
  return {
    between: (min, max) => min + dice.pick(max - min + 1),
    oneOf: (...options) => options[dice.pick(options.length)],
  };
}

const meleeBody = ({ between, oneOf }, weapon = {}) => ({
  stats: { alpha: between(2, 3), beta: between(0, 2) },
  skills: { melee: between(2, 3), acrobatics: between(1, 2), endurance: between(1, 2), strength: 1 },
  hp: between(12, 22),
  def: between(4, 5),
  spd: between(5, 7),
  weapons: { blade: { damage: oneOf('1d6', '1d6', '1d6+1'), ...weapon } },
});

const lightBody = ({ between }) => ({
  stats: { alpha: between(1, 2), beta: between(2, 3) },
  skills: { melee: between(1, 2), ranged: between(2, 3), acrobatics: between(1, 2), endurance: 1, strength: 1 },
  hp: between(10, 17),
  def: between(3, 4),
  spd: between(5, 7),
  weapons: { knife: { damage: '1d3' } },
});

const shooter = (random, weapon) => {
  const body = lightBody(random);
  return { ...body, weapons: { shot: { skill: 'ranged', ...weapon }, ...body.weapons } };
};

/** Each role returns an ARSE block. `weight` is how many ordinary creatures one of them replaces. */
const ROLES = {
  soldier: (random) => meleeBody(random),
  pikeman: (random) => meleeBody(random, { reach: random.between(2, 3) }),
  brute: (random) => ({
    ...meleeBody(random, { damage: '1d6+3' }),
    hp: random.between(22, 32),
    spd: random.between(4, 6),
    weight: 2,
  }),
  shambler: (random) => ({
    ...meleeBody(random, { natural: true }),
    def: random.between(2, 4),
    spd: random.between(2, 4),
  }),
  hunter: (random) => ({
    ...meleeBody(random, { natural: true }),
    hp: random.between(8, 15),
    spd: random.between(8, 12),
  }),
  archer: (random) => shooter(random, { damage: '1d6', range: random.between(18, 40) }),
  slinger: (random) => shooter(random, { damage: random.oneOf('1d3+1', '1d6'), range: random.between(12, 22) }),
  crossbowman: (random) => shooter(random, { damage: '1d6+2', range: random.between(20, 35), reload: 1 }),
  thrower(random) {
    const body = meleeBody(random);
    const ammo = random.oneOf({}, { ammo: random.between(2, 4) });
    const dart = { damage: random.oneOf('1d6', '1d6+3'), skill: 'ranged', range: random.between(7, 13), ...ammo };
    return {
      ...body,
      stats: { alpha: 2, beta: 3 },
      skills: { ...body.skills, ranged: 2 },
      weapons: { dart, ...body.weapons },
    };
  },
  caster(random) {
    const spread = random.oneOf({}, {}, { area: 2 });
    const bolt = {
      uses: random.between(2, 5),
      range: random.between(12, 30),
      resist: dodge,
      effects: [{ damage: '1d6+1' }],
    };
    return { ...lightBody(random), abilities: { bolt: { ...bolt, ...spread } } };
  },
  spitter(random) {
    const limit = random.oneOf({}, { cooldown: 1 }, { recharge: 4 });
    const spit = { ...limit, range: random.between(4, 10), resist: dodge, effects: [{ damage: '1d6' }] };
    return { ...meleeBody(random, { damage: '1d3', natural: true }), abilities: { spit } };
  },
  breather(random) {
    const targets = random.oneOf('foes', { foes: 3 });
    const breath = { recharge: 5, range: random.between(5, 12), targets, resist: dodge, effects: [{ damage: '2d6' }] };
    const body = meleeBody(random, { damage: '1d6+2', natural: true, reach: 2 });
    return { ...body, hp: random.between(28, 42), spd: random.between(6, 9), abilities: { breath }, weight: 3 };
  },
  healer(random) {
    const mend = {
      uses: random.between(2, 3),
      range: random.oneOf(1, 1, 8),
      targets: { allies: 1 },
      effects: [{ heal: '1d6+2' }],
    };
    return { ...meleeBody(random), hp: random.between(11, 16), abilities: { mend } };
  },
  captain(random) {
    const buff = random.oneOf(
      { targets: 'self', effects: [{ modify: { def: 2 }, rounds: 2 }] },
      { uses: 2, range: 8, targets: { allies: 1 }, effects: [{ modify: { damage: 2 }, rounds: 4 }] },
      { uses: 1, range: 8, targets: 'allies', effects: [{ modify: { def: 2 }, rounds: 3 }] },
      { uses: 1, range: 8, targets: 'allies', effects: [{ modify: { to_hit: 2 }, rounds: 3 }] },
      { when: 'always', range: 4, targets: 'allies', effects: [{ modify: { def: 1 } }] },
      { cooldown: 2, range: 10, targets: { foes: 1 }, resist: endure, effects: [{ lose_turns: 1 }] },
    );
    return { ...meleeBody(random), abilities: { buff } };
  },
  grappler(random) {
    const grab = { when: 'hit', effects: [{ state: 'grabbed' }] };
    return { ...meleeBody(random, { natural: true }), abilities: { grab } };
  },
  hexer(random) {
    const effect = random.oneOf(
      { state: 'webbed' },
      { state: 'envenomed', damage: '1d3' },
      { modify: { to_hit: -random.between(1, 3) }, rounds: random.between(2, 4) },
      { modify: { def: -2 }, rounds: 3 },
    );
    const limit = random.oneOf({ uses: 2 }, { recharge: 5 }, {});
    const hex = {
      ...limit,
      range: random.between(6, 18),
      targets: { foes: random.between(1, 3) },
      resist: endure,
      effects: [effect],
    };
    return { ...meleeBody(random), abilities: { hex } };
  },
  swallower(random) {
    const swallow = {
      when: 'hit',
      if: { target: { suffers: 'grabbed' }, not: { causes: 'engulfed' } },
      targets: 'victim',
      effects: [{ end: 'grabbed' }, { state: 'engulfed' }],
    };
    const grab = { when: 'hit', if: { not: { causes: ['grabbed', 'engulfed'] } }, effects: [{ state: 'grabbed' }] };
    return {
      ...meleeBody(random, { natural: true }),
      hp: random.between(30, 50),
      abilities: { swallow, grab },
      weight: 3,
    };
  },
  summoner(random) {
    const call = {
      effects: [{ summon: { creature: 'imp', count: random.between(1, 2), reserve: random.between(2, 4) } }],
    };
    return { ...lightBody(random), abilities: { call }, weight: 2 };
  },
  flier(random) {
    const fly = { when: 'always', if: { hp_above: '50%' }, targets: 'self', effects: [{ state: 'aloft' }] };
    return {
      ...shooter(random, { damage: '1d3', range: random.between(5, 12), natural: true }),
      spd: random.between(7, 10),
      abilities: { fly },
    };
  },
};

const FRONT = [
  'soldier',
  'soldier',
  'soldier',
  'pikeman',
  'brute',
  'shambler',
  'hunter',
  'hunter',
  'grappler',
  'captain',
];
const BACK = ['archer', 'archer', 'slinger', 'crossbowman', 'thrower', 'thrower', 'caster', 'caster', 'spitter'];
const ANY = [...FRONT, ...BACK, 'breather', 'breather', 'healer', 'flier', 'hexer', 'swallower', 'summoner'];

/** Returns a side's roles, with the share of its headcount that each takes: a band of one or two kinds, or a party. */
function lineUp({ oneOf }) {
  return oneOf(
    () => [[oneOf(...ANY), 1]],
    () => [[oneOf(...ANY), 1]],
    () => [
      [oneOf(...ANY), 0.7],
      [oneOf(...ANY), 0.3],
    ],
    () => [
      [oneOf(...FRONT), 0.5],
      [oneOf(...BACK), 0.5],
    ],
    () => [FRONT, BACK, ['healer'], ['caster', 'captain', 'hexer']].map((roles) => [oneOf(...roles), 0.25]),
  )();
}

function sideOf(random, prefix) {
  const headcount = random.between(3, 6);
  const creatures = {};
  const members = {};
  for (const [index, [role, share]] of lineUp(random).entries()) {
    const { weight = 1, ...arse } = ROLES[role](random);
    const name = `${prefix}_${role}_${index + 1}`;
    creatures[name] = { arse };
    const behind = BACK.includes(role) ? random.oneOf(0, 0, 3) : 0;
    members[name] = { count: Math.max(1, Math.round((share * headcount) / weight)), behind };
  }
  return { creatures, members };
}

/** Returns the side of the player under test, and then its opponent's. One pair in three is from the library. */
function sidesOf(random) {
  const generated = [sideOf, sideOf];
  const fromLibrary = random.oneOf([heroes, monsters], [monsters, heroes], [sideOf, monsters], [monsters, sideOf]);
  const [ours, theirs] = random.oneOf(generated, generated, fromLibrary);
  return [ours(random, 'our'), theirs(random, 'their')];
}

/** Returns encounter `number` of a set. `random` goes on where the generator left off. */
export function encounterOf(set, number) {
  const random = randomFor(SEEDS[set], number);
  return {
    sides: sidesOf(random),
    // Only the party can be raised from 0 HP, so the player under test takes each part in turn.
    side: random.between(0, 1),
    shared: {
      system: 'arse',
      distance: random.between(0, MAX_DISTANCE),
      room: random.oneOf(...ROOMS),
      states: STATES,
      abilities: CLASSICS.abilities,
      creatures: SUMMONED,
    },
    random,
  };
}
