/** Matches names regardless of spelling, and suggests corrections for names that do not match. */

import { distance } from 'fastest-levenshtein';

const CANONICAL_SPELLINGS: Readonly<Record<string, string>> = {
  armor: 'armour',
  armory: 'armoury',
  defense: 'def',
  defence: 'def',
  defenses: 'defences',
  speed: 'spd',
  specializations: 'specialisations',
  meters: 'metres',
  fueled: 'fuelled',
};

/** Folded words are cached, because each lookup in a large bestiary folds every name. */
const foldCache = new Map<string, string>();

/** Returns a word as the schemas spell it: `Very High` becomes `very_high`, and `armor` becomes `armour`. */
export function foldSpelling(word: string): string {
  const cached = foldCache.get(word);
  if (cached !== undefined) return cached;
  const folded = word
    .normalize('NFKC')
    .toLowerCase()
    // Drop dots, so that `S.M.A.R.T.` matches `smart`, but keep a decimal point.
    .replace(/(?<!\d)\.|\.(?!\d)/g, '')
    .trim()
    .split(/[\s_-]+/)
    .map((part) => (Object.hasOwn(CANONICAL_SPELLINGS, part) ? CANONICAL_SPELLINGS[part] : part))
    .join('_');
  foldCache.set(word, folded);
  return folded;
}

/** Returns a canonical word, followed by the other spellings that are accepted for it. */
export const spellingsOf = (word: string): string[] => [
  word,
  ...Object.keys(CANONICAL_SPELLINGS).filter((variant) => CANONICAL_SPELLINGS[variant] === word),
];

