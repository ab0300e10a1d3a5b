/**
 * Names the numbers of the sensible policy that are fitted by play. `scripts/fit-weights.js` fits them once, into
 * `fitted.ts`, and an expert fits them again to its own encounter.
 */

/** Each of these multiplies one kind of score, where the evaluation's own estimate is rough. A weight of 1 trusts it. */
export const enum Factor {
  /** The threat that a foe's healing, hindering and summoning add. */
  FoesSupport,
  /** The threat of a foe whose best attack is ranged. */
  FoesShooting,
  /** What a lasting effect does to its bearer: it takes less damage, does more work, or does less. */
  Protection,
  Boost,
  Hindrance,
  /** A turn that is lost outright. */
  LostTurn,
  /** Coming into reach of the foes sooner or later, through speed, a hold, a push or a teleport. */
  Tempo,
  /** Spending an action to end a state. */
  Escape,
  Healing,
  /** What a limited use would be worth later. */
  SavedUse,
  Count,
}

/** The things that count for or against a place to stand. */
export const enum Feature {
  /** These are measured in what the foes' next attacks would cost. The first five concern the side's nearest member. */
  FoesCanWalkUp,
  FoesCanRunUp,
  FoesAreNear,
  FoesCanShoot,
  /** They can shoot from so far that staying out of their range only puts the fight off. */
  FoesOutrange,
  /** The combatant is a better target than the friends whom the same foes can reach. */
  SofterInMelee,
  SofterUnderFire,
  /** A zone or an ability with several targets reaches it, or a blast would catch it together with a friend. */
  InsideBreath,
  BunchedUp,
  /** The shots that foes with a longer range would get while it won back the ground that it gives up. */
  BacksFromShooters,
  /** Its share of the further shots that such foes would get by retreating before it. */
  ShotsInChase,
  LowDefence,
  FreeAttacks,
  /** These are measured in the combatant's own turns of attacking. */
  CanAttackInPlace,
  CanAttackAtWalk,
  CanShoot,
  /** A foe who shoots is within its melee reach, and so cannot back away freely. */
  PinsShooter,
  RoundsFromAttacking,
  DistanceFromFoe,
  AheadOfFriends,
  BehindFriends,
  /** This has no unit. An action's score counts 1 + this many times against the score of the place that it leads to. */
  ActsNow,
  Count,
}

/** The things that count for or against delaying. A combatant delays if their weighted sum is positive. */
export const enum DelayFeature {
  Always,
  /** What its best move would gain, in turns of attacking, and whether that move is forward. */
  GainFromMoving,
  WouldAdvance,
  /** These are shares of a side that have yet to act in this round. */
  WaitingFoesCanAttack,
  WaitingFoesCanRunUp,
  WaitingFriends,
  Count,
}

/** A feature has a weight for each of these, and they add up as far as each applies, from 0 to 1. */
export const enum Situation {
  Always,
  /** Its ranged attack is as good as its best. */
  Shooter,
  /** More of its side can attack from where they stand than of the foes, or fewer. */
  Outshooting,
  Outshot,
  /** Both sides can attack. */
  Joined,
  Count,
}

/** Lists the factors, then each feature's weights in order of situation, and last those for delaying. */
export type Weights = Float64Array;

export const firstWeightOf = (feature: Feature): number => Factor.Count + feature * Situation.Count;

export const delayWeightOf = (feature: DelayFeature): number => firstWeightOf(Feature.Count) + feature;
