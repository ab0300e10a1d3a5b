import type { RuleSystem } from '../engine/rule-system.js';
import type { Rulebook } from '../engine/rulebook.js';

interface Entry {
  rulebook(): Promise<{ rulebook: Rulebook }>;
  play(): Promise<{ system: RuleSystem }>;
}

/** Each half loads on demand, so that a worker never imports a schema. */
export const REGISTRY: Readonly<Record<string, Entry>> = {
  arse: { rulebook: () => import('./arse/rulebook.js'), play: () => import('./arse/play.js') },
  smart: { rulebook: () => import('./smart/rulebook.js'), play: () => import('./smart/play.js') },
};

export async function loadEach<T>(load: (entry: Entry) => Promise<T>): Promise<Readonly<Record<string, T>>> {
  const loading = Object.entries(REGISTRY).map(async ([name, entry]) => [name, await load(entry)] as const);
  return Object.fromEntries(await Promise.all(loading));
}
