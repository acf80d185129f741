/** JSON is judged by key: how it is laid out, in which order, and what a value is changed to are no loss. */
import {
  contentOf,
  entryOf,
  identityOf,
  isFields,
  isList,
  parseTree,
  parseWithComments,
} from '../../src-shared/text/json-tree.ts';
import type { Entry, Tree } from '../../src-shared/text/json-tree.ts';
import { docFrom, textsOf, without } from '../../src-shared/text/lines.ts';
import type { Doc, Line } from '../../src-shared/text/lines.ts';
import { withoutComma } from '../../src-shared/text/repeats.ts';
import type { Change, Verdict } from './verdict.ts';

const EDIT: Verdict = { kind: 'edit' };
/** People remove one or two settings at a time. */
const SEVERAL = 3;
const MANY = 5;
/** Characters times lines. Past it, only whole lines are compared. */
const MOST_COMPARED = 2 ** 28;

/** A value that is gone, and whether nothing is left of the object or list that held it. */
export interface GoneEntry {
  readonly entry: Entry;
  readonly parent: Entry;
  readonly isParentEmptied: boolean;
}

/** The outermost values that `after` has no place for. One that was renamed or changed is not among them. */
export function goneEntries(before: Entry, after: Tree): GoneEntry[] {
  const gone: GoneEntry[] = [];
  const compare = (parent: Entry, now: Tree): void => {
    const counterparts = counterpartsIn(now, parent);
    const matched = new Set(counterparts.values());
    const arrived = entryOf(now).children.filter((_, place) => !matched.has(place));
    const renamed = new Set(arrived.map(({ value }) => contentOf(value)));
    const missing = parent.children.filter((child) => !counterparts.has(child) && !renamed.has(contentOf(child.value)));
    const areChangedItems = isList(now) && isList(parent.value) && missing.length <= arrived.length;
    const isParentEmptied = missing.length === parent.children.length;
    if (!areChangedItems) for (const entry of missing) gone.push({ entry, parent, isParentEmptied });
    const values = typeof now === 'string' ? [] : Object.values(now);
    for (const [child, place] of counterparts) if (child.children.length > 0) compare(child, values[place] ?? '');
  };
  compare(before, after);
  return gone;
}

/** For each child that `now` still has, its place there. */
export function counterpartsIn(now: Tree, { value, children }: Entry): Map<Entry, number> {
  const found = new Map<Entry, number>();
  const taken = new Set<number>();
  const match = (labels: readonly string[], labelOf: (child: Entry) => string): void => {
    const free = Map.groupBy(
      labels.keys().filter((place) => !taken.has(place)),
      (place) => labels[place],
    );
    for (const child of children) {
      const place = found.has(child) ? undefined : free.get(labelOf(child))?.shift();
      if (place === undefined) continue;
      found.set(child, place);
      taken.add(place);
    }
  };
  if (isFields(now) && isFields(value)) match(Object.keys(now), ({ name }) => name);
  if (isList(now) && isList(value)) {
    for (const labelOf of [contentOf, identityOf]) match(now.map(labelOf), (child) => labelOf(child.value));
  }
  return found;
}

/** Null where the texts are to be judged as code. */
export function judgeJson(change: Change): Verdict | null {
  const { after, history } = change;
  const before = history.at(-1)?.doc;
  if (!before || after.all.length === 0) return null;
  const oldText = textsOf(before.all).join('\n');
  const newText = textsOf(after.all).join('\n');
  const older = parseTree(oldText);
  const newer = parseTree(newText);
  if (older) {
    const tree = newer ?? parseWithComments(newText);
    if (!tree) return broken(before, after, entryOf(older));
    return weigh(change, entryOf(older), tree, ({ start, end }) => before.all.slice(start, end));
  }
  if (!newer) return null;
  const commented = parseWithComments(oldText);
  // JSON that was broken has been mended. What it lost was told when it broke.
  if (!commented) return change.format === 'json' ? EDIT : null;
  const missing = missingFrom(after, before);
  const verdict = weigh(change, entryOf(commented), newer, () => missing);
  return verdict.kind === 'edit' ? verdict : { ...verdict, lost: missing };
}

