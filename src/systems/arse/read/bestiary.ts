/** The built-in creatures are homebrew, as ARSE has none. `docs/rules-arse.md` says how they match S.M.A.R.T.'s. */
export const BESTIARY = `
creatures:
  zombie:
    arse:
      stats: { alpha: 1 }
      skills: { melee: 2 }
      def: 2
      spd: 3
      weapons: { claws: { damage: low, natural: true } }
  orc:
    arse:
      stats: { alpha: 1 }
      skills: { melee: 3 }
      def: 4
      weapons: { scimitar: { damage: moderate } }
  ogre:
    arse:
      stats: { alpha: 3 }
      skills: { melee: 2 }
      def: 5
      spd: 5
      weapons: { club: { damage: high } }
  werewolf:
    arse:
      stats: { alpha: 4, beta: 3 }
      skills: { melee: 2 }
      def: 4
      spd: 9
      weapons: { bite: { damage: high, natural: true } }
  vampire:
    arse:
      stats: { alpha: 5, beta: 4, gamma: 4 }
      skills: { melee: 2 }
      def: 5
      spd: 8
      weapons: { bite: { damage: very_high, natural: true } }
  dragon:
    arse:
      stats: { alpha: 6, beta: 2, gamma: 3 }
      skills: { melee: 2 }
      def: 6
      spd: 8
      hp: 54
      weapons: { jaws: { damage: very_high, natural: true, reach: 2, attacks: 2 } }
`;
