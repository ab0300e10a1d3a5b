# Beetles that burst when they fall, hurting friend and foe alike.
name: Bomb beetles
include: [library/heroes.yaml, library/monsters.yaml]

sides:
  party:
    members: heroes
  foes:
    members: { bomb_beetle: { count: { arse: 6, smart: 4 } } }

variants:
  seen_from_afar: # under ARSE, bow and firebolt can burst them at a safe distance
    set: { distance: 30 }
