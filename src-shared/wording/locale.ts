/** Stillkept speaks English, but writes dates and numbers as the user's system does. */

export interface Locale {
  readonly dates?: string;
  readonly numbers?: string;
}

/** Until the app says otherwise, the runtime's own default holds. */
let current: Locale = {};

export function setLocale(locale: Locale): void {
  current = locale;
}

export function formatTime(time: string, options: Intl.DateTimeFormatOptions): string {
  return new Date(time).toLocaleString(current.dates, options);
}

export function formatNumber(amount: number, options?: Intl.NumberFormatOptions): string {
  return amount.toLocaleString(current.numbers, options);
}
