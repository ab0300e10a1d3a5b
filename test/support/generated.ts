import fc from 'fast-check';

/**
 * fast-check generators of small, valid scenarios. Each scenario is an object with the sides `party` and `foes`, and
 * stats under both systems. Load one with `load(JSON.stringify(scenario))`.
 */

const between = (min, max) => fc.integer({ min, max });
const oneOf = (...values) => fc.constantFrom(...values);
/** Generates objects that have every key of `required`, and some keys of `optional`. */
const record = (required, optional = {}) =>
  fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required), noNullPrototype: true });

const target = oneOf('weakest', 'strongest', 'random', 'first', 'deadliest');
const damage = oneOf('low', 'moderate', 'high', 3, '1d4+1', '2d3');

const rules = record({
  arse: record(
    {},
    {
      damage: oneOf('rolled', 'static'),
      untrained: oneOf('once', 'doubled'),
      hopeless: oneOf('lucky', 'fail'),
      downed: oneOf('unconscious', 'conscious'),
      npc_death: oneOf('at_zero', 'as_pc'),
      critical_misses: fc.boolean(),
    },
  ),
  smart: record({}, { turn_order: oneOf('random', 'listed', 'simultaneous'), carry_over: oneOf('pcs', 'all', 'none') }),
});

const arseBlock = (maxHp, weapons, more = {}) =>
  record(
    {
      stats: record({ alpha: between(1, 4), beta: between(0, 3) }),
      skills: record({ melee: between(0, 3), ranged: between(0, 3) }),
      def: between(2, 5),
      hp: between(1, maxHp),
      weapons,
    },
    { spd: between(3, 8), ...more },
  );

const smartBlock = (maxHp, more = {}) =>
  record(
    { skill: between(1, 5), armour: between(0, 2), resilience: between(1, Math.ceil(maxHp / 3)) },
    { magic: between(0, 3), ...more },
  );

const sword = record({ damage }, { natural: fc.boolean() });
const bow = record({ damage, skill: oneOf('ranged') }, { range: between(5, 30), ammo: between(1, 4) });

const abilities = (resist) =>
  record(
    {},
    {
      regenerate: oneOf({ when: 'turn_start', effects: [{ heal: 1 }] }),
      roar: oneOf({ recharge: 5, targets: { foes: 2 }, resist, effects: [{ lose_turns: 1 }] }),
      breath: oneOf({ uses: 1, targets: 'foes', effects: [{ damage: '1d3' }] }),
      venom: oneOf({ when: 'hit', targets: 'victim', effects: [{ damage: 1, rounds: 2 }] }),
      thorns: oneOf({ when: 'is_hit', targets: 'attacker', effects: [{ damage: 1 }] }),
      mend: oneOf({ cooldown: 2, targets: { allies: 1 }, effects: [{ heal: 2 }] }),
      rage: oneOf({ when: { hp_below: '50%' }, targets: 'self', effects: [{ modify: { to_hit: 1 } }] }),
    },
  );

function scenarios(creature, member, { kinds, top = {} }) {
  const side = (names) =>
    record({
      members: record({ [names[0]]: member }, Object.fromEntries(names.slice(1, kinds).map((name) => [name, member]))),
      tactics: record({ target }),
    });
  return record(
    {
      seed: between(0, 1000),
      max_rounds: between(10, 30),
      rules,
      creatures: record({ knight: creature, squire: creature, brute: creature, imp: creature }),
      sides: record({ party: side(['knight', 'squire']), foes: side(['brute', 'imp']) }),
    },
    top,
  );
}

/**
 * Generates melee fights without abilities. A side has up to `kinds` (1 or 2) members, of up to `count` creatures each.
 */
export const plainScenarios = ({ kinds = 2, count = 2, hp = 12 } = {}) =>
  scenarios(record({ arse: arseBlock(hp, record({ sword })), smart: smartBlock(hp) }), between(1, count), { kinds });

const orders = record({}, { flee_below: oneOf('30%'), finish_downed: fc.boolean(), keep_distance: between(0, 10) });
const positionedMember = (count) =>
  record({ count: between(1, count) }, { arrives: between(1, 3), behind: between(0, 6), start_hp: oneOf('50%') });
