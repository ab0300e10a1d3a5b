# A S.M.A.R.T. adventure: two days in a barrow. Wounds and spent magics carry from step to step.
#   fairfight run scenarios/barrow-raid.yaml
#   fairfight replay scenarios/barrow-raid.yaml --fight 1
version: 2
name: The barrow raid
system: smart

creatures:
  # Given as points, so the book's trade-offs between the stats apply. The plan says where each advance goes.
  shieldmaiden:
    smart:
      points: { skill: 3, armour: 1, resilience: 3 }
      advances: 4
      plan: [resilience]
  hedge_wizard:
    smart:
      points: { skill: 2, magic: 3, resilience: 2 }
      advances: 4
      plan: [resilience]
  tomb_robber:
    smart:
      points: { skill: 2, trickery: 3, resilience: 2 }
      advances: 4
      plan: [resilience]
  barrow_king:
    smart: 3 0 1 7 0 # SKILL, MAGIC, ARMOUR, RESILIENCE, TRICKERY

sides:
  party:
    members: { shieldmaiden: 1, hedge_wizard: 1, tomb_robber: 1 }

# The score counts grave goods.
steps:
  - name: approach
    check: { roll: trick, who: best }
    on_success: [{ surprise: party }]
  - name: orc_diggers
    fight: { members: { orc: 3 } }
  - name: capstone
    check: { roll: feat, who: best }
    on_failure: [{ damage: 1 }]
  - name: antechamber
    fight: { members: { zombie: 4 } }
    on_success: [{ score: 1 }]
  - name: night # restores magics, and here only 2 RESILIENCE
    rest: { hours: 8, heal: 2 }
  - name: lessons # the living share it: 27 each pays for one advance
    award: { xp: 81 }
  - name: false_floor
    check: { roll: trick, who: tomb_robber }
    on_success: [{ score: 2 }]
    on_failure: [{ damage: 1 }]
  - name: the_king # his servants drop when he does
    fight:
      members:
        barrow_king: 1
        zombie: { count: 2, arrives: 2 }
      ends_when_down: [barrow_king]
    on_success: [{ score: 5 }]

expect:
  party.win_rate: { min: 55%, max: 80% }
