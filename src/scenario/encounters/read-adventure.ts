import type { Side } from '../../engine/setup/fight-setup.js';
import type { SourceLocation } from '../../engine/system/system-reader.js';
import { foldSpelling, lookUpName, quote, suggestFix } from '../../schema/spelling.js';
import { READERS, SYSTEM_NAMES } from '../../systems/all-readers.js';
import type { Adventure, AdventureStep, Consequence, Roller, StepTask } from '../encounter.js';
import { HAZARDS, type StepEntry, systemValue } from '../schema/document-schema.js';
import { afterSpending } from './awards.js';
import type { Bestiary } from './bestiary.js';
import { isPlayedUnder, type SideReader } from './side-reader.js';

const TASK_KEYS = ['fight', 'check', 'rest', 'award', ...HAZARDS];
const FOES = 'foes';

interface AdventureContext {
  bestiary: Bestiary;
  system: string;
  sideReader: SideReader;
  party: Side;
}

export function readAdventure(entries: readonly StepEntry[], context: AdventureContext): Adventure {
  const { bestiary, system, party } = context;
  const { root, document } = bestiary.parsed;
  for (const key of ['distance', 'frontage', 'surprise', 'scene'] as const) {
    if (document[key]) root.at(key).error('in an adventure this goes inside each fight');
  }
  for (const { name, arrives } of party.members) {
    if (arrives > 1)
      root.at('sides', party.name, 'members', name, 'arrives').error("an adventure's party travels together");
  }
  const included = [...entries.entries()].filter(([, entry]) => isPlayedUnder(entry, system));
  if (included.length === 0) root.at('steps').error(`there is no step to play under ${READERS[system].title}`);
  if (foldSpelling(party.name) === FOES)
    root.at('sides', party.name).error(`an adventure's fights use the name ${FOES}; give the party another`);
  const steps = included.flatMap(([index, entry]): AdventureStep[] => {
    const location = root.at('steps', index);
    if (entries.findIndex(({ name }) => foldSpelling(name) === foldSpelling(entry.name)) < index)
      location.at('name').error('another step has this name');
    if (entry.fight && entry.name === party.name)
      location.at('name').error("results list a fight's foes under its name, so it cannot have the party's");
    const later = entries.slice(index + 1);
    const task = readTask(entry, context, location);
    const readOutcome = (key: keyof StepEntry & `on_${string}`): Consequence[] => {
      const isRolled = task === undefined || task.kind === 'check' || task.kind === 'hazard';
      if (!isRolled && key !== 'on_success' && entry[key].length > 0)
        location.at(key).error('only a check or a hazard has this');
      return entry[key].map((consequence, item) =>
        readConsequence(consequence, later, entries, context, location.at(key, item)),
      );
    };
    const [failure, success] = [readOutcome('on_failure'), readOutcome('on_success')];
    // Indexed by `CheckOutcome`.
    const consequences = [
      [...failure, ...readOutcome('on_critical_failure')],
      failure,
      success,
      [...success, ...readOutcome('on_critical_success')],
    ];
    return task === undefined ? [] : [{ name: entry.name, task, consequences }];
  });
  return { kind: 'adventure', rules: bestiary.reader(system).rules, tiers: tiersOf(context), steps };
}

function readTask(
  entry: StepEntry,
  { bestiary, system, sideReader, party }: AdventureContext,
  location: SourceLocation,
): StepTask | undefined {
  const reader = READERS[system];
  const blockReader = bestiary.reader(system);
  const kinds = TASK_KEYS.filter((key) => systemValue(entry, key) !== undefined);
  if (kinds.length !== 1) {
    location.error(
      kinds.length === 0
        ? `say what happens: ${TASK_KEYS.join(', ')}`
        : `a step does one thing; split ${kinds.join(' and ')} into steps of their own`,
    );
    return undefined;
  }
  const [kind] = kinds;
  const taskLocation = location.at(kind);
  if (entry.fight) {
    const foes = sideReader.readSide(FOES, entry.fight, false, taskLocation);
    return { kind: 'fight', foes, ...sideReader.readBattlefield(entry.fight, [party, foes], taskLocation) };
  }
  if (entry.check)
    return {
      kind: 'check',
      check: blockReader.check(entry.check, false, taskLocation),
      who: readRoller(entry.check.who, party, taskLocation),
    };
  if (entry.rest) return { kind: 'rest', hours: entry.rest.hours, heal: entry.rest.heal ?? null };
  if (entry.award) {
    const points = entry.award[reader.experience];
    if (points === undefined)
      taskLocation.error(`under ${reader.title} an award is of ${reader.experience}: add "${reader.experience}:"`);
    return { kind: 'award', points: points ?? 0 };
  }
  if (blockReader.hazard === undefined || !Object.hasOwn(reader.hazards, kind)) {
    const other = SYSTEM_NAMES.find((name) => Object.hasOwn(READERS[name].hazards, kind));
    const advice = `Write "system: ${other}" at the top of the file or in this step, or make it a check.`;
    taskLocation.error(`${reader.title} has no rule for a ${kind} step. ${advice}`);
    return undefined;
  }
  const { who } = systemValue(entry, kind) as { who: string };
  return { kind: 'hazard', hazard: blockReader.hazard(entry, taskLocation), who: readRoller(who, party, taskLocation) };
}

function readRoller(text: string, { members }: Side, location: SourceLocation): Roller {
  const word = foldSpelling(text);
  if (word === 'best' || word === 'each') return word;
  const names = members.filter(({ summonedAs }) => summonedAs === null).map(({ name }) => name);
  const member = names.indexOf(lookUpName(text, names) ?? '');
  if (member < 0)
    location.at('who').error(`${quote(text)} is not in the party. ${suggestFix(text, ['best', 'each', ...names])}`);
  return member;
}

function readConsequence(
  entry: StepEntry['on_success'][number],
  later: readonly StepEntry[],
  all: readonly StepEntry[],
  context: AdventureContext,
  location: SourceLocation,
): Consequence {
  const names = later.map(({ name }) => name);
  const next = entry.skip_to === undefined ? undefined : lookUpName(entry.skip_to, names);
  if (entry.skip_to !== undefined && next === undefined) {
    location
      .at('skip_to')
      .error(`no later step is called ${quote(entry.skip_to)}. ${suggestFix(entry.skip_to, names)}`);
  }
  if (entry.surprise !== undefined && !later.some(({ fight }) => fight))
    location.at('surprise').warn('no fight follows, so this surprise does nothing');
  // If this system skips the target step, the adventure continues from the next step that it does play.
  const earlier = all.slice(
    0,
    all.findIndex(({ name }) => name === next),
  );
  return {
    damage: entry.damage ? context.bestiary.reader(context.system).damage(entry.damage) : null,
    heal: entry.heal ?? null,
    toParty: entry.to === 'party',
    score: entry.score,
    ambusher: entry.surprise === undefined ? -1 : Number(entry.surprise === FOES),
    skipTo: next === undefined ? -1 : earlier.filter((step) => isPlayedUnder(step, context.system)).length,
    lose: entry.lose,
  };
}

/** All living members hold the same total of points, so the party has one tier for each total that buys something. */
function tiersOf({ party, sideReader }: AdventureContext): Adventure['tiers'] {
  const characters = party.members.map((member) =>
    member.summonedAs === null ? sideReader.characters.get(member) : undefined,
  );
  const totals = new Set([
    0,
    ...characters.flatMap((character) => character?.stages.map(({ points }) => points) ?? []),
  ]);
  return [...totals]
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
