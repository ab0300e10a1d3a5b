import type { Dice } from '../../dice/notation.js';
import { sharesAnyTag } from '../../engine/rules/defences.js';
import type { Check, Tags } from '../../engine/setup/fight-setup.js';
import { SPATIAL_BITS } from '../../engine/state/forbid.js';
import type { SourceLocation, SystemVocabulary } from '../../engine/system/system-reader.js';
import { catchFieldError, readDice } from '../../schema/fields.js';
import { quote, suggestFix } from '../../schema/spelling.js';
import type { EffectSpec, EndConditions, EscapeAction, StateDose, StateSpec } from '../spec/ability-spec.js';
import { DEFAULT_EFFECT, EffectKind, FLEEING, ONE_STACK, Trigger, WHOLE_FIGHT } from '../spec/ability-spec.js';
import { findStateName, readCondition } from './read-condition.js';
import type { StateEntry, UntilEntry } from './schema.js';
import { readDefences, readTags, writtenTags } from './tags.js';
import { ACTION_COSTS, FORBID_WORDS, MUST_WORDS } from './words.js';

/** Does the parts of reading homebrew that differ by system. `Keys` is the type of its YAML keys for a check. */
export interface HomebrewAdapter<Keys> extends SystemVocabulary {
  readCheck(keys: Keys, hasOpponent: boolean, location: SourceLocation): Check;
  /** Applies any rule switch that changes damage dice, such as `damage: static`. */
  resolveDamage(dice: Dice): Dice;
}

/** The sections that every system receives as well as its own. Each state has that system's block merged over it. */
export interface SharedSections {
  states: ReadonlyMap<string, StateEntry>;
}

type EndingKey = 'until' | 'then' | 'else';
type EndingEntry = Pick<StateEntry, 'rounds' | EndingKey>;

interface Ending {
  rounds: EffectSpec['rounds'];
  until: EndConditions | null;
  followUp: StateSpec | null;
  onFailure: StateSpec | null;
}

const NO_ENDING: Ending = { rounds: WHOLE_FIGHT, until: null, followUp: null, onFailure: null };

/** These keys give no effect. `modify` and `defences` are always there, since a system's block is merged into them. */
const NEUTRAL_KEYS = ['tags', 'rounds', 'until', 'then', 'else', 'max_stacks', 'one_at_a_time', 'modify', 'defences'];

const isWrittenAsMarker = (entry: StateEntry): boolean =>
  Object.keys({ ...entry, ...entry.modify }).every((key) => NEUTRAL_KEYS.includes(key));

const hasPenalty = (block: unknown): boolean =>
  block instanceof Object && 'modify' in block && Object.values(block.modify ?? {}).some((amount) => amount < 0);

/** An entry still holds the blocks of the other systems, each with its own `modify`. */
const hasPenaltyInAnySystem = (entry: StateEntry): boolean => [entry, ...Object.values(entry)].some(hasPenalty);

const tagsOfState = (name: string, entry: StateEntry): Tags =>
  readTags([name], writtenTags(entry), entry.must === 'flee' ? [FLEEING] : []);

/** Holds a scenario's states under one system. Each is read on first use, so an unused one need not suit the system. */
export class StateRegistry<Keys> {
  private readonly names: readonly string[];
  private readonly specs = new Map<string, StateSpec>();

  constructor(
    readonly entries: SharedSections['states'],
    readonly adapter: HomebrewAdapter<Keys>,
    private readonly root: SourceLocation,
  ) {
    this.names = [...entries.keys()];
  }

  /** Returns the state with this name. If there is none, it reports an error and returns null. */
  find(input: string, location: SourceLocation): StateSpec | null {
    const name = findStateName(input, this.names, location);
    if (name === undefined) return null;
    const spec = this.specs.get(name) ?? this.read(name);
    this.specs.set(name, spec);
    return spec;
  }

  /** Reads a check that an ability calls for. Its user is the opponent, unless it is the user who rolls. */
  readCheck(keys: object, isRolledByUser: boolean, location: SourceLocation): Check {
    // The cast is safe: the schema took these keys from the systems, and each system reads only its own.
    return this.adapter.readCheck(keys as Keys, !isRolledByUser, location);
  }

