# Berserkers rage once they are badly hurt, so it pays to finish one before starting on the next.
version: 2
name: Berserkers
include: [library/heroes.yaml, library/monsters.yaml]

sides:
  party:
    members: heroes
  foes:
    members: { berserker: { count: { arse: 4, smart: 3 } } }

expect:
  arse.party.win_rate: { min: 45%, max: 70% }
  smart.party.win_rate: { min: 40%, max: 65% }

variants:
  spread_the_blows: # the party hurts them all, and enrages them all
    set: { sides.party.tactics.target: strongest }
    expect:
      arse.party.win_rate: { max: 20% }
      smart.party.win_rate: { min: 15%, max: 40% }
