# One hit decides. The knight goes first and hits half the time, the imp a quarter: 0.5 / (1 - 0.5 × 0.75) = 80%.
version: 2
runs: 4000
creatures:
  knight: { d20: { vigour: 1, attack: 4, ac: 16, damage: 1d8 } }
  imp: { d20: { vigour: 1, ac: 15, damage: 1d4 } }
sides:
  party: { members: { knight: 1 } }
  foes: { members: { imp: 1 } }
expect:
  party.win_rate: { min: 75%, max: 85% }
