# A young dragon whose breath comes back on a roll of 5 or 6.
version: 2
name: Young dragon
include: [library/heroes.yaml, library/monsters.yaml]

distance: 15

sides:
  party:
    members: heroes
  foes:
    members: { young_dragon: 1 }

expect:
  arse.party.win_rate: { min: 40%, max: 65% }
  smart.party.win_rate: { min: 15%, max: 40% }

variants:
  one_breath: # it breathes once, and never again
    set:
      creatures.young_dragon.arse.abilities.fire_breath.uses: 1
      creatures.young_dragon.smart.abilities.fire_breath.uses: 1
    expect:
      arse.party.win_rate: { min: 55%, max: 80% }
      smart.party.win_rate: { min: 30%, max: 55% }