/** Returns a regular expression for the usual ways to write any of `words`. JSON Schema has no ignore-case flag. */
export function spellingPattern(words: readonly string[]): string {
  const anyCase = (part: string) => part.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]\\.?`);
  const patterns = words.map((word) =>
    word
      .replace(/[$]/g, '\\$&')
      .split('_')
      .map((part) => `(${spellingsOf(part).map(anyCase).join('|')})`)
      .join('[ _-]+'),
  );
  return `^(${patterns.join('|')})$`;
}

/** Finds `input` in `names`: an exact match, or else the only name that differs from it in spelling alone. */
export function lookUpName<Name extends string>(input: string, names: Iterable<Name>): Name | undefined {
  const all = [...names];
  if (all.includes(input as Name)) return input as Name;
  const word = foldSpelling(input);
  const matches = all.filter((name) => foldSpelling(name) === word);
  return matches.length === 1 ? matches[0] : undefined;
}

export const isAmong = (input: string, names: Iterable<string>): boolean => lookUpName(input, names) !== undefined;

/** Returns the index of the name that `lookUpName` finds, or -1 if it finds none. */
export function indexOfName(input: string, names: readonly string[]): number {
  const name = lookUpName(input, names);
  return name === undefined ? -1 : names.indexOf(name);
}

/** Splits `easy,hard` or `easy hard` into two names, unless the whole text is itself one of `names`. */
export function splitNames(inputs: readonly string[], names: readonly string[]): string[] {
  return inputs.flatMap((input) => {
    const parts = input.split(input.includes(',') ? /\s*,\s*/ : /\s+/).filter((part) => part !== '');
    return !isAmong(input, names) && parts.some((part) => isAmong(part, names)) ? parts : input;
  });
}

/** The terms that other games use for each of our words. They are never accepted, and only prompt a suggestion. */
const FOREIGN_TERMS = Object.entries({
  def: ['armour', 'ac'],
  hp: ['health', 'hit_points'],
  moderate: ['medium', 'normal'],
  resist: ['save', 'saving_throw'],
  passes: ['save'],
  state: ['condition'],
  if: ['condition'],
  rounds: ['duration'],
  when: ['trigger'],
  turns: ['actions'],
  abilities: ['spells'],
  none: ['immune'],
  half: ['resistant'],
  double: ['vulnerable'],
  hurt: ['damaged'],
  source_falls: ['source_dies'],
  target: ['attacker', 'victim'],
  hit: ['on_hit'],
  fells: ['on_kill'],
  death: ['on_death'],
  turn_start: ['start_of_turn'],
  turn_end: ['end_of_turn'],
  before_foes_turn: ['foes_turn_start', 'foe_turn_start', 'start_of_foes_turn', 'enemy_turn_start'],
  attack_source: ['source', 'attacking_source', 'charmer'],
  hurt_this_turn: ['damage_this_turn', 'damage_taken'],
  ignores_armour: ['armour_piercing', 'bypasses_armour'],
  max_stacks: ['stacks', 'stack', 'cumulative', 'levels'],
  is_hurt: ['hurt', 'damaged', 'on_damage', 'takes_damage'],
  loses_turn: ['surprised', 'incapacitated', 'stunned'],
  flee: ['fear', 'frighten', 'rout'],
  foes: ['enemies', 'all_foes'],
  allies: ['all_allies'],
});

/** Hints for inputs that no single keyword replaces. Each applies only where `ifValid` is one of the valid names. */
const SPECIAL_HINTS = [
  {
    pattern: /^cumulative$/,
    ifValid: 'drain',
    message: 'For a loss that adds up, write "drain" in place of "modify".',
  },
  { pattern: /^(chance|probability)$/, ifValid: 'hp_above', message: 'Write "chance: 50%" beside "when".' },
  { pattern: /^(chance|probability)$/, ifValid: 'lose_turns', message: 'Write "chance: 50%" beside "when".' },
  {
    pattern: /^(one_of|random)$/,
    ifValid: 'lose_turns',
    message: 'Write an ability for each, and its player will pick.',
  },
  {
    pattern: /^ignores?_armour$/,
    ifValid: 'effects',
    message: 'Write "ignores_armour: true" beside the "damage" of an effect.',
  },
  { pattern: /^attacks$/, ifValid: 'weapons', message: 'Put it on a weapon, or write a "routine".' },
  { pattern: /^\d+$/, ifValid: 'fallen_foes', message: 'Say of whom, as in { foes: 2 }.' },
];

/** Returns the name that was probably meant: a foreign term's translation, or the nearest by Levenshtein distance. */
export function nearestName(input: string, names: Iterable<string>, editLimit = Infinity): string | undefined {
  const word = foldSpelling(input.slice(0, 100));
  const all = [...names];
  const translation = FOREIGN_TERMS.find(([own, foreign]) => foreign.includes(word) && all.includes(own));
  if (translation !== undefined) return translation[0];
  const sortedLetters = (text: string): string => [...text].sort().join('');
  // Two swapped letters count as one edit.
  const editsTo = (candidate: string): number => {
    const edits = distance(word, candidate);
    return edits === 2 && sortedLetters(word) === sortedLetters(candidate) ? 1 : edits;
  };
  const ranked = all.map((name) => ({ name, edits: editsTo(foldSpelling(name)) })).sort((a, b) => a.edits - b.edits);
  const maxEdits = word.length > 3 ? Math.max(2, word.length / 3) : 1;
  return ranked.find(({ edits }) => edits <= Math.min(maxEdits, editLimit))?.name;
}

/** Quotes a user's text for a message, shortening it if it is long. */
export const quote = (text: string): string => `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`;

export const didYouMean = (names: readonly string[]): string => `Did you mean ${names.map(quote).join(' or ')}?`;

/** Returns the names that start or end with `input`, unless it is very short or matches more than three. */
function completions(input: string, names: readonly string[]): string[] {
  const word = foldSpelling(input);
  const longer = names.filter((name) => foldSpelling(name).startsWith(word) || foldSpelling(name).endsWith(word));
  return word.length > 3 && longer.length <= 3 ? longer : [];
}

const MAX_LISTED_NAMES = 30;

/** Returns a sentence that suggests what to write in place of `input`, which is not among `names`. */
export function suggestFix(input: string, names: Iterable<string>): string {
  const all = [...names];
  const special = SPECIAL_HINTS.find((hint) => hint.pattern.test(foldSpelling(input)) && all.includes(hint.ifValid));
  if (special !== undefined) return special.message;
  const closest = nearestName(input, all);
  const likely = closest === undefined ? completions(input, all) : [closest];
  if (likely.length > 0) return didYouMean(likely);
  if (all.length === 0) return 'There are none.';
  return `Choose from: ${all.slice(0, MAX_LISTED_NAMES).join(', ')}${all.length > MAX_LISTED_NAMES ? ', …' : '.'}`;
}

type Reporter = { error(message: string): void };

/**
 * Looks up a name, and reports an error if it is unknown. The message starts with `lead`, such as "there is no side".
 * If `names` is empty, it ends with `hint`.
 */
export function requireName(input: string, names: readonly string[], location: Reporter, lead: string, hint?: string) {
  const name = lookUpName(input, names);
  if (name === undefined)
    location.error(`${lead} ${quote(input)}. ${hint && names.length === 0 ? hint : suggestFix(input, names)}`);
  return name;
}

export const capitalise = (text: string): string => text.replace(/^./u, (letter) => letter.toUpperCase());

/** Adds "the" unless the name is a proper noun: "the party", but "Grognak". */
export const withArticle = (name: string): string => (/^\p{Ll}/u.test(name) ? `the ${name}` : name);
