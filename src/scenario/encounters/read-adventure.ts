import type { Side } from '../../engine/setup/fight-setup.js';
import { NOBODY } from '../../engine/state/combatant.js';
import type { SourceLocation } from '../../engine/system/system-reader.js';
import { foldSpelling, indexOfName, quote, requireName, suggestFix } from '../../schema/spelling.js';
import { READERS, SYSTEM_NAMES } from '../../systems/all-readers.js';
import type { Adventure, AdventureStep, Consequence, Roller, StepTask } from '../encounter.js';
import { HAZARDS, type StepEntry, systemValue } from '../schema/document-schema.js';
import { afterSpending } from './awards.js';
import { checkSides, readBattlefield } from './read-battlefield.js';
import { isPlayedUnder, type SideReader } from './side-reader.js';

const TASK_KEYS = ['fight', 'check', 'rest', 'award', ...HAZARDS];
const FOES = 'foes';
/** The side that each value of a consequence's `surprise` stands for. */
const AMBUSHERS = { party: 0, foes: 1 };

export function readAdventure(entries: readonly StepEntry[], party: Side, sideReader: SideReader): Adventure {
  const { bestiary, system, systemReader } = sideReader;
  const { root, document } = bestiary.parsed;
  for (const key of ['distance', 'frontage', 'room', 'surprise', 'scene'] as const) {
    // A distance of 0 is the default, and has always been accepted here.
    if (key === 'distance' ? document[key] : document[key] !== undefined)
      root.at(key).error('in an adventure this goes inside each fight');
  }
  for (const { name, arrives } of party.members) {
    if (arrives > 1)
      root.at('sides', party.name, 'members', name, 'arrives').error("an adventure's party travels together");
  }
  const included = [...entries.entries()].filter(([, entry]) => isPlayedUnder(entry, system));
  if (included.length === 0) root.at('steps').error(`there is no step to play under ${systemReader.title}`);
  if (foldSpelling(party.name) === FOES)
    root.at('sides', party.name).error(`an adventure's fights use the name ${FOES}; give the party another`);
  const steps = included.flatMap(([index, entry]): AdventureStep[] => {
    const location = root.at('steps', index);
    if (entries.findIndex(({ name }) => foldSpelling(name) === foldSpelling(entry.name)) < index)
      location.at('name').error('another step has this name');
    if (entry.fight && entry.name === party.name)
      location.at('name').error("results list a fight's foes under its name, so it cannot have the party's");
    const task = readTask(entry, party, sideReader, location);
    // An invalid task may have been meant as a check, so it may have every outcome.
    const isRolled = task === undefined || task.kind === 'check' || task.kind === 'hazard';
    const consequences = readConsequences(entries, index, isRolled, sideReader);
    return task === undefined ? [] : [{ name: entry.name, task, consequences }];
  });
  return { kind: 'adventure', rules: sideReader.blockReader.rules, stages: stagesOf(party, sideReader), steps };
}

/** Reads what happens in a step, or reports an error and returns undefined. */
function readTask(
  entry: StepEntry,
  party: Side,
  sideReader: SideReader,
  location: SourceLocation,
): StepTask | undefined {
  const { title, experienceKey, hazards } = sideReader.systemReader;
  const { blockReader } = sideReader;
  const kinds = TASK_KEYS.filter((key) => systemValue(entry, key) !== undefined);
  if (kinds.length !== 1) {
    if (kinds.length === 0) location.error(`say what happens: ${TASK_KEYS.join(', ')}`);
    else location.error(`a step does one thing; split ${kinds.join(' and ')} into steps of their own`);
    return undefined;
  }
  const [kind] = kinds;
  const taskLocation = location.at(kind);
  if (entry.fight) {
    const foes = sideReader.readSide(FOES, entry.fight, taskLocation);
    checkSides([party, foes], sideReader, taskLocation);
    return { kind: 'fight', foes, ...readBattlefield(entry.fight, [party, foes], sideReader, taskLocation) };
  }
  const rollerOf = (who: string): Roller => readRoller(who, party, taskLocation);
  const { check } = entry;
  // A check step has no foes, so nobody's skill can oppose it.
  const hasOpponent = false;
  if (check)
    return { kind: 'check', check: blockReader.check(check, hasOpponent, taskLocation), who: rollerOf(check.who) };
  if (entry.rest) return { kind: 'rest', hours: entry.rest.hours, heal: entry.rest.heal ?? null };
  if (entry.award) {
    const points = entry.award[experienceKey];
    if (points === undefined)
      taskLocation.error(`under ${title} an award is of ${experienceKey}: add "${experienceKey}:"`);
    return { kind: 'award', points: points ?? 0 };
  }
  if (blockReader.hazard === undefined || !Object.hasOwn(hazards, kind)) {
    const other = SYSTEM_NAMES.find((name) => Object.hasOwn(READERS[name].hazards, kind));
    const advice = `Write "system: ${other}" at the top of the file or in this step, or make it a check.`;
    taskLocation.error(`${title} has no rule for a ${kind} step. ${advice}`);
    return undefined;
  }
  const { who } = systemValue(entry, kind) as { who: string };
  return { kind: 'hazard', hazard: blockReader.hazard(entry, taskLocation), who: rollerOf(who) };
}

