# A high priest stands the fallen up again. Neither book has a rule for this, so it is homebrew.
version: 2
name: The priest and the werewolves
include: [library/heroes.yaml, library/monsters.yaml]

spells:
  revive:
    targets: { fallen: 1 }
    effects: [{ heal: potency }]

creatures:
  priest:
    extends: cleric
    arse:
      abilities:
        mend_wounds: null
        revive: { uses: 3, range: 6, targets: { fallen: 1 }, effects: [{ heal: 2d6 }] }
    smart:
      points: { magic: 4 }
      advances: 6
      spells: [revive]
    tactics:
      actions: [{ use: revive, if: { allies_down_at_least: 1 } }]

sides:
  party:
    members: { fighter: 3, priest: 1 }
  foes:
    members: { werewolf: 3 }
    tactics: { target: [fighter, best] } # the fighters keep them from the priest

expect:
  arse.party.win_rate: { min: 25%, max: 50% }
  smart.party.win_rate: { min: 40%, max: 65% }

variants:
  plain_cleric: # the heroes' own cleric, in place of the priest
    set: { sides.party.members: { fighter: 3, cleric: 1 } }
    expect:
      arse.party.win_rate: { min: 10%, max: 35% }
      smart.party.win_rate: { min: 25%, max: 50% }
  no_mercy: # they kill the fallen before the priest can reach them
    set: { sides.foes.tactics.finish_downed: true }
    expect:
      arse.party.win_rate: { min: 20%, max: 45% }
      smart.party.win_rate: { min: 35%, max: 60% }
