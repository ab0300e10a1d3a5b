import { distance } from 'fastest-levenshtein';

const SPELLINGS: Readonly<Record<string, string>> = {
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

/** A key or keyword as the schemas spell it, however it was typed: `Very High`, `S.M.A.R.T.`, `armor`. */
export function fold(word: string): string {
  const folded = folds.get(word) ?? respell(word);
  folds.set(word, folded);
  return folded;
}

/** A look-up in a large bestiary folds every name. */
const folds = new Map<string, string>();

function respell(word: string): string {
  return word
    .normalize('NFKC')
    .toLowerCase()
    .replace(/(?<!\d)\.|\.(?!\d)/g, '')
    .trim()
    .split(/[\s_-]+/)
    .map((part) => (Object.hasOwn(SPELLINGS, part) ? SPELLINGS[part] : part))
    .join('_');
}

/** A word of ours, and the other spellings that are read as it. */
export const spellingsOf = (word: string): string[] => [
  word,
  ...Object.keys(SPELLINGS).filter((other) => SPELLINGS[other] === word),
];

/** A regular expression for the usual ways to type any of `words`. JSON Schema has no flag to ignore case. */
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

/** The one of `names` that `typed` means: itself, or else the only one that differs in spelling alone. */
export function lookUp<Name extends string>(typed: string, names: Iterable<Name>): Name | undefined {
  const all = [...names];
  if (all.includes(typed as Name)) return typed as Name;
  const word = fold(typed);
  const alike = all.filter((name) => fold(name) === word);
  return alike.length === 1 ? alike[0] : undefined;
}

/** Splits `easy,hard` or `easy hard` into two names, unless one of `names` is just that. */
export function splitNames(typed: readonly string[], names: readonly string[]): string[] {
  const isKnown = (name: string): boolean => lookUp(name, names) !== undefined;
  return typed.flatMap((each) => {
    const parts = each.split(each.includes(',') ? /\s*,\s*/ : /\s+/).filter((part) => part !== '');
    return !isKnown(each) && parts.some(isKnown) ? parts : each;
  });
}

/** Words from other games. They are not read as ours, only answered with them. */
const LOOKALIKES = [
  ['armour', 'def'],
  ['ac', 'def'],
  ['health', 'hp'],
  ['hit_points', 'hp'],
  ['medium', 'moderate'],
  ['normal', 'moderate'],
  ['save', 'resist'],
  ['save', 'passes'],
  ['saving_throw', 'resist'],
  ['condition', 'state'],
  ['condition', 'if'],
  ['duration', 'rounds'],
  ['trigger', 'when'],
  ['actions', 'turns'],
  ['spells', 'abilities'],
  ['immune', 'none'],
  ['resistant', 'half'],
  ['vulnerable', 'double'],
  ['damaged', 'hurt'],
  ['source_dies', 'source_falls'],
  ['attacker', 'target'],
  ['victim', 'target'],
  ['on_hit', 'hit'],
  ['on_kill', 'fells'],
  ['on_death', 'death'],
  ['start_of_turn', 'turn_start'],
  ['end_of_turn', 'turn_end'],
  ['enemies', 'foes'],
  ['all_foes', 'foes'],
  ['all_allies', 'allies'],
];

/** What is wanted by a word that no one word of ours answers. Each holds only where `among` is a choice. */
const ADVICE = [
  {
    typed: /^(stacks?|cumulative)$/,
    among: 'drain',
    say: 'For a loss that adds up, write "drain" in place of "modify".',
  },
  { typed: /^(chance|probability)$/, among: 'hp_above', say: 'Write "chance: 50%" beside "when".' },
  { typed: /^(chance|probability)$/, among: 'lose_turns', say: 'Write "chance: 50%" beside "when".' },
  { typed: /^(one_of|random)$/, among: 'lose_turns', say: 'Write an ability for each, and its player will pick.' },
  { typed: /^attacks$/, among: 'weapons', say: 'Put it on a weapon, or write a "routine".' },
  { typed: /^\d+$/, among: 'fallen_foes', say: 'Say of whom, as in { foes: 2 }.' },
];

export function nearest(typed: string, names: Iterable<string>): string | undefined {
  const word = fold(typed.slice(0, 100));
  const all = [...names];
  const ours = LOOKALIKES.find(([theirs, own]) => theirs === word && all.includes(own));
  if (ours !== undefined) return ours[1];
  const letters = (text: string): string => [...text].sort().join('');
  // Two letters that have changed places are one slip.
  const editsTo = (other: string): number => {
    const edits = distance(word, other);
    return edits === 2 && letters(word) === letters(other) ? 1 : edits;
  };
  const ranked = all.map((name) => ({ name, edits: editsTo(fold(name)) })).sort((a, b) => a.edits - b.edits);
  return ranked[0]?.edits <= Math.max(word.length > 3 ? 2 : 1, word.length / 3) ? ranked[0].name : undefined;
}

/** A user's text, quoted for a message. */
export const quote = (text: string): string => `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`;

export const didYouMean = (names: readonly string[]): string => `Did you mean ${names.map(quote).join(' or ')}?`;

/** The names that `typed` is the beginning or the end of, if they are few. */
function completions(typed: string, names: readonly string[]): string[] {
  const word = fold(typed);
  const longer = names.filter((name) => fold(name).startsWith(word) || fold(name).endsWith(word));
  return word.length > 3 && longer.length <= 3 ? longer : [];
}

/** The likely remedy for a name that is not among `names`. */
export function remedy(typed: string, names: Iterable<string>): string {
  const all = [...names];
  const advice = ADVICE.find((each) => each.typed.test(fold(typed)) && all.includes(each.among));
  if (advice !== undefined) return advice.say;
  const near = nearest(typed, all);
  const likely = near === undefined ? completions(typed, all) : [near];
  if (likely.length > 0) return didYouMean(likely);
  return all.length === 0
    ? 'There are none.'
    : `Choose from: ${all.slice(0, 30).join(', ')}${all.length > 30 ? ', …' : '.'}`;
}
