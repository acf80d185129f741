/** Reading JSON that another program wrote, whose shape cannot be relied on. */

export type JsonObject = Readonly<Record<string, unknown>>;

export function asObject(value: unknown): JsonObject | null {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as JsonObject) : null;
}

export function asList(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

export function asText(value: unknown): string | null {
  return typeof value === 'string' && value !== '' ? value : null;
}

export function parseObject(text: string | null): JsonObject | null {
  try {
    return text === null ? null : asObject(JSON.parse(text));
  } catch {
    return null;
  }
}
