import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { BUILT_IN_TAGS } from '../../../src/abilities/read/tags.js';
import { openScenario } from '../../../src/cli/input/disk.js';
import { statBlockOf } from '../../../src/report/creatures/stat-block.js';
import { parseOverride } from '../../../src/scenario/resolve/overrides.js';
import { scenarioJsonSchema } from '../../../src/scenario/schema/json-schema.js';
import { FLAG_WORDS } from '../../../src/schema/fields.js';
import { DAMAGE_CLASSES } from '../../../src/systems/arse/damage.js';
import { ROLES } from '../../../src/systems/arse/read/example-skills.js';
import { load } from '../../support/scenarios.js';

const HARD = '{ skill: endurance, difficulty: hard }';

const STATES = `
  berserk: { must: attack_nearest }
  marked: {}
  wary: { defences: { mind: none } }
  held:
    tags: [grip]
    modify: { def: -1 }
    forbids: [move, attack]
    until: { escapes: { skill: strength, difficulty: very_hard, action: move }, helped: ${HARD}, source_falls: true }
  asleep: { forbids: [turns, reactions], rounds: 3, until: { hurt: true, passes: ${HARD} }, then: wary }
  charmed: { forbids: [attack_source], damage: 1, ignores_armour: true, until: { hurt: ${HARD} } }
  turned: { must: attack_allies, forbids: [full_speed, minor_action, blocked] }
  nimble: { forbids: [free_attacks], until: { source_hurt: ${HARD} } }
  reeling: { defences: { melee: { to_be_hit: 2, critical: true }, ranged: { to_be_hit: -1 } }, until: { passes: ${HARD} }, else: eaten }
  bleeding: { max_stacks: 5, damage: 1, modify: { def: -1 } }
  cowed: { forbids: [approach], until: { if: { not: { within: 9 } } } }
  lured: { must: approach, until: { hurt: { if: { not: { suffers: lured } } } } }
  routed: { must: flee, rounds: 2 }
  latched: { forbids: [leave_source], until: source_falls, then: faint }
  faint: { modify: { def: -1 }, rounds: 2, then: itching }
  itching: { until: hurt, then: faint }
  eaten: { forbids: [move, others, targeted], damage: low }
  hidden: { forbids: [abilities, healing, melee], heal: 1, until: attacks }`;

