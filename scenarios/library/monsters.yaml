# A homebrew bestiary, for both systems. Neither rulebook prints these creatures: copy them and change what you like.
#   include: [library/monsters.yaml]
version: 2
name: Monsters

creatures:
  # Heals at the start of each of its turns, so damage that is spread thinly is wasted.
  troll:
    arse:
      stats: { alpha: 5 }
      skills: { melee: 1 }
      def: 4
      bonus_hp: 9
      weapons:
        claws: { damage: moderate, natural: true, attacks: 2 }
      abilities:
        regenerate: { when: turn_start, effects: [{ heal: 3 }] }
    smart:
      stats: 3 0 1 8 0
      attacks: 2
      abilities:
        regenerate: { when: turn_start, effects: [{ heal: 1 }] }

  # Breathes on up to three foes, and can do so again once it rolls 5 or 6 at the start of a turn.
  young_dragon:
    arse:
      stats: { alpha: 5, beta: 2, gamma: 2 }
      skills: { melee: 2 }
      def: 5
      spd: 8
      hp: 42
      weapons:
        jaws: { damage: high, natural: true, reach: 2 }
      abilities:
        fire_breath:
          recharge: 5
          tags: [fire, dodgeable]
          range: 10
          targets: { foes: 3 }
          resist: { skill: acrobatics, difficulty: moderate, halves: true }
          effects: [{ damage: very_high }]
    smart:
      stats: 4 0 2 7 0
      abilities:
        fire_breath:
          recharge: 5
          tags: [fire, dodgeable]
          targets: { foes: 3 }
          resist: { roll: feat, halves: true }
          effects: [{ damage: 2 }]

  # Its bite is slight, but a victim who fails to resist is hurt and weakened for three turns.
  # Under S.M.A.R.T. the victim is only hurt, for two turns.
  giant_spider:
    arse:
      stats: { alpha: 2, beta: 2 }
      skills: { melee: 3 }
      def: 4
      spd: 8
      weapons:
        fangs: { damage: low, natural: true }
      abilities:
        venom:
          when: hit
          weapon: fangs
          tags: [poison]
          resist: { skill: endurance, difficulty: hard, halves: false }
          effects: [{ damage: 2, modify: { to_hit: -1 }, rounds: 3 }]
    smart:
      stats: 2 0 0 2 0
      abilities:
        venom:
          when: hit
          tags: [poison]
          resist: { roll: feat, halves: false }
          effects: [{ damage: 1, rounds: 2 }]

  # Bites once for each head, and grows another head each time it loses a third of its health.
  hydra:
    arse:
      stats: { alpha: 4 }
      skills: { melee: 1 }
      def: 4
      spd: 4
      hp: 54
      weapons:
        heads: { damage: moderate, natural: true, reach: 2, attacks: 3 }
      abilities:
        fourth_head: { when: { hp_below: 67% }, effects: [{ modify: { attacks: 1 } }] }
        fifth_head: { when: { hp_below: 34% }, effects: [{ modify: { attacks: 1 } }] }
    smart:
      stats: 2 0 1 9 0
      attacks: 3
      abilities:
        fourth_head: { when: { hp_below: 67% }, effects: [{ modify: { attacks: 1 } }] }
        fifth_head: { when: { hp_below: 34% }, effects: [{ modify: { attacks: 1 } }] }

  # Poison cannot harm it.
  skeleton:
    arse:
      stats: { alpha: 1 }
      skills: { melee: 3 }
      weapons:
        rusty_sword: { damage: moderate }
      defences: { poison: none }
    smart: { stats: 2 0 0 1 0, defences: { poison: none } }

  # Calls up skeletons from a reserve of six, and drains the living to mend itself.
  necromancer:
    behind: 4
    arse:
      stats: { alpha: 1, gamma: 4 }
      skills: { melee: 1, knowledge: 3 }
      def: 4
      weapons:
        dagger: { damage: low }
      abilities:
        raise_dead:
          cooldown: 1
          tags: [spell]
          effects: [{ summon: { creature: skeleton, count: 2, reserve: 6 } }]
        drain_life:
          range: 12
          tags: [spell, necrotic]
          resist: { skill: endurance, difficulty: hard }
          effects: [{ damage: moderate }, { heal: 2, to: self }]
    smart:
      stats: 1 4 0 5 0
      spells: [raise_dead, drain_life]

  # Below half health it hits harder and guards itself less, for the rest of the fight.
  berserker:
    arse:
      stats: { alpha: 3 }
      skills: { melee: 2 }
      def: 4
      weapons:
        axe: { damage: moderate }
      abilities:
        rage:
          when: { hp_below: 50% }
          targets: self
          effects: [{ modify: { to_hit: 2, damage: 3, def: -1 } }]
    smart:
      stats: 2 0 1 5 0
      abilities:
        rage:
          when: { hp_below: 50% }
          targets: self
          effects: [{ modify: { skill: 2, armour: -1 } }]

  # Bursts as it falls, and the blast takes no sides: one beetle can set off the next.
  bomb_beetle:
    arse:
      stats: { alpha: 1 }
      skills: { melee: 3 }
      spd: 4
      weapons:
        mandibles: { damage: low, natural: true }
      abilities:
        burst:
          when: death
          range: 2
          targets: everyone
          tags: [dodgeable]
          resist: { skill: acrobatics, difficulty: moderate, halves: true }
          effects: [{ damage: moderate }]
    smart:
      stats: 1 0 1 2 0
      abilities:
        burst:
          when: down # at RESILIENCE 0 it would be unconscious, not dead
          targets: everyone
          tags: [dodgeable]
          resist: { roll: feat }
          effects: [{ damage: 1 }]

  shield_bearer:
    arse:
      stats: { alpha: 2 }
      skills: { melee: 2 }
      def: 6
      weapons:
        short_sword: { damage: moderate }
    smart: 1 0 2 2 0

  archer:
    behind: 10
    arse:
      stats: { beta: 2 }
      skills: { ranged: 3, melee: 1 }
      weapons:
        bow: { damage: moderate, skill: ranged, ammo: 12 }
        knife: { damage: low }
    smart: { stats: 2 0 0 1 0, weapons: { bow: { tags: [ranged] } } }

# S.M.A.R.T. spells. A list gives a value for each potency, from 1 to 6.
spells:
  raise_dead:
    syllables: 2
    effects: [{ summon: { creature: skeleton, count: potency, reserve: 6 } }]
  drain_life:
    syllables: 2
    tags: [necrotic]
    effects: [{ damage: potency }, { heal: [1, 1, 2, 2, 3, 3], to: self }]
