import { foldSpelling, lookUpName, quote } from '../../schema/spelling.js';
import { ignoringInputError } from '../input-error.js';
import { formatOrigin, type Origin, Problems, sourceOrigin } from '../problems.js';
import { documentSchema, FORMAT_VERSION, SYSTEM_SECTIONS } from '../schema/document-schema.js';
import { normalise } from '../schema/normalise.js';
import { type Schema, shapeOf } from '../schema/shape.js';
import { withCompanionDefinitions } from '../spreadsheets/companions.js';
import { readSpreadsheet } from '../spreadsheets/read-spreadsheet.js';
import { withFileCredit } from '../tree/credits.js';
import {
  child,
  emptyMap,
  keyMatcher,
  keysIn,
  type MapNode,
  merge,
  pickKeys,
  type TreeNode,
  toFlowText,
  toTree,
  withEntry,
} from '../tree/tree.js';
import { isSpreadsheet } from './file-kinds.js';
import type { FileSystem } from './file-system.js';
import { readText } from './read-text.js';
import { readYaml } from './read-yaml.js';

/** The sections that a file takes from its includes. It ignores their other keys. */
const SHARED_SECTIONS = ['creatures', 'groups', 'rules', 'states', 'abilities', ...SYSTEM_SECTIONS];
const MAX_INCLUDE_DEPTH = 500;

/** Parses and normalises the text of one file, without its includes. */
export function readDocument(text: string, source: string, problems: Problems): MapNode | undefined {
  const raw = readYaml(text, source, problems);
  if (raw === undefined) return undefined;
  if (raw.kind === 'map') {
    return reportNewerVersion(raw, problems) ? undefined : (normalise(raw, documentSchema, '', problems) as MapNode);
  }
  const cause = raw.kind === 'empty' ? 'the file is empty' : 'this is no scenario';
  problems.add(raw.origin, `${cause}; "fairfight init" writes one to start from`);
  return undefined;
}

/** Reports a file in a newer format, and returns true. It gets no other errors, since its unknown keys may be valid. */
function reportNewerVersion(root: MapNode, problems: Problems): boolean {
  const version = child(root, lookUpName('version', root.entries.keys()) ?? '');
  if (version?.kind !== 'text' || !(Number(version.text) > FORMAT_VERSION)) return false;
  problems.add(
    version.origin,
    `this file is of version ${version.text}, and needs a newer fairfight; this one reads version ${FORMAT_VERSION}`,
  );
  return true;
}

/** Reads a scenario file and merges in everything that it includes. */
export class IncludeLoader {
  /** Every requested file by its real path. The value is undefined if the file could not be loaded. */
  readonly files = new Map<string, MapNode | undefined>();
  /** The files being read, outermost first. */
  private readonly stack: string[] = [];
  /** The longest chain of includes below each file, so that the depth limit does not depend on the reading order. */
  private readonly depths = new Map<string, number>();
  /** The documents read so far. Spreadsheets look in them for a game's own names for stats and skills. */
  private readonly documents: MapNode[] = [];

  /** `draft` replaces the text of the root file, and `extraIncludes` are added to that file's own includes. */
  constructor(
    private readonly fileSystem: FileSystem,
    private readonly problems: Problems,
    private readonly draft?: string,
    private readonly extraIncludes: readonly string[] = [],
  ) {}

  /** Reads the root file. If it is a spreadsheet, it may use definitions from the `companions` files. */
  readRoot(file: string, companions: readonly string[] = []): MapNode | undefined {
    if (!isSpreadsheet(file)) return this.read(file);
    const { realPath } = this.fileSystem;
    const companionDocuments = companions
      .filter((other) => realPath(other) !== realPath(file))
      .flatMap((other) => this.readCompanion(other) ?? []);
    this.documents.push(...companionDocuments);
    const spreadsheet = this.read(file);
    return spreadsheet && withCompanionDefinitions(spreadsheet, companionDocuments);
  }

  /** Discards the file's problems, because they are reported when it is loaded in its own right. */
  private readCompanion(file: string): MapNode | undefined {
    return ignoringInputError(() => new IncludeLoader(this.fileSystem, new Problems()).read(file));
  }

