import type { Dice } from '../dice/notation.js';
import { Action } from '../engine/actions.js';
import { Forbid } from '../engine/forbid.js';
import type { Check } from '../engine/matchup.js';
import type { Place, Vocabulary } from '../engine/system-reader.js';
import { readDice, Unreadable } from '../schema/fields.js';
import { quote, remedy } from '../schema/spelling.js';
import { findState } from './read-condition.js';
import type { FORBIDDEN, StateEntry, UntilEntry } from './schema.js';
import type { Effort, StateSpec, Until } from './spec.js';
import { readDefences, readTags } from './tags.js';

/** What a system tells about reading homebrew. */
export interface Dialect<Keys> extends Vocabulary {
  check(keys: Keys, hasOpponent: boolean, place: Place): Check;
  damage(dice: Dice): Dice;
}

/** What every system is given beside its own sections: the states, each with that system's block laid over it. */
export interface SharedSections {
  states: ReadonlyMap<string, StateEntry>;
}

export const ACTIONS = { standard: Action.Standard, move: Action.Move, minor: Action.Minor };

const FORBIDS: Readonly<Record<(typeof FORBIDDEN)[number], Forbid>> = {
  move: Forbid.Move,
  attack: Forbid.Attack,
  abilities: Forbid.Abilities,
  turns: Forbid.Turns,
  reactions: Forbid.Reactions,
  healing: Forbid.Healing,
  targeted: Forbid.Targeted,
  others: Forbid.Others,
  melee: Forbid.Melee,
};

/** A scenario's states under one system. Each is read when it is first given, so one system's need not suit another. */
export class StateBook<Keys> {
  readonly names: readonly string[];
  private readonly specs = new Map<string, StateSpec>();

  constructor(
    private readonly entries: SharedSections['states'],
    readonly dialect: Dialect<Keys>,
    private readonly root: Place,
  ) {
    this.names = [...entries.keys()];
  }

  find(typed: string, place: Place): StateSpec | null {
    const name = findState(typed, this.names, place);
    if (name === undefined) return null;
    const spec = this.specs.get(name) ?? this.read(name);
    this.specs.set(name, spec);
    return spec;
  }

  /** How a state ends: by what the effect at `place` says, or else, key by key, by what the state does. */
  ending({ name }: StateSpec, own: Pick<StateEntry, 'rounds' | 'until' | 'then'>, place: Place) {
    const { rounds, until, then } = { ...this.entries.get(name), ...definedIn(own) };
    const placeOf = (key: 'until' | 'then') => (own[key] ? place : this.root.at('states', name)).at(key);
    const ends = until ? this.readUntil(until, placeOf('until')) : null;
    if (own.then !== undefined && rounds === undefined && ends === null)
      place.at('then').problem('the state never ends, so nothing follows it; add "rounds" or "until"');
    const after = then === undefined ? null : this.find(then, placeOf('then'));
    const sequel = after === null ? undefined : this.entries.get(after.name);
    if (sequel?.rounds !== undefined || sequel?.until !== undefined)
      placeOf('then').warn(
        'what follows lasts the rest of the fight, whatever its own ending; name a state that has none',
      );
    return { rounds, until: ends, after };
  }

  /** The tags by which these names end states. */
  ends(typed: readonly string[], place: Place): readonly string[] {
    const known = readTags(this.names, ...[...this.entries.values()].map(({ tags }) => tags));
    if (typed.length === 0) place.problem('name a state, or a tag of states');
    typed.forEach((name, at) => {
      if (!known.includes(readTags([name])[0]))
        place.at(at).problem(`no state has the name or the tag ${quote(name)}. ${remedy(name, known)}`);
    });
    return readTags(typed);
  }

  private read(name: string): StateSpec {
    const entry = this.entries.get(name) ?? {};
    const place = this.root.at('states', name);
    return {
      name,
      tags: readTags([name], entry.tags),
      modifiers: this.dialect.modifiable.flatMap((key, stat) => {
        const amount = entry.modify?.[key];
        return amount === undefined ? [] : { stat, amount };
      }),
      forbids: (entry.forbids ?? []).reduce((bits, word) => bits | FORBIDS[word], 0),
      defences: readDefences(entry.defences, place.at('defences')),
      damage: entry.damage === undefined ? null : this.readDamage(entry.damage, place.at('damage')),
      heal: entry.heal ?? null,
    };
  }

  private readDamage(typed: string, place: Place): Dice | null {
    try {
      return this.dialect.damage((this.dialect.readDamage ?? readDice)(typed));
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      place.problem(`${error.message}. Damage that only one system knows goes in the state's block for that system.`);
      return null;
    }
  }

  private readUntil(entry: UntilEntry, place: Place): Until | null {
    // The schema took these from the systems, and each reads its own.
    const check = (keys: object, key: string): Check => this.dialect.check(keys as Keys, true, place.at(key));
    const effort = (key: 'escapes' | 'helped'): Effort | null => {
      if (entry[key] === undefined) return null;
      const { action = 'standard', ...keys } = entry[key];
      return {
        action: this.dialect.hasSpace ? ACTIONS[action] : Action.Standard,
        check: Object.keys(keys).length > 0 ? check(keys, key) : null,
      };
    };
    const until = {
      escapes: effort('escapes'),
      helped: effort('helped'),
      passes: entry.passes ? check(entry.passes, 'passes') : null,
      hurt: entry.hurt ?? false,
      attacks: entry.attacks ?? false,
      sourceFalls: entry.source_falls ?? false,
    };
    return Object.values(until).some(Boolean) ? until : null;
  }
}

const definedIn = <T extends object>(entry: T): Partial<T> =>
  Object.fromEntries(Object.entries(entry).filter(([, value]) => value !== undefined)) as Partial<T>;

const SHELTERS = Forbid.Targeted | Forbid.Melee;
/** To be out of reach is no help to one who is swallowed, or turned to stone. */
const CAPTIVITY = Forbid.Others | Forbid.Turns;

export const helpsBearer = ({ modifiers, forbids, defences, heal }: StateSpec): boolean =>
  heal !== null ||
  ((forbids & SHELTERS) !== 0 && (forbids & CAPTIVITY) === 0) ||
  modifiers.some(({ amount }) => amount > 0) ||
  defences.some(
    ({ takes, less, resist, evades }) => evades || (takes !== 'all' && takes !== 'double') || less > 0 || resist > 0,
  );

export const harmsBearer = ({ modifiers, forbids, defences, damage }: StateSpec): boolean =>
  damage !== null ||
  (forbids & ~SHELTERS) !== 0 ||
  modifiers.some(({ amount }) => amount < 0) ||
  defences.some(({ takes, less, resist }) => takes === 'double' || less < 0 || resist < 0);
