# The faster fighter always runs to be first to strike, and pays for it in DEF.
system: arse
distance: 12
creatures:
  hero:
    {
      arse:
        {
          stats: { alpha: 3 },
          skills: { melee: 2 },
          def: 6,
          spd: 6,
          weapons: { sword: { damage: 1d6, natural: true } },
        },
    }
  rival:
    {
      arse:
        {
          stats: { alpha: 3 },
          skills: { melee: 2 },
          def: 6,
          spd: 3,
          weapons: { sword: { damage: 1d6, natural: true } },
        },
    }
sides:
  party: { members: { hero: 1 } }
  foes: { members: { rival: 1 } }
variants:
  plain: { set: { creatures.hero.arse.spd: 3 } }