/** Each entry is an ability's YAML and the text expected for it. */
const ABILITIES = [
  [
    'when: before_foes_ability, range: 18, effects: [{ prevent: true }]',
    'When a foe is about to use an ability or spell, for that foe, if within 18 m, it cancels the attempt.',
  ],
  [
    'when: before_foes_turn, resist: { skill: endurance, difficulty: hard, even_if_down: true }, effects: [{ damage: 2 }, { modify: { to_hit: -2 }, rounds: 1, instead: true }]',
    'At the start of each foe’s turn, that foe must pass a Hard endurance check (even if down) or take 2 damage. That foe may choose to avoid all this, unless about to lose a turn, and then that foe has −2 to hit until the end of this turn.',
  ],
  [
    'when: about_to_be_hit, if: { by: spell }, effects: [{ reflect: true }]',
    'When a spell would hit it, it is unharmed, and the blow strikes the attacker instead.',
  ],
  [
    'when: before_foes_ability, range: 18, if: { by: spell }, resist: { skill: endurance, difficulty: hard }, effects: [{ prevent: true }]',
    'When a foe is about to use a spell, that foe, if within 18 m, attempts a Hard endurance check. On a failure, it cancels the attempt.',
  ],
  [
    'effects: [{ state: lured, until: turn_starts }]',
    'Standard action. One foe at any range becomes Lured. While Lured, they do nothing but walk toward this creature while it stands. Lured ends when their next turn starts.',
  ],
  [
    'tags: [focus], effects: [{ state: lured, until: { source_uses: focus } }]',
    'Standard action. One foe at any range becomes Lured. While Lured, they do nothing but walk toward this creature while it stands. Lured ends when this creature next uses any focus ability. Counts as focus.',
  ],
  [
    'targets: { other_allies: 1 }, range: 1, effects: [{ heal: 3 }]',
    'Standard action. One other ally within 1 m regains 3 HP. Friends who are down count as allies.',
  ],
  [
    'when: fells, targets: { foes: 1 }, if: { own_turn: true }, effects: [{ attack: 1, sets_off_hit: true }]',
    'When it fells a foe, if the turn is its own, it attacks one foe in reach (with the usual effects of a hit).',
  ],
  [
    'action: minor, targets: { foes: 1 }, effects: [{ move: 6, toward: true }]',
    'Minor action, once a turn. It moves up to 6 m toward one foe at any range.',
  ],
  [
    'when: hit, if: { target: { loses_turn: true } }, effects: [{ drain: { def: 1, hp: 2 }, permanent: true }]',
    'When it hits, a victim who will lose their next turn suffers a cumulative −1 DEF for good and loses 2 maximum HP for good (dying if none is left).',
  ],
  [
    'when: hit, effects: [{ state: bleeding, stacks: 1d3 }]',
    'When it hits, the victim gains 1d3 stacks of Bleeding for the rest of the fight. While Bleeding, they have −1 DEF per stack and take 1 damage per stack as each of their turns starts. Bleeding stacks up to 5 times.',
  ],
  [
    'if: { state: bleeding, stacks_at_least: 3 }, effects: [{ end: bleeding, stacks: 1 }]',
    'Standard action, if it has at least three stacks of Bleeding. It loses one stack of Bleeding.',
  ],
  [
    'effects: [{ state: cowed }]',
    'Standard action. One foe at any range becomes Cowed. While Cowed, they cannot move nearer to this creature. Cowed ends when this creature is more than 9 m from the victim.',
  ],
  [
    'effects: [{ state: lured }]',
    'Standard action. One foe at any range becomes Lured. While Lured, they do nothing but walk toward this creature while it stands. Lured ends when they are hurt (if the victim is not Lured by the attacker).',
  ],
  [
    'effects: [{ state: routed }]',
    'Standard action. One foe at any range becomes Routed for their next two turns. While Routed (fleeing), they do nothing but flee.',
  ],
  ['when: misses, effects: [{ damage: 2 }]', 'When it misses, the victim takes 2 damage.'],
  [
    'when: is_missed, if: { by: melee }, effects: [{ damage: 2 }]',
    'When a melee attack misses it, the attacker takes 2 damage.',
  ],
  [
    'when: is_hit, if: { by: metal }, effects: [{ corrode: 1, breaks_at: 5 }]',
    'When an attack that counts as metal hits it and leaves it standing, the attacker has their weapon corroded (it gets −1 to weapon damage for good, and it breaks at −5).',
  ],
  [
    'range: 1, if: { target: { holding: metal } }, effects: [{ corrode: 1 }]',
    'Standard action. One foe within 1 m who holds a weapon that counts as metal has their drawn weapon corroded (it gets −1 to weapon damage for good).',
  ],
  [
    'when: is_hurt, if: { within: 2 }, effects: [{ damage: 2 }, { heal: extra_damage, to: self }]',
    'When it loses HP and stays standing, if the attacker is within 2 m of it, the attacker takes 2 damage, and it regains HP equal to this ability’s own damage.',
  ],
  [
    'when: about_to_fall, targets: self, resist: { skill: endurance, difficulty: easy, harder_per_damage: 2 }, effects: [{ prevent: true, if: { resisted: true } }]',
    'When damage would fell it, it attempts an Easy endurance check (at −1 for every 2 damage of the blow). On a pass, it stays standing with 1 HP.',
  ],
  [
    'targets: self, if: { hp_at_most: 5 }, resist: { skill: endurance, difficulty: hard }, effects: [{ state: nimble, if: { resisted: true } }]',
    'Standard action, if it has 5 HP or less. It attempts a Hard endurance check. On a pass, it becomes Nimble. While Nimble, it cannot be attacked for leaving a foe’s reach. Nimble ends when it is hurt and then fails a Hard endurance check.',
  ],
  [
    'when: fells, targets: self, if: { target: { dead: true } }, effects: [{ heal: 3 }]',
    'When it fells a foe, if the victim is dead, it regains 3 HP.',
  ],
  [
    'when: before_foes_turn, range: 9, resist: { skill: endurance, difficulty: hard }, effects: [{ modify: { to_hit: -1 }, rounds: 1 }]',
    'At the start of each foe’s turn, that foe, if within 9 m, must pass a Hard endurance check or have −1 to hit until the end of this turn.',
  ],
  [
    'when: after_foes_turn, targets: active_foe, if: { hurt_this_turn: 6 }, effects: [{ end: eaten }]',
    'After each foe’s turn, if it has lost 6 HP or more this turn, that foe ceases to be Eaten.',
  ],
  [
    'effects: [{ state: charmed }]',
    'Standard action. One foe at any range becomes Charmed. While Charmed, they take 1 damage that ignores armour as each of their turns starts and cannot attack this creature. Charmed ends when they are hurt and then pass a Hard endurance check.',
  ],
  ['targets: foes, effects: [{ flee: true }]', 'Standard action. Every foe flees from the fight.'],
  [
    'effects: [{ flee: true, rounds: 2, until: hurt }]',
    'Standard action. One foe at any range does nothing but flee for their next two turns. The fleeing ends sooner if they are hurt.',
  ],
  [
    'area: 3, area_targets: 2, effects: [{ damage: 2, ignores_armour: true }, { drain: { def: 1d4 } }]',
    'Standard action. One foe at any range takes 2 damage that ignores armour and suffers a cumulative −1d4 DEF until a night’s rest. Foes within 3 m of the target are caught too, the nearest first, up to two in all.',
  ],
  [
    'when: action, action: standard, range: 8, area: 2, recharge: 5, tags: [fire, spell], targets: { foes: 3 }, resist: { skill: acrobatics, difficulty: easy, halves: true }, effects: [{ damage: very_high }]',
    'Standard action. Each of up to three foes within 8 m must pass an Easy acrobatics check or take 2d6 fire damage; a pass means half damage. Foes within 2 m of a target are caught too, the nearest first, up to three in all for each. Also counts as a spell. Recharges on a d6 of 5 or more, rolled as each of its turns starts.',
  ],
  [
    'action: minor, pool: guile, cost: 2, targets: { allies: 1 }, effects: [{ heal: 1d6 }, { end: grip }]',
    'Minor action, once a turn. One ally at any range regains 1d6 HP and sheds any state that counts as grip. It counts as its own ally, as do friends who are down. Costs two points of Guile.',
  ],
  [
    'action: move, cooldown: 2, uses: 3, effects: [{ teleport: 6 }, { end: hidden }]',
    'Move action. It teleports up to 6 m and ceases to be Hidden. Usable three times a day. Two turns of its own must pass between uses.',
  ],
  ['action: minor, effects: [{ move: 6 }]', 'Minor action, once a turn. It moves up to 6 m.'],
  [
    'when: hit, targets: victim, effects: [{ state: reeling }]',
    'When it hits, the victim becomes Reeling. While Reeling, they are 2 easier to hit with melee attacks, take a critical hit, where the rules have them, whenever hit by melee attacks, and are 1 harder to hit with ranged attacks. Reeling ends with a Hard endurance check at the end of their first turn under it. If the check to end Reeling fails, they are Eaten for the rest of the fight. While Eaten, they take 1d3 damage as each of their turns starts, go where this creature goes, and cannot move, be targeted by anyone but this creature or target anyone else.',
  ],
  [
    'repeat: 2, targets: { everyone: 2 }, effects: [{ damage: moderate, rounds: 2, tags: [nonlethal] }]',
    'Standard action. Each of up to two other creatures (friend or foe) at any range takes 1d6 damage as each of their next two turns starts. This happens twice, with targets picked afresh. Its damage is nonlethal, and stops at 0 HP.',
  ],
  [
    'targets: fallen, effects: [{ heal: 2, rounds: 1 }]',
    'Standard action. Every downed ally regains 2 HP as their next turn starts.',
  ],
  [
    'targets: fallen_foes, resist: { skill: empathy, against: intimidate, factors: [-1] }, effects: [{ kill: true }, { heal: 2, to: self }]',
    'Standard action. Every downed foe attempts an empathy check at −1 against its intimidate of 5. On a failure, the target dies, and it regains 2 HP.',
  ],
  ['targets: self, effects: [{ leave: true }]', 'Standard action. It leaves the fight.'],
  [
    'effects: [{ state: turned }]',
    'Standard action. One foe at any range becomes Turned for the rest of the fight. While Turned, they fight against their own side, as this creature commands, and cannot move at more than half speed, use an ability as a minor action (it takes a standard action instead) or be blocked by a foe in the way.',
  ],
  [
    'resist: { skill: endurance, difficulty: impossible }, effects: [{ lose_turns: 2 }, { take_out: true, if: { failed_by: 3 } }, { state: marked, to: target, if: { resisted: true } }]',
    'Standard action. One foe at any range must pass an Impossible endurance check or lose their next two turns. If the roll fails by 3 or more, the target drops to 0 HP, down but alive. On a pass, the target becomes Marked for the rest of the fight.',
  ],
  [
    'when: always, range: 3, targets: allies, if: { target: { tag: undead } }, effects: [{ modify: { to_hit: 1, damage: 2 } }]',
    'While it stands, every ally within 3 m who counts as undead has +1 to hit and +2 to weapon damage. It counts as its own ally.',
  ],
  [
    'when: fight_start, targets: self, effects: [{ state: hidden }]',
    'As it enters the fight, it becomes Hidden. While Hidden, it regains 1 HP as each of its turns starts, and cannot spend an action on an ability or spell, be healed, or strike or be struck in melee (except with others who are so placed). Hidden ends when it attacks.',
  ],
  [
    'when: turn_start, effects: [{ modify: { spd: 2, attacks: 1, damage_reduction: 1, checks: 1 }, rounds: 1 }]',
    'At the start of each of its turns, it has +2 SPD, +1 damage reduction, +1 to the number of attacks and +1 on checks until the end of this turn.',
  ],
  [
    'when: turn_end, effects: [{ summon: { creature: orc, count: 1d3, reserve: 6 } }]',
    'At the end of each of its turns, it summons 1d3 × Orc (six a day at most).',
  ],
  [
    'when: after_foes_turn, effects: [{ attack: 2, with: claw }]',
    'After each foe’s turn, it attacks one foe in reach twice with its claw.',
  ],
  [
    'when: hit, weapon: bite, targets: victim, effects: [{ pull: 2 }, { state: held }]',
    'When it hits with its bite, the victim is pulled 2 m nearer and becomes Held. While Held (grip), they have −1 DEF, and cannot move or attack. Held ends when they spend a move action and pass a Very Hard strength check, a friend within reach spends a standard action and passes a Hard endurance check, or this creature falls.',
  ],
  [
    'when: hit, resist: { skill: endurance, difficulty: moderate }, effects: [{ state: asleep }]',
    'When it hits, the victim must pass a Moderate endurance check or become Asleep for their next three turns. While Asleep, they cannot take turns or react. Asleep ends sooner if they are hurt or they pass a Hard endurance check at the end of one of their turns. After Asleep, they are Wary for the rest of the fight. While Wary, they are immune to mind effects.',
  ],
  [
    'when: hit, effects: [{ state: latched }]',
    'When it hits, the victim becomes Latched. While Latched, they cannot move away from this creature (it clings on, and goes where they go). Latched ends when this creature falls. After Latched, they are Faint for two turns. While Faint, they have −1 DEF. After Faint, they are Itching. Itching ends when they are hurt. After Itching, they are Faint for two turns.',
  ],
  [
    'when: hit, effects: [{ drain: { hp: damage, alpha: 1, beta: 1, gamma: 1 } }]',
    'When it hits, the victim suffers a cumulative −1 strength (in attacks and checks), −1 agility (in attacks and checks) and −1 intelligence (in attacks and checks) until a night’s rest, and loses maximum HP equal to the damage until a night’s rest (dying if none is left).',
  ],
  [
    'when: hit, chance: 30%, effects: [{ heal: damage, to: self }]',
    'When it hits, it regains HP equal to the damage. Happens 30% of the time.',
  ],
  [
    'when: is_hit, range: 1, targets: attacker, if: { by: melee }, effects: [{ damage: high }, { push: 3 }]',
    'When a melee attack hits it and leaves it standing, an attacker within 1 m takes 1d6+3 damage and is pushed 3 m away.',
  ],
  ['when: hit, effects: [{ damage: 2, tags: [acid] }]', 'When it hits, the victim takes a further 2 acid damage.'],
  [
    'when: fells, effects: [{ state: eaten }]',
    'When it fells a foe, the victim becomes Eaten for the rest of the fight. While Eaten, they take 1d3 damage as each of their turns starts, go where this creature goes, and cannot move, be targeted by anyone but this creature or target anyone else.',
  ],
  [
    'when: about_to_be_hit, effects: [{ modify: { def: 2 } }]',
    'When an attack would hit it, it has +2 DEF for that attack.',
  ],
  [
    'when: about_to_be_hit, if: { by: fire }, effects: [{ prevent: true }]',
    'When an attack, ability or spell that counts as fire would hit it, it is spared instead.',
  ],
  [
    'when: about_to_fall, uses: 1, effects: [{ prevent: true }]',
    'When damage would fell it, it stays standing with 1 HP. Usable once a day.',
  ],
  ['when: about_to_fail, effects: [{ prevent: true }]', 'When it would fail a roll to resist, it passes instead.'],
  [
    'when: { hp_below: 25% }, targets: self, effects: [{ modify: { to_hit: 2 } }]',
    'The first time it stands below 25% HP, it has +2 to hit for the rest of the fight.',
  ],
  [
    'range: 9, effects: [{ state: marked, zone: 3, rounds: 4, until: source_falls }], targets: { foes: 1 }',
    'Standard action. It lays a zone, 3 m in radius, around one foe within 9 m; this stays in place for four rounds, and any foe in it is Marked (four at most, the nearest first). The zone ends sooner if this creature falls.',
  ],
  [
    'range: 9, effects: [{ state: marked, zone: 1, drift: 3, rounds: 2 }], targets: { foes: 1 }',
    'Standard action. It lays a zone, 1 m in radius, around one foe within 9 m; this drifts 3 m further away at the start of each of its turns, lasts for two rounds, and any foe in it is Marked (two at most, the nearest first).',
  ],
  [
    'when: about_to_be_hit, reaction: false, effects: [{ prevent: true }]',
    'When an attack would hit it, it is spared instead. Works even while it cannot react.',
  ],
  [
    'when: hit, targets: victim, effects: [{ state: bleeding, stacks: damage }]',
    'When it hits, the victim gains as many stacks of Bleeding as the damage for the rest of the fight. While Bleeding, they have −1 DEF per stack and take 1 damage per stack as each of their turns starts. Bleeding stacks up to 5 times.',
  ],
  [
    'when: hit, effects: [{ drain: { def: 1 }, down_to: 3, permanent: true }]',
    'When it hits, the victim suffers a cumulative −1 DEF for good (but not below 3).',
  ],
  [
    'when: hit, effects: [{ drain: { alpha: 1 }, fatal: true }, { damage: damage }]',
    'When it hits, the victim suffers a cumulative −1 strength (in attacks and checks) until a night’s rest (dying if none is left) and takes further damage equal to the damage just dealt.',
  ],
  [
    'when: is_hit, effects: [{ summon: { creature: zombie, reserve: 2, shares_hp: true } }]',
    'When an attack hits it and leaves it standing, it sheds one Zombie (two a day at most), and they share its present HP equally, as their new maximum.',
  ],
  [
    'when: hit, targets: victim, effects: [{ state: marked, until: { cut: { hp: 5, def: 2, defences: { fire: double } }, source_turn_starts: true } }]',
    'When it hits, the victim becomes Marked. Marked ends when what holds them is destroyed by attacks (it has 5 HP and DEF 2, and takes double damage from fire) or this creature’s next turn starts.',
  ],
  [
    'pool: [guile, spite], cost: [2, 1], effects: [{ state: berserk, until: source_turn_ends }]',
    'Standard action. One foe at any range becomes Berserk. While Berserk, they do nothing but attack whoever is nearest, friend or foe. Berserk ends when this creature’s next turn ends. Costs two points of Guile and one point of Spite.',
  ],
  [
    'range: 9, area: 1, targets: { foes: 1 }, resist: { skill: acrobatics, difficulty: hard }, effects: [{ teleport: 9, toward: true }, { damage: 2 }]',
    'Standard action. It teleports up to 9 m toward one foe within 9 m. The target must pass a Hard acrobatics check or take 2 damage. Foes within 1 m of the target are caught too, the nearest first, up to two in all.',
  ],
  ['when: down, effects: [{ heal: 5 }]', 'The first time it falls, it regains 5 HP.'],
  [
    'when: death, targets: foes, if: { any: [{ target: { tag: small } }, { ally_beside_target: true }] }, effects: [{ damage: 1 }]',
    'When it dies, every foe takes 1 damage. This works only where the target counts as small or it has an ally beside the target.',
  ],
];

