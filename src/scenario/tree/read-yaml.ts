import {
  isAlias,
  isMap,
  isNode,
  isScalar,
  Lexer,
  LineCounter,
  type Pair,
  parseDocument,
  type Scalar,
  type YAMLError,
} from 'yaml';
import { quote } from '../../schema/spelling.js';
import { type Origin, type Problems, sourceOrigin } from '../problems.js';
import { badNode, type MapEntry, type TreeNode, textOf } from './tree.js';

const MAX_VALUES = 500_000;
const MAX_DEPTH = 40;
const MAX_OPEN_BRACKETS = 1000;
const TOO_DEEP = `it is nested more than ${MAX_DEPTH} deep`;

const SYNTAX_MESSAGES: Partial<Record<YAMLError['code'], string>> = {
  TAB_AS_INDENT: 'this line is indented with a tab; YAML takes only spaces',
  MULTIPLE_DOCS: 'a second document begins here; keep one scenario in a file',
  BLOCK_AS_IMPLICIT_KEY: 'a key cannot stand here: check the indentation, or put quotes around text that has a colon',
  MULTILINE_IMPLICIT_KEY: 'write this line as "key: value", with a space after the colon, and check its indentation',
  RESOURCE_EXHAUSTION: TOO_DEEP,
};

const describeSyntaxError = ({ code, message }: YAMLError): string =>
  SYNTAX_MESSAGES[code] ??
  (message.includes('same column')
    ? 'this line is indented differently from the others of its level; line them up'
    : `this is not valid YAML: ${message}`);

/** Replaces lone CRs, and the special spaces of pasted text, with plain ones. Offsets do not change. */
const normaliseWhitespace = (text: string): string =>
  text.replace(/\r(?!\n)/g, '\n').replace(/[\u00a0\u2000-\u200a\u202f]/g, ' ');

/** Rejoins values such as `{ hp: 1,000 }` and `{ smart: 2,0,1,2,0 }`, which YAML splits at their commas. */
function rejoinNumbers(pairs: readonly Pair[], text: string): Pair[] {
  const joined: Pair[] = [];
  for (const pair of pairs) {
    // The part after the comma is parsed as a key with no value.
    const head = joined.at(-1)?.value;
    const tail = pair.value === null ? pair.key : null;
    if (isNumericScalar(head) && isNumericScalar(tail) && head.range && tail.range) {
      head.range = [head.range[0], tail.range[1], tail.range[2]];
      head.value = text.slice(head.range[0], head.range[1]);
    } else joined.push(pair);
  }
  return joined;
}

const isNumericScalar = (item: unknown): item is Scalar =>
  isScalar(item) && item.type === 'PLAIN' && /^[-+]?\d/.test(String(item.value)) && !String(item.value).includes(':');

/** Checks nesting before parsing, because the parser uses about a kilobyte for every open bracket. */
function nestsTooDeep(text: string): boolean {
  let depth = 0;
  for (const token of new Lexer().lex(text)) {
    if (token === ']' || token === '}') depth--;
    else if ((token === '[' || token === '{') && ++depth > MAX_OPEN_BRACKETS) return true;
  }
  return false;
}

/** Converts the parser's range of offsets, `[start, end]`, to an origin. */
type OriginFinder = (range: readonly number[]) => Origin;

