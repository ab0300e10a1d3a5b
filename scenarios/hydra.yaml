# A hydra bites once for each head, and grows more heads as it is hurt.
version: 2
name: Hydra
include: [library/heroes.yaml, library/monsters.yaml]

sides:
  party:
    members: heroes
  foes:
    members: { hydra: 1 }
    tactics: { target: random } # each head picks for itself

expect:
  arse.party.win_rate: { min: 80% }
  smart.party.win_rate: { min: 60%, max: 85% }

variants:
  of_one_mind: # every head goes for whoever is most hurt
    set: { sides.foes.tactics.target: weakest }
    expect:
      arse.party.win_rate: { min: 70%, max: 95% }
      smart.party.win_rate: { min: 45%, max: 70% }