/** Each entry is a condition's YAML and the clause expected after "if", in an `is_hit` ability. */
const CONDITIONS = [
  ['hp_below: 50%, hp_above: 10%', 'it is below half HP and is above 10% HP'],
  ['state: [held, marked]', 'it is Held or Marked'],
  ['not: { tag: [small, tiny] }', 'it does not count as small or tiny'],
  ['not: { tag: small, state: held }', 'it is not Held or does not count as small'],
  ['causes: held', 'it has someone Held'],
  ['not: { causes: held, victims_at_least: 2 }', 'it has fewer than two creatures Held'],
  ['suffers: held', 'it is Held by the attacker'],
  ['target: { suffers: held }', 'the attacker is Held by it'],
  ['not: { hurt_by: [fire, acid] }', 'it has not been hurt by fire or acid since its last turn'],
  ['run_up: 3', 'it has advanced 3 m or more this turn'],
  ['foes_at_least: 2, foes_at_most: 4', 'it has at least two foes standing and has at most four foes standing'],
  ['allies_down_at_least: 1', 'it has at least one ally down but alive'],
  ['ally_hp_below: 25%', 'anyone on its side is below 25% HP'],
  ['ally_beside_target: false', 'it has no ally beside the attacker'],
  ['round_at_least: 2, round_at_most: 3', 'the fight has reached round 2 and is in its first three rounds'],
  ['scene: sunlight', 'the scene has sunlight'],
  ['critical: true', 'the hit is critical'],
  ['damage_at_least: 2, damage_at_most: 5', 'the hit does 2 damage or more, and does 5 damage or less'],
  ['by: [fire, cold]', 'the hit counts as fire or cold'],
  [
    'all: [{ any: [{ critical: true }, { state: marked }] }, { not: { scene: rain } }]',
    'either the hit is critical or it is Marked, and the scene has no rain',
  ],
];

