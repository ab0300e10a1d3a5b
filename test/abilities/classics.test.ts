import { readFileSync } from 'node:fs';
import { sum } from 'simple-statistics';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { abilityRows } from '../../src/analysis/run/combatants.js';
import { openScenario } from '../../src/cli/disk.js';
import { SeededDice } from '../../src/dice/seeded.js';
import { AbilityCount, abilityRow } from '../../src/engine/ledger.js';
import { createGame } from '../../src/simulate/game.js';
import { sumsWidth } from '../../src/simulate/sums.js';
import { load, tally } from '../support/scenarios.js';

const source = readFileSync('scenarios/library/classics.yaml', 'utf8');
const library = parse(source);
const SYSTEMS = ['arse', 'smart'];
const NAMES = Object.keys(library.creatures);

/** Sparring partners, who are poor at resisting. Unless a trial says otherwise their weapons are magic, to hurt anything. */
function partners(system, { tags = ['magic'], hp = system === 'arse' ? 40 : 20 }) {
  const isArse = system === 'arse';
  const resist = isArse ? { skill: 'athletics', difficulty: 'easy' } : { roll: 'feat' };
  const body = (abilities, skill = 'melee') =>
    isArse
      ? {
          stats: { alpha: 3, beta: 3 },
          skills: { [skill]: 3 },
          hp,
          weapons: { arms: { damage: 3, natural: true, tags, skill } },
          abilities,
        }
      : { stats: `3 0 0 ${hp} 1`, weapons: { arms: { tags } }, abilities };
  const onFoe = { when: 'turn_start', targets: { foes: 1 }, tags };
  return {
    fighter: body({}),
    archer: body({}, 'ranged'),
    post: { ...body({}), ...(isArse && { spd: 0 }) },
    raiser: body({ raise: { when: 'turn_start', targets: { fallen: 1 }, effects: [{ heal: 3 }] } }),
    medic: body({ tend: { when: 'turn_start', targets: 'allies', effects: [{ heal: 3 }] } }),
    stunner: body({ stun: { ...onFoe, resist, effects: [{ lose_turns: 1 }] } }),
    bomber: body({ bomb: { ...onFoe, resist: { ...resist, halves: true }, effects: [{ damage: 2 }] } }),
    caster: body({ bolt: { tags, targets: { foes: 1 }, effects: [{ damage: 4 }] } }),
  };
}

const FELLING = { party: ['raiser', 'raiser', 'raiser'], hp: 3, rounds: 6 };
const CROWD = { party: ['fighter', 'fighter', 'fighter', 'fighter'] };
const FLEEING = { party: ['fighter'], orders: { flee_below: '99%' }, spd: 0, judgedBy: 'party' };
const CLOSES = { keep_distance: 0 };
const RUN_UP = { party: ['post'], distance: 7, rounds: 2, tactics: CLOSES, judgedBy: 'party' };
const FLIGHT = ['on_the_wing', 'take_off'];
const ordered = (use, condition) => ({ actions: [{ use, if: condition }] });

/**
 * By ability, or by creature and ability: the trial for what does not show in four rounds toe to toe with two fighters.
 * `without` takes away what would be used in its place, and `tactics` orders what a sensible monster has no cause to do here.
 * Some abilities are meant to hurt their owner, and some are judged by one side's losses alone: to close in, or to get away, changes both.
 */
