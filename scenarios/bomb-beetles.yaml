# Beetles that burst when they fall, hurting friend and foe alike. The party usually wins, but at a price.
version: 2
name: Bomb beetles
include: [library/heroes.yaml, library/monsters.yaml]

sides:
  party:
    members: heroes
  foes:
    members: { bomb_beetle: { count: { arse: 6, smart: 4 } } }

expect:
  arse.party.hp_lost_share: { min: 60%, max: 85% }
  smart.party.hp_lost_share: { min: 70%, max: 95% }

variants:
  seen_from_afar: # under ARSE, bow and firebolt can burst them at a safe distance
    set: { distance: 30 }
    expect:
      arse.party.hp_lost_share: { min: 1%, max: 20% }
      smart.party.hp_lost_share: { min: 70%, max: 95% }
