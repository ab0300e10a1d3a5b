# Its fighters must not stand and watch while its one archer loses a duel with two.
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
  party: { members: { fighter: 3, archer: 1 } }
  foes: { members: { fighter: 2, archer: 2 } }
variants:
  plain: { set: { sides.party.tactics.charge: true } }
