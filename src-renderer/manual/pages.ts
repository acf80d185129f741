/** The manual is docs/, bundled with the window, so it is there however Stillkept was installed. */
const TEXTS = import.meta.glob<string>('./*.md', { base: '../../docs', query: '?raw', import: 'default', eager: true });
const IMAGES = import.meta.glob<string>('./images/*.png', { base: '../../docs', import: 'default', eager: true });

export const FIRST_PAGE = 'window.md';
/** What most readers want comes first, and what is for programmers last. Any other page goes between. */
const FIRST = [
  FIRST_PAGE,
  'first-run.md',
  'alerts.md',
  'recovery.md',
  'past.md',
  'review.md',
  'memory.md',
  'doctor.md',
  'claude-code.md',
  'backup.md',
  'moving.md',
  'settings.md',
];
const LAST = [
  'command-line.md',
  'verdicts.md',
  'limits.md',
  'format.md',
  'performance.md',
  'architecture.md',
  'development.md',
];

export interface Page {
  readonly name: string;
  readonly title: string;
  readonly text: string;
}

/** A page, and maybe one of its headings. */
export interface Place {
  readonly name: string;
  readonly anchor?: string;
}

function rank({ name }: Page): number {
  return FIRST.includes(name) ? FIRST.indexOf(name) - FIRST.length : LAST.indexOf(name) + 1;
}

export const PAGES: readonly Page[] = Object.entries(TEXTS)
  .map(([path, text]) => {
    const name = path.replace('./', '');
    return { name, title: /^# (.+)/.exec(text)?.[1] ?? name, text };
  })
  .toSorted((a, b) => rank(a) - rank(b) || a.title.localeCompare(b.title));

export function imageAddress(source: string): string | undefined {
  return IMAGES[`./${source}`];
}

/** Null for a link that leads out of the manual. */
export function placeOf(href: string, from: string): Place | null {
  const [file, anchor] = href.split('#');
  const name = file || from;
  return PAGES.some((page) => page.name === name) ? { name, anchor } : null;
}

/** As GitHub makes it, which is what the pages' links are written for. */
export function anchorOf(heading: string): string {
  return heading
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');
}