const TRAITS = `{ pools: { guile: { uses: 3, each_round: true }, spite: { uses: 1, each_turn: true } }, routine: [bite, claw or bite, claw or bite], tags: [big_cat],
  defences: { fire: double, cold: half, acid: half, mind: none, lightning: heals, iron: -2,
    weapon: { takes: 1, except: [silver] }, blast: { takes: all, resist: 2, evades: true } } }`;

const CASTER = `spells:
  hex: { targets: { foes: [1, 1, 1, 2, 2, 3] }, resist: { roll: trick }, effects: [{ modify: { skill: -potency }, rounds: potency }] }
  curse: { resist: { roll: feat }, effects: [{ modify: { armour: -1, magic: -1, trickery: -1 } }] }
creatures: { beast: { smart: { stats: 2 3 0 4 0, spells: [magic_missiles, hex, curse] } } }`;

const BASE_STATS = 'stats: { alpha: 3 }, skills: { intimidate: 2 }, weapons: { bite: 2, claw: 1 }';

function blockOf(yaml, system = 'arse', selection = {}) {
  const { sheet } = load(yaml, selection).bestiary().character('beast', system, false);
  return statBlockOf('beast', sheet, system);
}

function blockWithAbilities(abilities) {
  const named = abilities.map((keys, index) => `a${index}: { ${keys} }`);
  const beast = `{ ${BASE_STATS}, ${TRAITS.slice(1, -1).replace(/\n/g, '')}, abilities: { ${named} } }`;
  return blockOf(`states:${STATES}\ncreatures: { beast: { arse: ${beast} } }`);
}

