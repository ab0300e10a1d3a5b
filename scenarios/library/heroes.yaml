# A classic party of four, for both systems. Use it from a scenario with
#   include: [library/heroes.yaml]
#   sides: { party: { members: heroes } }
#
# Under ARSE each is a new character of 24 SP. Under S.M.A.R.T. each has had three or four advances.
version: 2
name: Heroes

creatures:
  fighter:
    arse:
      budget: 24
      stats: { alpha: 3 }
      skills: { melee: 3, athletics: 2, endurance: 2 }
      def: 5 # mail and shield
      weapons:
        sword: { damage: moderate }
    smart: { points: { skill: 3, armour: 1, resilience: 3 }, advances: 4 }

  rogue:
    arse:
      budget: 24
      stats: { alpha: 1, beta: 3 }
      skills: { ranged: 3, stealth: 2, melee: 1 }
      def: 4 # leather
      weapons:
        bow: { damage: moderate, skill: ranged }
        dagger: { damage: low }
    smart: { points: { skill: 2, resilience: 2, trickery: 2 }, advances: 3 }

  cleric:
    arse:
      budget: 24
      stats: { alpha: 2, gamma: 2 }
      skills: { melee: 3, heal: 3 }
      def: 5 # mail and shield
      weapons:
        mace: { damage: moderate, tags: [blunt] }
      abilities:
        mend_wounds: { uses: 2, tags: [spell], range: 1, targets: { allies: 1 }, effects: [{ heal: 1d6+1 }] }
    smart:
      points: { skill: 2, magic: 2, resilience: 3 }
      advances: 4
      spells: [healing]

  wizard:
    behind: 3
    arse:
      budget: 24
      stats: { alpha: 1, gamma: 3 }
      skills: { melee: 2, knowledge: 3, perception: 1 }
      weapons:
        staff: { damage: low, tags: [blunt] }
      abilities:
        firebolt:
          uses: 3
          tags: [spell, fire]
          range: 30
          resist: { skill: acrobatics, difficulty: hard, halves: true }
          effects: [{ damage: moderate }]
    smart:
      points: { skill: 1, magic: 3, resilience: 2 }
      advances: 3
      spells: [magic_missiles]

groups:
  heroes: { fighter: 1, rogue: 1, cleric: 1, wizard: 1 }
