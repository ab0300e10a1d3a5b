# Four new heroes must cross a bridge that ogres hold. It is played under both systems.
version: 2
name: Ogres at the bridge
include: [library/heroes.yaml]

distance: 12 # ARSE: metres between the sides at the start
frontage: 2 # ARSE: the bridge is narrow, so at most two can strike at one foe in a round

sides:
  party:
    members: heroes
  foes:
    members:
      ogre: 3 # from the built-in bestiary

# `fairfight check` holds the fight to these bounds. Variants inherit them, unless they give their own.
expect:
  party.win_rate: { min: 50%, max: 92% }
  fight.timeout_rate: { max: 1% }

variants:
  two_ogres:
    set: { sides.foes.members.ogre: 2 }
    expect:
      party.win_rate: { min: 85%, max: 100% }
  ogres_lash_out: # they strike at anyone, and do not pick their victims
    set: { sides.foes.tactics.target: random }
    expect:
      party.win_rate: { min: 70%, max: 96% }
  caught_asleep:
    set: { surprise.by: party }
    expect:
      party.win_rate: { min: 65%, max: 97% }
