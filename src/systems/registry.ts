import type { AbilityFight } from '../abilities/runtime/ability-fight.js';
import type { Sheet } from '../engine/setup/fight-setup.js';
import type { SystemReader } from '../engine/system/system-reader.js';
import type { SystemRules } from '../engine/system/system-rules.js';

export type PlayableRules = SystemRules<Sheet, unknown, AbilityFight>;

interface SystemLoader {
  reader(): Promise<{ reader: SystemReader }>;
  rules(): Promise<{ rules: PlayableRules }>;
}

/** Lists the rule systems. Each half loads on demand, so that a worker never imports a schema. */
export const REGISTRY: Readonly<Record<string, SystemLoader>> = {
  arse: { reader: () => import('./arse/reader.js'), rules: () => import('./arse/rules.js') },
  smart: { reader: () => import('./smart/reader.js'), rules: () => import('./smart/rules.js') },
};

export async function loadAllSystems<T>(
  load: (loader: SystemLoader) => Promise<T>,
): Promise<Readonly<Record<string, T>>> {
  const loading = Object.entries(REGISTRY).map(async ([name, loader]) => [name, await load(loader)] as const);
  return Object.fromEntries(await Promise.all(loading));
}
