// `scripts/fit-weights.js` writes this file.

import { Factor, Feature, type Weights } from './features.js';

const FACTORS: Record<Exclude<Factor, Factor.Count>, number> = {
  [Factor.FoesSupport]: 1.01,
  [Factor.FoesShooting]: 1.13,
  [Factor.Protection]: 1.07,
  [Factor.Boost]: 1.01,
  [Factor.Hindrance]: 1.1,
  [Factor.LostTurn]: 0.86,
  [Factor.Tempo]: 1,
  [Factor.Escape]: 1.23,
  [Factor.Healing]: 1.13,
  [Factor.SavedUse]: 0.72,
};

/** The columns are those of `Situation`. */
const FEATURES: Record<Exclude<Feature, Feature.Count>, number[]> = {
  [Feature.FoesCanWalkUp]: [-0.32, 0.03, -0.04, -0.08, -0.15],
  [Feature.FoesCanRunUp]: [-1.1, -0.15, -0.06, -0.07, 0.07],
  [Feature.FoesAreNear]: [-0.73, 0.12, -0.25, -0.29, -0.07],
  [Feature.FoesCanShoot]: [-1.53, -0.06, -0.32, 0.03, -0.16],
  [Feature.FoesOutrange]: [-0.27, -0.03, -0.37, 0.17, -0.16],
  [Feature.SofterInMelee]: [-0.12, -0.13, -0.04, 0.22, -0.1],
  [Feature.SofterUnderFire]: [-0.95, 0.09, -0.15, 0.17, 0.05],
  [Feature.InsideBreath]: [-0.48, -0.13, -0.15, 0.09, 0.27],
  [Feature.BunchedUp]: [-2.07, -0.06, 0.19, 0.41, -0.01],
  [Feature.LowDefence]: [-1.66, -0.05, 0.01, -0.01, 0.17],
  [Feature.FreeAttacks]: [-1.66, 0.28, -0.1, -0.28, 0.02],
  [Feature.CanAttackInPlace]: [0.07, -0.3, 0.1, -0.02, 0.26],
  [Feature.CanAttackAtWalk]: [0.33, -0.12, 0.41, 0.17, 0.04],
  [Feature.CanShoot]: [0.25, 0.25, 0.03, -0.02, -0.06],
  [Feature.RoundsFromAttacking]: [-0.61, 0.06, -0.04, -0.47, -0.23],
  [Feature.DistanceFromFoe]: [0.68, 0.24, 0.06, -0.4, 0.25],
  [Feature.AheadOfFriends]: [-0.4, -0.01, -0.13, 0.74, 0.62],
  [Feature.BehindFriends]: [-0.56, 0.15, 0.35, -0.04, -0.03],
  [Feature.ActsNow]: [1.82, -0.15, 0.13, -0.1, 0.23],
  [Feature.Delays]: [1.15, -0.33, 0.08, -0.16, 0.06],
  [Feature.GainFromMoving]: [-2.26, 0, -0.13, -0.24, 0.22],
  [Feature.WouldAdvance]: [-0.33, 0.36, 0.36, 0.29, -0.15],
  [Feature.WaitingFoesCanAttack]: [-1.28, -0.02, -0.09, -0.04, 0.26],
  [Feature.WaitingFoesCanRunUp]: [0.97, -0.16, 0.04, 0.58, 0.1],
  [Feature.WaitingFriends]: [1.37, 0.11, -0.2, -0.2, -0.2],
};

export const FITTED_WEIGHTS: Weights = Float64Array.of(...Object.values(FACTORS), ...Object.values(FEATURES).flat());
