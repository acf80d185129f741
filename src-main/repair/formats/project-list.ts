/** Cowork's `spaces.json`: merged by project and by key, with each project's instructions merged as Markdown. */
import { isDeepStrictEqual } from 'node:util';
import { mapSides } from '../../../src-shared/merge/stretches.ts';
import { splitLines } from '../../../src-shared/text/lines.ts';
import { spaceLines } from '../../claude/memory-text.ts';
import { nestingProblemOf, parseSpaces, spacesIn } from '../../claude/spaces.ts';
import type { Space } from '../../claude/spaces.ts';
import { asList, asObject, asText, parseObject } from '../../system/json.ts';
import type { JsonObject } from '../../system/json.ts';
import { Refusal } from '../../system/refusal.ts';
import type { Format, LineChoice } from './format.ts';
import { markdown } from './markdown.ts';
import { mergeJson } from './merge-json.ts';

const CHANGED_AND_REMOVED = 'A project, or a setting of one, that would have gone was changed meanwhile, so it stays.';

export const projectList: Format = {
  merge(texts) {
    refuseIfTooDeep(texts.base, texts.earlier, texts.later);
    const roots = mapSides(texts, (text) => parseObject(text) ?? undefined);
    if (!roots.later) return { text: texts.earlier, doubts: [] };
    const doubts: string[] = [];
    const merged = mergeJson(roots, {
      identityOf,
      settle(key, values) {
        if (key === 'instructions') {
          const instructions = markdown.merge(mapSides(values, (value) => asText(value) ?? ''));
          doubts.push(...instructions.doubts);
          return instructions.text;
        }
        if (values.earlier === undefined || values.later === undefined) doubts.push(CHANGED_AND_REMOVED);
        return values.later ?? values.earlier;
      },
    });
    return { text: printed(merged, [texts.later, texts.earlier]), doubts };
  },

  withLines(current, source, isChosen) {
    refuseIfTooDeep(current, source);
    const root = parseObject(current) ?? { ...parseObject(source), spaces: [] };
    const present = new Map(spacesIn(root).map((space) => [space.id, space]));
    const entries = [...asList(root.spaces)];
    const changed = new Map<unknown, JsonObject>();
    for (const [place, { space, chosen }] of choicesIn(parseSpaces(source) ?? [], isChosen).entries()) {
      if (!chosen.includes(true)) continue;
      const now = present.get(space.id);
      const entry = withChosen(now, space, chosen);
      if (now) changed.set(now.entry, entry);
      else entries.splice(place, 0, entry);
    }
    return printed({ ...root, spaces: entries.map((entry) => changed.get(entry) ?? entry) }, [current, source]);
  },

  withoutLines(text, isChosen) {
    refuseIfTooDeep(text);
    const root = parseObject(text);
    if (!root) return text;
    const choices = new Map<unknown, Choices>(
      choicesIn(spacesIn(root), isChosen).map((each) => [each.space.entry, each]),
    );
    const spaces = asList(root.spaces).flatMap((entry) => {
      const choice = choices.get(entry);
      if (!choice?.chosen.includes(true)) return [entry];
      const { space, chosen } = choice;
      const instructions = markdown.withoutLines(space.instructions, (_, place) => chosen[1 + place] === true);
      const [isProjectChosen] = chosen;
      return isProjectChosen ? [] : [{ ...space.entry, ...(space.instructions && { instructions }) }];
    });
    return printed({ ...root, spaces }, [text]);
  },
};

export function refuseIfTooDeep(...texts: string[]): void {
  const problem = texts.map(nestingProblemOf).find(Boolean);
  if (problem) throw new Refusal(problem);
}

function identityOf(item: unknown): string {
  const { id, path, name } = asObject(item) ?? {};
  return JSON.stringify(id ?? path ?? name ?? item);
}

interface Choices {
  readonly space: Space;
  /** Which of its lines are chosen: its name, then its instructions, then its folders. */
  readonly chosen: readonly boolean[];
}

function choicesIn(spaces: readonly Space[], isChosen: LineChoice): Choices[] {
  let place = 0;
  return spaces.map((space) => ({
    space,
    chosen: spaceLines(space).map((line) => isChosen(line, place++) && line.text !== ''),
  }));
}

function withChosen(now: Space | undefined, source: Space, chosen: readonly boolean[]): JsonObject {
  const held = now?.instructions ?? '';
  const instructions = markdown.withLines(held, source.instructions, (_, place) => chosen[1 + place] === true);
  const entry = { ...(now ?? source).entry, ...(instructions !== (now ?? source).instructions && { instructions }) };
  const firstFolder = 1 + splitLines(source.instructions).length;
  const attached = new Set((now ?? source).folders);
  const missing = new Set(source.folders.filter((folder, i) => chosen[firstFolder + i] && !attached.has(folder)));
  const returning = asList(source.entry.folders).filter((folder) => missing.has(String(asObject(folder)?.path)));
  return returning.length > 0 ? { ...entry, folders: [...asList(now?.entry.folders), ...returning] } : entry;
}

/** One of `models` itself if it says the same, and else laid out like the first of them that is JSON. */
export function printed(value: unknown, models: readonly string[]): string {
  const same = models.find((model) => isDeepStrictEqual(parseObject(model), value));
  if (same !== undefined) return same;
  const model = models.find(parseObject) ?? '';
  const text = JSON.stringify(value ?? {}, null, /^[ \t]+/m.exec(model)?.[0]) + (model.endsWith('\n') ? '\n' : '');
  return model.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
}
