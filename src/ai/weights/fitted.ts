// `scripts/fit-weights.js` writes this file. CONTRIBUTING.md says which weight is then set by hand, and why.

import { DelayFeature, Factor, Feature, type Weights } from './features.js';

const FACTORS: Record<Exclude<Factor, Factor.Count>, number> = {
  [Factor.FoesSupport]: 0.9,
  [Factor.FoesShooting]: 1.11,
  [Factor.Protection]: 0.73,
  [Factor.Boost]: 1.05,
  [Factor.Hindrance]: 0.79,
  [Factor.LostTurn]: 0.76,
  [Factor.Tempo]: 0.62,
  [Factor.Escape]: 1.12,
  [Factor.Healing]: 1.06,
  [Factor.SavedUse]: 0.86,
};

/** The columns are those of `Situation`. */
const FEATURES: Record<Exclude<Feature, Feature.Count>, number[]> = {
  [Feature.FoesCanWalkUp]: [-0.65, -0.2, -0.02, 0.01, 0.32],
  [Feature.FoesCanRunUp]: [-0.86, 0.07, 0.24, 0.03, -0.15],
  [Feature.FoesAreNear]: [-0.98, -0.06, -0.03, 0.03, -0.05],
  [Feature.FoesCanShoot]: [-1.29, -0.28, 0, 0.23, -0.09],
  [Feature.FoesOutrange]: [-0.37, -0.16, -0.23, 0.03, -0.28],
  [Feature.SofterInMelee]: [0.11, 0.18, -0.06, 0.27, -0.07],
  [Feature.SofterUnderFire]: [-1.08, -0.1, 0.19, -0.05, 0.01],
  [Feature.InsideBreath]: [-0.71, -0.41, 0.12, -0.08, 0.03],
  [Feature.BunchedUp]: [-1.89, 0.03, 0.2, 0.32, -0.15],
  [Feature.BacksFromShooters]: [-1.24, -0.24, 0.07, 0.09, 0.02],
  [Feature.LowDefence]: [-1.93, -0.21, 0.04, 0.12, 0.05],
  [Feature.FreeAttacks]: [-0.94, 0.09, 0.12, -0.42, -0.04],
  [Feature.CanAttackInPlace]: [-0.04, 0.16, -0.07, -0.13, 0.28],
  [Feature.CanAttackAtWalk]: [0.49, 0.01, 0.03, 0.07, 0.11],
  [Feature.CanShoot]: [0.3, 0.34, 0.12, -0.16, -0.15],
  [Feature.PinsShooter]: [1.8, -0.01, -0.02, 0, 0.14],
  [Feature.RoundsFromAttacking]: [-0.7, -0.09, -0.17, -0.67, -0.18],
  [Feature.DistanceFromFoe]: [0.76, 0.39, -0.09, -0.21, 0.15],
  [Feature.AheadOfFriends]: [-0.33, -0.05, 0.03, 0.18, 0.41],
  [Feature.BehindFriends]: [-0.42, 0.39, 0.13, 0.12, -0.01],
  [Feature.ActsNow]: [2.05, -0.2, 0.02, -0.03, 0.24],
};

const DELAY_FEATURES: Record<Exclude<DelayFeature, DelayFeature.Count>, number> = {
  [DelayFeature.Always]: 0.86,
  [DelayFeature.GainFromMoving]: -2.48,
  [DelayFeature.WouldAdvance]: -0.52,
  [DelayFeature.WaitingFoesCanAttack]: -1.56,
  [DelayFeature.WaitingFoesCanRunUp]: 1.02,
  [DelayFeature.WaitingFriends]: 1.19,
};

export const FITTED_WEIGHTS: Weights = Float64Array.from(
  [FACTORS, FEATURES, DELAY_FEATURES].flatMap((table) => Object.values(table).flat()),
);
