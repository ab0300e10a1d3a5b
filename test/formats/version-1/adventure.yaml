version: 1
include: library.yaml
sides:
  party: { members: crew }
steps:
  - name: door
    check: { skill: hacking, difficulty: moderate, factors: [1, -2], roll: trick, who: best }
    on_success: [{ score: 1 }]
    on_failure: [{ damage: 1d3 }, { surprise: foes }]
    on_critical_success: [{ skip_to: lair }]
    on_critical_failure: [{ damage: 1, to: party }]
  - { name: wall, system: arse, climb: { metres: 6, difficulty: moderate } }
  - { name: roof, system: arse, jump: { metres: 3, drop: 8, run_up: false, handholds: true } }
  - { name: chute, system: arse, fall: { metres: 3 } }
  - { name: sump, system: arse, swim: { metres: 10, through: mud } }
  - { name: cellar, system: arse, no_air: { rounds: 2, in: dense_smoke } }
  - { name: blaze, system: arse, fire: { size: small_flame, distance: 2, rounds: 5 } }
  - { name: darts, system: arse, dodge: { difficulty: easy, damage: low } }
  - { name: wire, system: arse, detect: { difficulty: hard } }
  - { name: lair, fight: { members: { troll: 1 }, distance: 12, ends_when_down: [troll] } }
  - { name: pay, award: { sp: 5, xp: 30 } }
  - { name: camp, rest: { hours: 6 } }
expect:
  party.score_mean: { min: 0.5 }
