version: 2
runs: 1000
creatures:
  knight:
    d20:
      vigour: 9
      attack: 3
      save: 2
      ac: 13
      damage: 1d4
      abilities:
        second_wind: { uses: 1, targets: self, effects: [{ heal: 5 }] }
  shaman:
    d20:
      vigour: 4
      damage: 1
      abilities:
        hex:
          {
            uses: 1,
            targets: { foes: 1 },
            resist: { dc: 14 },
            effects: [{ damage: 2 }, { modify: { ac: -4 }, rounds: 2 }],
          }
        last_call: { when: down, effects: [{ summon: kobold }] }
sides:
  party: { members: { knight: 1 } }
  foes: { members: { shaman: 1, kobold: 1 } }
