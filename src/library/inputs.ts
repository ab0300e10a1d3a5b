/** Turns the library's arguments into the scenarios, parties and axes that the analyses take. */

import { fileURLToPath } from 'node:url';
import { loadPartyAndFoes, type PartyAndFoes } from '../analysis/arena/party-and-foes.js';
import { disk, openScenario } from '../cli/input/disk.js';
import { isInputFile, isWorkbook } from '../scenario/files/file-kinds.js';
import type { FileSystem } from '../scenario/files/file-system.js';
import { InputError } from '../scenario/input-error.js';
import { parseOverride } from '../scenario/resolve/overrides.js';
import { checkedAxes, parseAxis, type SweepAxis } from '../scenario/resolve/ranges.js';
import { isUnmodified, Scenario, type ScenarioOptions } from '../scenario/scenario.js';
import { quote, suggestFix } from '../schema/spelling.js';
import { SYSTEM_NAMES } from '../systems/all-readers.js';
import type { Scenario as Handle, LoadOptions, ParseOptions, PartyOptions, Source, SweepOptions } from './types.js';

/** Users hold only frozen handles, so that nothing internal becomes part of the API. */
const scenarioByHandle = new WeakMap<Handle, Scenario>();

export function toHandle(scenario: Scenario): Handle {
  const handle = Object.freeze({ name: scenario.name, file: scenario.file, warnings: scenario.warnings });
  scenarioByHandle.set(handle, scenario);
  return handle;
}

function fromHandle(handle: Handle): Scenario {
  const scenario = scenarioByHandle.get(handle);
  if (scenario === undefined) throw new InputError('give a scenario that loadScenario or parseScenario has returned');
  return scenario;
}

/** Returns the scenarios behind the handles. Each must have something to play. */
export function playableScenariosFrom(handles: Handle | readonly Handle[]): Scenario[] {
  const found = [handles].flat().map(fromHandle);
  if (found.length === 0) throw new InputError('give at least one scenario');
  for (const scenario of found) scenario.requireMatchups();
  return found;
}

const isFile = (source: Source): source is string | URL => typeof source === 'string' || source instanceof URL;

function pathOf(file: string | URL): string {
  if (typeof file === 'string') return file;
  if (file?.protocol !== 'file:') throw new InputError('give a path or a file: URL');
  return fileURLToPath(file);
}

const toYaml = (value: unknown): string => (typeof value === 'object' ? JSON.stringify(value) : String(value));

function selectionOf({ set = {}, system = [], variant = [], runs, seed }: LoadOptions): ScenarioOptions {
  const systems = [...new Set([system].flat())];
  const variants = [variant].flat();
  const unknown = systems.find((name) => !SYSTEM_NAMES.includes(name));
  if (unknown !== undefined)
    throw new InputError(`there is no system ${quote(unknown)}. ${suggestFix(unknown, SYSTEM_NAMES)}`);
  const overrides = [...Object.entries(set), ...Object.entries({ runs, seed })]
    .filter(([, value]) => value !== undefined)
    .map(([path, value]) => parseOverride(path, toYaml(value)));
  const hasExplicitRuns = runs !== undefined;
  return { overrides, systems, variants: variants.length > 0 ? variants : undefined, hasExplicitRuns };
}

const changesNothing = (selection: ScenarioOptions): boolean => isUnmodified(selection) && !selection.overrides?.length;

export function loadPlayable(file: string | URL, options: LoadOptions): Scenario {
  const scenario = openScenario(pathOf(file), selectionOf(options));
  scenario.requireMatchups();
  return scenario;
}

export function parseText(text: string, options: ParseOptions): Scenario {
  const { file } = options;
  if (typeof text !== 'string') throw new InputError('give the text of a scenario, as a string');
  if (file !== undefined && (!isInputFile(file) || isWorkbook(file)))
    throw new InputError('the option "file" must end in .yaml, .yml, .json, .csv or .tsv');
  return Scenario.fromText(text, selectionOf(options), file);
}

/** Loads a file with `options`. A scenario that is already loaded is returned as it is, and refuses them. */
export function scenarioFrom(source: Source, options: LoadOptions): Scenario {
  if (isFile(source)) return loadPlayable(source, options);
  if (!changesNothing(selectionOf(options)))
    throw new InputError('this scenario is already loaded: give set, system, variant, runs and seed when you load it');
  return playableScenariosFrom(source)[0];
}

/**
 * Loads a party and its bestiaries. They have to be read together, so a scenario that is already loaded is read again.
 * One that was parsed from text is given a made-up path, which a wrapper around the disk then serves.
 */
export function partyAndFoesFrom(
  bestiaries: Source | readonly Source[],
  options: PartyOptions,
  { everyTier = false } = {},
): PartyAndFoes {
  const sources = [bestiaries, options.party].flat();
  const textScenarios = new Map<string, Scenario>();
  function fileOf(source: Source): string {
    if (isFile(source)) return pathOf(source);
    const scenario = fromHandle(source);
    if (!changesNothing(scenario.options))
      throw new InputError(
        `${scenario.file} was loaded with options: give set, system, variant, runs and seed to this call instead`,
      );
    if (scenario.fileSystem === disk) return scenario.file;
    // The made-up folder keeps a text apart from real files, and from other texts of the same name.
    const file = `(text ${sources.indexOf(source) + 1})/${disk.baseName(scenario.file)}`;
    textScenarios.set(file, scenario);
    return file;
  }
  const fileSystem: FileSystem = {
    ...disk,
    read(file, maxBytes) {
      const scenario = textScenarios.get(file);
      return scenario ? scenario.fileSystem.read(scenario.file, maxBytes) : disk.read(file, maxBytes);
    },
  };
  const files = [bestiaries].flat().map(fileOf);
  if (files.length === 0) throw new InputError('give at least one bestiary');
  const party = options.party === undefined ? undefined : fileOf(options.party);
  return loadPartyAndFoes(fileSystem, files, party, selectionOf(options), { everyTier });
}

export function axesFrom({ vary = {} }: SweepOptions): SweepAxis[] {
  const axes = Object.entries(vary).map(([path, values]) =>
    typeof values === 'string' ? parseAxis(path, values) : { path, values: [...new Set(values.map(toYaml))] },
  );
  if (axes.length === 0) throw new InputError("say what to vary, as in vary: { 'sides.foes.members.ogre': '1..6' }");
  return checkedAxes(axes);
}
