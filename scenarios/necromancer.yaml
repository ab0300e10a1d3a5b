# A necromancer calls up skeletons, which crumble when their master falls.
version: 2
name: Necromancer
include: [library/heroes.yaml, library/monsters.yaml]

distance: 10

sides:
  party:
    members: heroes
  foes:
    members: { necromancer: 1, skeleton: 2 }
    ends_when_down: [necromancer]

expect:
  arse.party.win_rate: { min: 60%, max: 85% }
  smart.party.win_rate: { min: 65%, max: 90% }

variants:
  go_for_the_master:
    set: { sides.party.tactics.target: [necromancer, best] }
    expect:
      arse.party.win_rate: { min: 65%, max: 90% }
      smart.party.win_rate: { min: 60%, max: 85% }