const battlefieldKeys = {
  distance: between(0, 20),
  frontage: between(1, 2),
  room: between(0, 8),
  surprise: record({ by: oneOf('party', 'foes') }),
};

/** Generates fights with abilities, spells, bows, distance, reinforcements, morale and surprise. */
export const richScenarios = ({ kinds = 2, count = 2, hp = 12 } = {}) =>
  scenarios(
    record(
      {
        arse: arseBlock(hp, record({ sword }, { bow }), {
          damage_reduction: between(0, 1),
          abilities: abilities({ skill: 'melee', difficulty: 'hard' }),
        }),
        smart: smartBlock(hp, {
          attacks: between(1, 2),
          spells: fc.subarray(['magic_missiles', 'stinking_cloud', 'healing']),
          abilities: abilities({ roll: 'feat' }),
        }),
      },
      { tactics: orders },
    ),
    positionedMember(count),
    { kinds, top: battlefieldKeys },
  );

/**
 * Generates two abilities, each any valid mix of trigger, targets, effects and limit. `more` adds a system's own keys.
 */
export function anyAbilities(check, minion, more = record({})) {
  const harmful = oneOf(
    { damage: '1d3' },
    { damage: 1, rounds: 2 },
    { lose_turns: '1d2' },
    { attack: 2 },
    { modify: { to_hit: -1, attacks: -1 }, rounds: 1 },
  );
  const helpful = oneOf(
    { heal: '1d6' },
    { heal: 1, rounds: 3 },
    { modify: { attacks: 1, damage_reduction: 1 }, rounds: 2 },
  );
  const sideEffects = oneOf([], [{ summon: { creature: minion, reserve: 2 } }], [{ damage: 1, to: 'self' }]);
  const targeted = (effect, ...targets) =>
    fc.record({ targets: oneOf(...targets), effects: fc.array(effect, { minLength: 1, maxLength: 2 }) });
  const ability = fc
    .tuple(
      oneOf('action', 'action', 'fight_start', 'turn_start', 'hit', 'is_hit', { hp_below: '60%' }, 'down', 'death'),
      fc.oneof(
        targeted(harmful, { foes: 1 }, { foes: 2 }, 'everyone'),
        targeted(helpful, { allies: 1 }, 'allies', 'fallen'),
      ),
      oneOf({}, { uses: 1 }, { cooldown: 1 }, { recharge: 4 }, { repeat: 2 }, { resist: { ...check, halves: true } }),
      sideEffects,
      more,
    )
    .map(([when, { targets, effects }, keys, extraEffects, { action, ...rest }]) => ({
      when,
      targets,
      ...keys,
      ...rest,
      ...(when === 'action' && action && { action }),
      effects: when === 'death' ? effects : [...effects, ...extraEffects],
    }));
  return fc.record({ one: ability, two: ability }, { noNullPrototype: true });
}

const anyWeapons = record(
  {},
  {
    sword,
    pike: record({ damage, reach: between(2, 3) }),
    claws: record({ damage, natural: oneOf(true), attacks: between(2, 3) }),
    bow: record(
      { damage, skill: oneOf('ranged') },
      { range: between(3, 30), ammo: between(1, 4), reload: between(1, 2), attacks: oneOf(2) },
    ),
  },
);

/**
 * Generates what `richScenarios` does, plus reach, reloading, loads, summoning, and abilities that cost lesser actions.
 */
export const wildScenarios = ({ kinds = 2, count = 2, hp = 12 } = {}) =>
  scenarios(
    record(
      {
        arse: arseBlock(hp, anyWeapons, {
          load: oneOf(25),
          posture: oneOf('crouching'),
          abilities: anyAbilities(
            { skill: 'melee', difficulty: 'hard' },
            'zombie',
            record({}, { action: oneOf('move', 'minor'), range: between(1, 8) }),
          ),
        }),
        smart: smartBlock(hp, {
          attacks: between(1, 3),
          spells: fc.subarray(['magic_missiles', 'stinking_cloud', 'healing']),
          abilities: anyAbilities({ roll: 'feat' }, 'zombie'),
        }),
      },
      { tactics: orders },
    ),
    positionedMember(count),
    { kinds, top: battlefieldKeys },
  );

