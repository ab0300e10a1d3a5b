import { fold, lookUp, quote } from '../schema/spelling.js';
import { withFileCredit } from './credits.js';
import { isSpreadsheet } from './file-kinds.js';
import type { FileSystem } from './file-system.js';
import { unlessRefused } from './input-error.js';
import { normalise } from './normalise.js';
import { type Origin, originOf, Problems, whereIs } from './problems.js';
import { readText } from './read-text.js';
import { readYaml } from './read-yaml.js';
import { documentSchema, FORMAT_VERSION, SYSTEM_SECTIONS } from './schema.js';
import { type Schema, shapeOf } from './shape.js';
import { borrow } from './sheets/borrow.js';
import { readSpreadsheet } from './sheets/read-spreadsheet.js';
import {
  child,
  counterpartsIn,
  emptyMap,
  inline,
  type MapNode,
  merge,
  type Node,
  namesIn,
  only,
  treeOf,
  withEntry,
} from './tree.js';

const SHARED_SECTIONS = ['creatures', 'groups', 'rules', 'states', 'abilities', ...SYSTEM_SECTIONS];
const DEEPEST = 500;

export function readDocument(text: string, source: string, problems: Problems): MapNode | undefined {
  const typed = readYaml(text, source, problems);
  if (typed === undefined) return undefined;
  if (typed.kind === 'map') {
    return isNewer(typed, problems) ? undefined : (normalise(typed, documentSchema, '', problems) as MapNode);
  }
  const cause = typed.kind === 'empty' ? 'the file is empty' : 'this is no scenario';
  problems.add(typed.at, `${cause}; "fairfight init" writes one to start from`);
  return undefined;
}

/** Nothing else is told of such a file: its keys may be right, and unknown only to us. */
function isNewer(root: MapNode, problems: Problems): boolean {
  const version = child(root, lookUp('version', root.entries.keys()) ?? '');
  if (version?.kind !== 'text' || !(Number(version.text) > FORMAT_VERSION)) return false;
  problems.add(
    version.at,
    `this file is of version ${version.text}, and needs a newer fairfight; this one reads version ${FORMAT_VERSION}`,
  );
  return true;
}

/** Reads a scenario with all that it includes. */
export class Includes {
  /** Every file that was asked for, by its full path. */
  readonly files = new Map<string, MapNode | undefined>();
  private readonly open: string[] = [];
  /** The longest chain of includes below each file, so that the limit is the same in whatever order they are read. */
  private readonly depths = new Map<string, number>();
  /** What has been read so far, in which a spreadsheet finds what a game calls its stats and skills. */
  private readonly documents: MapNode[] = [];

  /** `draft` stands in for the text of the first file, which includes the files of `further` as well as its own. */
  constructor(
    private readonly fileSystem: FileSystem,
    private readonly problems: Problems,
    private readonly draft?: string,
    private readonly further: readonly string[] = [],
  ) {}

  /** The first file. If it is a spreadsheet, it may use what the files `beside` it define. */
  readFirst(file: string, beside: readonly string[] = []): MapNode | undefined {
    if (!isSpreadsheet(file)) return this.read(file);
    const { realPath } = this.fileSystem;
    const lenders = beside
      .filter((other) => realPath(other) !== realPath(file))
      .flatMap((other) => this.lender(other) ?? []);
    this.documents.push(...lenders);
    const sheet = this.read(file);
    return sheet && borrow(sheet, lenders);
  }

  /** Its problems are told when it is loaded for its own sake. */
  private lender(file: string): MapNode | undefined {
    return unlessRefused(() => new Includes(this.fileSystem, new Problems()).read(file));
  }

