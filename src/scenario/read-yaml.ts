import {
  type Alias,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  type Pair,
  parseDocument,
  type Scalar,
  type YAMLError,
} from 'yaml';
import { quote } from '../schema/spelling.js';
import { type Origin, originOf, type Problems } from './problems.js';
import type { Entry, Node } from './tree.js';

const MOST_VALUES = 500_000;
const DEEPEST = 40;
const MOST_OPEN_BRACKETS = 1000;
const TOO_DEEP = `it is nested more than ${DEEPEST} deep`;

const SYNTAX_FAULTS: Partial<Record<YAMLError['code'], string>> = {
  TAB_AS_INDENT: 'this line is indented with a tab; YAML takes only spaces',
  MULTIPLE_DOCS: 'a second document begins here; keep one scenario in a file',
  BLOCK_AS_IMPLICIT_KEY: 'a key cannot stand here: check the indentation, or put quotes around text that has a colon',
  MULTILINE_IMPLICIT_KEY: 'write this line as "key: value", with a space after the colon, and check its indentation',
  RESOURCE_EXHAUSTION: TOO_DEEP,
};

const explain = ({ code, message }: YAMLError): string =>
  SYNTAX_FAULTS[code] ??
  (message.includes('same column')
    ? 'this line is indented differently from the others of its level; line them up'
    : `this is not valid YAML: ${message}`);

/** Old line ends, and the no-break spaces of pasted text, become plain ones. Offsets stay as they are in the file. */
const plainly = (text: string): string => text.replace(/\r(?!\n)/g, '\n').replace(/[\u00a0\u2000-\u200a\u202f]/g, ' ');

/** Inside { } a comma ends a value, so `{ hp: 1,000 }` and `{ smart: 2,0,1,2,0 }` arrive in pieces. */
function rejoined(pairs: readonly Pair[], text: string): Pair[] {
  const joined: Pair[] = [];
  for (const pair of pairs) {
    const [head, tail] = [joined.at(-1)?.value, pair.value === null ? pair.key : null];
    if (isFigures(head) && isFigures(tail) && head.range && tail.range) {
      head.range = [head.range[0], tail.range[1], tail.range[2]];
      head.value = text.slice(head.range[0], head.range[1]);
    } else joined.push(pair);
  }
  return joined;
}

const isFigures = (item: unknown): item is Scalar =>
  isScalar(item) && item.type === 'PLAIN' && /^[-+]?\d/.test(String(item.value)) && !String(item.value).includes(':');

/** Asked before parsing, which takes a kilobyte for every open bracket. */
function nestsTooDeep(text: string): boolean {
  let depth = 0;
  for (const token of new Lexer().lex(text)) {
    if (token === ']' || token === '}') depth--;
    else if ((token === '[' || token === '{') && ++depth > MOST_OPEN_BRACKETS) return true;
  }
  return false;
}

class Runaway extends Error {}