  private read(file: string, requestedAt: Origin = sourceOrigin(file)): MapNode | undefined {
    const realPath = this.fileSystem.realPath(file);
    if (this.stack.includes(realPath)) {
      const cycle = [...this.stack.slice(this.stack.indexOf(realPath)), realPath].map((path) =>
        this.fileSystem.baseName(path),
      );
      this.problems.add(requestedAt, `the includes go round in a circle (${cycle.join(' → ')}); take one out`);
      return undefined;
    }
    if (this.stack.length + (this.depths.get(realPath) ?? 0) > MAX_INCLUDE_DEPTH) {
      this.problems.add(requestedAt, `the limit is ${MAX_INCLUDE_DEPTH} includes, one within another`);
      return undefined;
    }
    if (!this.files.has(realPath)) {
      const own = isSpreadsheet(file)
        ? this.readSpreadsheetFile(file, requestedAt)
        : this.readYamlFile(file, requestedAt, this.stack.length === 0 ? this.draft : undefined);
      if (own !== undefined) this.documents.push(own);
      this.stack.push(realPath);
      this.files.set(realPath, own && this.withIncludes(withFileCredit(own), file));
      this.stack.pop();
    }
    const includer = this.stack.at(-1);
    if (includer !== undefined)
      this.depths.set(includer, Math.max(this.depths.get(includer) ?? 0, (this.depths.get(realPath) ?? 0) + 1));
    return this.files.get(realPath);
  }

  private readYamlFile(file: string, requestedAt: Origin, draft?: string): MapNode | undefined {
    const text = draft ?? readText(this.fileSystem, file, requestedAt, this.problems);
    if (text === undefined) return undefined;
    const document = readDocument(text, file, this.problems);
    // Excel saves tab-separated text as .txt, but a YAML scenario may have that extension too.
    if (document === undefined && /\.txt$/i.test(file) && text.includes('\t'))
      this.problems.add(sourceOrigin(file), 'if this is a table that was saved as text, give it the ending .tsv');
    return document;
  }

  private readSpreadsheetFile(file: string, requestedAt: Origin): MapNode | undefined {
    const contextDocuments = (includes: readonly TreeNode[]): TreeNode[] => [
      ...this.documents,
      ...includes.flatMap((item) => this.readYamlFile(this.pathOf(item, file) ?? '', item.origin) ?? []),
    ];
    const spreadsheet = readSpreadsheet(this.fileSystem, file, requestedAt, contextDocuments, this.problems);
    if (spreadsheet === undefined || this.stack.length > 0) return spreadsheet;
    // Add a group with one of each creature, so that the spreadsheet can be used as the party.
    const members = Object.fromEntries(keysIn(child(spreadsheet, 'creatures')).map((name) => [name, {}]));
    return withEntry(spreadsheet, 'groups', toTree({ [this.fileSystem.baseName(file)]: members }, spreadsheet.origin));
  }

  private pathOf(include: TreeNode, file: string): string | undefined {
    return include.kind === 'text' ? this.fileSystem.resolve(file, include.text.replaceAll('\\', '/')) : undefined;
  }

  private withIncludes(own: MapNode, file: string): MapNode | undefined {
    const list = child(own, 'include');
    let included: TreeNode = emptyMap(own.origin);
    let complete = true;
    const requests = (list?.kind === 'list' ? list.items : []).map((item) => ({
      path: this.pathOf(item, file),
      origin: item.origin,
    }));
    if (this.stack.length === 1)
      requests.push(...this.extraIncludes.map((path) => ({ path, origin: sourceOrigin(path) })));
    // Read YAML first, since it may define the skill list that a spreadsheet's columns use.
    if (requests.some(({ path = '' }) => isSpreadsheet(path)))
      for (const { path, origin } of requests) if (path !== undefined && !isSpreadsheet(path)) this.read(path, origin);
    for (const { path, origin } of requests) {
      const other = path === undefined ? undefined : this.read(path, origin);
      if (other === undefined) {
        complete = false;
        continue;
      }
      const shared = pickKeys(other, SHARED_SECTIONS);
      this.reportConflicts(included, shared, documentSchema, origin);
      included = merge(included, shared);
    }
    return complete ? (merge(included, own) as MapNode) : undefined;
  }

  /** Reports names that two includes both define. A definition that both take from a third file is not a conflict. */
  private reportConflicts(earlier: TreeNode, later: TreeNode, schema: Schema, origin: Origin): void {
    const shape = shapeOf(schema);
    if (earlier.kind !== 'map' || later.kind !== 'map') return;
    const matchKey = keyMatcher(earlier, later);
    for (const [key, { node, keyOrigin }] of later.entries) {
      const first = earlier.entries.get(matchKey(key));
      if (first === undefined || first.keyOrigin === keyOrigin) continue;
      if (shape.kind === 'section' && node.kind === 'map')
        this.reportConflicts(first.node, node, shape.keys[key], origin);
      else if (shape.kind === 'named' || foldSpelling(toFlowText(first.node)) !== foldSpelling(toFlowText(node))) {
        const positions = [first.keyOrigin, keyOrigin].map(formatOrigin).join(' and ');
        this.problems.add(origin, `two includes define ${quote(key)} (${positions}); rename or remove one`);
      }
    }
  }
}