const abilityWithCondition = (condition) =>
  `when: is_hit, if: { ${condition} }, effects: [{ heal: 1, to: self }], targets: self`;

describe('the homebrew vocabulary', () => {
  const block = blockWithAbilities([
    ...ABILITIES.map(([keys]) => keys),
    ...CONDITIONS.map(([condition]) => abilityWithCondition(condition)),
  ]);

  test.each(ABILITIES.map((sample, index) => [...sample, index]))('%s', (_, text, index) => {
    expect(block.abilities[index].text).toBe(text);
  });

  test.each(CONDITIONS.map((sample, index) => [...sample, ABILITIES.length + index]))('if %s', (_, clause, index) => {
    expect(block.abilities[index].text).toBe(
      `When an attack hits it and leaves it standing, if ${clause}, it regains 1 HP.`,
    );
  });

  test('routines, defences and pools are listed as traits', () => {
    expect(block.tags).toEqual(['big cat']);
    expect(block.traits).toEqual([
      { name: 'Routine', text: 'In one action it attacks with its bite, then twice with its claw or bite.' },
      {
        name: 'Defences',
        text: 'It takes double damage from fire. It takes half damage from cold and acid. It is immune to mind effects. It is healed by damage from lightning. It takes 2 more damage from iron. It takes 1 less damage from weapons (unless silver). It has +2 to resist or shake off blast. It takes no damage, in place of half, on resisting blast.',
      },
      { name: 'Guile', text: 'It has three points to spend, restored as each of its turns starts.' },
      { name: 'Spite', text: 'It has one point to spend, restored as anyone’s turn starts.' },
    ]);
  });

  test('is fully covered by the samples above', () => {
    const schema = scenarioJsonSchema();
    const words = new Set();
    const walk = (node) => {
      if (typeof node !== 'object' || node === null) return;
      for (const word of [...Object.keys(node.properties ?? {}), ...(node.enum ?? [])]) words.add(word);
      for (const inner of Object.values(node)) walk(inner);
    };
    const keysOf = (node) => node.properties ?? node.anyOf[0].properties;
    const { abilities, defences, pools } = keysOf(keysOf(schema.properties.creatures.additionalProperties).arse);
    const { arse, smart, ...state } = keysOf(schema.properties.states.additionalProperties);
    walk([abilities, defences, pools, state, schema.definitions.condition]);
    const samples = [...ABILITIES, ...CONDITIONS].map(([keys]) => `{ ${keys} }`);
    const used = new Set(JSON.stringify([...samples, STATES, TRAITS, CASTER].map((yaml) => parse(yaml))).match(/\w+/g));
    expect(words.size).toBeGreaterThan(100);
    // These need no sample: editor suggestions, the long forms of `when` and `targets`, and synonyms for yes and no.
    const exempt = [...ROLES, ...BUILT_IN_TAGS, ...Object.keys(DAMAGE_CLASSES), ...FLAG_WORDS, 'on', 'one'];
    expect([...words].filter((word) => typeof word === 'string' && !used.has(word) && !exempt.includes(word))).toEqual(
      [],
    );
  });
});