const TRIALS = {
  never_heals: { party: ['fighter'], friends: ['medic'], orders: { target: 'first' }, hurts: true },
  sun_blind: { scene: 'sunlight', hurts: true },
  sunburn: { scene: 'sunlight', party: ['fighter'], count: 3, hurts: true },
  needs_magic: { scene: 'anti_magic', hurts: true },
  set_in_stone: { party: ['post'], distance: 6, tactics: CLOSES, judgedBy: 'party', hurts: true },
  become_human: { party: ['post'], rounds: 6, tactics: ordered('become_human', { tag: 'changed' }), hurts: true },
  become_beast: { party: ['post'], hp: 200, rounds: 10, without: ['become_hybrid'] },
  become_hybrid: { party: ['post'], hp: 200, rounds: 10, without: ['become_beast'] },
  flock: { count: 3 },
  guard: { friends: ['fighter'], orders: { target: ['fighter'] } },
  rot: { party: ['medic'] },
  drain_life: { party: ['medic'], tactics: ordered('touch') },
  shrug_off: { party: ['stunner', 'stunner'], without: ['on_the_wing'] },
  spell_ward: { party: ['caster', 'caster'], tags: ['spell'] },
  scorch: { tags: ['magic', 'melee'] },
  parry: { tags: ['magic', 'melee'] },
  drowsy_arrow: { party: ['archer'], count: 3, without: ['vanish'] },
  vanish: { party: ['archer'], tactics: ordered('vanish'), judgedBy: 'foes' },
  swallow: { party: ['fighter'], hp: 200, orders: ordered('attack'), rounds: 6 },
  grip: FLEEING,
  mire: { ...FLEEING, without: ['babble', 'topple', 'spit'] },
  drag: { party: ['post'], distance: 6, spd: 0, without: [...FLIGHT, 'step_through'], judgedBy: 'party' },
  blink: { party: ['archer'], distance: 8, spd: 0, judgedBy: 'party' },
  drift: { party: ['post', 'caster'], behind: 4, without: ['vanish'] },
  step_through: { party: ['archer'], distance: 30, spd: 0, without: FLIGHT, judgedBy: 'party' },
  warp: { party: ['post', 'caster'], behind: 4 },
  on_the_wing: { without: ['land'], judgedBy: 'foes' },
  land: { without: ['breath', 'spit'], judgedBy: 'party' },
  take_off: { without: ['on_the_wing', 'land'], tactics: ordered('take_off'), judgedBy: 'foes' },
  return: { judgedBy: 'party' },
  terrify: { ...CROWD, without: [...FLIGHT, 'breath', 'wingbeat'] },
  tail_swipe: { without: [...FLIGHT, 'wingbeat'] },
  wingbeat: { without: [...FLIGHT, 'tail_swipe'] },
  breath: CROWD,
  stench: { ...CROWD, tactics: ordered('stench'), rounds: 2, judgedBy: 'foes' },
  ink: { ...CROWD, rounds: 2, judgedBy: 'foes' },
  lash_all: CROWD,
  burst: { party: ['caster', 'caster'], tags: ['acid'], without: ['ambush', ...FLIGHT], mortal: true },
  explode: { party: Array(5).fill('caster'), tags: ['acid'], mortal: true },
  acid: { tactics: ordered('bite') },
  barb: { party: ['post'], orders: { actions: ['attack'] } },
  charge: RUN_UP,
  'wereboar.charge': { distance: 16, tactics: { ...CLOSES, ...ordered('become_beast') } },
  'elephant.topple': { ...RUN_UP, count: 1 },
  trample: RUN_UP,
  topple: { party: ['fighter'], count: 3, hp: 200 },
  paralyse_the_fallen: FELLING,
  glue: { party: ['fighter'], hp: 200, rounds: 8, orders: ordered('attack') },
  easy_prey: { party: ['fighter'], hp: 200, rounds: 8, orders: ordered('attack') },
  ambush: { without: FLIGHT },
  'minotaur.charge': { tactics: { ...CLOSES, ...ordered('horns') } },
  relentless: { mortal: true },
  'gibbering_mouther.spit': { rounds: 2, without: ['babble', 'topple'] },
  'phase_spider.paralyse_the_fallen': { without: ['fade'], count: 2, judgedBy: 'foes' },
  feed: FELLING,
  engulf: FELLING,
  hoist: FELLING,
  savage: FELLING,
  numb: { ...FELLING, without: ['paralyse_the_fallen'] },
};

const encounters = new Map();

