import { InputError, unlessRefused } from '../scenario/input-error.js';
import { isPlayable } from '../scenario/read-encounter.js';
import type { Scenario, Selection } from '../scenario/scenario.js';
import { BASE } from '../scenario/variants.js';
import { lookUp, quote, remedy, splitNames } from '../schema/spelling.js';
import { openScenario } from './disk.js';
import { findFiles } from './find-files.js';

export interface Loaded {
  scenario: Scenario;
  /** It came with a folder or a pattern, and so need have nothing to play. */
  swept: boolean;
}

/** Every scenario that `typed` stands for, bestiaries too. The problems of all of them are told together. */
export function loadScenarios(typed: readonly string[], selection: Selection): Loaded[] {
  const problems: string[] = [];
  const found = findFiles(typed);
  const beside = found.map(({ file }) => file);
  const loaded = found.flatMap(({ file, swept }) => {
    try {
      return { scenario: openScenario(file, { ...selection, beside, onlyItsOwn: swept }), swept };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(...error.message.split('\n'));
      return [];
    }
  });
  if (problems.length > 0) throw new InputError([...new Set(problems)].join('\n'));
  return narrowed(loaded, selection, typed.join(', '));
}

export function variantsMeant(typed: readonly string[], files: readonly string[]): readonly string[] {
  if (!typed.some((each) => /[\s,]/.test(each))) return typed;
  // The problems of the files are told when they are loaded in earnest.
  const loaded = unlessRefused(() => loadScenarios(files, { variants: [BASE] })) ?? [];
  return splitNames(
    typed,
    loaded.flatMap(({ scenario }) => scenario.variantNames),
  );
}

const isWanted = ({ scenario, swept }: Loaded): boolean => !swept || scenario.cases.length > 0;

/** Passes over swept scenarios that have nothing of what was asked for. A variant that no file has is a slip. */
function narrowed(all: Loaded[], { systems = [], variants = [] }: Selection, where: string): Loaded[] {
  if (systems.length === 0 && variants.length === 0) return all;
  for (const typed of variants) {
    if (all.some(({ scenario }) => lookUp(typed, scenario.variantNames) !== undefined)) continue;
    const names = new Set(all.flatMap(({ scenario }) => scenario.variantNames));
    throw new InputError(`--variant: nothing in ${where} has a variant ${quote(typed)}. ${remedy(typed, names)}`);
  }
  const left = all.filter((each) => isWanted(each) || !isPlayable(each.scenario.bestiary()));
  if (left.length === all.length || left.some(isWanted)) return left;
  const flags = [...systems.map((each) => `--system ${each}`), ...variants.map((each) => `--variant ${each}`)];
  throw new InputError(`${where}: there is nothing to play with ${flags.join(' ')}`);
}

/** Passes over the bestiaries that a folder brought along. One that was named is an error. */
export function playableOf(all: readonly Loaded[]): Scenario[] {
  const wanted = all.filter(isWanted);
  for (const { scenario } of wanted.length > 0 ? wanted : all) scenario.playable();
  return wanted.map(({ scenario }) => scenario);
}
