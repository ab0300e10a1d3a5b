import type { Side } from '../engine/matchup.js';
import type { Place } from '../engine/system-reader.js';
import { fold, lookUp, quote, remedy } from '../schema/spelling.js';
import { READERS, SYSTEM_NAMES } from '../systems/all-readers.js';
import { afterSpending } from './awards.js';
import type { Bestiary } from './bestiary.js';
import type { Adventure, Consequence, Step, Task, Who } from './encounter.js';
import { HAZARDS, type StepEntry, systemKey } from './schema.js';
import { isPlayedUnder, type SideReader } from './sides.js';

const TASKS = ['fight', 'check', 'rest', 'award', ...HAZARDS];
const FOES = 'foes';

interface Context {
  bestiary: Bestiary;
  system: string;
  sides: SideReader;
  party: Side;
}

export function readAdventure(entries: readonly StepEntry[], context: Context): Adventure {
  const { bestiary, system, party } = context;
  const { root, document } = bestiary.parsed;
  for (const key of ['distance', 'frontage', 'surprise', 'scene'] as const) {
    if (document[key]) root.at(key).problem('in an adventure this goes inside each fight');
  }
  for (const { name, arrives } of party.members) {
    if (arrives > 1)
      root.at('sides', party.name, 'members', name, 'arrives').problem("an adventure's party travels together");
  }
  const played = [...entries.entries()].filter(([, entry]) => isPlayedUnder(entry, system));
  if (played.length === 0) root.at('steps').problem(`there is no step to play under ${READERS[system].title}`);
  if (fold(party.name) === FOES)
    root.at('sides', party.name).problem(`an adventure's fights use the name ${FOES}; give the party another`);
  const steps = played.flatMap(([index, entry]): Step[] => {
    const place = root.at('steps', index);
    if (entries.findIndex(({ name }) => fold(name) === fold(entry.name)) < index)
      place.at('name').problem('another step has this name');
    if (entry.fight && entry.name === party.name)
      place.at('name').problem("results list a fight's foes under its name, so it cannot have the party's");
    const later = entries.slice(index + 1);
    const task = readTask(entry, context, place);
    const read = (key: keyof StepEntry & `on_${string}`): Consequence[] => {
      const isRolled = task === undefined || task.kind === 'check' || task.kind === 'hazard';
      if (!isRolled && key !== 'on_success' && entry[key].length > 0)
        place.at(key).problem('only a check or a hazard has this');
      return entry[key].map((each, item) => readConsequence(each, later, entries, context, place.at(key, item)));
    };
    const [failure, success] = [read('on_failure'), read('on_success')];
    const consequences = [
      [...failure, ...read('on_critical_failure')],
      failure,
      success,
      [...success, ...read('on_critical_success')],
    ];
    return task === undefined ? [] : [{ name: entry.name, task, consequences }];
  });
  return { kind: 'adventure', rules: bestiary.reader(system).rules, tiers: tiersOf(context), steps };
}

function readTask(entry: StepEntry, { bestiary, system, sides, party }: Context, place: Place): Task | undefined {
  const reader = READERS[system];
  const blocks = bestiary.reader(system);
  const kinds = TASKS.filter((key) => systemKey(entry, key) !== undefined);
  if (kinds.length !== 1) {
    place.problem(
      kinds.length === 0
        ? `say what happens: ${TASKS.join(', ')}`
        : `a step does one thing; split ${kinds.join(' and ')} into steps of their own`,
    );
    return undefined;
  }
  const [kind] = kinds;
  const here = place.at(kind);
  if (entry.fight) {
    const foes = sides.side(FOES, entry.fight, false, here);
    return { kind: 'fight', foes, ...sides.field(entry.fight, [party, foes], here) };
  }
  if (entry.check)
    return { kind: 'check', check: blocks.check(entry.check, false, here), who: readWho(entry.check.who, party, here) };
  if (entry.rest) return { kind: 'rest', hours: entry.rest.hours, heal: entry.rest.heal ?? null };
  if (entry.award) {
    const points = entry.award[reader.experience];
    if (points === undefined)
      here.problem(`under ${reader.title} an award is of ${reader.experience}: add "${reader.experience}:"`);
    return { kind: 'award', points: points ?? 0 };
  }
  if (blocks.hazard === undefined || !Object.hasOwn(reader.hazards, kind)) {
    const other = SYSTEM_NAMES.find((name) => Object.hasOwn(READERS[name].hazards, kind));
    const advice = `Write "system: ${other}" at the top of the file or in this step, or make it a check.`;
    here.problem(`${reader.title} has no rule for a ${kind} step. ${advice}`);
    return undefined;
  }
  const { who } = systemKey(entry, kind) as { who: string };
  return { kind: 'hazard', hazard: blocks.hazard(entry, here), who: readWho(who, party, here) };
}

function readWho(typed: string, { members }: Side, place: Place): Who {
  const word = fold(typed);
  if (word === 'best' || word === 'each') return word;
  const names = members.filter(({ summonedAs }) => summonedAs === null).map(({ name }) => name);
  const member = names.indexOf(lookUp(typed, names) ?? '');
  if (member < 0)
    place.at('who').problem(`${quote(typed)} is not in the party. ${remedy(typed, ['best', 'each', ...names])}`);
  return member;
}

function readConsequence(
  entry: StepEntry['on_success'][number],
  later: readonly StepEntry[],
  all: readonly StepEntry[],
  context: Context,
  place: Place,
): Consequence {
  const names = later.map(({ name }) => name);
  const next = entry.skip_to === undefined ? undefined : lookUp(entry.skip_to, names);
  if (entry.skip_to !== undefined && next === undefined) {
    place.at('skip_to').problem(`no later step is called ${quote(entry.skip_to)}. ${remedy(entry.skip_to, names)}`);
  }
  if (entry.surprise !== undefined && !later.some(({ fight }) => fight))
    place.at('surprise').warn('no fight follows, so this surprise does nothing');
  // A step that this system leaves out still marks the place to go on from.
  const before = all.slice(
    0,
    all.findIndex(({ name }) => name === next),
  );
  return {
    damage: entry.damage ? context.bestiary.reader(context.system).damage(entry.damage) : null,
    heal: entry.heal ?? null,
    toParty: entry.to === 'party',
    score: entry.score,
    ambusher: entry.surprise === undefined ? -1 : Number(entry.surprise === FOES),
    skipTo: next === undefined ? -1 : before.filter((step) => isPlayedUnder(step, context.system)).length,
    lose: entry.lose,
  };
}

/** The living all hold the same total of points, so the party has one state for each total that buys something. */
function tiersOf({ party, sides }: Context): Adventure['tiers'] {
  const learners = party.members.map((member) =>
    member.summonedAs === null ? sides.characters.get(member) : undefined,
  );
  const totals = new Set([0, ...learners.flatMap((each) => each?.stages.map(({ points }) => points) ?? [])]);
  return [...totals]
    .sort((a, b) => a - b)
    .map((points) => {
      const members = party.members.map((member, at) => {
        const learner = learners[at];
        const { sheet } = learner ? afterSpending(learner, points) : member;
        return { ...member, sheet, startHp: member.startHp + sheet.hp - member.sheet.hp };
      });
      return { points, party: { ...party, members } };
    });
}
