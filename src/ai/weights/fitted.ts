// `scripts/fit-weights.js` writes this file.

import { Factor, Feature, type Weights } from './features.js';

const FACTORS: Record<Exclude<Factor, Factor.Count>, number> = {
  [Factor.FoesSupport]: 0.82,
  [Factor.FoesShooting]: 1.12,
  [Factor.Protection]: 0.83,
  [Factor.Boost]: 1.09,
  [Factor.Hindrance]: 1.46,
  [Factor.Healing]: 1.21,
  [Factor.SavedUse]: 0.96,
};

/** The columns are those of `Situation`. */
const FEATURES: Record<Exclude<Feature, Feature.Count>, number[]> = {
  [Feature.FoesCanWalkUp]: [-0.46, 0.13, 0.29, -0.05, 0.02],
  [Feature.FoesCanRunUp]: [-1.05, -0.24, -0.23, -0.11, -0.29],
  [Feature.FoesAreNear]: [-0.83, -0.18, 0.19, 0.38, 0.26],
  [Feature.FoesCanShoot]: [-1.48, 0.46, -0.36, 0.02, 0.12],
  [Feature.SofterInMelee]: [-0.21, -0.34, 0.11, -0.11, -0.04],
  [Feature.SofterUnderFire]: [-0.95, 0.17, 0.3, 0.21, -0.08],
  [Feature.InsideBreath]: [-0.21, -0.4, 0.26, 0, -0.1],
  [Feature.BunchedUp]: [-2.21, 0.1, -0.21, 0.01, -0.32],
  [Feature.LowDefence]: [-1.38, 0.18, -0.16, -0.06, 0.03],
  [Feature.FreeAttacks]: [-1.42, -0.11, -0.16, 0.17, 0.23],
  [Feature.CanAttackInPlace]: [0.27, -0.28, -0.39, 0.05, -0.05],
  [Feature.CanAttackAtWalk]: [0.21, -0.17, 0.21, 0.19, 0.45],
  [Feature.CanShoot]: [0.03, -0.18, -0.17, -0.35, 0.14],
  [Feature.RoundsFromAttacking]: [-0.59, -0.05, -0.07, -0.47, -0.52],
  [Feature.DistanceFromFoe]: [0.61, 0.24, 0.38, -0.32, 0.06],
  [Feature.AheadOfFriends]: [-0.31, 0.05, 0.21, 0.14, 0.66],
  [Feature.BehindFriends]: [-0.38, 0.23, 0.1, -0.12, -0.02],
  [Feature.AttacksNow]: [1.57, 0.27, 0.03, 0.29, 0.15],
  [Feature.Delays]: [1.21, 0.07, 0.04, -0.28, 0.39],
  [Feature.GainFromMoving]: [-2.25, -0.11, 0.05, 0.11, -0.28],
  [Feature.WouldAdvance]: [-0.57, 0.21, 0.22, -0.06, -0.17],
  [Feature.WaitingFoesCanAttack]: [-0.9, 0.09, 0.06, -0.19, 0.33],
  [Feature.WaitingFoesCanRunUp]: [0.95, 0.1, 0.04, -0.09, 0.16],
  [Feature.WaitingFriends]: [0.46, 0.02, -0.31, 0.15, -0.26],
};

export const FITTED_WEIGHTS: Weights = Float64Array.of(...Object.values(FACTORS), ...Object.values(FEATURES).flat());
