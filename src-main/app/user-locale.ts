/** Chromium formats by the language of its own menus, which is not the region that the user chose for dates. */
import type { Locale } from '../../src-shared/wording/locale.ts';

interface Preferences {
  /** The system's regional format. */
  readonly region: string;
  /** Where a POSIX desktop keeps its formats; empty elsewhere. */
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Set if the user overrode the region's clock. */
  readonly hourCycle?: 'h12' | 'h23';
}

/** "de_DE.UTF-8" becomes "de-DE"; "C" and the like name no language. */
function languageTag(name: string | undefined, options?: Intl.LocaleOptions): string | undefined {
  const tag = name?.replace(/[.@].*/, '').replaceAll('_', '-') ?? '';
  try {
    return Intl.DateTimeFormat.supportedLocalesOf(new Intl.Locale(tag, options))[0];
  } catch {
    return undefined;
  }
}

export function userLocale({ region, env, hourCycle }: Preferences): Locale {
  const tagFor = (category: string, options?: Intl.LocaleOptions): string | undefined =>
    languageTag(env['LC_ALL'] || env[category] || env['LANG'], options) ?? languageTag(region, options);
  return { dates: tagFor('LC_TIME', { hourCycle }), numbers: tagFor('LC_NUMERIC') };
}
