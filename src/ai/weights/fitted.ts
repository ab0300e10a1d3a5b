// `scripts/fit-weights.js` writes this file.

import { Factor, Feature, type Weights } from './features.js';

const FACTORS: Record<Exclude<Factor, Factor.Count>, number> = {
  [Factor.FoesSupport]: 1.43,
  [Factor.FoesShooting]: 1.19,
  [Factor.Protection]: 1.09,
  [Factor.Boost]: 1.21,
  [Factor.Hindrance]: 2.03,
  [Factor.Healing]: 1.37,
  [Factor.SavedUse]: 1.02,
};

/** The columns are those of `Situation`. */
const FEATURES: Record<Exclude<Feature, Feature.Count>, number[]> = {
  [Feature.FoesCanWalkUp]: [-0.35, -0.2, -0.12, -0.1, -0.07],
  [Feature.FoesCanRunUp]: [-1.21, -0.17, -0.24, 0.07, -0.28],
  [Feature.FoesAreNear]: [-0.61, 0.04, -0.46, 0.04, 0.1],
  [Feature.FoesCanShoot]: [-1.44, 0.05, -0.06, 0.11, 0.05],
  [Feature.FoesOutrange]: [-0.13, -0.48, -0.59, 0.23, -0.29],
  [Feature.SofterInMelee]: [-0.04, 0.05, 0.05, 0.13, -0.23],
  [Feature.SofterUnderFire]: [-1.03, -0.23, -0.01, 0.03, 0.07],
  [Feature.InsideBreath]: [-0.39, 0.22, -0.1, 0.15, 0.15],
  [Feature.BunchedUp]: [-1.97, 0.17, 0.06, 0.18, -0.27],
  [Feature.LowDefence]: [-1.78, 0.35, -0.21, 0.01, 0.32],
  [Feature.FreeAttacks]: [-1.61, 0.26, -0.02, -0.09, -0.09],
  [Feature.CanAttackInPlace]: [0, -0.39, 0.05, 0.01, 0.38],
  [Feature.CanAttackAtWalk]: [0.4, -0.06, -0.03, 0.09, 0.23],
  [Feature.CanShoot]: [0.08, 0.28, 0.19, -0.09, 0.02],
  [Feature.RoundsFromAttacking]: [-0.65, 0.11, 0.11, -0.17, -0.41],
  [Feature.DistanceFromFoe]: [0.47, 0.2, 0.32, -0.13, 0.02],
  [Feature.AheadOfFriends]: [-0.35, 0.05, -0.1, 0.56, 0.37],
  [Feature.BehindFriends]: [-0.38, 0.31, 0.35, -0.23, 0.04],
  [Feature.AttacksNow]: [1.66, -0.14, 0.19, 0.37, -0.11],
  [Feature.Delays]: [1.27, -0.22, 0.05, -0.02, 0.03],
  [Feature.GainFromMoving]: [-2.28, -0.06, 0.44, 0.02, -0.09],
  [Feature.WouldAdvance]: [-0.72, 0.26, 0.45, -0.03, -0.18],
  [Feature.WaitingFoesCanAttack]: [-1.36, 0.14, 0.01, 0.03, 0.06],
  [Feature.WaitingFoesCanRunUp]: [0.82, -0.23, 0.17, 0.52, 0.03],
  [Feature.WaitingFriends]: [0.89, 0.03, -0.11, -0.19, -0.38],
};

export const FITTED_WEIGHTS: Weights = Float64Array.of(...Object.values(FACTORS), ...Object.values(FEATURES).flat());