function weigh(change: Change, root: Entry, after: Tree, linesOf: (entry: Entry) => readonly Line[]): Verdict {
  const accounted = [docFrom(change.elsewhere ?? []), { keys: change.unwanted ?? new Set<string>() }];
  const lostOf = ({ entry }: GoneEntry): Line[] => without(linesOf(entry), ...accounted).filter(({ key }) => key);
  const gone = goneEntries(root, after).filter((each) => lostOf(each).length > 0);
  const found = { lost: gone.flatMap(lostOf), returned: [] };
  if (gone.length > 1 && change.twinAt !== undefined)
    return { ...found, kind: 'rollback', rule: 'earlier-version', backTo: change.twinAt };
  if (isWipe(gone, root)) return { ...found, kind: 'wiped', rule: 'settings-gone' };
  return gone.length >= MANY ? { ...found, kind: 'trimmed', rule: 'large-part' } : EDIT;
}

function isWipe(gone: readonly GoneEntry[], root: Entry): boolean {
  const hooks = root.children.find(({ name }) => name === '"hooks"');
  const tookWholeSection = gone.some(({ entry, parent, isParentEmptied }) => {
    if (entry === hooks) return entry.children.length > 0;
    if (isParentEmptied && (parent === hooks || parent.children.length >= SEVERAL)) return true;
    return parent === root && entry.name !== '' && valuesIn(entry) >= SEVERAL;
  });
  const lostValues = gone.reduce((sum, { entry }) => sum + valuesIn(entry), 0);
  const isEverything = gone.some(({ parent, isParentEmptied }) => parent === root && isParentEmptied);
  const isMost = gone.length > 1 && lostValues >= SEVERAL && lostValues * 2 > valuesIn(root);
  return tookWholeSection || isMost || (isEverything && lostValues > 1);
}

function valuesIn({ children }: Entry): number {
  return children.length === 0 ? 1 : children.reduce((sum, child) => sum + valuesIn(child), 0);
}

/** A slip of the hand, such as a missing comma, leaves the values there and is only a notice. */
function broken(before: Doc, after: Doc, root: Entry): Verdict {
  if (before.lines.length === 0) return EDIT;
  const missing = missingFrom(after, before);
  const isClosed = after.all
    .findLast(({ text }) => text.trim())
    ?.text.trimEnd()
    .endsWith(before.all.at(-1)?.text.at(-1) ?? '');
  const isSlip = isClosed && !after.garbled && missing.length < Math.min(SEVERAL, before.lines.length);
  // A program may replace a file that it cannot read, so the notice stays until the sections can be read again.
  const sections = root.children.flatMap(({ name, value, start }) =>
    name && typeof value !== 'string' ? (before.all[start] ?? []) : [],
  );
  const found = { rule: 'json-broken', returned: [] } as const;
  return isSlip
    ? { ...found, kind: 'trimmed', lost: [...new Set([...sections, ...missing])] }
    : { ...found, kind: 'wiped', lost: before.lines };
}

/** The lines of `before` whose text is nowhere in `after`, however either is laid out. */
function missingFrom(after: Doc, before: Doc): Line[] {
  const squeezed = (text: string): string => text.replace(/\s/g, '');
  const lines = new Set(after.all.map(({ text }) => withoutComma(squeezed(text))));
  const whole = [...lines].join(',');
  const isSearchable = whole.length * before.lines.length <= MOST_COMPARED;
  return before.lines.filter(({ text }) => {
    const wanted = withoutComma(squeezed(text));
    return !lines.has(wanted) && !(isSearchable && whole.includes(wanted));
  });
}
