# Forty well-known monsters, each for both systems.
#   include: [library/classics.yaml]
#
# The ideas are other people's, and each monster's `credit` says whose. Their licences require that credit in anything that
# you publish, and fairfight prints it in books and pages.
#
# A monster does all that its comment says. Where it falls short of its original, a line that begins "Left out" says how.
#
# S.M.A.R.T. has no space, no DEF and no critical hits. So there nobody flies, shoves or teleports, a charge is a blow in
# the first round, and what makes one harder or easier to hit changes ARMOUR.
#
# Defences go by tags, so give your heroes' weapons and abilities those that fit: silver, magic, adamantine, iron, blunt,
# wet, dodgeable, spell, fire, cold, lightning, acid, poison, necrotic, mind, fear, charm, stun. Two monsters mind a
# scene that has the tag sunlight, and one a scene that has anti_magic. The shield guardian's master needs the tag master.
#
# The numbers are a starting point: they have not been balanced against any party.
version: 2
name: Classics
credit: >-
  Adapted for fairfight, with new words and numbers. The adaptations are licensed under CC BY-SA 4.0
  (https://creativecommons.org/licenses/by-sa/4.0/).

states:
  surprised: { forbids: [turns, reactions], rounds: 1 }
  yet_to_act: { rounds: 1 }
  prone:
    forbids: [move]
    arse: { modify: { to_hit: -2, def: -2 }, until: { escapes: { action: move } } }
    smart: { modify: { to_hit: -2 }, rounds: 1 }
  held:
    tags: [hold]
    forbids: [move]
    until: { escapes: { skill: athletics, difficulty: moderate, roll: feat }, source_falls: true }
  pinned:
    tags: [hold]
    forbids: [move]
    modify: { to_hit: -1, def: -1, armour: -1 }
    until: { escapes: { skill: athletics, difficulty: moderate, roll: feat }, source_falls: true }
  glued:
    tags: [hold]
    forbids: [move]
    until: { escapes: { skill: athletics, difficulty: hard, roll: feat }, source_falls: true }
  swallowed: { forbids: [move, others, targeted], until: source_falls }
  digested:
    tags: [acid]
    forbids: [move, others, targeted]
    until: source_falls
    arse: { damage: 1d3, modify: { to_hit: -2 } }
    smart: { damage: 1, modify: { to_hit: -1 } }
  hoisted: { forbids: [move, others, targeted], damage: 1, until: source_falls }
  poisoned: { tags: [poison], modify: { to_hit: -1 } }
  sickened: { tags: [poison], forbids: [reactions], modify: { to_hit: -2 }, rounds: 2 }
  asleep: { forbids: [turns, reactions], until: [hurt, helped] }
  paralysed: { tags: [stun], forbids: [turns, reactions] }
  frightened: { tags: [fear], modify: { to_hit: -2 } }
  steeled: { defences: { dread: none } }
  unflinching: { defences: { glare: none } }
  rotting: { forbids: [healing] }
  stung: { damage: 1, until: [escapes, helped] }
  blinded: { modify: { to_hit: -2, def: -1, armour: -1 }, rounds: 1 }
  rooted: { forbids: [move] }
  helpless: { forbids: [turns, reactions] }
  unseen: { modify: { to_hit: 3, def: 4, armour: 3 }, until: attacks }
  ethereal: { forbids: [attack, targeted, others, melee] }
  aloft: { forbids: [melee] }
  all_out: { until: attacks, arse: { modify: { to_hit: 3 } }, smart: { modify: { to_hit: 2 } } }
  off_guard: { modify: { def: -1, armour: -1 }, rounds: 1 }
  hybrid: { tags: [changed] }
  beast: { tags: [changed], arse: { modify: { spd: 4 } }, smart: { modify: { armour: 1 } } }

abilities:
  # Also for what poses as an object or a plant.
  ambush:
    when: fight_start
    targets: foes
    resist: { skill: perception, difficulty: hard, roll: trick }
    effects: [{ state: surprised }]
  vanish: { targets: self, effects: [{ state: unseen }] }

  # A flier starts in the air, where no blow reaches it and none of its own reaches the ground.
  on_the_wing: { when: fight_start, targets: self, effects: [{ state: aloft }] }
  land: { action: move, targets: self, effects: [{ end: aloft }] }
  take_off: { action: move, targets: self, effects: [{ state: aloft }] }

  # A shape-changer is human until it has one of these states.
  become_hybrid: { targets: self, if: { not: { state: hybrid } }, effects: [{ end: changed }, { state: hybrid }] }
  become_beast: { targets: self, if: { not: { state: beast } }, effects: [{ end: changed }, { state: beast }] }
  become_human: { targets: self, effects: [{ end: changed }] }

  topple:
    when: hit
    resist: { skill: athletics, difficulty: hard, roll: feat }
    effects: [{ state: prone }]
  # The extra damage lands whether or not the victim keeps its feet.
  charge:
    when: hit
    resist: { skill: athletics, difficulty: hard, roll: feat }
    arse:
      if: { run_up: 3 }
      effects: [{ damage: 1d3, if: { any: [{ resisted: true }, { resisted: false }] } }, { state: prone }]
    smart:
      if: { round_at_most: 1 }
      effects: [{ damage: 1, if: { any: [{ resisted: true }, { resisted: false }] } }, { state: prone }]
  venom:
    when: hit
    tags: [poison]
    resist: { skill: endurance, difficulty: hard, roll: feat, halves: true }
    arse: { effects: [{ damage: 1d6 }] }
    smart: { effects: [{ damage: 2 }] }
  paralyse_the_fallen: { when: fells, effects: [{ state: paralysed }] }
  breath:
    recharge: 5
    range: 8
    targets: { foes: 3 }
    resist: { skill: acrobatics, difficulty: hard, roll: feat, halves: true }
    arse: { effects: [{ damage: 2d6 }] }
    smart: { effects: [{ damage: 3 }] }
  lash_all: { range: 2, targets: foes, effects: [{ attack: 1, with: lash }] }

  # For a hero who is to meet the flying sword.
  dispel:
    tags: [spell]
    range: 20
    if: { target: { tag: animated } }
    resist: { skill: endurance, difficulty: hard, roll: feat }
    effects: [{ take_out: true }]

creatures:
  # ---- From the SRD 5.1 ----

  # Shoots from the air. Its poison spoils the aim, and puts to sleep whoever fails badly. It can vanish until it attacks.
  sprite:
    credit: &srd >-
      This work includes material taken from the System Reference Document 5.1 ("SRD 5.1") by Wizards of the Coast LLC and
      available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under the Creative
      Commons Attribution 4.0 International License available at https://creativecommons.org/licenses/by/4.0/legalcode.
    abilities: [vanish]
    arse:
      stats: { beta: 3 }
      skills: { ranged: 2 }
      def: 5
      hp: 4
      weapons: { bow: { damage: 1, skill: ranged } }
      abilities:
        on_the_wing: true
        drowsy_arrow:
          when: hit
          weapon: bow
          tags: [poison]
          resist: { skill: endurance, difficulty: moderate }
          effects: [{ state: poisoned }, { state: asleep, if: { failed_by: 3 } }]
    smart:
      stats: 1 0 0 2 0
      weapons: { bow: { tags: [ranged] } }
      abilities:
        drowsy_arrow:
          when: hit
          tags: [poison]
          resist: { roll: feat }
          effects: [{ state: poisoned }, { state: asleep, if: { failed_by: 3 } }]

  # Aims better at a foe who has another of its side to deal with.
  blood_hawk:
    credit: *srd
    arse:
      stats: { alpha: 2 }
      skills: { melee: 2 }
      def: 4
      hp: 6
      weapons: { beak: { damage: low, natural: true } }
      abilities:
        flock: { when: always, if: { ally_beside_target: true }, effects: [{ modify: { to_hit: 2 } }] }
    smart:
      stats: 1 0 0 1 0
      abilities:
        flock: { when: always, if: { ally_beside_target: true }, effects: [{ modify: { to_hit: 1 } }] }

  # Pins one victim in its jaws, and bites no other while that one stands. A second bite swallows it, until the toad falls.
  # It has room for only one in its stomach.
  giant_toad:
    credit: *srd
    tactics: { actions: [bite] }
    arse:
      stats: { alpha: 4 }
      skills: { melee: 1 }
      hp: 30
      weapons:
        bite:
          damage: moderate
          natural: true
          if: &toad_may_bite
            any: [{ not: { causes: pinned } }, { target: { suffers: pinned } }]
            not: { target: { state: digested } }
        fists: null
      abilities: &toad
        swallow:
          when: hit
          weapon: bite
          targets: victim
          if: { target: { suffers: pinned }, not: { causes: digested } }
          effects: [{ end: pinned }, { state: digested }]
        seize: { when: hit, weapon: bite, if: { not: { target: { state: digested } } }, effects: [{ state: pinned }] }
        let_go:
          { when: turn_start, targets: fallen_foes, if: { target: { suffers: pinned } }, effects: [{ end: pinned }] }
    smart:
      stats: 2 0 0 9 0
      weapons: { bite: { if: *toad_may_bite } }
      abilities: *toad

  # Half of it bites half as hard. Those whom it fells live, but stay paralysed even if healed. It never heals.
  centipede_swarm:
    credit: *srd
    abilities: [paralyse_the_fallen]
    arse:
      stats: { alpha: 3 }
      skills: { melee: 2 }
      hp: 14
      weapons:
        bites: { damage: 2d4, natural: true, tags: [nonlethal], if: { hp_above: 50% } }
        few_bites: { damage: 1d4, natural: true, tags: [nonlethal], if: &thinned { not: { hp_above: 50% } } }
        fists: null
      defences: &swarm { weapon: half, hold: none, stun: none, fear: none }
      abilities: &never_heals
        never_heals: { when: always, effects: [{ state: rotting }] }
    smart:
      stats: 2 0 0 4 0
      weapons:
        bites: { bonus: 2, tags: [nonlethal], if: { hp_above: 50% } }
        few_bites: { tags: [nonlethal], if: *thinned }
      defences: *swarm
      abilities: *never_heals

  # The werewolf, under a name that leaves the built-in one alone. Plain weapons cannot hurt it. It takes a turn to change
  # between a spearman, a hybrid that bites and claws, and a fast wolf (under S.M.A.R.T., one that is harder to hurt).
  shifting_werewolf:
    credit: *srd
    abilities: [become_hybrid, become_beast, become_human]
    arse:
      stats: { alpha: 3 }
      skills: { melee: 2 }
      def: 4
      hp: 24
      weapons:
        spear: { damage: low, attacks: 2, if: &is_human { not: { tag: changed } } }
        bite: { damage: high, natural: true, if: { tag: changed } }
        claws: { damage: 1d4, natural: true, if: { state: hybrid } }
        fists: null
      routine: [bite, claws]
      defences: &lycanthrope { weapon: { takes: none, except: [silver, magic] } }
    smart:
      stats: 2 0 0 8 0
      weapons:
        spear: { if: *is_human }
        bite: { bonus: 2, if: { tag: changed } }
        claws: { bonus: 1, if: { state: hybrid } }
      routine: [[spear, spear], [bite, claws]]
      defences: *lycanthrope

  # A butt after a run-up hurts more and may topple. It is hard to topple itself.
  goat:
    credit: *srd
    abilities: [charge]
    arse:
      stats: { alpha: 2 }
      skills: { melee: 2, athletics: 1 }
      spd: 8
      hp: 7
      weapons: { horns: { damage: low, natural: true } }
      defences: &sure_footed { prone: { resist: 2 } }
    smart: { stats: 2 0 0 2 0, defences: *sure_footed }

  # Now and then it jumps as far as it could walk, drawing no free attack, before or after its bite.
  blink_dog:
    credit: *srd
    arse:
      stats: { alpha: 3 }
      skills: { melee: 2 }
      def: 4
      spd: 8
      hp: 12
      weapons: { bite: { damage: moderate, natural: true } }
      abilities:
        blink: { action: minor, recharge: 4, effects: [{ teleport: 8 }] }
    smart: 2 0 0 3 0

  # Bites and claws, and once gives off a stench that spoils aim and reactions.
  # Left out: the cloud does not stay on the ground to catch those who enter it, and does not limit them to one action.
  dretch:
    credit: *srd
    arse:
      stats: { alpha: 3 }
      skills: { melee: 1 }
      hp: 14
      weapons:
        bite: { damage: low, natural: true }
        claws: { damage: 1d4, natural: true }
      routine: [bite, claws]
      defences: &dretch { cold: half, fire: half, lightning: half, poison: none }
      abilities:
        stench:
          uses: 1
          action: minor
          range: 3
          tags: [poison]
          targets: foes
          resist: { skill: endurance, difficulty: hard }
          effects: [{ state: sickened }]
    smart:
      stats: 1 0 0 4 0
      weapons: { bite: 0, claws: 1 }
      routine: [bite, claws]
      defences: *dretch
      abilities:
        stench: { uses: 1, tags: [poison], targets: foes, resist: { roll: feat }, effects: [{ state: sickened }] }

  # Whoever starts a turn near it may be rooted, or lose that turn to its babble. Its bite topples, and its spit blinds a cluster.
  # Left out: the confused only idle, and never wander or strike a friend.
  gibbering_mouther:
    credit: *srd
    abilities: [topple]
    arse:
      stats: { alpha: 3 }
      skills: { melee: 2 }
      def: 2
      spd: 2
      hp: 32
      weapons: { bite: { damage: very_high, natural: true } }
      routine: [spit, bite]
      abilities:
        mire:
          when: before_foes_turn
          range: 3
          resist: { skill: athletics, difficulty: hard }
          effects: [{ state: rooted, rounds: 1 }]
        babble:
          when: before_foes_turn
          range: 6
          tags: [mind]
          resist: { skill: perception, difficulty: easy }
          effects: [{ lose_turns: 1 }]
        spit:
          recharge: 5
          range: 5
          area: 1
          resist: { skill: acrobatics, difficulty: hard }
          effects: [{ state: blinded }]
    smart:
      stats: 3 0 0 9 0
      weapons: { bite: 0 }
      routine: [spit, bite]
      abilities:
        babble:
          when: before_foes_turn
          tags: [mind]
          resist: { roll: feat }
          effects: [{ lose_turns: 1 }]
        spit: { recharge: 5, targets: { foes: 2 }, resist: { roll: feat }, effects: [{ state: blinded }] }

  # Punches twice, mends itself, guards a master who stands beside it, and holds one spell.
  # Left out: it takes over none of its master's damage, and it guards against every attack, not one in a round.
  shield_guardian:
    credit: *srd
    arse:
      stats: { alpha: 4 }
      skills: { melee: 1 }
      def: 5
      hp: 30
      weapons: { fist: { damage: moderate, natural: true, attacks: 2, tags: [blunt] } }
      defences: &guardian { poison: none, fear: none, charm: none, paralysed: none }
      abilities:
        mend: { when: turn_start, effects: [{ heal: 2 }] }
        guard:
          when: always
          range: 1
          targets: allies
          if: &master { target: { tag: master } }
          effects: [{ modify: { def: 1 } }]
        stored_spell: { uses: 1, range: 20, area: 1, tags: [spell, fire], effects: [{ damage: 2d6 }] }
    smart:
      stats: 2 0 1 8 0
      attacks: 2
      weapons: { fist: { tags: [blunt] } }
      defences: *guardian
      abilities:
        mend: { when: turn_start, effects: [{ heal: 1 }] }
        guard: { when: always, targets: allies, if: *master, effects: [{ modify: { armour: 1 } }] }
        stored_spell: { uses: 1, targets: { foes: 2 }, tags: [spell, fire], effects: [{ damage: 2 }] }

  # Flies, breathes fire, and terrifies until each foe has mastered the fear for good. Three times a day it shrugs off a
  # failed check. It has three points a round to spend after its foes' turns, on its tail or on a toppling beat of its wings.
  adult_red_dragon:
    credit: *srd
    arse:
      stats: { alpha: 5, beta: 2, gamma: 3 }
      skills: { melee: 1, endurance: 1 }
      def: 5
      spd: 10
      hp: 70
      weapons:
        bite: { damage: high, natural: true, reach: 2 }
        claw: { damage: moderate, natural: true }
        tail: { damage: low, natural: true, reach: 3 }
      routine: &dragon_routine [terrify, bite, claw, claw]
      defences: { fire: none }
      pools: &legend { legend: { uses: 3, each_round: true } }
      abilities:
        on_the_wing: true
        land: true
        take_off: true
        breath: { tags: [fire, dodgeable] }
        terrify:
          tags: [fear, dread]
          range: 30
          targets: foes
          if: &not_yet_afraid { not: { target: { state: frightened } } }
          resist: { skill: endurance, difficulty: hard }
          effects:
            - { state: frightened, until: { passes: { skill: endurance, difficulty: hard } }, then: steeled }
            - { state: steeled, if: { resisted: true } }
        tail_swipe: { when: after_foes_turn, pool: legend, range: 3, effects: [{ attack: 1, with: tail }] }
        wingbeat:
          when: after_foes_turn
          pool: legend
          cost: 2
          range: 2
          targets: foes
          resist: { skill: acrobatics, difficulty: hard }
          effects: [{ damage: 1d3 }, { state: prone }]
        shrug_off: &shrug_off { when: about_to_fail, uses: 3, effects: [{ prevent: true }] }
    smart:
      stats: 2 0 2 16 0
      weapons: { bite: 2, claw: 0, tail: -1 }
      routine: *dragon_routine
      defences: { fire: none }
      pools: *legend
      abilities:
        breath: { tags: [fire, dodgeable] }
        terrify:
          tags: [fear, dread]
          targets: foes
          if: *not_yet_afraid
          resist: { roll: feat }
          effects:
            - { state: frightened, until: { passes: { roll: feat } }, then: steeled }
            - { state: steeled, if: { resisted: true } }
        tail_swipe: { when: after_foes_turn, pool: legend, effects: [{ attack: 1, with: tail }] }
        wingbeat:
          when: after_foes_turn
          pool: legend
          cost: 2
          targets: { foes: 2 }
          resist: { roll: feat }
          effects: [{ damage: 1 }, { state: prone }]
        shrug_off: *shrug_off

  # A bite with two claws, or with a tail that shoves and topples. It breathes steam.
  dragon_turtle:
    credit: *srd
    arse:
      stats: { alpha: 5 }
      skills: { melee: 1 }
      def: 6
      spd: 4
      hp: 60
      weapons:
        bite: { damage: high, natural: true, reach: 2 }
        claw: { damage: low, natural: true, reach: 2 }
        tail: { damage: 1d6+1, natural: true, reach: 3 }
      routine: &turtle_routine [[bite, claw, claw], [bite, tail]]
      defences: { fire: half }
      abilities:
        breath: { tags: [fire, dodgeable] }
        topple: { weapon: tail, effects: [{ push: 3 }, { state: prone }] }
    smart:
      stats: 2 0 3 12 0
      weapons: { bite: 2, claw: -1, tail: 1 }
      routine: *turtle_routine
      defences: { fire: half }
      abilities:
        breath: { tags: [fire, dodgeable] }
        topple: { weapon: tail }

  # Poses as a chest. Its limb glues a victim in place, and it aims better at the stuck. Its bite adds acid.
  mimic:
    credit: *srd
    abilities: [ambush]
    arse:
      stats: { alpha: 3 }
      skills: { melee: 1 }
      spd: 3
      hp: 32
      weapons:
        limb: { damage: moderate, natural: true }
        bite: { damage: moderate, natural: true }
      defences: { acid: none }
      abilities: &mimic
        glue: { when: hit, weapon: limb, effects: [{ state: glued }] }
        easy_prey: { when: always, if: { target: { suffers: glued } }, effects: [{ modify: { to_hit: 2 } }] }
        acid: { when: hit, weapon: bite, tags: [acid], effects: [{ damage: 1 }] }
    smart:
      stats: 2 0 1 9 0
      weapons: { limb: 0, bite: 0 }
      defences: { acid: none }
      abilities: *mimic

  # Flies and teleports. Its sword triples a critical hit, and its whip drags a victim in. It burns its neighbours and
  # whoever strikes it in melee, and explodes as it dies.
  balor:
    credit: *srd
    arse:
      stats: { alpha: 5, beta: 2, gamma: 3 }
      skills: { melee: 1, endurance: 1, acrobatics: 1 }
      def: 5
      hp: 45
      weapons:
        sword: { damage: high, critical: 3, natural: true, tags: [magic] }
        whip: { damage: moderate, reach: 6, natural: true, tags: [magic] }
      routine: [whip, sword]
      defences: &balor
        fire: none
        poison: none
        cold: half
        lightning: half
        weapon: { takes: half, except: [magic] }
        spell: { resist: 2 }
      abilities:
        on_the_wing: true
        land: true
        take_off: true
        step_through: { effects: [{ teleport: 40 }] }
        drag: { when: hit, weapon: whip, resist: { skill: athletics, difficulty: hard }, effects: [{ pull: 5 }] }
        blaze: { when: turn_start, range: 1, targets: everyone, tags: [fire], effects: [{ damage: 1d3 }] }
        scorch: { when: is_hit, range: 1, if: { by: melee }, tags: [fire], effects: [{ damage: 1d3 }] }
        explode:
          when: death
          range: 9
          targets: everyone
          tags: [fire, dodgeable]
          resist: { skill: acrobatics, difficulty: hard, halves: true }
          effects: [{ damage: 2d6 }]
    smart:
      stats: 2 0 1 8 0
      weapons: { sword: { bonus: 2, tags: [magic] }, whip: { tags: [magic] } }
      routine: [whip, sword]
      defences: *balor
      abilities:
        blaze: { when: turn_start, targets: everyone, tags: [fire], effects: [{ damage: 1 }] }
        scorch:
          when: is_hit
          if: { by: melee }
          tags: [fire]
          effects: [{ damage: 1 }]
        explode:
          when: down
          targets: everyone
          tags: [fire, dodgeable]
          resist: { roll: feat, halves: true }
          effects: [{ damage: 3 }]

  # Two blows or a poison breath. Fire heals it, and only magic or adamantine weapons mark it.
  iron_golem:
    credit: *srd
    arse:
      stats: { alpha: 5 }
      skills: { melee: 1, acrobatics: 1 }
      def: 5
      hp: 45
      weapons: { fist: { damage: high, natural: true, attacks: 2, tags: [iron, blunt] } }
      defences: &golem
        fire: heals
        poison: none
        mind: none
        fear: none
        charm: none
        weapon: { takes: none, except: [magic, adamantine] }
        spell: { resist: 2 }
      abilities:
        breath: { recharge: 6, tags: [poison, dodgeable], effects: [{ damage: 3d6 }] }
    smart:
      stats: 3 0 2 10 0
      attacks: 2
      weapons: { fist: { tags: [iron, blunt] } }
      defences: *golem
      abilities:
        breath: { recharge: 6, tags: [poison, dodgeable] }

  # Two sword blows or two arrows. In place of one blow, a touch whose damage may also come off the victim's
  # maximum HP, until a night's rest. It aims worse in sunlight.
  wight:
    credit: *srd
    arse:
      stats: { alpha: 3, beta: 2 }
      skills: { melee: 2, ranged: 2 }
      def: 4
      hp: 22
      weapons:
        sword: { damage: moderate }
        touch: { damage: moderate, natural: true, tags: [necrotic] }
        bow: { damage: low, skill: ranged }
      routine: &wight_routine [[sword, sword or touch], [bow, bow]]
      defences: &wight { necrotic: half, poison: none, weapon: { takes: half, except: [silver, magic] } }
      abilities:
        drain_life:
          when: hit
          weapon: touch
          tags: [necrotic]
          resist: { skill: endurance, difficulty: hard }
          effects: [{ drain: { hp: damage } }]
        sun_blind: &sun_blind { when: always, if: { scene: sunlight }, effects: [{ modify: { to_hit: -1 } }] }
    smart:
      stats: 2 0 1 6 0
      weapons: { sword: 0, touch: { tags: [necrotic] }, bow: { bonus: -1, tags: [ranged] } }
      routine: *wight_routine
      defences: *wight
      abilities:
        drain_life:
          when: hit
          weapon: touch
          tags: [necrotic]
          resist: { roll: feat }
          effects: [{ drain: { hp: damage } }]
        sun_blind: *sun_blind

  # Glares and punches each turn. The glare frightens, paralyses on a bad failure, and never again works on one who
  # withstood it. The punch may stop all healing.
  mummy:
    credit: *srd
    arse:
      stats: { alpha: 4 }
      skills: { melee: 1 }
      spd: 4
      hp: 28
      weapons: { fist: { damage: high, natural: true, tags: [blunt] } }
      routine: [glare, fist]
      defences: &mummy
        fire: double
        poison: none
        necrotic: none
        fear: none
        weapon: { takes: half, except: [magic] }
      abilities:
        glare:
          tags: [fear, glare]
          range: 18
          targets: { foes: 1 }
          resist: { skill: endurance, difficulty: moderate }
          effects: &glare
            - { state: frightened, rounds: 1 }
            - { state: paralysed, rounds: 1, if: { failed_by: 3 } }
            - { state: unflinching, if: { resisted: true } }
        rot:
          when: hit
          tags: [necrotic]
          resist: { skill: endurance, difficulty: hard }
          effects: [{ state: rotting }]
    smart:
      stats: 3 0 0 7 0
      weapons: { fist: { tags: [blunt] } }
      routine: [glare, fist]
      defences: *mummy
      abilities:
        glare: { tags: [fear, glare], targets: { foes: 1 }, resist: { roll: feat }, effects: *glare }
        rot: { when: hit, tags: [necrotic], resist: { roll: feat }, effects: [{ state: rotting }] }

  # Its tusks topple after a run-up, and a free stamp follows. It stamps only on those who are on the ground.
  elephant:
    credit: *srd
    arse:
      stats: { alpha: 5 }
      skills: { melee: 1 }
      spd: 8
      hp: 40
      weapons:
        tusks: { damage: moderate, natural: true }
        stamp: { damage: high, natural: true, tags: [blunt], if: { target: { state: prone } } }
      abilities:
        topple: { weapon: tusks, if: { run_up: 3 } }
        trample:
          when: hit
          weapon: tusks
          if: { run_up: 3, target: { state: prone } }
          effects: [{ attack: 1, with: stamp }]
    smart:
      stats: 3 0 1 10 0
      weapons: { tusks: 0, stamp: { bonus: 2, tags: [blunt], if: { target: { state: prone } } } }
      abilities:
        topple: { weapon: tusks, if: { round_at_most: 1 } }
        trample:
          when: hit
          weapon: tusks
          if: { round_at_most: 1, target: { state: prone } }
          effects: [{ attack: 1, with: stamp }]

  # Shocks, vanishes, drifts through its foes, and feeds on the life of one who is down and fails a check.
  will_o_wisp:
    credit: *srd
    abilities: [vanish]
    arse:
      stats: { alpha: 3, beta: 4 }
      skills: { melee: 2 }
      def: 6
      hp: 10
      weapons: { shock: { damage: moderate, natural: true, tags: [lightning] } }
      defences: &wisp
        lightning: none
        poison: none
        hold: none
        acid: half
        cold: half
        fire: half
        necrotic: half
        weapon: { takes: half, except: [magic] }
      abilities:
        drift: { action: move, effects: [{ teleport: 6 }] }
        feed:
          action: minor
          range: 1
          tags: [necrotic]
          targets: { fallen_foes: 1 }
          resist: { skill: endurance, difficulty: hard }
          effects: [{ kill: true }, { heal: 1d6, to: self }]
    smart:
      stats: 3 0 1 4 0
      weapons: { shock: { tags: [lightning] } }
      defences: *wisp
      abilities:
        feed:
          when: turn_end
          tags: [necrotic]
          targets: { fallen_foes: 1 }
          resist: { roll: feat }
          effects: [{ kill: true }, { heal: 2, to: self }]

  # Three blows of spear or toppling shield, or two throws. Once a round it parries a melee blow that would hit.
  gladiator:
    credit: *srd
    arse:
      stats: { alpha: 3, beta: 2 }
      skills: { melee: 2, ranged: 2, endurance: 2 }
      def: 5
      hp: 32
      weapons:
        spear: { damage: 1d4 }
        shield: { damage: low, natural: true, tags: [blunt] }
        javelin: { damage: 1d4, skill: ranged, range: 12 }
      routine: &gladiator_routine [[spear or shield, spear or shield, spear or shield], [javelin, javelin]]
      defences: &brave { fear: { resist: 2 } }
      pools: &one_parry { parries: { uses: 1, each_round: true } }
      abilities:
        topple: { weapon: shield }
        parry: { when: about_to_be_hit, pool: parries, if: { by: melee }, effects: [{ modify: { def: 2 } }] }
    smart:
      stats: 2 0 1 8 0
      weapons: { spear: 0, shield: { tags: [blunt] }, javelin: { tags: [ranged] } }
      routine: *gladiator_routine
      defences: *brave
      pools: *one_parry
      abilities:
        topple: { weapon: shield }
        parry: { when: about_to_be_hit, pool: parries, if: { by: melee }, effects: [{ modify: { armour: 2 } }] }

  # Two poisoned stabs, surer against those yet to act, and critical against those whom its ambush surprised. Once a round
  # it does more to one of those, or to one who has another foe to deal with.
  # A blast that can be dodged does half its damage, and none if it is.
  assassin:
    credit: *srd
    abilities: [ambush]
    arse:
      stats: { alpha: 3, beta: 3 }
      skills: { melee: 2, acrobatics: 3 }
      def: 5
      hp: 22
      weapons:
        stab: { damage: 2, natural: true }
        deadly_stab: { damage: 4, critical: 1, natural: true, if: { target: { state: surprised } } }
      routine: [stab or deadly_stab, stab or deadly_stab]
      defences: &assassin { poison: half, dodgeable: { takes: half, evades: true } }
      pools: &one_backstab { backstabs: { uses: 1, each_round: true } }
      abilities:
        venom: { effects: [{ damage: 1d3 }] }
        first_strike: &first_strike
          when: fight_start
          targets: foes
          effects: [{ state: yet_to_act }]
        sure_hand: &sure_hand
          when: always
          if: { target: { state: yet_to_act } }
          effects: [{ modify: { to_hit: 2 } }]
        backstab: &backstab
          when: hit
          pool: backstabs
          if: { any: [{ target: { state: yet_to_act } }, { ally_beside_target: true }] }
          effects: [{ damage: 2 }]
    smart:
      stats: 1 0 1 6 3
      attacks: 2
      defences: *assassin
      pools: *one_backstab
      abilities: { venom: true, first_strike: *first_strike, sure_hand: *sure_hand, backstab: *backstab }

  # Those whom its poison fells live, but stay paralysed even if healed. Once a turn it leaves the world or returns,
  # so that it bites in every turn, and is out of reach in every other round.
  phase_spider:
    credit: *srd
    arse:
      stats: { alpha: 3, beta: 2 }
      skills: { melee: 2 }
      def: 4
      hp: 20
      weapons: { bite: { damage: low, natural: true } }
      pools: &phase { phase: { uses: 1, each_round: true } }
      abilities: &phasing
        venom: { tags: [poison, nonlethal] }
        paralyse_the_fallen: { if: { by: poison } }
        return: { when: turn_start, pool: phase, targets: self, effects: [{ end: ethereal }] }
        fade: { when: turn_end, pool: phase, targets: self, effects: [{ state: ethereal }] }
    smart: { stats: 2 0 0 6 0, pools: *phase, abilities: *phasing }

  # Poses as a plain sword, but is adamantine. It is helpless where there is no magic, and `dispel` can knock it out.
  flying_sword:
    credit: *srd
    tags: [animated]
    abilities: [ambush]
    arse:
      stats: { alpha: 3 }
      skills: { melee: 2 }
      def: 6
      hp: 10
      weapons: { blade: { damage: moderate, natural: true, tags: [adamantine] } }
      defences: &mindless { poison: none, blinded: none, mind: none, fear: none, charm: none }
      abilities: &needs_magic
        needs_magic: { when: always, targets: self, if: { scene: anti_magic }, effects: [{ state: helpless }] }
    smart:
      stats: 2 0 2 3 0
      weapons: { blade: { tags: [adamantine] } }
      defences: *mindless
      abilities: *needs_magic

  # Holds one victim, and attacks no other while that one stands. Once, it blinds those near it with ink.
  # Left out: the ink does not stay on the ground to block sight, and no free move goes with it.
  octopus:
    credit: *srd
    tactics: { actions: [{ use: ink, if: { hp_below: 100% } }, arms] }
    arse:
      stats: { alpha: 2 }
      skills: { melee: 3 }
      hp: 8
      weapons:
        arms:
          damage: low
          natural: true
          tags: [wet]
          if: &one_victim { any: [{ not: { causes: held } }, { target: { suffers: held } }] }
        fists: null
      abilities:
        grip: &grip { when: hit, weapon: arms, effects: [{ state: held }] }
        let_go: &let_go
          when: turn_start
          targets: fallen_foes
          if: { target: { suffers: held } }
          effects: [{ end: held }]
        ink: { uses: 1, action: minor, range: 2, targets: foes, effects: [{ state: blinded }] }
    smart:
      stats: 2 0 0 3 0
      weapons: { arms: { tags: [wet], if: *one_victim } }
      abilities:
        grip: *grip
        let_go: *let_go
        ink: { uses: 1, targets: foes, effects: [{ state: blinded }] }

  # Flies, poses as ice, breathes frost and bursts as it dies.
  # Left out: its fog, which would stay on the ground and block sight.
  ice_mephit:
    credit: *srd
    abilities: [ambush]
    arse:
      stats: { alpha: 2, beta: 2 }
      skills: { melee: 2 }
      hp: 12
      weapons: { claws: { damage: low, natural: true } }
      defences: &ice { fire: double, blunt: double, cold: none, poison: none }
      abilities:
        on_the_wing: true
        land: true
        take_off: true
        breath: { recharge: 6, range: 4, tags: [cold, dodgeable], effects: [{ damage: 1d4 }] }
        burst: { when: death, range: 1, targets: everyone, tags: [cold], effects: [{ damage: 1d3 }] }
    smart:
      stats: 1 0 0 3 0
      defences: *ice
      abilities:
        breath: { recharge: 6, tags: [cold, dodgeable], effects: [{ damage: 1 }] }
        burst: { when: down, targets: everyone, tags: [cold], effects: [{ damage: 1 }] }

  # Has a poison sting, and can vanish until it attacks.
  imp:
    credit: *srd
    abilities: [venom, vanish]
    arse:
      stats: { alpha: 2, beta: 3 }
      skills: { melee: 2, acrobatics: 1 }
      def: 4
      hp: 8
      weapons: { sting: { damage: low, natural: true } }
      defences: &imp
        fire: none
        poison: none
        cold: half
        weapon: { takes: half, except: [silver, magic] }
        spell: { resist: 2 }
    smart: { stats: 1 0 0 3 0, defences: *imp }

  # Changes between a man with a maul, a hybrid and a boar. Its tusks charge. Once, a modest blow fails to fell it.
  wereboar:
    credit: *srd
    abilities: [become_hybrid, become_beast, become_human]
    arse:
      stats: { alpha: 3 }
      skills: { melee: 2 }
      hp: 26
      weapons:
        maul: { damage: low, natural: true, tags: [blunt], if: { not: { state: beast } } }
        second_maul: { damage: low, natural: true, tags: [blunt], if: *is_human }
        tusks: { damage: high, natural: true, if: { tag: changed } }
        fists: null
      routine: &boar_routine [maul, second_maul or tusks]
      defences: *lycanthrope
      abilities:
        charge: { weapon: tusks }
        relentless: { when: about_to_fall, uses: 1, if: { damage_at_most: 6 }, effects: [{ prevent: true }] }
    smart:
      stats: 2 0 0 8 0
      weapons:
        maul: { tags: [blunt], if: { not: { state: beast } } }
        second_maul: { tags: [blunt], if: *is_human }
        tusks: { bonus: 2, if: { tag: changed } }
      routine: *boar_routine
      defences: *lycanthrope
      abilities:
        charge: { weapon: tusks, if: { round_at_most: 2 } } # it needs the first round to change
        relentless: { when: about_to_fall, uses: 1, if: { damage_at_most: 3 }, effects: [{ prevent: true }] }

  # An axe, or horns that charge and shove. It may drop its guard for a round to aim better.
  minotaur:
    credit: *srd
    arse:
      stats: { alpha: 3 }
      skills: { melee: 1 }
      def: 3
      spd: 8
      hp: 40
      weapons:
        axe: { damage: very_high }
        horns: { damage: high, natural: true }
      abilities:
        charge:
          weapon: horns
          effects:
            - { damage: 1d6, if: { any: [{ resisted: true }, { resisted: false }] } }
            - { push: 3 }
            - { state: prone }
        reckless: { action: minor, targets: self, effects: [{ state: all_out }, { state: off_guard }] }
    smart:
      stats: 3 0 1 10 0
      weapons: { axe: 1, horns: 0 }
      abilities:
        charge:
          weapon: horns
          effects: [{ damage: 2, if: { any: [{ resisted: true }, { resisted: false }] } }, { state: prone }]
        reckless:
          targets: { foes: 1 }
          effects: [{ state: all_out, to: self }, { state: off_guard, to: self }, { attack: 1 }]

  # ---- From Cairn ----

  # Lashes all who are near, or bites one. A spell at it fails unless the caster passes a check. It teleports at will.
  warp_panther:
    credit: &cairn >-
      Adapted from Cairn, by Yochai Gal and contributors (https://cairnrpg.com), which is licensed under CC BY-SA 4.0
      (https://creativecommons.org/licenses/by-sa/4.0/).
    abilities: [lash_all]
    arse:
      stats: { alpha: 3, beta: 3 }
      skills: { melee: 2 }
      def: 4
      hp: 24
      weapons:
        lash: { damage: moderate, natural: true, reach: 2 }
        bite: { damage: 1d6+1, natural: true }
      abilities:
        warp: { action: move, effects: [{ teleport: 10 }] }
        spell_ward:
          when: about_to_be_hit
          if: { by: spell }
          resist: { skill: knowledge, difficulty: very_hard }
          effects: [{ prevent: true }]
    smart:
      stats: 2 0 0 8 0
      weapons: { lash: 0, bite: 2 }
      abilities:
        spell_ward: { when: about_to_be_hit, if: { by: spell }, resist: { roll: feat }, effects: [{ prevent: true }] }

  # Hard as the road that it is set in, and as unable to move.
  cobblehound:
    credit: *cairn
    arse:
      stats: { alpha: 3 }
      skills: { melee: 2 }
      def: 5
      hp: 12
      damage_reduction: 2
      weapons: { bite: { damage: moderate, natural: true } }
      abilities:
        set_in_stone: { when: always, targets: self, effects: [{ state: rooted }] }
    smart: 3 0 3 3 0

  # Strikes all who are near, and swallows whom it fells. Weapons and spells do half damage unless they cover an area.
  shambling_mound:
    credit: *cairn
    abilities: [lash_all]
    arse:
      stats: { alpha: 4 }
      skills: { melee: 1 }
      spd: 4
      hp: 24
      weapons: { lash: { damage: moderate, natural: true, reach: 2 } }
      defences: &diffuse { weapon: { takes: half, except: [area] }, spell: { takes: half, except: [area] } }
      abilities: &mound
        engulf: { when: fells, targets: victim, effects: [{ state: swallowed }] }
    smart: { stats: 2 0 0 7 0, weapons: { lash: 0 }, defences: *diffuse, abilities: *mound }

  # Its scream leaves all who fail a check senseless but alive. The elements pass through it, but iron bites.
  banshee:
    credit: *cairn
    arse:
      stats: { alpha: 3, gamma: 3 }
      skills: { melee: 2 }
      def: 4
      hp: 18
      weapons: { touch: { damage: moderate, natural: true } }
      defences: { fire: none, cold: none, lightning: none, acid: none, iron: -2 }
      abilities:
        scream:
          uses: 1
          targets: foes
          resist: { skill: endurance, difficulty: easy }
          effects: [{ take_out: true }]
    smart:
      stats: 3 0 0 5 0
      defences: { fire: none, cold: none, lightning: none, acid: none, iron: -1 }
      abilities:
        scream: { uses: 1, targets: foes, resist: { roll: feat }, effects: [{ take_out: true }] }

  # Sting all who are near. A deep sting stays in, and hurts until someone pulls it out.
  # Weapons and spells do half damage unless they cover an area.
  killer_bees:
    credit: *cairn
    abilities: [lash_all]
    arse:
      stats: { alpha: 3 }
      skills: { melee: 2 }
      hp: 14
      weapons: { lash: { damage: 1d4, natural: true, reach: 2 } }
      defences: *diffuse
      abilities:
        barb: { when: hit, if: { damage_at_least: 3 }, effects: [{ state: stung }] }
    smart:
      stats: 2 0 0 4 0
      weapons: { lash: 0 }
      defences: *diffuse
      abilities:
        barb: { when: hit, if: { damage_at_least: 2 }, effects: [{ state: stung }] }

  # Savages a foe as soon as it has felled it.
  night_cat:
    credit: *cairn
    arse:
      stats: { alpha: 3, beta: 3 }
      skills: { melee: 3 }
      def: 4
      hp: 18
      weapons: { claws: { damage: moderate, natural: true, attacks: 2 } }
      abilities:
        savage: { when: fells, effects: [{ damage: 1d6 }] }
    smart:
      stats: 3 0 0 5 0
      abilities:
        savage: { when: fells, effects: [{ damage: 1 }] }

  # Takes in whom it fells, and digests them.
  gelatinous_ooze:
    credit: *cairn
    arse:
      stats: { alpha: 4 }
      skills: { melee: 1 }
      def: 1
      spd: 3
      hp: 50
      weapons: { touch: { damage: high, natural: true, tags: [acid] } }
      abilities: &ooze
        engulf: { when: fells, targets: victim, effects: [{ state: digested }] }
    smart: { stats: 3 0 0 12 0, weapons: { touch: { tags: [acid] } }, abilities: *ooze }

  # Flies, and bites or spits fire that cannot be dodged.
  chimera:
    credit: *cairn
    arse:
      stats: { alpha: 4 }
      skills: { melee: 2 }
      def: 4
      hp: 30
      weapons: { bite: { damage: 2d6+2, natural: true } }
      abilities:
        on_the_wing: true
        land: true
        take_off: true
        spit: { range: 10, tags: [fire], effects: [{ damage: 1d4 }] }
    smart:
      stats: 4 0 1 8 0
      abilities:
        spit: { tags: [fire], effects: [{ damage: 2 }] }

  # Once, it calls down a column of fire on one spot. Wet weapons hurt it more.
  ifrit:
    credit: *cairn
    arse:
      stats: { alpha: 4 }
      skills: { melee: 2 }
      def: 4
      hp: 28
      weapons: { sword: { damage: high } }
      defences: { wet: -2 }
      abilities:
        fire_column: { uses: 1, range: 20, area: 1, tags: [fire], effects: [{ damage: 2d6 }] }
    smart:
      stats: 4 0 1 7 0
      defences: { wet: -1 }
      abilities:
        fire_column: { uses: 1, targets: { foes: 2 }, tags: [fire], effects: [{ damage: 3 }] }

  # Strikes from ambush, and burns in the sun.
  kobold:
    credit: *cairn
    abilities: [ambush]
    arse:
      stats: { alpha: 2 }
      skills: { melee: 2 }
      hp: 6
      weapons:
        spear: { damage: 1d4, reach: 2 }
        bite: { damage: low, natural: true }
      abilities: &sunburn
        sunburn: { when: turn_start, targets: self, if: { scene: sunlight }, effects: [{ damage: 1 }] }
    smart: { stats: 1 0 0 2 0, weapons: { spear: 1, bite: 0 }, abilities: *sunburn }

  # Pose as a plant, lash all who are near, and hoist the fallen out of reach to choke.
  creeping_vines:
    credit: *cairn
    abilities: [ambush, lash_all]
    arse:
      stats: { alpha: 3 }
      skills: { melee: 2 }
      def: 2
      spd: 2
      hp: 36
      weapons: { lash: { damage: moderate, natural: true, reach: 2 } }
      abilities: &vines
        hoist: { when: fells, targets: victim, effects: [{ state: hoisted }] }
    smart: { stats: 2 0 0 10 0, weapons: { lash: 0 }, abilities: *vines }

  # Strikes from ambush. Whoever it fells is paralysed, and clumsier until a night's rest.
  # Left out: under ARSE, agility does not set DEF or SPD, so those two are drained in its place.
  giant_aquatic_spider:
    credit: *cairn
    abilities: [ambush, paralyse_the_fallen]
    arse:
      stats: { alpha: 4 }
      skills: { melee: 2 }
      def: 4
      hp: 26
      weapons: { bite: { damage: high, natural: true } }
      abilities:
        numb: { when: fells, effects: [{ drain: { def: 1, spd: 1 } }] }
    smart:
      stats: 3 0 1 7 0
      abilities:
        numb: { when: fells, effects: [{ drain: { skill: 1 } }] }