test('a spell is described for all potencies at once', () => {
  const { traits, abilities } = blockOf(CASTER, 'smart');
  expect([...traits, ...abilities]).toEqual([
    {
      name: 'Magic',
      text: 'A spell takes its turn. Roll a d6: it works on 3 or less, and the roll is the potency, P. It has 3 successes a day.',
    },
    {
      name: 'Magic missiles',
      text: 'Spell. One foe takes P damage. This happens P times, with targets picked afresh.',
    },
    {
      name: 'Hex',
      text: 'Spell. Each of up to 1/1/1/2/2/3 foes must pass a trick (TRICKERY) or have −P SKILL for their next P turns. Figures in a row go by potency, 1 to 6.',
    },
    {
      name: 'Curse',
      text: 'Spell. One foe must pass a feat (SKILL) or have −1 ARMOUR, −1 MAGIC and −1 TRICKERY for the rest of the fight.',
    },
  ]);
});

test("attacks are described in each system's own terms", () => {
  const yaml = `creatures:
  beast:
    arse: { stats: { beta: 3 }, skills: { ranged: 2 }, weapons: { long_bow: { damage: high, skill: ranged, to_hit: 1, ammo: 6, tags: [silver] } } }
    smart: { stats: 3 0 1 4 0, weapons: { bite: { bonus: 1, if: { hp_above: 50% } } } }`;
  // The DC is twice the sum of the stat and the skill, plus the weapon's bonus.
  expect(blockOf(yaml).attacks).toMatchObject([
    { name: 'Long bow', text: 'Ranged, 30 m: DC 11 − DEF, 1d6+3 damage. 6 shots in all. Counts as silver.' },
  ]);
  expect(blockOf(yaml, 'smart').attacks).toMatchObject([
    { name: 'Bite', text: 'Hits on a d6 of 4 or less, for the roll in damage. Only if it is above half RESILIENCE.' },
  ]);
});

