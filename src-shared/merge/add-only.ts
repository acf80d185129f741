/** Adds what is new in one Markdown text to another, whose own lines all stay as they are and in their order. */
import { allBlocks, blocksOf, isBlank } from '../text/blocks.ts';
import { closingLineOf } from '../text/closing.ts';
import { lineKey } from '../text/lines.ts';
import { splitFrontmatter } from './frontmatter.ts';
import { isWithinSection, outlineOf, partsBelow, runsOf } from './outline.ts';
import type { Part } from './outline.ts';
import { innerToken, isEnclosed, numberOf } from './units.ts';
import type { Unit } from './units.ts';

/** A table's header and the rule below it. */
const TABLE_HEAD = 2;

/** `unwanted` has the keys of lines that are not to be added. The frontmatter of `source` never is. */
export function withAdditions(
  current: readonly string[],
  source: readonly string[],
  unwanted: ReadonlySet<string> = new Set(),
): string[] {
  const { head, body } = splitFrontmatter(current);
  // Whatever follows a fence or a comment that was left open would be part of it.
  const end = blocksOf(body).find((block) => allBlocks([block]).some(({ isOpen }) => isOpen))?.start ?? body.length;
  const additions = new Additions(body, end, closed(splitFrontmatter(source).body), unwanted);
  return [...head, ...additions.lines()];
}

function closed(lines: readonly string[]): string[] {
  const last = allBlocks(blocksOf(lines)).at(-1);
  if (last?.kind === 'comment' && last.isOpen) return [...lines, '-->'];
  return [...lines, ...(last ? closingLineOf(lines, last) : [])];
}

class Additions {
  readonly #body: readonly string[];
  readonly #held: ReadonlySet<string>;
  readonly #unwanted: ReadonlySet<string>;
  readonly #ours: Part;
  readonly #oursByToken: ReadonlyMap<string, readonly Part[]>;
  readonly #theirsByToken: ReadonlyMap<string, readonly Part[]>;
  /** By the place of the line that they go above. */
  readonly #units = new Map<number, Unit[]>();
  readonly #innerLines = new Map<number, string[]>();
  /** The places of the units there that follow an item. Above any other item, a blank line only opens its list. */
  readonly #afterItems: ReadonlySet<number>;

  constructor(body: readonly string[], end: number, source: readonly string[], unwanted: ReadonlySet<string>) {
    this.#body = body;
    this.#held = new Set(body.map(lineKey));
    this.#unwanted = unwanted;
    this.#ours = outlineOf(body.slice(0, end));
    const theirs = outlineOf(source);
    this.#afterItems = new Set(partsBelow(theirs).flatMap(({ unit }) => (unit.kind === 'item' ? unit.place + 1 : [])));
    this.#oursByToken = Map.groupBy(partsBelow(this.#ours), ({ unit }) => unit.token);
    this.#theirsByToken = Map.groupBy(partsBelow(theirs), ({ unit }) => unit.token);
    this.#join(this.#ours, theirs);
  }

