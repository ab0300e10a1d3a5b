import { readFileSync } from 'node:fs';
import { sum } from 'simple-statistics';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { abilityRows } from '../../src/analysis/run/combatants.js';
import { openScenario } from '../../src/cli/input/disk.js';
import { SeededDice } from '../../src/dice/seeded.js';
import { AbilityCounter, abilityRow } from '../../src/engine/state/counters.js';
import { createGame } from '../../src/simulate/game/create-game.js';
import { sumsWidth } from '../../src/simulate/tally/sum-layout.js';
import { load, tally } from '../support/scenarios.js';

const source = readFileSync('scenarios/library/classics.yaml', 'utf8');
const library = parse(source);
const SYSTEMS = ['arse', 'smart'];
const NAMES = Object.keys(library.creatures);

/**
 * Returns stat blocks for opponents that resist poorly. Their attacks are magic by default, so they can hurt anything.
 */
function opponentBlocks(system, { tags = ['magic'], hp = system === 'arse' ? 40 : 20, defences }) {
  const isArse = system === 'arse';
  const resist = isArse ? { skill: 'athletics', difficulty: 'easy' } : { roll: 'feat' };
  const block = (abilities, skill = 'melee') =>
    isArse
      ? {
          stats: { alpha: 3, beta: 3 },
          skills: { [skill]: 3 },
          hp,
          weapons: { arms: { damage: 3, natural: true, tags, skill } },
          abilities,
          defences,
        }
      : { stats: `3 0 0 ${hp} 1`, weapons: { arms: { tags } }, abilities, defences };
  const onFoe = { when: 'turn_start', targets: { foes: 1 }, tags };
  return {
    fighter: block({}),
    archer: block({}, 'ranged'),
    post: { ...block({}), ...(isArse && { spd: 0 }) },
    raiser: block({ raise: { when: 'turn_start', targets: { fallen: 1 }, effects: [{ heal: 3 }] } }),
    medic: block({ tend: { when: 'turn_start', targets: 'allies', effects: [{ heal: 3 }] } }),
    stunner: block({ stun: { ...onFoe, resist, effects: [{ lose_turns: 1 }] } }),
    bomber: block({ bomb: { ...onFoe, resist: { ...resist, halves: true }, effects: [{ damage: 2 }] } }),
    caster: block({ bolt: { tags, targets: { foes: 1 }, effects: [{ damage: 4 }] } }),
  };
}

const VICTIMS_FALL = { party: ['raiser', 'raiser', 'raiser'], hp: 3, rounds: 6 };
const CROWD = { party: ['fighter', 'fighter', 'fighter', 'fighter'] };
const FLEEING = { party: ['fighter'], orders: { flee_below: '99%' }, spd: 0, judgedBy: 'party' };
const CLOSE_IN = { keep_distance: 0 };
const RUN_UP = { party: ['post'], distance: 7, rounds: 2, tactics: CLOSE_IN, judgedBy: 'party' };
const FLIGHT = ['on_the_wing', 'take_off'];
const orderedToUse = (use, condition) => ({ actions: [{ use, if: condition }] });

/**
 * Special setups for abilities whose benefit does not show in four rounds of melee against two fighters. The key is an
 * ability, or `creature.ability`.
 * - `without` disables abilities that would be used instead.
 * - `tactics` orders an action that a sensible monster would not choose here.
 * - `hurts` marks an ability that is meant to harm its owner.
 * - `defences` go to the opponents. They stop the octopus from doing as well with its fists.
 * - `judgedBy` counts only one side's losses, because closing in or getting away changes both.
 */