/** A file with no more of the library in it than one monster needs. */
function encounterOf(name, system, trial) {
  const key = JSON.stringify([name, system, trial]);
  if (encounters.has(key)) return encounters.get(key);
  const { party = ['fighter', 'fighter'], friends = [], count = 1, distance = 1, rounds = 4 } = trial;
  const kinds = partners(system, trial);
  const lineUp = (kinds, prefix) => Object.fromEntries(kinds.map((creature, at) => [prefix + at, { creature }]));
  const { tags, abilities, tactics, [system]: block } = library.creatures[name];
  const stats = typeof block === 'string' ? { stats: block } : block;
  const monster = {
    tags,
    abilities,
    tactics,
    [system]: { ...stats, ...(system === 'arse' && 'spd' in trial && { spd: trial.spd }) },
  };
  const namedIn = (user, all) =>
    Object.fromEntries(Object.entries(all).filter(([each]) => JSON.stringify(user).includes(each)));
  const shared = namedIn(monster, library.abilities);
  const scenario = {
    version: 2,
    system,
    distance,
    max_rounds: rounds,
    scene: { tags: trial.scene },
    states: namedIn([monster, shared, 'hybrid beast'], library.states),
    abilities: shared,
    creatures: {
      ...Object.fromEntries(
        [...party, ...friends].map((kind) => [
          kind,
          { tags: ['master'], behind: kind === 'caster' ? trial.behind : 0, [system]: kinds[kind] },
        ]),
      ),
      [name]: monster,
    },
    sides: {
      party: { members: lineUp(party, 'hero'), tactics: trial.orders },
      foes: { members: { [name]: { count, tactics: trial.tactics }, ...lineUp(friends, 'friend') } },
    },
  };
  const [{ encounter }] = load(JSON.stringify(scenario)).cases;
  // It must last long enough to show what it can do.
  if (!trial.mortal) monsterOf(encounter).startHp = monsterOf(encounter).sheet.hp = 40;
  encounters.set(key, encounter);
  return encounter;
}

const monsterOf = (encounter) => encounter.matchup.sides[1].members[0];

/** Plays fights by number, with the monster's sheet changed. Gives what each side lost; a death counts as 3 HP more. */
function arena(original, change = () => {}) {
  const encounter = structuredClone(original);
  change(monsterOf(encounter).sheet);
  const dice = new SeededDice(1);
  const game = createGame(encounter, { dice, sums: new Float64Array(sumsWidth(encounter)) });
  return {
    uses: (index) => game.ending.ledger[abilityRow(monsterOf(encounter), index) + AbilityCount.Uses],
    play(fight) {
      dice.startFight(fight);
      game.play();
      return game.casualties.map(({ hpLost, deaths }) => hpLost + 3 * deaths);
    },
  };
}

const barring = (names) => (sheet) => {
  for (const ability of sheet.abilities) ability.barred ||= names.includes(ability.name);
};

const PLAIN = 3;
const BATCH = 15;
const MOST_FIGHTS = 2400;

/**
 * How much better the monsters trade blows in `one` than in `other`, in standard errors: the share by which the party's
 * losses rise, less the share by which their own do. Both have the same dice, and it stops once there is a plain gain.
 */
function gain(one, other, judgedBy) {
  const pairs = [];
  let errors = 0;
  while (pairs.length < MOST_FIGHTS && errors < PLAIN) {
    for (let more = BATCH; more > 0; more--) pairs.push([one.play(pairs.length + 1), other.play(pairs.length + 1)]);
    const [dealt, taken] = [0, 1].map((side) => 1 + sum(pairs.map(([a, b]) => a[side] + b[side])));
    const gains = pairs.map(
      ([a, b]) =>
        (judgedBy === 'foes' ? 0 : (a[0] - b[0]) / dealt) - (judgedBy === 'party' ? 0 : (a[1] - b[1]) / taken),
    );
    errors = sum(gains) / Math.hypot(...gains) || 0;
  }
  return errors;
}

