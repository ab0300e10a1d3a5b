version: 2
name: At the ford
include: [../version-1/library.yaml]
distance: 12
creatures:
  whelp:
    extends: troll
    tactics: { play: careless }
sides:
  party:
    members:
      runner: { count: 2, tactics: { keep_distance: 10, delay: false } }
      mage: { tactics: { target: [troll, best], charge: best, delay: best, keep_distance: best } }
  foes:
    members:
      troll: { tactics: { flee_below: 25% } }
      whelp: 1
variants:
  tired:
    set: { sides.party.tactics.play: careless }
