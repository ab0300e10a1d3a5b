# A troll that regenerates, and what the regeneration is worth.
version: 2
name: Troll
include: [library/heroes.yaml, library/monsters.yaml]

sides:
  party:
    members: heroes
  foes:
    members: { troll: 1 }

expect:
  arse.party.win_rate: { min: 30%, max: 55% }
  smart.party.win_rate: { min: 20%, max: 45% }

variants:
  burnt: # fire has stopped it healing
    set:
      creatures.troll.arse.abilities.regenerate: null
      creatures.troll.smart.abilities.regenerate: null
    expect:
      arse.party.win_rate: { min: 85%, max: 100% }
      smart.party.win_rate: { min: 50%, max: 75% }