/** Lists the syntax errors to report, each with its offset in the text. */
function syntaxErrorsIn(text: string, errors: readonly YAMLError[], originAt: OriginFinder): [number, string][] {
  const fence = text.search(/^```/m);
  if (fence >= 0) return [[fence, 'this line is Markdown, not YAML; take out the lines that begin with ```']];
  const slashes = text.search(/(?<=^|[ \t])\/\//m);
  if (slashes >= 0 && errors.length > 0)
    return [[slashes, 'a comment begins with #, not //; change it or take it out']];
  // One syntax error causes others, so report only the first on each line, and only tab errors if there are any.
  const tabErrors = errors.filter(({ code }) => code === 'TAB_AS_INDENT');
  const firstByLine = new Map<number, [number, string]>();
  for (const error of tabErrors.length > 0 ? tabErrors : errors) {
    const { line } = originAt(error.pos);
    if (!firstByLine.has(line)) firstByLine.set(line, [error.pos[0], describeSyntaxError(error)]);
  }
  return [...firstByLine.values()];
}

/**
 * Parses YAML or JSON into a tree. Every scalar stays a string, except null. For text from the command line or a cell,
 * which has no lines to point at, `fixedOrigin` becomes the origin of every node.
 */
export function readYaml(raw: string, source: string, problems: Problems, fixedOrigin?: Origin): TreeNode | undefined {
  const text = normaliseWhitespace(raw);
  if (nestsTooDeep(text)) {
    problems.add(fixedOrigin ?? sourceOrigin(source), TOO_DEEP);
    return undefined;
  }
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { schema: 'failsafe', lineCounter, prettyErrors: false, uniqueKeys: false });
  const originAt = ([start, end]: readonly number[]): Origin => {
    if (fixedOrigin) return { ...fixedOrigin };
    const { line, col } = lineCounter.linePos(start);
    const followsByteOrderMark = line === 1 && col > 1 && text[0] === '\ufeff';
    return { source, line, column: followsByteOrderMark ? col - 1 : col, start, end };
  };
  const errors = syntaxErrorsIn(text, document.errors, originAt);
  for (const [offset, message] of errors) problems.add(originAt([offset, offset]), message);
  return errors.length > 0 ? undefined : documentToTree(document.contents, text, originAt, problems);
}

/** Stops the conversion. Its `cause` is the origin of the value that passed the limit. */
class LimitExceeded extends Error {}

/** Converts the `yaml` package's nodes, resolving aliases and merge keys. It gives up if the result is too large. */
function documentToTree(root: unknown, text: string, originAt: OriginFinder, problems: Problems) {
  // Each alias counts as all the values of its anchor, which stops a small file from expanding to billions.
  const anchors = new Map<string, { node: TreeNode; size: number }>();
  let valueCount = 0;

  function resolveAlias(name: string, origin: Origin): TreeNode {
    const anchor = anchors.get(name);
    if (anchor === undefined) problems.add(origin, `no finished anchor &${name} comes before this alias`);
    valueCount += anchor?.size ?? 0;
    return anchor ? { ...anchor.node, aliasOrigin: origin } : badNode(origin);
  }

  function convertScalar({ value, type, comment }: Scalar, origin: Origin, keyOrigin: Origin): TreeNode {
    const scalar = String(value ?? '');
    // In `name: Goblin #2`, the number is unlikely to be meant as a comment.
    if (type === 'PLAIN' && /^\d/.test(comment ?? '') && scalar !== '')
      problems.warn(origin, `#${comment} is a comment; to keep it, put quotes around the whole text`, quote(scalar));
    if (scalar.trim() === '') return { kind: 'empty', origin: keyOrigin };
    const isNull = type === 'PLAIN' && /^(null|~)$/i.test(scalar);
    return isNull ? { kind: 'null', origin } : { kind: 'text', text: scalar, origin };
  }

  function convertMap(pairs: readonly Pair[], origin: Origin, depth: number): TreeNode {
    const entries = new Map<string, MapEntry>();
    const ownKeys = new Set<string>();
    for (const pair of rejoinNumbers(pairs, text)) {
      const key = convert(pair.key, origin, depth);
      const name = isScalar(pair.key) ? String(pair.key.value).normalize('NFC') : (textOf(key) ?? '');
      const node = convert(pair.value, key.origin, depth);
      if (name === '') problems.add(key.origin, 'a key must be a word or a name');
      else if (name === '<<') {
        for (const base of node.kind === 'list' ? node.items : [node]) {
          if (base.kind !== 'map') problems.add(key.origin, '<< takes the alias of a map');
          else for (const [other, entry] of base.entries) if (!entries.has(other)) entries.set(other, entry);
        }
      } else if (ownKeys.has(name)) problems.add(key.origin, `${quote(name)} is given twice; keep one`);
      else {
        ownKeys.add(name);
        entries.set(name, { node, keyOrigin: key.origin, mapOrigin: origin });
      }
    }
    return { kind: 'map', entries, origin };
  }

  function convert(item: unknown, fallbackOrigin: Origin, depth: number): TreeNode {
    if (!isNode(item)) return { kind: 'empty', origin: fallbackOrigin };
    const origin = item.range ? originAt(item.range) : fallbackOrigin;
    const countBefore = valueCount++;
    if (depth > MAX_DEPTH) throw new LimitExceeded(TOO_DEEP, { cause: origin });
    if (!isAlias(item) && item.tag?.startsWith('!'))
      problems.add(origin, `${quote(item.tag)} is a YAML tag, which means nothing here; put quotes around the text`);
    let node: TreeNode;
    if (isAlias(item)) node = resolveAlias(item.source, origin);
    else if (isMap(item)) node = convertMap(item.items, origin, depth + 1);
    else if (isScalar(item)) node = convertScalar(item, origin, fallbackOrigin);
    else node = { kind: 'list', items: item.items.map((element) => convert(element, origin, depth + 1)), origin };
    if (valueCount > MAX_VALUES)
      throw new LimitExceeded('its aliases expand to more than 500,000 values', { cause: origin });
    if (!isAlias(item) && item.anchor) anchors.set(item.anchor, { node, size: valueCount - countBefore });
    return node;
  }

  try {
    return convert(root, originAt([0, 0]), 0);
  } catch (error) {
    if (!(error instanceof LimitExceeded)) throw error;
    problems.add(error.cause as Origin, error.message);
    return undefined;
  }
}
