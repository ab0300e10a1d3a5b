# The ARSE 4v4, with ground to cover, bows, a healer, poison and regeneration.
version: 2
name: A skirmish with movement and abilities
system: arse
include: [../conformance/arse-4v4.yaml]
distance: 20
creatures:
  archer:
    extends: guard
    behind: 4
    arse:
      stats: { beta: 3 }
      skills: { ranged: 3 }
      weapons: { bow: { damage: 1d6, skill: ranged } }
    tactics: { keep_distance: 10 }
  healer:
    extends: guard
    arse:
      abilities:
        mend: { uses: 3, range: 6, targets: { allies: 1 }, effects: [{ heal: 1d6+2 }] }
  troll:
    extends: raider
    arse:
      abilities:
        regenerate: { when: turn_start, effects: [{ heal: 1 }] }
  shaman:
    extends: raider
    arse:
      abilities:
        blight:
          recharge: 5
          range: 10
          targets: { foes: 2 }
          resist: { skill: endurance, difficulty: moderate }
          effects: [{ damage: 2, rounds: 3 }]
sides:
  party: { members: { guard: 2, archer: 1, healer: 1 } }
  foes: { members: { raider: 2, troll: 1, shaman: 1 } }
