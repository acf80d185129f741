/** Times as people type them. */
import type { ParsedComponents } from 'chrono-node';
import { UsageError } from './command.ts';
import type { Flags } from './command.ts';
import { when } from './format.ts';
import { warn } from './terminal.ts';

/** `since` begins a span; `at` is a moment to go back to. */
export type TimeUse = 'since' | 'at';

export const SINCE = { '--since <time>': 'only from this time on, such as 1w, yesterday or 2026-03-01' };

const ISO = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/;
const COMPACT_ISO = /^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)?/;
const DAY_AND_MONTH_AS_NUMBERS = /(?<![\d:/.-])(\d\d?)[/.-](\d\d?)(?![\d:]| ?[a-z])|(?<![\d:/.-])(\d\d?)\/(\d\d?)\b/i;
const IMPLIES_A_CLOCK_TIME = /ago|morning|afternoon|evening|night/i;
const MINUTE_MS = 60_000;

function notATime(text: string, advice = 'Write it like “2 hours ago”, yesterday or 2026-03-01T09:30.'): UsageError {
  return new UsageError(`“${text}” is not a time. ${advice}`);
}

/** Without a zone it is local time. */
function isoTime(text: string): number | null {
  const [, day, clock = '00:00', zone = ''] = ISO.exec(text) ?? [];
  if (!day) return null;
  const time = Date.parse(`${day}T${clock}${zone}`);
  if (Number.isNaN(time) || !new Date(`${day}T00:00Z`).toISOString().startsWith(day)) throw notATime(text);
  return time;
}

function isAmbiguous(text: string): boolean {
  const numbers = DAY_AND_MONTH_AS_NUMBERS.exec(text)?.slice(1).filter(Boolean).map(Number);
  return numbers !== undefined && numbers[0] !== numbers[1] && numbers.every((number) => number <= 12);
}

/** "14:30", "friday" and "Dec 30" come round again, and mean the last time that they did. */
function stepBack(date: Date, parts: ParsedComponents): void {
  if (parts.isCertain('year')) return;
  if (parts.isCertain('month')) date.setFullYear(date.getFullYear() - 1);
  else date.setDate(date.getDate() - (parts.isCertain('weekday') ? 7 : 1));
}

async function spokenTime(text: string, use: TimeUse, now: number): Promise<number> {
  if (isAmbiguous(text)) throw notATime(text, 'Its day and month could be either way round. Write it like 2026-03-01.');
  const { casual } = await import('chrono-node/en');
  // A bare span such as "1w" counts back from now.
  const [found] = [`${text} ago`, text].flatMap((phrase) =>
    casual.parse(phrase, new Date(now)).filter((result) => result.text === phrase && !result.end),
  );
  if (!found) throw notATime(text);

  const parts = found.start;
  const date = parts.date();
  if (!parts.isCertain('hour') && !IMPLIES_A_CLOCK_TIME.test(found.text)) date.setHours(0, 0, 0, 0);
  if (date.getTime() > now && !/\bnext\b/i.test(text)) stepBack(date, parts);
  const namesItsYear = text.includes(String(parts.get('year')));
  if (date.getTime() > now && !namesItsYear) throw notATime(text, 'It lies in the future.');
  // `log` prints whole minutes, and going back to a row's time must include that row's version.
  const isAsLogPrints = /[a-z]{3}.*\d{4}, \d\d?:\d\d(?!:)/i.test(text);
  return date.getTime() + (use === 'at' && isAsLogPrints ? MINUTE_MS - 1 : 0);
}

/** In milliseconds. */
export async function timeFrom(given: string, use: TimeUse, now = Date.now()): Promise<number> {
  // Git's users write 2.weeks.ago.
  const text = given.trim().replace(/\s+|\.(?=[a-z]{3})/gi, ' ');
  const expanded = text.replace(COMPACT_ISO, (_all, year, month, day, hour, minute, second = '00') => {
    return `${year}-${month}-${day}T${hour}:${minute}:${second}`;
  });
  return isoTime(expanded) ?? spokenTime(text, use, now);
}

/** Like `timeFrom`, and says which moment was understood, unless the text leaves no doubt. */
export async function momentFrom(given: string, use: TimeUse): Promise<number> {
  const time = await timeFrom(given, use);
  if (!ISO.test(given)) warn(`“${given}” is taken as ${when(time, 'long')}.`);
  return time;
}

export async function sinceFrom({ since }: Flags): Promise<number | undefined> {
  return typeof since === 'string' ? momentFrom(since, 'since') : undefined;
}
