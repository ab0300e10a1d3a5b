# Two crowds, to measure what an aura or a push adds to the cost of a fight.
version: 2
system: arse
distance: 20
abilities:
  banner: { when: always, range: 3, targets: allies, effects: [{ modify: { to_hit: 1 } }] }
  shove: { when: hit, effects: [{ push: 2 }] }
creatures:
  soldier: { extends: orc, arse: { hp: 12 } }
sides:
  party: { members: { soldier: 200 } }
  foes: { members: { soldier: 200 } }
