# Archers shoot from behind a wall of shields.
version: 2
name: Shield wall
include: [library/heroes.yaml, library/monsters.yaml]

distance: 20 # ARSE: nobody moves past a standing foe, so swords must break the wall to reach the archers

sides:
  party:
    members: heroes
  foes:
    members: { shield_bearer: 3, archer: { count: { arse: 3, smart: 4 } } }

expect:
  arse.party.win_rate: { min: 65%, max: 90% }
  smart.party.win_rate: { min: 75% }

variants:
  close_quarters: # the party is already upon them, archers and all
    set: { distance: 0, creatures.archer.behind: 0 }
    expect:
      arse.party.win_rate: { min: 75%, max: 100% }
      smart.party.win_rate: { min: 75%, max: 100% }
