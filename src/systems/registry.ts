import type { AbilityHost } from '../abilities/host.js';
import type { Sheet } from '../engine/matchup.js';
import type { SystemReader } from '../engine/system-reader.js';
import type { SystemRules } from '../engine/system-rules.js';

export type PlayableRules = SystemRules<Sheet, unknown, AbilityHost>;

interface Entry {
  reader(): Promise<{ reader: SystemReader }>;
  rules(): Promise<{ rules: PlayableRules }>;
}

/** Each half loads on demand, so that a worker never imports a schema. */
export const REGISTRY: Readonly<Record<string, Entry>> = {
  arse: { reader: () => import('./arse/reader.js'), rules: () => import('./arse/rules.js') },
  smart: { reader: () => import('./smart/reader.js'), rules: () => import('./smart/rules.js') },
};

export async function loadEach<T>(load: (entry: Entry) => Promise<T>): Promise<Readonly<Record<string, T>>> {
  const loading = Object.entries(REGISTRY).map(async ([name, entry]) => [name, await load(entry)] as const);
  return Object.fromEntries(await Promise.all(loading));
}
