/** `settings.json`. A broken file is reported and kept: what can be read of it applies, and defaults fill the rest. */
import fs from 'node:fs';
import path from 'node:path';
import type { Problem } from '../src-shared/model.ts';
import { DEFAULT_SETTINGS, settingsSchema } from '../src-shared/settings.ts';
import type { Settings } from '../src-shared/settings.ts';
import { causeOf, parseObject, readText, signatureOf, statOrNull } from './files.ts';
import type { JsonObject } from './files.ts';
import { Refusal } from './refusal.ts';

const FORMAT = 1;

interface Loaded {
  readonly signature: string;
  readonly settings: Settings;
  /** All that the file holds, so that keys from a later Stillkept survive a change made by this one. */
  readonly stored: JsonObject;
  readonly fault: string | null;
}

export class SettingsFile {
  readonly #file: string;
  #loaded: Loaded | null = null;

  constructor(dataFolder: string) {
    this.#file = path.join(dataFolder, 'settings.json');
  }

  /** The same object for as long as the file has not changed. */
  get current(): Settings {
    return this.#load().settings;
  }

  get problems(): Problem[] {
    const { fault } = this.#load();
    return fault
      ? [{ path: this.#file, message: `${fault} Mend the file, or change any setting to start afresh.` }]
      : [];
  }

  change(change: Partial<Settings>): Settings {
    const { settings, stored, fault } = this.#load();
    const given = Object.fromEntries(Object.entries(change).filter(([, value]) => value !== undefined));
    const temporary = `${this.#file}.${process.pid}.tmp`;
    try {
      if (fault) fs.copyFileSync(this.#file, `${this.#file}.broken-${Date.now()}`);
      const text = JSON.stringify({ format: FORMAT, ...stored, ...settings, ...given }, null, 2);
      fs.writeFileSync(temporary, `${text}\n`, { mode: 0o600, flush: true });
      fs.renameSync(temporary, this.#file);
    } catch (error) {
      throw new Refusal(`The settings were not saved, because ${causeOf(error)}.`);
    }
    return this.current;
  }

  #load(): Loaded {
    const stats = statOrNull(this.#file);
    const signature = stats ? signatureOf(stats) : '';
    if (this.#loaded?.signature !== signature)
      this.#loaded = { signature, ...parse(stats ? readText(this.#file) : '{}') };
    return this.#loaded;
  }
}

function parse(text: string | null): Omit<Loaded, 'signature'> {
  const stored = parseObject(text);
  if (!stored)
    return { settings: DEFAULT_SETTINGS, stored: {}, fault: 'The settings are not valid JSON, so the defaults apply.' };
  const results = Object.entries(settingsSchema.shape)
    .filter(([name]) => name in stored)
    .map(([name, schema]) => ({ name, result: schema.safeParse(stored[name]) }));
  const valid = results.flatMap(({ name, result }) => (result.success ? [[name, result.data] as const] : []));
  const invalid = results.filter(({ result }) => !result.success).map(({ name }) => name);
  const fault = invalid.length
    ? `These settings have values that cannot be used, so their defaults apply: ${invalid.join(', ')}.`
    : null;
  return { settings: { ...DEFAULT_SETTINGS, ...Object.fromEntries(valid) }, stored, fault };
}
