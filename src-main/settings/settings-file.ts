/** `settings.json`. A broken file is reported and kept: what can be read of it applies, and the rest stays as it was. */
import fs from 'node:fs';
import path from 'node:path';
import type { Problem } from '../../src-shared/domain/model.ts';
import { DEFAULT_SETTINGS, EXPECTED, PATH_LISTS, settingsSchema } from '../../src-shared/domain/settings.ts';
import type { Settings } from '../../src-shared/domain/settings.ts';
import { SETTINGS_FILE } from '../system/data-folder.ts';
import { causeOf, readText, signatureOf, statOrNull } from '../system/files.ts';
import { parseObject } from '../system/json.ts';
import type { JsonObject } from '../system/json.ts';
import { resolvePath } from '../system/paths.ts';
import { Refusal } from '../system/refusal.ts';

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
    this.#file = path.join(dataFolder, SETTINGS_FILE);
  }

  /** The same object for as long as the file has not changed. */
  get current(): Settings {
    return this.#load().settings;
  }

  get problems(): Problem[] {
    const { fault } = this.#load();
    return fault
      ? [
          {
            path: this.#file,
            message: `${fault} Mend the file, or change any setting: the broken file is then kept beside the new one.`,
          },
        ]
      : [];
  }

  change(change: Partial<Settings>): Settings {
    const { settings, stored, fault } = this.#load();
    const given = Object.fromEntries(Object.entries(change).filter(([, value]) => value !== undefined));
    const [wrong] = Object.keys(given)
      .filter(isName)
      .filter((name) => !isValid(name, given[name]));
    if (wrong) throw new Refusal(`The settings were not saved: ${expectation(wrong)}.`);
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
      this.#loaded = { signature, ...parse(stats ? readText(this.#file) : '{}', this.#loaded?.settings) };
    return this.#loaded;
  }
}

function isName(name: string): name is keyof Settings {
  return Object.hasOwn(settingsSchema.shape, name);
}

function isValid(name: keyof Settings, value: unknown): boolean {
  return settingsSchema.shape[name].safeParse(value).success;
}

function expectation(name: keyof Settings): string {
  return `${name} must be ${EXPECTED[name]}`;
}

/** A slip in an edit by hand must not bring retired projects back, so what is wrong keeps its `last` value. */
function parse(text: string | null, last = DEFAULT_SETTINGS): Omit<Loaded, 'signature'> {
  const stored = parseObject(text);
  if (!stored)
    return { settings: last, stored: {}, fault: 'The settings are not valid JSON, so they are not applied.' };
  const names = Object.keys(stored).filter(isName);
  const invalid = names.filter((name) => !isValid(name, stored[name]));
  const values = names.map((name) => [name, (invalid.includes(name) ? last : stored)[name]] as const);
  const settings: Settings = { ...DEFAULT_SETTINGS, ...Object.fromEntries(values) };
  for (const list of PATH_LISTS) settings[list] = [...new Set(settings[list].map((each) => resolvePath(each)))];
  const fault = invalid.length ? `Some settings are not applied: ${invalid.map(expectation).join('; ')}.` : null;
  return { settings, stored, fault };
}