const SETUPS = {
  never_heals: { party: ['fighter'], friends: ['medic'], orders: { target: 'first' }, hurts: true },
  sun_blind: { scene: 'sunlight', hurts: true },
  sunburn: { scene: 'sunlight', party: ['fighter'], count: 3, hurts: true },
  needs_magic: { scene: 'anti_magic', hurts: true },
  set_in_stone: { party: ['post'], distance: 6, tactics: CLOSE_IN, judgedBy: 'party', hurts: true },
  become_human: { party: ['post'], rounds: 6, tactics: orderedToUse('become_human', { tag: 'changed' }), hurts: true },
  become_beast: { party: ['post'], hp: 200, rounds: 10, without: ['become_hybrid'] },
  become_hybrid: { party: ['post'], hp: 200, rounds: 10, without: ['become_beast'] },
  flock: { count: 3 },
  guard: { friends: ['fighter'], orders: { target: ['fighter'] } },
  rot: { party: ['medic'] },
  drain_life: { party: ['medic'], tactics: orderedToUse('touch') },
  shrug_off: { party: ['stunner', 'stunner'], without: ['on_the_wing'] },
  spell_ward: { party: ['caster', 'caster'], tags: ['spell'], orders: orderedToUse('bolt') },
  drowsy_arrow: { party: ['archer'], count: 3, without: ['vanish'] },
  vanish: { party: ['archer'], tactics: orderedToUse('vanish'), judgedBy: 'foes' },
  swallow: { party: ['fighter'], hp: 200, orders: orderedToUse('attack'), rounds: 6 },
  grip: FLEEING,
  let_go: { ...CROWD, hp: 2, rounds: 8, without: ['ink', 'swallow'], judgedBy: 'party' },
  'octopus.let_go': { defences: { weapon: { takes: 'none', except: ['wet'] } } },
  mire: { ...FLEEING, without: ['babble', 'topple', 'spit'] },
  drag: { party: ['post'], distance: 6, spd: 0, without: [...FLIGHT, 'step_through'], judgedBy: 'party' },
  blink: { party: ['archer'], distance: 8, spd: 0, judgedBy: 'party' },
  drift: { party: ['post', 'caster'], behind: 4, without: ['vanish'] },
  step_through: { party: ['archer'], distance: 30, spd: 0, without: FLIGHT, judgedBy: 'party' },
  warp: { party: ['post', 'caster'], behind: 4 },
  on_the_wing: { without: ['land'], judgedBy: 'foes' },
  land: { without: ['breath', 'spit'], judgedBy: 'party' },
  take_off: { without: ['on_the_wing', 'land'], tactics: orderedToUse('take_off'), judgedBy: 'foes' },
  return: { judgedBy: 'party' },
  terrify: { ...CROWD, without: [...FLIGHT, 'breath', 'wingbeat'] },
  tail_swipe: { without: [...FLIGHT, 'wingbeat'] },
  wingbeat: { without: [...FLIGHT, 'tail_swipe'] },
  breath: CROWD,
  stench: { ...CROWD, tactics: orderedToUse('stench'), rounds: 2, judgedBy: 'foes' },
  ink: { ...CROWD, rounds: 2, judgedBy: 'foes' },
  lash_all: CROWD,
  burst: { party: ['caster', 'caster'], tags: ['acid'], without: ['ambush', ...FLIGHT], mortal: true },
  explode: { party: Array(5).fill('caster'), tags: ['acid'], mortal: true },
  acid: { tactics: orderedToUse('bite') },
  barb: { party: ['post'], orders: { actions: ['attack'] } },
  charge: RUN_UP,
  'wereboar.charge': { distance: 16, tactics: { ...CLOSE_IN, ...orderedToUse('become_beast') } },
  'elephant.topple': { ...RUN_UP, count: 1 },
  trample: RUN_UP,
  topple: { party: ['fighter'], count: 3, hp: 200 },
  paralyse_the_fallen: VICTIMS_FALL,
  glue: { party: ['fighter'], hp: 200, rounds: 8, orders: orderedToUse('attack') },
  easy_prey: { party: ['fighter'], hp: 200, rounds: 8, orders: orderedToUse('attack') },
  ambush: { without: FLIGHT },
  'minotaur.charge': { tactics: { ...CLOSE_IN, ...orderedToUse('horns') } },
  relentless: { mortal: true },
  'gibbering_mouther.spit': { rounds: 2, without: ['babble', 'topple'] },
  'phase_spider.paralyse_the_fallen': { without: ['fade'], count: 2, judgedBy: 'foes' },
  feed: VICTIMS_FALL,
  engulf: VICTIMS_FALL,
  hoist: VICTIMS_FALL,
  savage: VICTIMS_FALL,
  numb: { ...VICTIMS_FALL, without: ['paralyse_the_fallen'] },
};

const encounters = new Map();

