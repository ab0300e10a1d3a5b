# Giant spiders drop from the ceiling. Their venom does more harm than their bite.
version: 2
name: Spider nest
include: [library/heroes.yaml, library/monsters.yaml]

surprise: { by: foes }

sides:
  party:
    members: heroes
  foes:
    members: { giant_spider: { count: { arse: 4, smart: 3 } } }

expect:
  arse.party.win_rate: { min: 55%, max: 80% }
  smart.party.win_rate: { min: 55%, max: 80% }

variants:
  antidote:
    set:
      creatures.giant_spider.arse.abilities.venom: null
      creatures.giant_spider.smart.abilities.venom: null
    expect:
      arse.party.win_rate: { min: 90%, max: 100% }
      smart.party.win_rate: { min: 85%, max: 100% }
