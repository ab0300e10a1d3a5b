# An ability with one use is saved because one ordinary hit would fell the foe, though that hit hardly ever lands.
system: arse
creatures:
  hero:
    arse:
      stats: { alpha: 1 }
      skills: { melee: 1 }
      spd: 20
      weapons: { sword: { damage: 1d6, natural: true } }
      abilities:
        bolt: { uses: 1, effects: [{ damage: 5 }] }
  wisp:
    {
      arse:
        {
          stats: { alpha: 3 },
          skills: { melee: 2 },
          hp: 3,
          def: 8,
          weapons: { sword: { damage: 1d6, natural: true } },
        },
    }
sides:
  party: { members: { hero: 1 } }
  foes: { members: { wisp: 1 } }
variants:
  plain: { set: { creatures.wisp.arse.hp: 4 } }
