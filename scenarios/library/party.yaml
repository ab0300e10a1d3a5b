# The four heroes in three tiers, to give to --party. Each tier spends its award on the plans below.
version: 2
name: The party
include: [heroes.yaml]

creatures:
  fighter:
    arse: { plan: [hp, hp, melee, hp, hp, athletics, hp, alpha, hp, hp, melee, hp, hp, hp] }
    smart: { plan: [resilience, skill, resilience, armour, resilience, skill] }
  rogue:
    arse: { plan: [hp, hp, ranged, hp, acrobatics, melee, hp, hp, beta, hp, hp, ranged, hp, acrobatics] }
    smart: { plan: [resilience, skill, trickery, resilience, skill, resilience] }
  cleric:
    arse: { plan: [hp, hp, melee, hp, endurance, heal, alpha, hp, hp, hp, melee, hp, hp, endurance] }
    smart: { plan: [resilience, skill, magic, resilience, skill, resilience] }
  wizard:
    arse: { plan: [hp, hp, melee, acrobatics, hp, alpha, hp, hp, melee, acrobatics, gamma, hp, hp, hp] }
    smart: { plan: [resilience, magic, resilience, magic, resilience, skill] }

sides:
  party: { members: heroes }

variants:
  novices: { set: { sides.party.award: { sp: 0, advances: 0 } } }
  veterans: { set: { sides.party.award: { sp: 12, advances: 3 } } }
  heroes: { set: { sides.party.award: { sp: 30, advances: 6 } } }
