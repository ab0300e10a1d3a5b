/** What a state can forbid, as bits. */
export const enum Forbid {
  Move = 1,
  /** Ordinary attacks, and actions that hurt. */
  Attack = 2,
  /** Abilities and spells that take an action. */
  Abilities = 4,
  Turns = 8,
  /** Free attacks, counter-attacks, and triggers on being about to be hit or after a foe's turn. */
  Reactions = 16,
  Healing = 32,
  /** By anyone but the state's source. */
  Targeted = 64,
  /** Targeting anyone but itself and the state's source. */
  Others = 128,
  /** Striking or being struck in melee, except among those who all have this. It blocks nobody, and nobody blocks it. */
  Melee = 256,
}
