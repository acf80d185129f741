/** Any JSON file: merged by key, and written back valid, with its own indentation and line ends. */
import { isDeepStrictEqual } from 'node:util';
import { mapSides } from '../../../src-shared/merge/stretches.ts';
import { docOfTree, entryOf, identityOf, isList, parseTree, printTree } from '../../../src-shared/text/json-tree.ts';
import type { Entry, Tree } from '../../../src-shared/text/json-tree.ts';
import { lineEndOf } from '../../../src-shared/text/lines.ts';
import { linesWithSecrets } from '../../secrets/secrets.ts';
import { counterpartsIn, goneEntries } from '../../verdicts/json.ts';
import type { Format, LineChoice } from './format.ts';
import { mergeJson } from './merge-json.ts';

const CHANGED_TWICE = 'A value that would have gone back was changed meanwhile, so it stays as it is now.';

/** A text that is not JSON counts as holding nothing. */
export const json: Format = {
  merge(texts) {
    const doubts = new Set<string>();
    const merged = mergeJson(
      mapSides(texts, (text) => parseTree(text) ?? undefined),
      {
        identityOf: (item) => identityOf(item as Tree),
        settle(_, { base, earlier, later }) {
          if (base !== undefined) doubts.add(CHANGED_TWICE);
          return later ?? earlier;
        },
      },
    );
    if (merged === undefined) return { text: '', doubts: [] };
    return { text: printed(merged as Tree, [texts.later, texts.earlier]), doubts: [...doubts] };
  },

  withLines(current, source, isChosen) {
    const tree = parseTree(source) ?? {};
    const { all } = docOfTree(tree);
    const withKeys = new Set(linesWithSecrets(all));
    const chosen = all.map(isChosen);
    const choice: Choice = {
      isChosen: ({ start, end }) => chosen.slice(start, end).includes(true),
      isLeftOut: ({ start }) => !chosen[start] && withKeys.has(all[start] ?? { text: '', key: '' }),
    };
    const root = entryOf(tree);
    return choice.isChosen(root)
      ? printed(withChosen(parseTree(current) ?? undefined, root, choice), [current, source])
      : current;
  },

  withoutLines(text, isChosen) {
    const tree = parseTree(text);
    if (!tree) return text;
    const chosen = docOfTree(tree).all.map(isChosen);
    return printed(
      pruned(entryOf(tree), ({ start }) => chosen[start] === true),
      [text],
    );
  },
};

/** `damaged` with the values of `earlier` that it has no place for. Those that it changed stay changed. */
export function mendedJson(earlier: string, damaged: string): string {
  const older = parseTree(earlier);
  const newer = parseTree(damaged);
  if (!older || !newer) return earlier;
  const lost: boolean[] = [];
  for (const { entry } of goneEntries(entryOf(older), newer)) {
    for (let place = entry.start; place < entry.end; place++) lost[place] = true;
  }
  const mended = json.withLines(damaged, earlier, (_, place) => lost[place] === true);
  // The file's own layout is the one that it had before the loss.
  return printed(parseTree(mended) ?? older, [earlier]);
}

/** `source` with each chosen value as `current` has it, or else left out. An old key must not cost the file its new one. */
export function withPresentValues(source: string, current: string, isChosen: LineChoice): string {
  const tree = parseTree(source) ?? {};
  const chosen = docOfTree(tree).all.map(isChosen);
  const replaced = (entry: Entry, now: Tree | undefined): Tree | undefined => {
    if (typeof entry.value === 'string') return chosen[entry.start] ? now : entry.value;
    const counterparts = counterpartsIn(now ?? '', entry);
    const present = typeof now === 'object' ? Object.values(now) : [];
    const children = entry.children.flatMap((child): [string, Tree][] => {
      const value = replaced(child, present[counterparts.get(child) ?? -1]);
      return value === undefined ? [] : [[child.name, value]];
    });
    return shapedLike(entry.value, children);
  };
  return printed(replaced(entryOf(tree), parseTree(current) ?? undefined) ?? {}, [source]);
}

interface Choice {
  /** Whether any of its lines is. */
  readonly isChosen: (entry: Entry) => boolean;
  /** A key or token does not come along with its neighbours. */
  readonly isLeftOut: (entry: Entry) => boolean;
}

/** An item of a list comes back whole, as does an object of which only the name is chosen. */
function withChosen(now: Tree | undefined, source: Entry, choice: Choice): Tree {
  if (typeof source.value === 'string') return source.value;
  const isPartial = source.children.some(choice.isChosen);
  const isAlike = typeof now === 'object' && isList(now) === isList(source.value);
  if (!isPartial) return isAlike ? now : pruned(source, choice.isLeftOut);

  const present = isAlike ? entryOf(now).children : [];
  const counterparts = isAlike ? counterpartsIn(now, source) : new Map<Entry, number>();
  const slots: [string, Tree][][] = [[], ...present.map(({ name, value }): [string, Tree][] => [[name, value]])];
  let slot = slots[0] ?? [];
  for (const child of source.children) {
    const place = counterparts.get(child);
    if (place !== undefined) slot = slots[place + 1] ?? slot;
    if (!choice.isChosen(child)) continue;
    if (place !== undefined) slot[0] = [child.name, withChosen(present[place]?.value, child, choice)];
    else slot.push([child.name, child.name ? withChosen(undefined, child, choice) : pruned(child, choice.isLeftOut)]);
  }
  return shapedLike(source.value, slots.flat());
}

function pruned({ value, children }: Entry, isDropped: (entry: Entry) => boolean): Tree {
  if (typeof value === 'string') return value;
  const kept = children.filter((child) => !isDropped(child));
  return shapedLike(
    value,
    kept.map((child) => [child.name, pruned(child, isDropped)]),
  );
}

function shapedLike(model: Tree, children: readonly (readonly [string, Tree])[]): Tree {
  return isList(model) ? children.map(([, value]) => value) : Object.fromEntries(children);
}

/** One of `models` itself if it says the same, and else laid out like the first of them that holds a value. */
function printed(tree: Tree, models: readonly string[]): string {
  const same = models.find((model) => isDeepStrictEqual(parseTree(model), tree));
  if (same !== undefined) return same;
  const model = models.find((each) => Object.keys(parseTree(each) ?? {}).length > 0) ?? '';
  const text = printTree(tree, /[\r\n]([ \t]+)\S/.exec(model)?.[1] ?? '') + (/[\r\n]$/.test(model) ? '\n' : '');
  return text.replaceAll('\n', lineEndOf(model) ?? '\n');
}
