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
    members: { werewolf: 3 }
    tactics: { target: [fighter, weakest] }

variants:
  plain_cleric: # the heroes' own cleric, in place of the priest
    set: { sides.party.members: { fighter: 3, cleric: 1 } }
  no_mercy: # they kill the fallen before the priest can reach them
    set: { sides.foes.tactics.finish_downed: true }
