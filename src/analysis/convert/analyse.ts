import { InputError } from '../../scenario/input-error.js';
import type { Override } from '../../scenario/resolve/overrides.js';
import type { ScenarioOptions } from '../../scenario/scenario.js';
import type { Simulator } from '../../simulate/simulator.js';
import { SYSTEM_NAMES } from '../../systems/all-readers.js';
import type { PartyAndFoes } from '../arena/party-and-foes.js';
import { convert, convertibleSystem } from './convert.js';
import { convertResult } from './result.js';

/** For progress reports: roughly how many fights it takes to convert one creature. */
const FIGHTS_PER_CREATURE = 13_000;

/** Returns the systems to convert from: those that are selected, or else all but `to`. */
export function sourceSystems(to: string, { systems = [] }: ScenarioOptions): readonly string[] {
  convertibleSystem(to);
  if (systems.includes(to)) throw new InputError(`--system names the system to convert from, and so cannot be ${to}`);
  return systems.length > 0 ? systems : SYSTEM_NAMES.filter((system) => system !== to);
}

/** Converts the creatures to the system `to`. Load `inputs` under its `sourceSystems`. */
export async function analyseConvert(simulator: Simulator, inputs: PartyAndFoes, { to }: { to: string }) {
  const { first, sources, arenas, selection } = inputs;
  const [source] = arenas;
  if (arenas.some(({ variant }) => variant !== source.variant))
    throw new InputError('--variant: a creature is matched against one party, so name one variant');
  const target = (changes: readonly Override[]) => {
    const overrides = [...(selection.overrides ?? []), ...changes];
    return inputs.reload({ variants: [source.variant], systems: [to], overrides }).arenas[0];
  };
  const runs = selection.hasExplicitRuns ? source.bestiary.parsed.document.runs : undefined;
  simulator.expectFights(source.creatures.length * (FIGHTS_PER_CREATURE + 2 * (runs ?? 0)));
  const conversion = await convert(simulator, { name: first.name, sources, source, to, target, runs });
  return { result: convertResult(conversion), conversion };
}