  /** Reads how a state ends, and what can follow it. Each key beside the effect at `location` overrides the state's own. */
  readEnding(name: string, overrides: EndingEntry, location: SourceLocation) {
    const successors = new Map<string, StateDose>();
    const link = ({ followUp, onFailure, ...ending }: Ending) => {
      for (const state of [followUp, onFailure]) {
        if (state === null || successors.has(state.name)) continue;
        const dose = { ...DEFAULT_EFFECT, kind: EffectKind.State, state, amount: ONE_STACK };
        // It is entered before its own ending is read, so that a cycle of states is read only once.
        successors.set(state.name, dose);
        Object.assign(dose, link(this.readLaterEnding(state.name)));
      }
      return { ...ending, followUp: followUp?.name ?? null, onFailure: onFailure?.name ?? null };
    };
    const first = this.readOwnEnding(name, this.root.at('states', name), overrides, location);
    return { ...link(first), successors: [...successors.values()] };
  }

  /**
   * Reads the ending of a state that follows another. One that this system cannot read is left out with a warning, and
   * not refused, because scenario formats 1 and 2 accept anything there.
   */
  private readLaterEnding(name: string): Ending {
    let isReadable = true;
    const lenient = (location: SourceLocation): SourceLocation => ({
      ...location,
      at: (...keys) => lenient(location.at(...keys)),
      error: (message) => {
        isReadable = false;
        location.warn(`until this is fixed, ${quote(name)} lasts the rest of the fight: ${message}`);
      },
    });
    const ending = this.readOwnEnding(name, lenient(this.root.at('states', name)));
    return isReadable ? ending : NO_ENDING;
  }

  private readOwnEnding(
    name: string,
    stateLocation: SourceLocation,
    overrides: EndingEntry = {},
    location = stateLocation,
  ): Ending {
    const own = this.entries.get(name);
    const { rounds = own?.rounds, until = own?.until } = overrides;
    const locationOf = (key: EndingKey) => (overrides[key] ? location : stateLocation).at(key);
    // One who clings lets go when it falls.
    const allEndings = own?.forbids?.includes('leave_source') ? { ...until, source_falls: true } : until;
    const endConditions = allEndings ? this.readUntil(allEndings, locationOf('until')) : null;
    if (overrides.then !== undefined && rounds === undefined && endConditions === null)
      location.at('then').error('the state never ends, so nothing follows it; add "rounds" or "until"');
    if (own?.one_at_a_time && !(until?.escapes || until?.helped || until?.cut || until?.hurt || until?.passes))
      stateLocation
        .at('one_at_a_time')
        .error('its bearer cannot shake this state off; add "until: escapes", or take this out');
    const [followUp, onFailure] = (['then', 'else'] as const).map((key) => {
      const successor = overrides[key] ?? own?.[key];
      return successor === undefined ? null : this.find(successor, locationOf(key));
    });
    if (onFailure !== null && !endConditions?.passes)
      locationOf('else').error('there is no check to fail; add "until: { passes: { a check } }", or take this out');
    return { rounds: rounds ?? WHOLE_FIGHT, until: endConditions, followUp, onFailure };
  }

  /** Reads the names in an `end` effect as tags, and checks that each matches some state. */
  readEndTags(input: readonly string[], location: SourceLocation): readonly string[] {
    const known = readTags([FLEEING], this.names, ...[...this.entries.values()].map(({ tags }) => tags));
    if (input.length === 0) location.error('name a state, or a tag of states');
    input.forEach((name, index) => {
      if (!known.includes(readTags([name])[0]))
        location
          .at(index)
          .error(
            `no state has the name or the tag ${quote(name)}. ${suggestFix(name, known)} To end a state by the tag of its ability, give some state that tag too.`,
          );
    });
    return readTags(input);
  }

  /** Returns true if some states have one of these names or tags, and none of them stacks. */
  noneStacks(tags: Tags): boolean {
    const matches = [...this.entries].filter(([name, entry]) => sharesAnyTag(tagsOfState(name, entry), tags));
    return matches.length > 0 && matches.every(([, entry]) => entry.max_stacks === undefined);
  }