/** Builds and caches an encounter that includes only the parts of the library that one monster needs. */
function encounterOf(name, system, setup) {
  const key = JSON.stringify([name, system, setup]);
  if (encounters.has(key)) return encounters.get(key);
  const { party = ['fighter', 'fighter'], friends = [], count = 1, distance = 1, rounds = 4 } = setup;
  const blocks = opponentBlocks(system, setup);
  const lineUp = (kinds, prefix) => Object.fromEntries(kinds.map((creature, index) => [prefix + index, { creature }]));
  const { tags, abilities, tactics, [system]: systemBlock } = library.creatures[name];
  const stats = typeof systemBlock === 'string' ? { stats: systemBlock } : systemBlock;
  const monster = {
    tags,
    abilities,
    tactics,
    [system]: { ...stats, ...(system === 'arse' && 'spd' in setup && { spd: setup.spd }) },
  };
  const mentionedIn = (referrer, all) =>
    Object.fromEntries(Object.entries(all).filter(([key]) => JSON.stringify(referrer).includes(key)));
  const shared = mentionedIn(monster, library.abilities);
  const scenario = {
    version: 2,
    system,
    distance,
    max_rounds: rounds,
    scene: { tags: setup.scene },
    states: mentionedIn([monster, shared, 'hybrid beast'], library.states),
    abilities: shared,
    creatures: {
      ...Object.fromEntries(
        [...party, ...friends].map((kind) => [
          kind,
          { tags: ['master'], behind: kind === 'caster' ? setup.behind : 0, [system]: blocks[kind] },
        ]),
      ),
      [name]: monster,
    },
    sides: {
      party: { members: lineUp(party, 'hero'), tactics: setup.orders },
      foes: { members: { [name]: { count, tactics: setup.tactics }, ...lineUp(friends, 'friend') } },
    },
  };
  const [{ encounter }] = load(JSON.stringify(scenario)).matchups;
  // The monster must survive long enough to use its abilities.
  if (!setup.mortal) monsterOf(encounter).startHp = monsterOf(encounter).sheet.hp = 40;
  encounters.set(key, encounter);
  return encounter;
}

const monsterOf = (encounter) => encounter.setup.sides[1].members[0];

/**
 * Plays numbered fights with the monster's sheet changed. `play` returns each side's HP lost, plus 3 for each death.
 */
function fightRunner(original, change = () => {}) {
  const encounter = structuredClone(original);
  change(monsterOf(encounter).sheet);
  const dice = new SeededDice(1);
  const game = createGame(encounter, { dice, sums: new Float64Array(sumsWidth(encounter)) });
  return {
    uses: (index) => game.finalFight.counters[abilityRow(monsterOf(encounter), index) + AbilityCounter.Uses],
    play(fight) {
      dice.startFight(fight);
      game.play();
      return game.casualties.map(({ hpLost, deaths }) => hpLost + 3 * deaths);
    },
  };
}

const disabling = (names) => (sheet) => {
  for (const ability of sheet.abilities) ability.barred ||= names.includes(ability.name);
};

const SIGNIFICANT_Z = 3;
const BATCH_SIZE = 15;
const MAX_FIGHTS = 2400;

/**
 * Returns how much better the monsters do in `first` than in `second`, in standard errors. The measure is the relative
 * rise in the party's losses, minus the relative rise in the monsters' own. Fights are paired on the same dice, and
 * sampling stops once the advantage is significant.
 */
function advantageZScore(first, second, judgedBy) {
  const pairs = [];
  let zScore = 0;
  while (pairs.length < MAX_FIGHTS && zScore < SIGNIFICANT_Z) {
    for (let remaining = BATCH_SIZE; remaining > 0; remaining--)
      pairs.push([first.play(pairs.length + 1), second.play(pairs.length + 1)]);
    const [dealt, taken] = [0, 1].map((side) => 1 + sum(pairs.map(([a, b]) => a[side] + b[side])));
    const gains = pairs.map(
      ([a, b]) =>
        (judgedBy === 'foes' ? 0 : (a[0] - b[0]) / dealt) - (judgedBy === 'party' ? 0 : (a[1] - b[1]) / taken),
    );
    zScore = sum(gains) / Math.hypot(...gains) || 0;
  }
  return zScore;
}

