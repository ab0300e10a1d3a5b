# What the "Abilities" column of bestiary.csv lists. The sheet includes this file by its first row.
version: 2

abilities:
  hunts_in_packs: { when: always, if: { ally_beside_target: true }, effects: [{ modify: { to_hit: 1 } }] }
  stinging_venom:
    when: hit
    tags: [poison]
    resist: { skill: endurance, difficulty: moderate, roll: feat }
    arse: { effects: [{ damage: 1d3 }] }
    smart: { effects: [{ damage: 1 }] }
  drinks_blood:
    when: hit
    effects: [{ heal: 1, to: self }]
  knits_together:
    when: turn_start
    arse: { effects: [{ heal: 2 }] }
    smart: { effects: [{ heal: 1 }] }
  scalding_breath:
    recharge: 6
    range: 8
    tags: [fire, dodgeable]
    targets: { foes: 3 }
    resist: { skill: acrobatics, difficulty: moderate, roll: feat, halves: true }
    arse: { effects: [{ damage: 2d6 }] }
    smart: { effects: [{ damage: 2 }] }
