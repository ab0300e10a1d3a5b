# Archers shoot from behind a wall of shields.
name: Shield wall
include: [library/heroes.yaml, library/monsters.yaml]

distance: 20 # ARSE: nobody moves past a standing foe, so swords must break the wall to reach the archers

sides:
  party:
    members: heroes
  foes:
    members: { shield_bearer: 2, archer: 3 }

variants:
  no_wall: # the archers stand in line with the shields, and the party is already upon them
    set: { distance: 0, creatures.archer.behind: 0 }