test('the library has forty monsters for both systems, and at least 32 have no "Left out" note', () => {
  expect(NAMES.filter((name) => SYSTEMS.every((system) => system in library.creatures[name])).length).toBe(40);
  expect(source.match(/^ +# Left out:/gm).length).toBeLessThanOrEqual(8);
});

test('a fight with every monster warns only about tags that the designer is meant to supply', () => {
  const members = Object.fromEntries(NAMES.map((name) => [name, 1]));
  const sides = { party: { members: 'heroes' }, foes: { members } };
  const draft = JSON.stringify({ version: 2, include: ['library/heroes.yaml', 'library/classics.yaml'], sides });
  const { matchups, warnings } = openScenario('scenarios/everything.yaml', { draft });
  expect(matchups.map(({ system }) => system)).toEqual(SYSTEMS);
  const warnedTags = warnings.flatMap(
    (warning) => /mentions the tag "(.+?)",/.exec(warning)?.[1].split('" or "') ?? warning,
  );
  expect(new Set(warnedTags)).toEqual(new Set(['master', 'anti_magic']));
});

/** Returns the kind of opponent whose attacks or ability exercise a defence. */
function opponentFor({ tag, takes, less, evades }) {
  if (evades) return 'bomber';
  if (takes === 'all' && less === 0) return 'stunner';
  return tag === 'spell' ? 'caster' : 'archer';
}

describe.each(SYSTEMS)('under %s', { tags: 'long' }, (system) => {
  test.each(NAMES)('each ability and defence of %s is used, and moves the odds the right way', (name) => {
    const { abilities, defences } = monsterOf(encounterOf(name, system, {})).sheet;
    abilities.forEach(({ name: ability }, index) => {
      const setup = { ...SETUPS[ability], ...SETUPS[`${name}.${ability}`] };
      const { without = [], hurts, judgedBy } = setup;
      const encounter = encounterOf(name, system, setup);
      const [withIt, withoutIt] = [without, [...without, ability]].map((names) =>
        fightRunner(encounter, disabling(names)),
      );
      const [better, worse] = hurts ? [withoutIt, withIt] : [withIt, withoutIt];
      expect.soft(advantageZScore(better, worse, judgedBy), ability).toBeGreaterThanOrEqual(SIGNIFICANT_Z);
      expect.soft(withIt.uses(index), `uses of ${ability}`).toBeGreaterThan(0);
    });
    defences.forEach((defence, index) => {
      const { tag, takes, less } = defence;
      const tags = tag === 'weapon' ? [] : [tag, 'magic'];
      const encounter = encounterOf(name, system, { party: [opponentFor(defence)], tags, hp: 200 });
      const [withDefence, withoutDefence] = [
        fightRunner(encounter),
        fightRunner(encounter, (sheet) => sheet.defences.splice(index, 1)),
      ];
      const [better, worse] =
        takes === 'double' || less < 0 ? [withoutDefence, withDefence] : [withDefence, withoutDefence];
      expect.soft(advantageZScore(better, worse), `the defence against ${tag}`).toBeGreaterThanOrEqual(SIGNIFICANT_Z);
    });
  });
});

test('a hero who can dispel does better against the flying sword, and never tries it on a goat', () => {
  const creatures = { mage: { extends: 'fighter', abilities: ['dispel'] } };
  const matchupsOf = (hero, foe) => {
    const sides = { party: { members: { [hero]: 1 } }, foes: { members: { [foe]: 1 } } };
    const draft = { version: 2, include: ['library/heroes.yaml', 'library/classics.yaml'], creatures, sides };
    return openScenario('scenarios/dispel.yaml', { draft: JSON.stringify(draft) }).matchups;
  };
  const [withIt, withoutIt] = ['mage', 'fighter'].map((hero) => matchupsOf(hero, 'flying_sword'));
  for (const index of SYSTEMS.keys())
    expect(
      advantageZScore(fightRunner(withoutIt[index].encounter), fightRunner(withIt[index].encounter)),
    ).toBeGreaterThanOrEqual(SIGNIFICANT_Z);
  for (const matchup of matchupsOf('mage', 'goat'))
    expect(abilityRows(tally(matchup, 20)).find(({ ability }) => ability === 'dispel').value).toBe(0);
});