describe.each(['arse', 'smart'])('under %s', (system) => {
  const statFields = ({ stats, skills, attacks }) => [...stats, ...skills, ...attacks.flatMap(({ fields }) => fields)];

  test.each([
    ['arse: { stats: { alpha: 3 }, skills: { melee: 2 }, hp: 3d6+2, weapons: { club: high } }, smart: 3 1 2 2d6 0'],
    [
      'arse: { stats: { alpha: 2 }, bonus_hp: 3, load: 25, armoury: { axe: 2 } }, smart: { points: { skill: 1, resilience: 2 } }',
    ],
  ])('a stat with a path shows the value that an override of that path would set: %s', (blocks) => {
    const yaml = `creatures: { beast: { ${blocks} } }`;
    const before = statFields(blockOf(yaml, system));
    const settable = before.filter(({ path }) => path);
    const overriddenWith = (change) => ({
      overrides: settable.map(({ path, value }) =>
        parseOverride(`creatures.beast.${system}.${path.join('.')}`, change(value)),
      ),
    });
    expect(settable.length).toBeGreaterThan(5);
    expect(statFields(blockOf(yaml, system, overriddenWith(String)))).toEqual(before);
    const after = statFields(
      blockOf(
        yaml,
        system,
        overriddenWith(() => '2'),
      ),
    ).filter(({ path }) => path);
    expect(after.map(({ value }) => value)).toEqual(settable.map(() => '2'));
  });

  test('every classic monster is described in whole sentences, with no raw keys', () => {
    const bestiary = openScenario('scenarios/library/classics.yaml').bestiary();
    const entries = bestiary.names
      .map((name) => statBlockOf(name, bestiary.character(name, system, false).sheet, system))
      .flatMap(({ attacks, traits, abilities }) => [...attacks, ...traits, ...abilities]);
    expect(entries.length).toBeGreaterThan(150);
    const isMalformed = ({ name, text }) =>
      !/^[A-Z].*\.$/.test(text) || /_|undefined|false|null|NaN| [ ,.]|\b(\w+) \1\b/.test(`${name}. ${text}`);
    expect(entries.filter(isMalformed)).toEqual([]);
  });
});

