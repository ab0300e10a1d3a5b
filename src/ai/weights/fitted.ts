// `scripts/fit-weights.js` writes this file. CONTRIBUTING.md says which weights are then set by hand, and why.

import { DelayFeature, Factor, Feature, type Weights } from './features.js';

const FACTORS: Record<Exclude<Factor, Factor.Count>, number> = {
  [Factor.FoesSupport]: 0.9,
  [Factor.FoesShooting]: 1.03,
  [Factor.Protection]: 0.7,
  [Factor.Boost]: 0.84,
  [Factor.Hindrance]: 0.7,
  [Factor.LostTurn]: 0.93,
  [Factor.Tempo]: 0.43,
  [Factor.Escape]: 1.16,
  [Factor.Healing]: 0.98,
  [Factor.SavedUse]: 0.94,
};

/** The columns are those of `Situation`. */
const FEATURES: Record<Exclude<Feature, Feature.Count>, number[]> = {
  [Feature.FoesCanWalkUp]: [-0.63, -0.25, 0.02, 0.05, 0.19],
  [Feature.FoesCanRunUp]: [-0.81, 0.06, 0.16, 0.11, -0.19],
  [Feature.FoesAreNear]: [-0.92, -0.13, -0.1, -0.02, -0.08],
  [Feature.FoesCanShoot]: [-1.33, -0.08, -0.24, 0.24, -0.18],
  [Feature.FoesOutrange]: [-0.36, -0.22, -0.3, -0.11, -0.21],
  [Feature.SofterInMelee]: [0.04, 0.22, -0.07, 0.12, -0.17],
  [Feature.SofterUnderFire]: [-1.02, 0.09, 0.31, -0.14, 0.02],
  [Feature.InsideBreath]: [-0.56, -0.31, 0.07, -0.12, 0],
  [Feature.BunchedUp]: [-1.94, 0.04, 0.24, 0.24, -0.12],
  [Feature.BacksFromShooters]: [-1.19, -0.2, 0.05, 0.06, 0.01],
  [Feature.ShotsInChase]: [-2, 0, 0, 0, 0],
  [Feature.LowDefence]: [-1.93, -0.24, 0.01, 0.06, 0.08],
  [Feature.FreeAttacks]: [-1, 0.1, 0.13, -0.52, -0.15],
  [Feature.CanAttackInPlace]: [0.03, -0.04, 0.12, -0.05, 0.16],
  [Feature.CanAttackAtWalk]: [0.58, 0.06, 0.03, 0.12, 0.06],
  [Feature.CanShoot]: [0.31, 0.28, 0.13, -0.19, -0.15],
  [Feature.PinsShooter]: [1.21, -0.09, 0.07, 0.01, 0.25],
  [Feature.RoundsFromAttacking]: [-0.61, 0, -0.31, -0.44, -0.2],
  [Feature.DistanceFromFoe]: [0.7, 0.33, 0.02, -0.35, 0.15],
  [Feature.AheadOfFriends]: [-0.43, 0.01, 0.12, 0.31, 0.52],
  [Feature.BehindFriends]: [-0.48, 0.32, 0.29, 0.09, 0.21],
  [Feature.ActsNow]: [2.03, -0.21, -0.1, 0.14, 0.25],
};

const DELAY_FEATURES: Record<Exclude<DelayFeature, DelayFeature.Count>, number> = {
  [DelayFeature.Always]: 0.9,
  [DelayFeature.GainFromMoving]: -2.28,
  [DelayFeature.WouldAdvance]: -0.46,
  [DelayFeature.WaitingFoesCanAttack]: -1.54,
  [DelayFeature.WaitingFoesCanRunUp]: 1,
  [DelayFeature.WaitingFriends]: 1.22,
};

export const FITTED_WEIGHTS: Weights = Float64Array.from(
  [FACTORS, FEATURES, DELAY_FEATURES].flatMap((table) => Object.values(table).flat()),
);