test('the library has forty monsters for both systems, and at least 32 leave nothing out', () => {
  expect(NAMES.filter((name) => SYSTEMS.every((system) => system in library.creatures[name])).length).toBe(40);
  expect(source.match(/^ +# Left out:/gm).length).toBeLessThanOrEqual(8);
});

test('a fight with all of it warns only of the tags that are for the designer to give', () => {
  const members = Object.fromEntries(NAMES.map((name) => [name, 1]));
  const sides = { party: { members: 'heroes' }, foes: { members } };
  const draft = JSON.stringify({ version: 2, include: ['library/heroes.yaml', 'library/classics.yaml'], sides });
  const { cases, warnings } = openScenario('scenarios/everything.yaml', { draft });
  expect(cases.map(({ system }) => system)).toEqual(SYSTEMS);
  const lone = warnings.map((warning) => /mentions the tag "(\w+)"/.exec(warning)?.[1] ?? warning);
  expect(new Set(lone)).toEqual(new Set(['master', 'anti_magic']));
});

/** Who tests a defence: one whose blows, or whose ability, have its tag. */
function partnerFor({ tag, takes, less, evades }) {
  if (evades) return 'bomber';
  if (takes === 'all' && less === 0) return 'stunner';
  return tag === 'spell' ? 'caster' : 'archer';
}

describe.each(SYSTEMS)('under %s', { tags: 'long' }, (system) => {
  test.each(NAMES)('each ability and defence of %s is used, and moves the odds the right way', (name) => {
    const { abilities, defences } = monsterOf(encounterOf(name, system, {})).sheet;
    abilities.forEach(({ name: ability }, index) => {
      const trial = { ...TRIALS[ability], ...TRIALS[`${name}.${ability}`] };
      const { without = [], hurts, judgedBy } = trial;
      const encounter = encounterOf(name, system, trial);
      const [able, unable] = [without, [...without, ability]].map((names) => arena(encounter, barring(names)));
      const [better, worse] = hurts ? [unable, able] : [able, unable];
      expect.soft(gain(better, worse, judgedBy), ability).toBeGreaterThanOrEqual(PLAIN);
      expect.soft(able.uses(index), `uses of ${ability}`).toBeGreaterThan(0);
    });
    defences.forEach((defence, index) => {
      const { tag, takes, less } = defence;
      const tags = tag === 'weapon' ? [] : [tag, 'magic'];
      const encounter = encounterOf(name, system, { party: [partnerFor(defence)], tags, hp: 200 });
      const [guarded, open] = [arena(encounter), arena(encounter, (sheet) => sheet.defences.splice(index, 1))];
      const [better, worse] = takes === 'double' || less < 0 ? [open, guarded] : [guarded, open];
      expect.soft(gain(better, worse), `the defence against ${tag}`).toBeGreaterThanOrEqual(PLAIN);
    });
  });
});

test('a hero who can dispel does better against the flying sword, and never tries it on a goat', () => {
  const creatures = { mage: { extends: 'fighter', abilities: ['dispel'] } };
  const casesOf = (hero, foe) => {
    const sides = { party: { members: { [hero]: 1 } }, foes: { members: { [foe]: 1 } } };
    const draft = { version: 2, include: ['library/heroes.yaml', 'library/classics.yaml'], creatures, sides };
    return openScenario('scenarios/dispel.yaml', { draft: JSON.stringify(draft) }).cases;
  };
  const [able, unable] = ['mage', 'fighter'].map((hero) => casesOf(hero, 'flying_sword'));
  for (const at of SYSTEMS.keys())
    expect(gain(arena(unable[at].encounter), arena(able[at].encounter))).toBeGreaterThanOrEqual(PLAIN);
  for (const played of casesOf('mage', 'goat'))
    expect(abilityRows(tally(played, 20)).find(({ ability }) => ability === 'dispel').value).toBe(0);
});