test('a name that looks like a list of figures does not bring the note on potencies', () => {
  const yaml = `spells: { hex: { tags: [tier_1/2], effects: [{ damage: 1 }] } }
creatures: { beast: { smart: { stats: 2 3 0 4 0, spells: [hex] } } }`;
  expect(blockOf(yaml, 'smart').abilities[0].text).toBe('Spell. One foe takes 1 tier 1/2 damage.');
});

test.each([
  ['heal: [1, 1, 1, damage, damage, damage], to: self', 'regains 1/1/1/damage/damage/damage RESILIENCE.'],
  ['heal: [damage, 2, 2, 2, 2, 2], to: self', 'regains damage/2/2/2/2/2 RESILIENCE.'],
  ['drain: { hp: [1, 1, 1, 1, 1, damage] }', 'loses 1/1/1/1/1/damage maximum RESILIENCE'],
])('an amount that equals the damage at only some potencies is listed for each: %s', (effect, expected) => {
  const yaml = `spells: { leech: { targets: { foes: 1 }, effects: [{ damage: 3 }, { ${effect} }] } }
creatures: { beast: { smart: { stats: 2 3 0 4 0, spells: [leech] } } }`;
  const [{ text }] = blockOf(yaml, 'smart').abilities;
  expect(text).toContain(expected);
  expect(text).toContain('Figures in a row go by potency');
});
