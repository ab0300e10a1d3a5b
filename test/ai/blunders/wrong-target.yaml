# Every attack goes to a knight who can hardly be hit, because he has the fewest HP.
system: arse
creatures:
  hero: { arse: { stats: { alpha: 3 }, skills: { melee: 2 }, weapons: { sword: { damage: 1d6, natural: true } } } }
  knight: { arse: { stats: { alpha: 1 }, hp: 6, def: 10 } }
  brute:
    { arse: { stats: { alpha: 3 }, skills: { melee: 2 }, hp: 12, weapons: { sword: { damage: 1d6, natural: true } } } }
sides:
  party: { members: { hero: 2 } }
  foes: { members: { knight: 1, brute: 1 } }
variants:
  plain: { set: { sides.party.tactics.target: deadliest } }
