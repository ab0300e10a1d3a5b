# A high priest stands the fallen up again. Neither book has a rule for this, so it is homebrew.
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
    members: { werewolf: 2 }
    tactics: { target: [fighter, weakest] }

variants:
  priest_first: # the werewolves know who matters
    set: { sides.foes.tactics.target: [priest, weakest] }
  no_mercy: # they kill the fallen before the priest can reach them
    set: { sides.foes.tactics.finish_downed: true }
