/** Cowork's scheduled tasks, which run only while the desktop app is open. */
import { Cron } from 'croner';
import { readText } from '../system/files.ts';
import { asList, asObject, asText, parseObject } from '../system/json.ts';
import type { JsonObject } from '../system/json.ts';

export interface ScheduledTask {
  readonly id: string;
  readonly name: string;
  readonly enabled: boolean;
  /** Null if it will not run again, or its schedule cannot be read. */
  readonly nextRunAt: number | null;
}

export function readSchedule(file: string, now: number): ScheduledTask[] {
  return asList(parseObject(readText(file))?.scheduledTasks).flatMap((item) => {
    const entry = asObject(item);
    const id = asText(entry?.id);
    if (!entry || !id) return [];
    const enabled = entry.enabled !== false;
    return { id, name: asText(entry.displayName) ?? id, enabled, nextRunAt: enabled ? nextRun(entry, now) : null };
  });
}

function nextRun({ cronExpression, fireAt }: JsonObject, now: number): number | null {
  try {
    if (typeof cronExpression === 'string') return new Cron(cronExpression).nextRun(new Date(now))?.getTime() ?? null;
  } catch {
    return null;
  }
  const once = typeof fireAt === 'string' || typeof fireAt === 'number' ? new Date(fireAt).getTime() : Number.NaN;
  return once > now ? once : null;
}
