// `scripts/fit-weights.js` writes this file.

import { Factor, Feature, type Weights } from './features.js';

const FACTORS: Record<Exclude<Factor, Factor.Count>, number> = {
  [Factor.FoesSupport]: 0.85,
  [Factor.FoesShooting]: 1.13,
  [Factor.Protection]: 1.19,
  [Factor.Boost]: 0.98,
  [Factor.Hindrance]: 0.83,
  [Factor.SelfProtection]: 1.05,
  [Factor.LostTurn]: 1.06,
  [Factor.Tempo]: 0.87,
  [Factor.Escape]: 1.16,
  [Factor.Healing]: 0.91,
  [Factor.SavedUse]: 0.91,
};

/** The columns are those of `Situation`. */
const FEATURES: Record<Exclude<Feature, Feature.Count>, number[]> = {
  [Feature.FoesCanWalkUp]: [-0.64, 0, -0.17, -0.04, -0.03],
  [Feature.FoesCanRunUp]: [-0.89, -0.12, 0.07, 0.03, 0],
  [Feature.FoesAreNear]: [-0.94, 0, -0.07, -0.04, -0.12],
  [Feature.FoesCanShoot]: [-1.32, 0.17, -0.24, 0.3, -0.12],
  [Feature.FoesOutrange]: [-0.23, -0.17, -0.31, -0.06, -0.18],
  [Feature.SofterInMelee]: [-0.05, -0.01, -0.03, 0.09, -0.3],
  [Feature.SofterUnderFire]: [-1.08, 0.18, 0.21, -0.18, 0.24],
  [Feature.InsideBreath]: [-0.48, -0.38, -0.04, -0.05, -0.13],
  [Feature.BunchedUp]: [-1.94, 0.13, 0.24, 0.32, -0.03],
  [Feature.LowDefence]: [-1.9, -0.07, 0.01, 0.13, 0.09],
  [Feature.FreeAttacks]: [-1.07, 0.12, 0, -0.4, 0.11],
  [Feature.CanAttackInPlace]: [0.13, -0.17, 0.18, 0.2, 0.11],
  [Feature.CanAttackAtWalk]: [0.59, 0.09, -0.07, 0.14, 0.12],
  [Feature.CanShoot]: [0.17, 0.17, 0.14, -0.17, -0.04],
  [Feature.PinsShooter]: [1.42, -0.01, 0.07, 0.02, 0.13],
  [Feature.RoundsFromAttacking]: [-0.49, 0.14, -0.19, -0.41, -0.19],
  [Feature.DistanceFromFoe]: [0.6, 0.21, 0.11, -0.55, 0.23],
  [Feature.AheadOfFriends]: [-0.41, -0.01, -0.03, 0.46, 0.44],
  [Feature.BehindFriends]: [-0.46, 0.24, 0.16, -0.02, -0.01],
  [Feature.ActsNow]: [2.04, -0.11, 0.07, -0.03, 0.16],
  [Feature.Delays]: [1.11, -0.22, -0.02, -0.17, 0.14],
  [Feature.GainFromMoving]: [-2.27, 0.02, 0.01, 0.09, 0],
  [Feature.WouldAdvance]: [-0.3, -0.03, 0.15, 0.06, -0.24],
  [Feature.WaitingFoesCanAttack]: [-1.44, 0.13, -0.08, 0.08, 0.18],
  [Feature.WaitingFoesCanRunUp]: [0.97, -0.17, 0.05, 0.42, 0.08],
  [Feature.WaitingFriends]: [1.39, -0.15, -0.18, -0.03, -0.05],
};

export const FITTED_WEIGHTS: Weights = Float64Array.of(...Object.values(FACTORS), ...Object.values(FEATURES).flat());
