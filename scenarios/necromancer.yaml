# A necromancer calls up skeletons, which crumble when their master falls.
name: Necromancer
include: [library/heroes.yaml, library/monsters.yaml]

distance: 10

sides:
  party:
    members: heroes
  foes:
    members: { necromancer: 1, skeleton: 2 }
    ends_when_down: [necromancer]

variants:
  go_for_the_master:
    set: { sides.party.tactics.target: [necromancer, weakest] }