function readRoller(text: string, { members }: Side, location: SourceLocation): Roller {
  const word = foldSpelling(text);
  if (word === 'best' || word === 'each') return word;
  const names = members.filter(({ summonedAs }) => summonedAs === null).map(({ name }) => name);
  const member = indexOfName(text, names);
  if (member < 0)
    location.at('who').error(`${quote(text)} is not in the party. ${suggestFix(text, ['best', 'each', ...names])}`);
  return member;
}

/** Reads what follows from each outcome of the step at `index`. The result is indexed by `CheckOutcome`. */
function readConsequences(steps: readonly StepEntry[], index: number, isRolled: boolean, sideReader: SideReader) {
  const { bestiary, system, blockReader } = sideReader;
  const later = steps.slice(index + 1);
  const names = later.map(({ name }) => name);

  function readSkip(text: string, location: SourceLocation): number {
    const name = requireName(text, names, location, 'no later step is called');
    const target = steps.findIndex((step) => step.name === name);
    // If this system skips the target step, the adventure continues from the next step that it does play.
    return target < 0 ? -1 : steps.slice(0, target).filter((step) => isPlayedUnder(step, system)).length;
  }

  function readOutcome(key: keyof StepEntry & `on_${string}`): Consequence[] {
    const entries = steps[index][key];
    const location = bestiary.parsed.root.at('steps', index, key);
    if (!isRolled && key !== 'on_success' && entries.length > 0) location.error('only a check or a hazard has this');
    return entries.map((entry, item) => {
      if (entry.surprise !== undefined && !later.some(({ fight }) => fight))
        location.at(item, 'surprise').warn('no fight follows, so this surprise does nothing');
      return {
        damage: entry.damage ? blockReader.damage(entry.damage) : null,
        heal: entry.heal ?? null,
        toParty: entry.to === 'party',
        score: entry.score,
        ambusher: entry.surprise === undefined ? NOBODY : AMBUSHERS[entry.surprise],
        skipTo: entry.skip_to === undefined ? -1 : readSkip(entry.skip_to, location.at(item, 'skip_to')),
        lose: entry.lose,
      };
    });
  }

  const [failure, success] = [readOutcome('on_failure'), readOutcome('on_success')];
  const [criticalFailure, criticalSuccess] = [readOutcome('on_critical_failure'), readOutcome('on_critical_success')];
  return [[...failure, ...criticalFailure], failure, success, [...success, ...criticalSuccess]];
}

/** Builds the party as it is at each total of points that buys something. All living members have the same total. */
function stagesOf(party: Side, sideReader: SideReader): Adventure['stages'] {
  const characters = party.members.map((member) =>
    member.summonedAs === null ? sideReader.characters.get(member) : undefined,
  );
  const stages = characters.flatMap((character) => character?.stages ?? []);
  return [...new Set([0, ...stages.map(({ points }) => points)])]
    .sort((a, b) => a - b)
    .map((points) => {
      const members = party.members.map((member, index) => {
        const character = characters[index];
        const { sheet } = character ? afterSpending(character, points) : member;
        return { ...member, sheet, startHp: member.startHp + sheet.hp - member.sheet.hp };
      });
      return { points, party: { ...party, members } };
    });
}
