# A step forward lets all four ogres run in for a first blow, and only one of them can be made to pay for it.
version: 2
system: arse
distance: 12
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
  party: { members: { fighter: 2, archer: 1 } }
  foes: { members: { ogre: 4 }, tactics: { charge: true, keep_distance: 0, delay: false } }
variants:
  plain: { set: { sides.foes.tactics: { charge: best, keep_distance: best, delay: best } } }
