# A frail wizard runs ahead of the fighter to hit an ogre with a staff. Compare party.any_death_rate.
system: arse
distance: 16
creatures:
  fighter:
    {
      arse:
        {
          stats: { alpha: 4 },
          skills: { melee: 3 },
          def: 8,
          spd: 6,
          weapons: { sword: { damage: 1d6, natural: true } },
        },
    }
  wizard: { arse: { stats: { gamma: 1 }, skills: { melee: 1 }, spd: 8, weapons: { staff: { damage: low } } } }
sides:
  party: { members: { fighter: 1, wizard: 1 } }
  foes: { members: { ogre: 1 } }
variants:
  plain: { set: { creatures.wizard.arse.spd: 0 } }
