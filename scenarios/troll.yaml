# A troll that regenerates, and what the regeneration is worth.
name: Troll
include: [library/heroes.yaml, library/monsters.yaml]

sides:
  party:
    members: heroes
  foes:
    members: { troll: 1 }

variants:
  burnt: # fire has stopped it healing
    set:
      creatures.troll.arse.abilities.regenerate: null
      creatures.troll.smart.abilities.regenerate: null
