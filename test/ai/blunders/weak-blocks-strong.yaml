# A weak effect that is in force keeps a strong one of the same name from being used.
system: arse
creatures:
  novice:
    arse:
      stats: { alpha: 1 }
      spd: 12
      abilities:
        hex: { action: minor, effects: [{ modify: { def: -1 } }] }
  witch:
    arse:
      stats: { alpha: 3 }
      skills: { melee: 2 }
      weapons: { sword: { damage: 1d6, natural: true } }
      abilities:
        hex: { action: minor, effects: [{ modify: { def: -6 } }] }
  knight:
    { arse: { stats: { alpha: 3 }, skills: { melee: 2 }, def: 8, weapons: { sword: { damage: 1d6, natural: true } } } }
sides:
  party: { members: { novice: 1, witch: 1 } }
  foes: { members: { knight: 1 } }
variants:
  plain: { set: { creatures.novice.arse.abilities.hex: null } }
