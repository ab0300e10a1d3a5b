# Surprise gives the archers a round more, unless their fighter runs in and starts the melee early.
version: 2
system: arse
distance: 12
surprise: { by: party }
creatures:
  fighter:
    arse: { stats: { alpha: 3 }, skills: { melee: 3 }, def: 5, weapons: { sword: { damage: moderate } } }
  archer:
    arse:
      stats: { alpha: 1, beta: 3 }
      skills: { ranged: 3 }
      def: 4
      weapons: { bow: { damage: moderate, skill: ranged } }
sides:
  party: { members: { fighter: 1, archer: 3 } }
  foes: { members: { ogre: 4 } }
variants:
  plain: { set: { surprise: null } }
