// `scripts/fit-weights.js` writes this file.

import { Factor, Feature, type Weights } from './features.js';

const FACTORS: Record<Exclude<Factor, Factor.Count>, number> = {
  [Factor.FoesSupport]: 0.87,
  [Factor.FoesShooting]: 1.08,
  [Factor.Protection]: 1.2,
  [Factor.Boost]: 1.03,
  [Factor.Hindrance]: 1.04,
  [Factor.SelfProtection]: 1.03,
  [Factor.LostTurn]: 0.99,
  [Factor.Tempo]: 0.98,
  [Factor.Escape]: 1.11,
  [Factor.Healing]: 0.89,
  [Factor.SavedUse]: 0.91,
};

/** The columns are those of `Situation`. */
const FEATURES: Record<Exclude<Feature, Feature.Count>, number[]> = {
  [Feature.FoesCanWalkUp]: [-0.51, -0.03, -0.06, 0.01, -0.17],
  [Feature.FoesCanRunUp]: [-1, -0.1, 0.02, 0.01, -0.04],
  [Feature.FoesAreNear]: [-0.99, 0.07, -0.22, -0.11, -0.17],
  [Feature.FoesCanShoot]: [-1.39, 0.08, -0.17, 0.23, -0.12],
  [Feature.FoesOutrange]: [-0.23, -0.03, -0.34, 0.01, -0.19],
  [Feature.SofterInMelee]: [0.12, -0.05, 0.17, 0.27, -0.13],
  [Feature.SofterUnderFire]: [-0.99, 0.14, 0.16, -0.1, 0.19],
  [Feature.InsideBreath]: [-0.32, -0.36, -0.03, 0.07, -0.08],
  [Feature.BunchedUp]: [-2.01, 0.01, 0.22, 0.44, -0.07],
  [Feature.LowDefence]: [-1.78, -0.03, -0.06, 0.19, 0.21],
  [Feature.FreeAttacks]: [-1.26, 0.19, -0.08, -0.38, 0.07],
  [Feature.CanAttackInPlace]: [0.07, -0.23, 0.06, 0.21, 0.23],
  [Feature.CanAttackAtWalk]: [0.4, 0.02, 0.22, 0.08, 0.07],
  [Feature.CanShoot]: [0.26, 0.06, 0.09, -0.15, -0.06],
  [Feature.RoundsFromAttacking]: [-0.61, 0.19, -0.22, -0.52, -0.29],
  [Feature.DistanceFromFoe]: [0.6, 0.2, 0.13, -0.53, 0.18],
  [Feature.AheadOfFriends]: [-0.4, -0.04, -0.06, 0.55, 0.37],
  [Feature.BehindFriends]: [-0.45, 0.22, 0.12, -0.07, 0.09],
  [Feature.ActsNow]: [1.94, -0.15, 0.08, 0.03, 0.36],
  [Feature.Delays]: [1.16, -0.36, 0.01, -0.2, 0.1],
  [Feature.GainFromMoving]: [-2.1, 0.01, -0.08, 0.06, 0.15],
  [Feature.WouldAdvance]: [-0.34, 0.15, 0.38, 0.23, -0.33],
  [Feature.WaitingFoesCanAttack]: [-1.39, 0.21, -0.04, 0.01, 0.02],
  [Feature.WaitingFoesCanRunUp]: [0.84, -0.22, 0.09, 0.41, 0.04],
  [Feature.WaitingFriends]: [1.42, -0.03, 0.01, -0.15, -0.02],
};

export const FITTED_WEIGHTS: Weights = Float64Array.of(...Object.values(FACTORS), ...Object.values(FEATURES).flat());