  private read(file: string, wantedAt: Origin = originOf(file)): MapNode | undefined {
    const full = this.fileSystem.realPath(file);
    if (this.open.includes(full)) {
      const circle = [...this.open.slice(this.open.indexOf(full)), full].map((each) => this.fileSystem.nameOf(each));
      this.problems.add(wantedAt, `the includes go round in a circle (${circle.join(' → ')}); take one out`);
      return undefined;
    }
    if (this.open.length + (this.depths.get(full) ?? 0) > DEEPEST) {
      this.problems.add(wantedAt, `the limit is ${DEEPEST} includes, one within another`);
      return undefined;
    }
    if (!this.files.has(full)) {
      const own = isSpreadsheet(file)
        ? this.readSheet(file, wantedAt)
        : this.readYaml(file, wantedAt, this.open.length === 0 ? this.draft : undefined);
      if (own !== undefined) this.documents.push(own);
      this.open.push(full);
      this.files.set(full, own && this.withIncludes(withFileCredit(own), file));
      this.open.pop();
    }
    const includer = this.open.at(-1);
    if (includer !== undefined)
      this.depths.set(includer, Math.max(this.depths.get(includer) ?? 0, (this.depths.get(full) ?? 0) + 1));
    return this.files.get(full);
  }

  private readYaml(file: string, wantedAt: Origin, draft?: string): MapNode | undefined {
    const text = draft ?? readText(this.fileSystem, file, wantedAt, this.problems);
    if (text === undefined) return undefined;
    const document = readDocument(text, file, this.problems);
    // Excel gives its tab-separated text the ending .txt, which a scenario may also have.
    if (document === undefined && /\.txt$/i.test(file) && text.includes('\t'))
      this.problems.add(originOf(file), 'if this is a table that was saved as text, give it the ending .tsv');
    return document;
  }

  private readSheet(file: string, wantedAt: Origin): MapNode | undefined {
    const others = (includes: readonly Node[]): Node[] => [
      ...this.documents,
      ...includes.flatMap((item) => this.readYaml(this.pathOf(item, file) ?? '', item.at) ?? []),
    ];
    const sheet = readSpreadsheet(this.fileSystem, file, wantedAt, others, this.problems);
    if (sheet === undefined || this.open.length > 0) return sheet;
    // One of each of its creatures, so that it can be the party.
    const members = Object.fromEntries(namesIn(child(sheet, 'creatures')).map((name) => [name, {}]));
    return withEntry(sheet, 'groups', treeOf({ [this.fileSystem.nameOf(file)]: members }, sheet.at));
  }

  private pathOf(include: Node, file: string): string | undefined {
    return include.kind === 'text' ? this.fileSystem.beside(file, include.text.replaceAll('\\', '/')) : undefined;
  }

  private withIncludes(own: MapNode, file: string): MapNode | undefined {
    const list = child(own, 'include');
    let included: Node = emptyMap(own.at);
    let complete = true;
    const wanted = (list?.kind === 'list' ? list.items : []).map((item) => ({
      path: this.pathOf(item, file),
      at: item.at,
    }));
    if (this.open.length === 1) wanted.push(...this.further.map((path) => ({ path, at: originOf(path) })));
    // YAML first, since it may hold the skill list that a spreadsheet's columns follow.
    if (wanted.some(({ path = '' }) => isSpreadsheet(path)))
      for (const { path, at } of wanted) if (path !== undefined && !isSpreadsheet(path)) this.read(path, at);
    for (const { path, at } of wanted) {
      const other = path === undefined ? undefined : this.read(path, at);
      if (other === undefined) {
        complete = false;
        continue;
      }
      const shared = only(other, SHARED_SECTIONS);
      this.refuseClashes(included, shared, documentSchema, at);
      included = merge(included, shared);
    }
    return complete ? (merge(included, own) as MapNode) : undefined;
  }

  /** What two includes both take from a third file is one definition, and no clash. */
  private refuseClashes(earlier: Node, later: Node, schema: Schema, at: Origin): void {
    const shape = shapeOf(schema);
    if (earlier.kind !== 'map' || later.kind !== 'map') return;
    const counterpart = counterpartsIn(earlier, later);
    for (const [key, { node, keyAt }] of later.entries) {
      const first = earlier.entries.get(counterpart(key));
      if (first === undefined || first.keyAt === keyAt) continue;
      if (shape.kind === 'section' && node.kind === 'map') this.refuseClashes(first.node, node, shape.keys[key], at);
      else if (shape.kind === 'named' || fold(inline(first.node)) !== fold(inline(node))) {
        const places = [first.keyAt, keyAt].map(whereIs).join(' and ');
        this.problems.add(at, `two includes define ${quote(key)} (${places}); rename or remove one`);
      }
    }
  }
}