const states = (check) => ({
  held: { forbids: ['move'], modify: { to_hit: -1 }, until: { escapes: check, helped: true, source_falls: true } },
  asleep: { forbids: ['turns', 'reactions'], tags: ['mind'], rounds: 2, until: ['hurt', 'helped'] },
  afraid: {
    forbids: ['attack', 'abilities'],
    tags: ['mind'],
    until: { passes: check },
    // biome-ignore lint/suspicious/noThenProperty: the scenario's word
    then: 'wary',
  },
  wary: { defences: { mind: 'none' } },
  burning: { damage: 1, tags: ['fire'], forbids: ['healing'], rounds: 2, until: 'escapes' },
  swallowed: { forbids: ['move', 'targeted', 'others'], damage: 1, rounds: 2, until: 'source_falls' },
  unseen: { forbids: ['targeted'], modify: { to_hit: 1 }, rounds: 2, until: 'attacks' },
  flying: { forbids: ['melee'], rounds: 2 },
  charmed: { forbids: ['attack_source'], tags: ['mind'], until: { hurt: check, source_falls: true } },
  // biome-ignore lint/suspicious/noThenProperty: the scenario's word
  dazed: { modify: { to_hit: -2 }, rounds: 1, then: 'reeling' },
  latched: { forbids: ['leave_source'], until: { escapes: true, source_falls: true } },
  reeling: {
    defences: { melee: { to_be_hit: 2, critical: true }, ranged: { to_be_hit: -2 } },
    until: { passes: check },
    else: 'dazed',
  },
  nimble: { forbids: ['free_attacks'], until: { source_hurt: check } },
  cowed: { forbids: ['approach'], rounds: 2, until: { if: { not: { within: 6 } } } },
  lured: {
    must: 'approach',
    rounds: 2,
    until: { hurt: { if: { not: { suffers: 'lured' } } }, if: { target: { state: 'asleep' } } },
  },
  turned: { must: 'attack_allies', forbids: ['reactions', 'free_attacks'], rounds: 1 },
  berserk: { must: 'attack_nearest', until: 'source_turn_ends' },
  webbed: { forbids: ['move'], until: { cut: { hp: 3, defences: { fire: 'double' } } } },
  choking: { damage: 1, modify: { to_hit: -1 } },
  enfeebled: { modify: { to_hit: -1 }, until: { source_uses: 'fire' } },
  shaken: { modify: { to_hit: -1 }, until: 'source_turn_starts' },
  sluggish: { forbids: ['full_speed', 'minor_action'], rounds: 2 },
  ghostly: { forbids: ['blocked'], rounds: 2 },
  routed: { must: 'flee', forbids: ['reactions'], rounds: 1 },
  bleeding: { max_stacks: 3, damage: 1, modify: { to_hit: -1 }, rounds: 2, until: 'helped', one_at_a_time: true },
  stony: { defences: { weapon: 'half' }, heal: 1, rounds: 2 },
});

const anyCondition = oneOf(
  { hp_above: '40%' },
  { not: { hurt_by: 'fire' } },
  { any: [{ round_at_least: 2 }, { run_up: true }] },
  { target: { not: { state: 'held' } } },
  { not: { causes: ['held', 'swallowed'] } },
  { ally_beside_target: true },
  { hurt_this_turn: 2 },
  { not: { causes: 'held', victims_at_least: 2 } },
  { target: { loses_turn: false } },
  { own_turn: true },
  { not: { target: { holding: 'fire' } } },
  { not: { state: 'bleeding', stacks_at_least: 2 } },
  { target: { hp_at_most: 4 } },
  { all: [{ round_at_most: 2 }, { target: { not: { tag: 'mind' } } }] },
);