/** Parses YAML or JSON. Text from the command line or a cell has no lines to point at, and is all `within` one spot. */
export function readYaml(typedText: string, source: string, problems: Problems, within?: Origin): Node | undefined {
  const text = plainly(typedText);
  if (nestsTooDeep(text)) {
    problems.add(within ?? originOf(source), TOO_DEEP);
    return undefined;
  }
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { schema: 'failsafe', lineCounter, prettyErrors: false, uniqueKeys: false });
  const origin = ([start, end]: readonly number[]): Origin => {
    const { line, col } = lineCounter.linePos(start);
    return within
      ? { ...within }
      : { source, line, column: line === 1 && text[0] === '\ufeff' ? Math.max(1, col - 1) : col, start, end };
  };
  const fence = text.search(/^```/m);
  if (fence >= 0) {
    problems.add(origin([fence, fence]), 'this line is Markdown, not YAML; take out the lines that begin with ```');
    return undefined;
  }
  const slashes = text.search(/(?<=^|[ \t])\/\//m);
  if (slashes >= 0 && document.errors.length > 0) {
    problems.add(origin([slashes, slashes]), 'a comment begins with #, not //; change it or take it out');
    return undefined;
  }
  const tabs = document.errors.filter(({ code }) => code === 'TAB_AS_INDENT');
  // One slip in YAML's syntax sets off others on the same line, and a tab many more.
  const byLine = new Map(
    (tabs.length > 0 ? tabs : document.errors).toReversed().map((error) => [origin(error.pos).line, error]),
  );
  for (const error of [...byLine.values()].reverse()) problems.add(origin(error.pos), explain(error));
  if (byLine.size > 0) return undefined;

  const anchors = new Map<string, { node: Node; size: number }>();
  let values = 0;

  function follow(alias: Alias, at: Origin): Node {
    const anchor = anchors.get(alias.source);
    if (anchor === undefined) problems.add(at, `no finished anchor &${alias.source} comes before this alias`);
    values += anchor?.size ?? 0;
    return anchor?.node ?? { kind: 'bad', at };
  }

  function convertMap(pairs: readonly Pair[], at: Origin, depth: number): Node {
    const entries = new Map<string, Entry>();
    const own = new Set<string>();
    for (const pair of rejoined(pairs, text)) {
      const key = convert(pair.key, at, depth);
      const name = isScalar(pair.key) ? String(pair.key.value).normalize('NFC') : key.kind === 'text' ? key.text : '';
      const node = convert(pair.value, key.at, depth);
      if (name === '') problems.add(key.at, 'a key must be a word or a name');
      else if (name === '<<') {
        for (const base of node.kind === 'list' ? node.items : [node]) {
          if (base.kind !== 'map') problems.add(key.at, '<< takes the alias of a map');
          else for (const [other, entry] of base.entries) if (!entries.has(other)) entries.set(other, entry);
        }
      } else if (own.has(name)) problems.add(key.at, `${quote(name)} is given twice; keep one`);
      else {
        own.add(name);
        entries.set(name, { node, keyAt: key.at, typedIn: at });
      }
    }
    return { kind: 'map', entries, at };
  }

  function convert(item: unknown, near: Origin, depth: number): Node {
    if (!(isAlias(item) || isMap(item) || isSeq(item) || isScalar(item))) return { kind: 'empty', at: near };
    const at = item.range ? origin(item.range) : near;
    const before = values++;
    let node: Node;
    if (depth > DEEPEST) throw new Runaway(TOO_DEEP, { cause: at });
    if (!isAlias(item) && item.tag?.startsWith('!')) {
      problems.add(at, `${quote(item.tag)} is a YAML tag, which means nothing here; put quotes around the text`);
    }
    if (isAlias(item)) node = follow(item, at);
    else if (isMap(item)) node = convertMap(item.items, at, depth + 1);
    else if (isSeq(item)) node = { kind: 'list', items: item.items.map((each) => convert(each, at, depth + 1)), at };
    else {
      const typed = String(item.value ?? '');
      const isNull = item.type === 'PLAIN' && /^(null|~)$/i.test(typed);
      if (item.type === 'PLAIN' && /^\d/.test(item.comment ?? '') && typed !== '') {
        problems.warn(at, `#${item.comment} is a comment; to keep it, put quotes around the whole text`, quote(typed));
      }
      node =
        typed.trim() === ''
          ? { kind: 'empty', at: near }
          : isNull
            ? { kind: 'null', at }
            : { kind: 'text', text: typed, at };
    }
    if (values > MOST_VALUES) throw new Runaway('its aliases expand to more than 500,000 values', { cause: at });
    if (!isAlias(item) && item.anchor) anchors.set(item.anchor, { node, size: values - before });
    return node;
  }

  try {
    return convert(document.contents, origin([0, 0]), 0);
  } catch (error) {
    if (!(error instanceof Runaway)) throw error;
    problems.add(error.cause as Origin, error.message);
    return undefined;
  }
}
