# Giant spiders drop from the ceiling. Their venom does more harm than their bite.
name: Spider nest
include: [library/heroes.yaml, library/monsters.yaml]

surprise: { by: foes }

sides:
  party:
    members: heroes
  foes:
    members: { giant_spider: { count: { arse: 4, smart: 3 } } }
    tactics: { target: random } # venom does not stack, so they spread it about

variants:
  antidote:
    set:
      creatures.giant_spider.arse.abilities.venom: null
      creatures.giant_spider.smart.abilities.venom: null