/** Generates one ability from the full homebrew vocabulary, with one of `triggers`. */
function homebrewAbility(check, more = record({}), triggers = TRIGGERS) {
  const zone = (metres, drift) => (check === CHECKS.arse ? { zone: metres, drift } : {});
  const harmful = oneOf(
    ...[
      'held',
      'asleep',
      'afraid',
      'burning',
      'swallowed',
      'charmed',
      'reeling',
      'cowed',
      'lured',
      'routed',
      'turned',
      'berserk',
      'webbed',
      'shaken',
      'enfeebled',
      'sluggish',
      'latched',
      'bleeding',
    ].map((state) => ({ state })),
    { damage: '1d2', tags: ['fire'] },
    { damage: 2, tags: ['nonlethal'] },
    { attack: 1, with: 'bite' },
    { push: 2, damage: 1 },
    { pull: 3, state: 'held' },
    { state: 'bleeding', stacks: '1d2' },
    { corrode: 1, breaks_at: 2 },
    { attack: 1, sets_off_hit: true },
    { move: 3, toward: true },
    { drain: { hp: 1 } },
    { drain: { to_hit: '1d2' } },
    { drain: { hp: 2 }, down_to: 2 },
    { drain: { damage_reduction: 1 }, fatal: true, if: { target: { hp_below: '50%' } } },
    { damage: 2, ignores_armour: true },
    { flee: true },
    { flee: true, rounds: 1, tags: ['mind'] },
    { leave: true, if: { hp_below: '30%' } },
    { take_out: true, if: { target: { hp_below: '50%' } } },
    { kill: true, if: { target: { state: 'asleep' } } },
  );
  const helpful = oneOf(
    ...['unseen', 'flying', 'stony', 'nimble', 'ghostly'].map((state) => ({ state })),
    { end: ['mind', 'held', 'burning'] },
    { end: 'bleeding', stacks: 1 },
    { teleport: 5 },
    { move: 4 },
    { heal: 2 },
  );
  const targeted = (effect, ...targets) =>
    record({ targets: oneOf(...targets), effects: fc.array(effect, { minLength: 1, maxLength: 2 }) });
  const limit = oneOf({ uses: 1 }, { cooldown: 1 }, { recharge: 4 }, { pool: 'guile' }, { pool: 'guile', cost: 2 }, {});
  return fc
    .tuple(
      record({ when: oneOf(...triggers) }, { if: anyCondition }),
      fc.oneof(
        targeted(harmful, { foes: 1 }, 'foes'),
        targeted(helpful, 'self', { allies: 1 }, { other_allies: 1 }),
        oneOf(
          { targets: { foes: 1 }, effects: [{ damage: 2 }, { state: 'cowed', instead: true }] },
          { targets: { foes: 1 }, effects: [{ state: 'choking', rounds: 2, ...zone(2) }] },
          { targets: { everyone: 1 }, effects: [{ state: 'choking', until: 'source_hurt', ...zone(1, 2) }] },
          { targets: { foes: 1 }, effects: [{ damage: 1 }, { damage: 'extra_damage', to: 'self' }] },
        ),
      ),
      limit,
      fc.boolean(),
      more,
    )
    .map(([trigger, targeting, keys, resists, { action, area, ...rest }]) => ({
      ...trigger,
      ...targeting,
      ...keys,
      ...rest,
      ...(trigger.when === 'action' && action && { action }),
      ...(targeting.targets.foes && { area }),
      ...(resists && (targeting.targets.foes || targeting.targets === 'foes') && { resist: check }),
    }));
}

const TRIGGERS = [
  'action',
  'action',
  'fight_start',
  'turn_start',
  'turn_end',
  'before_foes_turn',
  'after_foes_turn',
  'hit',
  'is_hit',
  'is_hurt',
  'misses',
  'is_missed',
  'fells',
  'down',
];