  private read(name: string): StateSpec {
    const entry = this.entries.get(name) ?? {};
    const location = this.root.at('states', name);
    if (entry.ignores_armour && entry.damage === undefined)
      location.at('ignores_armour').error('this goes with a state\'s own "damage"; for attacks, put it on a weapon');
    const state = {
      name,
      tags: tagsOfState(name, entry),
      modifiers: this.adapter.modifiable.flatMap((key, stat) => {
        const amount = entry.modify?.[key];
        return amount === undefined ? [] : { stat, amount };
      }),
      forbids: (entry.forbids ?? []).reduce(
        (bits, word) => bits | FORBID_WORDS[word].kind,
        entry.must ? MUST_WORDS[entry.must] : 0,
      ),
      defences: readDefences(entry.defences, location.at('defences')),
      damage: entry.damage === undefined ? null : this.readDamage(entry.damage, location.at('damage')),
      heal: entry.heal ?? null,
      maxStacks: entry.max_stacks ?? 1,
      endsOneAtATime: entry.one_at_a_time ?? false,
      isFlight: false,
    };
    const { modifiers, forbids, defences, damage, heal } = state;
    const meaningfulBits = this.adapter.hasSpace ? forbids : forbids & ~SPATIAL_BITS;
    const hasEffect =
      modifiers.length + defences.length > 0 || meaningfulBits !== 0 || damage !== null || heal !== null;
    const isInert = !hasEffect && !isWrittenAsMarker(entry);
    return { ...state, isInert, harmsElsewhere: isInert && hasPenaltyInAnySystem(entry) };
  }

  private readDamage(input: string, location: SourceLocation): Dice | null {
    const advice = "Damage that only one system knows goes in the state's block for that system.";
    const report = (message: string) => {
      location.error(`${message}. ${advice}`);
      return null;
    };
    const read = this.adapter.readDamage ?? readDice;
    return catchFieldError(() => this.adapter.resolveDamage(read(input)), report);
  }

  /** Returns null if none of the keys is in force, so that nothing but its rounds can end the state. */
  private readUntil(entry: UntilEntry, location: SourceLocation): EndConditions | null {
    const readCheckIfAny = (keys: object, key: keyof UntilEntry): Check | null =>
      Object.keys(keys).length > 0 ? this.readCheck(keys, key === 'source_hurt', location.at(key)) : null;
    const readEscape = (key: 'escapes' | 'helped'): EscapeAction | null => {
      if (entry[key] === undefined) return null;
      const { action = 'standard', ...keys } = entry[key];
      return {
        action: ACTION_COSTS[this.adapter.hasSpace ? action : 'standard'],
        check: readCheckIfAny(keys, key),
      };
    };
    const readHurt = ({ if: condition, ...keys }: NonNullable<UntilEntry['hurt']>): EndConditions['hurt'] => ({
      check: readCheckIfAny(keys, 'hurt'),
      condition: readCondition(condition, { states: this.entries, when: Trigger.IsHurt }, location.at('hurt', 'if')),
    });
    const readSourceHurt = ({ harder_per_damage = 0, ...keys }: NonNullable<UntilEntry['source_hurt']>) => {
      const check = readCheckIfAny(keys, 'source_hurt');
      if (check === null && harder_per_damage > 0)
        location.at('source_hurt').error('there is no check to make harder; add one, as for "resist"');
      return { check, harderPerDamage: harder_per_damage };
    };
    const until = {
      escapes: readEscape('escapes'),
      helped: readEscape('helped'),
      cut: entry.cut
        ? {
            hp: entry.cut.hp,
            defence: entry.cut.def ?? 0,
            defences: readDefences(entry.cut.defences, location.at('cut', 'defences')),
          }
        : null,
      passes: entry.passes ? this.readCheck(entry.passes, false, location.at('passes')) : null,
      hurt: entry.hurt ? readHurt(entry.hurt) : null,
      attacks: entry.attacks ?? false,
      turnStarts: entry.turn_starts ?? false,
      sourceHurt: entry.source_hurt ? readSourceHurt(entry.source_hurt) : null,
      sourceFalls: entry.source_falls ?? false,
      sourceUses: entry.source_uses?.length ? readTags(entry.source_uses) : null,
      sourceTurnStarts: entry.source_turn_starts ?? false,
      sourceTurnEnds: entry.source_turn_ends ?? false,
      condition: readCondition(
        entry.if,
        { states: this.entries, eventAdvice: 'write "until: { hurt: { if: … } }"' },
        location.at('if'),
      ),
    };
    return Object.values(until).some(Boolean) ? until : null;
  }
}
