/** The rulebook's six opponents as printed, and our interpretation of the spells that it suggests. */
export const BESTIARY = `
creatures:
  zombie: { smart: 1 0 0 1 0 }
  orc: { smart: 1 0 1 1 0 }
  ogre: { smart: 3 0 2 2 0 }
  werewolf: { smart: 4 0 1 3 0 }
  vampire: { smart: 5 4 2 4 2 }
  dragon: { smart: 6 3 3 9 1 }
spells:
  magic_missiles: { syllables: 4, targets: { foes: 1 }, repeat: potency, effects: [{ damage: potency }] }
  stinking_cloud: { syllables: 3, targets: { foes: potency }, effects: [{ lose_turns: potency }] }
  healing: { syllables: 2, targets: { allies: 1 }, effects: [{ heal: potency }] }
`;