/** Generates an ability that is always on, or that interrupts a hit, a fall or a failed check. */
const passiveOrReaction = (parry) =>
  oneOf(
    { when: 'always', if: { ally_beside_target: true }, effects: [{ modify: { to_hit: 1 } }] },
    { when: 'always', targets: 'foes', effects: [{ modify: { to_hit: -1 } }] },
    { when: 'always', targets: 'foes', effects: [{ modify: { to_hit: -2 } }] },
    { when: 'always', targets: 'foes', if: { not: { state: 'dazed' } }, effects: [{ state: 'dazed' }] },
    { when: 'always', targets: 'self', if: { hp_below: '50%' }, effects: [{ state: 'stony' }] },
    { when: 'about_to_be_hit', cooldown: 1, ...parry },
    { when: 'about_to_be_hit', pool: 'guile', if: { by: ['weapon', 'fire'] }, effects: [{ prevent: true }] },
    { when: 'about_to_be_hit', uses: 2, targets: 'attacker', effects: [{ attack: 1 }] },
    { when: 'about_to_fall', uses: 1, if: { damage_at_most: 3 }, effects: [{ prevent: true }] },
    { when: 'about_to_fall', uses: 1, targets: 'self', effects: [{ prevent: true }, { heal: 2 }] },
    {
      when: 'is_hurt',
      pool: 'guile',
      targets: 'attacker',
      effects: [{ damage: 1 }, { heal: 'extra_damage', to: 'self' }],
    },
    { when: 'about_to_be_hit', uses: 1, if: { by: ['fire', 'mind'] }, effects: [{ reflect: true }] },
    { when: 'always', if: { not: { within: 2 } }, effects: [{ modify: { to_hit: -1 } }] },
    { when: 'before_foes_ability', uses: 1, effects: [{ prevent: true }] },
    { when: 'before_foes_ability', effects: [{ attack: 1 }, { state: 'cowed', until: 'turn_starts' }] },
    { when: 'about_to_be_hit', chance: '50%', effects: [{ reflect: true }] },
    { when: 'about_to_fail', uses: 1, effects: [{ prevent: true }] },
  );

function homebrewKeys(check, parry, more) {
  const takes = oneOf('none', 'half', 'double', 'heals', 1, -1);
  return {
    defences: record(
      {},
      { fire: takes, mind: oneOf('none', { resist: 2 }), weapon: oneOf({ takes: 'half', except: 'fire' }) },
    ),
    pools: record({
      guile: fc
        .tuple(between(1, 2), oneOf({}, { each_round: true }, { each_turn: true }))
        .map(([uses, refill]) => ({ uses, ...refill })),
    }),
    routine: oneOf(undefined, ['bite', 'torch'], ['bite or torch', 'trick', 'bite']),
    abilities: record(
      { trick: homebrewAbility(check, more, ['action']) },
      { knack: homebrewAbility(check, more), reflex: passiveOrReaction(parry) },
    ),
  };
}

const CHECKS = { arse: { skill: 'melee', difficulty: 'hard' }, smart: { roll: 'feat' } };

/** Generates fights with tags, defences, states, conditions, routines and pools, and their triggers and effects. */
export function homebrewScenarios({ kinds = 2, count = 2, hp = 12 } = {}) {
  const torch = (keys) => record({ tags: oneOf(['fire']), ...keys }, { if: anyCondition });
  const space = record({}, { action: oneOf('move', 'minor'), range: between(1, 8), area: between(0, 2) });
  const creature = fc
    .tuple(
      arseBlock(
        hp,
        record(
          { bite: record({ damage, natural: oneOf(true) }), torch: torch({ damage: oneOf(2) }) },
          { fists: oneOf(null) },
        ),
      ),
      record(homebrewKeys(CHECKS.arse, { effects: [{ modify: { def: 2 } }] }, space)),
      smartBlock(hp),
      record({
        weapons: record({ bite: oneOf(0, 1), torch: torch({}) }),
        ...homebrewKeys(CHECKS.smart, { targets: 'attacker', effects: [{ modify: { to_hit: -1 } }] }),
      }),
    )
    .map(([arse, arseHomebrew, smart, smartHomebrew]) => ({
      arse: { ...arse, ...arseHomebrew },
      smart: { ...smart, ...smartHomebrew },
    }));
  return scenarios(creature, positionedMember(count), { kinds, top: battlefieldKeys }).map((scenario) => ({
    ...scenario,
    states: states({ ...CHECKS.arse, ...CHECKS.smart }),
  }));
}

/** Sets the play level of both sides. Scenarios with an odd seed also lose their targeting orders. */
export function withPlayLevel(play, scenario) {
  const side = ({ members, tactics }) => ({ members, tactics: { ...(scenario.seed % 2 === 0 && tactics), play } });
  return { ...scenario, sides: { party: side(scenario.sides.party), foes: side(scenario.sides.foes) } };
}