  lines(): string[] {
    const ours = partsBelow(this.#ours).map(({ unit }) => unit);
    const startingAt = new Map(ours.map((unit) => [unit.start, unit]));
    const endingAt = new Map(ours.map((unit) => [unit.start + unit.lines.length, unit]));
    const lines: string[] = [];
    for (let place = 0; place <= this.#body.length; place++) {
      for (const line of this.#innerLines.get(place) ?? []) lines.push(line);
      const added = this.#units.get(place) ?? [];
      let above = endingAt.get(place);
      for (const [i, unit] of added.entries()) {
        // At the very top, a rule would open a frontmatter.
        if (lines.length === 0 && /^-{3,}\s*$/.test(unit.lines[0] ?? '')) continue;
        const wereNeighbours = added[i - 1]?.place === unit.place - 1;
        const isApart = wereNeighbours
          ? unit.blanksAbove.length > 0
          : !canAdjoin(above, unit, !this.#afterItems.has(unit.place));
        if (isApart && !isBlank(lines.at(-1) ?? '')) lines.push('');
        for (const line of unit.lines) lines.push(line);
        above = unit;
      }
      const line = this.#body[place];
      if (line === undefined) break;
      const staysInList = above?.kind === 'item' && startingAt.get(place)?.kind === 'item';
      if (added.length > 0 && !isBlank(line) && !staysInList && lines.length > 0) lines.push('');
      lines.push(line);
    }
    return lines;
  }

  #join(ours: Part, theirs: Part): void {
    const twins = this.#twinsOf(ours, theirs);
    for (const [part, twin] of twins) {
      if (isEnclosed(part.unit)) this.#extend(twin.unit, part.unit);
      this.#join(twin, part);
    }
    this.#addBody(this.#titledIfBare(ours, theirs), theirs, twins);
    for (const section of theirs.children.filter((part) => !isWithinSection(part) && !twins.has(part))) {
      // Below a higher heading, it would become part of that section.
      const higher = ours.children.findIndex(({ unit }) => unit.kind === 'heading' && unit.depth < section.unit.depth);
      const isTitle = ours === this.#ours && higher === 0 && ours.children.length === 1;
      const place = higher < 0 || isTitle ? ours.end : (ours.children[higher - 1]?.end ?? endOf(ours.unit));
      this.#insert(place, this.#newSection(section));
    }
  }

  /** Loose lines go below the title, if that is all that opens the text. */
  #titledIfBare(ours: Part, theirs: Part): Part {
    const [first] = ours.children;
    const isTitled = ours === this.#ours && first?.unit.kind === 'heading' && first.unit.depth === 1;
    return isTitled && !theirs.children.some(({ unit }) => unit.token === first.unit.token) ? first : ours;
  }

  #twinsOf(ours: Part, theirs: Part): Map<Part, Part> {
    const { children } = this.#titledIfBare(ours, theirs);
    const free = Map.groupBy(children, ({ unit }) => unit.token);
    const blocks = children.filter(({ unit }) => isEnclosed(unit));
    const twins = new Map<Part, Part>();
    for (const part of theirs.children) {
      const twin =
        free.get(part.unit.token)?.shift() ??
        this.#soleTwinOf(part) ??
        (isEnclosed(part.unit)
          ? blocks.find(({ unit }) => hasGrownInto(unit, part.unit, (row) => this.#wasDeleted(row)))
          : undefined);
      if (twin) twins.set(part, twin);
    }
    return twins;
  }

  /** A heading, or an item with others below it, that each text has once is the same wherever it stands. */
  #soleTwinOf({ unit, children }: Part): Part | undefined {
    const [twin, ...others] = this.#oursByToken.get(unit.token) ?? [];
    const isSole = others.length === 0 && this.#theirsByToken.get(unit.token)?.length === 1;
    const isSameSort = unit.kind === 'heading' || (children.length > 0 && unit.kind === 'item');
    return isSole && isSameSort && twin?.unit.kind === unit.kind ? twin : undefined;
  }

  /** What is new follows what it followed there, after whatever was written at that place here. */
  #addBody(ours: Part, theirs: Part, twins: ReadonlyMap<Part, Part>): void {
    const mine = ours.children.filter(isWithinSection);
    const places = new Map(mine.map((part, i) => [part, i]));
    const shared = new Set(twins.values());
    const body = theirs.children.filter(isWithinSection);
    const kept = this.#wantedAmong(body, twins);
    let next = 0;
    for (const part of body) {
      const twinPlace = places.get(twins.get(part) ?? part);
      if (twinPlace !== undefined) next = twinPlace + 1;
      const units = kept.get(part);
      if (!units) continue;
      const continuesBlock = next > 0 && part.unit.blanksAbove.length === 0;
      const isPassed = (each: Part): boolean => {
        const adjoins = next > 0 && each.unit.blanksAbove.length === 0;
        if (!shared.has(each)) return adjoins || !continuesBlock;
        return adjoins && (!continuesBlock || numberOf(each.unit.lines[0]) !== null);
      };
      while (mine[next] && isPassed(mine[next] as Part)) next++;
      this.#insert(mine[next - 1]?.end ?? mine[0]?.unit.start ?? endOf(ours.unit), units);
    }
  }

  #newSection(section: Part): Unit[] {
    const body = this.#wantedAmong(section.children.filter(isWithinSection), new Map());
    const below = section.children.flatMap((part) => {
      if (isWithinSection(part)) return body.get(part) ?? [];
      const twin = this.#soleTwinOf(part);
      if (twin) this.#join(twin, part);
      return twin ? [] : this.#newSection(part);
    });
    const isWanted = below.length > 0 || (section.children.length === 0 && this.#isNew(section.unit));
    return isWanted ? [section.unit, ...below] : [];
  }

  /** The new parts, with the lines that they need although those stand here too: a label, a step, a tag. */
  #wantedAmong(parts: readonly Part[], twins: ReadonlyMap<Part, Part>): Map<Part, Unit[]> {
    const wanted = new Map<Part, Unit[]>();
    let isNextWanted = false;
    for (const run of runsOf(parts).toReversed()) {
      const isAllTheirs = !run.some((part) => twins.has(part));
      const leadsIn: boolean = isNextWanted && run.every(({ unit }) => isLeadIn(unit));
      const comesWhole: boolean = isAllTheirs && (leadsIn || run.some((part) => this.#holdsNew(part)));
      for (const part of run.filter((each) => !twins.has(each))) {
        if (this.#holdsNew(part) || (comesWhole && this.#isContext(part.unit))) wanted.set(part, this.#unitsOf(part));
      }
      isNextWanted = comesWhole;
    }
    return wanted;
  }

  #isContext(unit: Unit): boolean {
    if (isLeadIn(unit)) return true;
    const isBullet = unit.kind === 'item' && numberOf(unit.lines[0]) === null;
    const isSaidInManyPlaces = (this.#theirsByToken.get(unit.token)?.length ?? 0) > 1;
    const isStepOrMarkup = unit.kind === 'item' || /^\s*(?:<|>\s*\[!)/.test(unit.lines[0] ?? '');
    return !this.#isDropped(unit) && (isSaidInManyPlaces || (!isBullet && isStepOrMarkup));
  }

  #unitsOf(part: Part): Unit[] {
    const children = part.children.filter((child) => !this.#isDropped(child.unit) || this.#holdsNew(child));
    return [this.#withoutDeletedRows(part.unit), ...children.flatMap((child) => this.#unitsOf(child))];
  }

  #extend(ours: Unit, theirs: Unit): void {
    if (ours.token === theirs.token) return;
    let matched = 0;
    for (const line of theirs.lines) {
      if (ours.kind !== 'table' && line === ours.lines[matched]) matched++;
      else if (ours.kind === 'table' ? this.#isNewRow(ours, line) : this.#isWantedInside(theirs, line)) {
        const place = ours.kind === 'table' ? endOf(ours) : ours.start + matched;
        this.#innerLines.set(place, [...(this.#innerLines.get(place) ?? []), line]);
      }
    }
  }

  #isNewRow(table: Unit, row: string): boolean {
    const token = innerToken('table', row);
    return this.#isNewLine(row) && !table.lines.some((line) => innerToken('table', line) === token);
  }

  #isWantedInside(block: Unit, line: string): boolean {
    return this.#isNew(block) && (this.#held.has(lineKey(line)) || !this.#unwanted.has(lineKey(line)));
  }

  #holdsNew(part: Part): boolean {
    return this.#isNew(part.unit) || part.children.some((child) => this.#holdsNew(child));
  }

  #isNew(unit: Unit): boolean {
    const isSetOutAnew = isEnclosed(unit) && this.#oursByToken.has(unit.token);
    return !isSetOutAnew && unit.lines.some((line) => this.#isNewLine(line));
  }

  #isNewLine(line: string): boolean {
    const key = lineKey(line);
    return key !== '' && !this.#held.has(key) && !this.#unwanted.has(key);
  }

  #isDropped(unit: Unit): boolean {
    return !this.#isNew(unit) && unit.lines.some((line) => this.#wasDeleted(line));
  }

  #wasDeleted(line: string): boolean {
    const key = lineKey(line);
    return this.#unwanted.has(key) && !this.#held.has(key);
  }

  /** A table can do without a row. Code comes whole. */
  #withoutDeletedRows(unit: Unit): Unit {
    if (unit.kind !== 'table') return unit;
    return { ...unit, lines: unit.lines.filter((row, i) => i < TABLE_HEAD || !this.#wasDeleted(row)) };
  }

  #insert(place: number, units: readonly Unit[]): void {
    const there = this.#units.get(place) ?? [];
    for (const unit of units) there.push(unit);
    this.#units.set(place, there);
  }
}

function endOf({ start, lines }: Unit): number {
  return start + lines.length;
}

/** A rule, or a label such as “Example:”. */
function isLeadIn({ kind, lines: [first = ''] }: Unit): boolean {
  return kind === 'line' && (lineKey(first) === '' || /:\W{0,2}$/.test(first));
}

/** Without a blank line, anything but a list's next item would run into the block above. */
function canAdjoin(above: Unit | undefined, below: Unit, opensList: boolean): boolean {
  if (!above || above.kind === 'table' || above.kind === 'comment') return false;
  const isIndented = /^\s/.test(below.lines[0] ?? '');
  if (below.kind === 'item' && above.kind === 'item' && opensList) return true;
  return below.blanksAbove.length === 0 && (below.kind === 'item' || (isIndented && below.kind === 'line'));
}

/** A table with the same columns that has or had a row in common, or a block that has only gained lines. */
function hasGrownInto(ours: Unit, theirs: Unit, wasDeleted: (row: string) => boolean): boolean {
  if (ours.kind !== theirs.kind) return false;
  if (ours.kind === 'table') {
    const [[header, , ...rows] = [], [otherHeader, , ...others] = []] = [ours, theirs].map(({ lines }) =>
      lines.map((line) => innerToken('table', line)),
    );
    const sharesRow = !new Set(rows).isDisjointFrom(new Set(others)) || theirs.lines.slice(TABLE_HEAD).some(wasDeleted);
    return header === otherHeader && sharesRow;
  }
  let matched = 0;
  for (const line of theirs.lines.slice(0, -1))
    if (matched < ours.lines.length - 1 && line === ours.lines[matched]) matched++;
  const hasSameFrame = ours.lines[0] === theirs.lines[0] && ours.lines.at(-1) === theirs.lines.at(-1);
  return hasSameFrame && ours.lines.length > 2 && matched === ours.lines.length - 1;
}
