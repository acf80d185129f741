/** Made-up Markdown as people write it, with repeated lines, and edits to it that keep it well formed. */
import fc from 'fast-check';

type Part =
  | { kind: 'heading'; text: string }
  | { kind: 'paragraph' | 'bullets' | 'steps' | 'nested' | 'fence' | 'table'; rows: string[] };

export interface Edit {
  readonly action: 'add section' | 'add block' | 'add row' | 'change row' | 'remove row' | 'remove block';
  readonly kind: (typeof KINDS)[number];
  /** From 0 to 1, as a share of the text and of the block. */
  readonly where: number;
  readonly row: number;
  readonly usesCommonLine: boolean;
}

const KINDS = ['paragraph', 'bullets', 'steps', 'nested', 'fence', 'table'] as const;
const COMMON = {
  paragraph: '**Why:**',
  bullets: 'Run the tests first',
  steps: 'Ask for a review',
  nested: 'see above',
  fence: 'cd apps/web',
  table: 'none',
};

const share = fc.oneof(
  fc.constant(0.999),
  fc.nat(999).map((n) => n / 1000),
);
const edit: fc.Arbitrary<Edit> = fc.record({
  action: fc.constantFrom('add section', 'add block', 'add row', 'change row', 'remove row', 'remove block'),
  kind: fc.constantFrom(...KINDS),
  where: share,
  row: share,
  usesCommonLine: fc.boolean(),
});

/** A text, and what two writers made of it. A line that only one of them wrote holds that writer's name. */
export const threeTexts = fc
  .record({
    frontmatter: fc.boolean(),
    sections: fc.array(edit, { minLength: 1, maxLength: 6 }),
    earlier: fc.array(edit, { minLength: 1, maxLength: 3 }),
    later: fc.array(edit, { minLength: 1, maxLength: 3 }),
  })
  .map(({ frontmatter, sections, earlier, later }) => {
    const base = edited(
      [],
      sections.map((each) => ({ ...each, action: 'add section' })),
      'base',
    );
    const head = frontmatter ? ['---', 'name: deploy', 'description: How to ship', '---', ''] : [];
    const print = (parts: readonly Part[]): string[] => [
      ...head,
      '# Notes',
      ...parts.flatMap((part) => ['', ...linesOf(part)]),
    ];
    return {
      base: print(base),
      earlier: print(edited(base, earlier, 'earlier')),
      later: print(edited(base, later, 'later')),
    };
  });

function edited(original: readonly Part[], edits: readonly Edit[], writer: string): Part[] {
  const parts = structuredClone([...original]);
  let written = 0;
  const sentence = (): string =>
    ['a', 'b', 'c'].map((word) => `${writer}${word}${written}`).join(' ') + ` ${writer}${written++}`;
  for (const { action, kind, where, row, usesCommonLine } of edits) {
    const block = (): Part => ({ kind, rows: [usesCommonLine ? COMMON[kind] : sentence(), sentence(), sentence()] });
    const sectionStarts = [...parts.flatMap((part, i) => (part.kind === 'heading' ? i : [])), parts.length];
    const blocks = parts.filter((part) => part.kind !== 'heading');
    const chosen = blocks[Math.floor(where * blocks.length)];
    if (action === 'add section' || !chosen) {
      const at = sectionStarts[Math.floor(where * sectionStarts.length)] ?? 0;
      parts.splice(at, 0, { kind: 'heading', text: sentence() }, block());
      continue;
    }
    const at = Math.floor(row * chosen.rows.length);
    if (action === 'add block')
      parts.splice(parts.indexOf(chosen) + 1, 0, { kind: 'paragraph', rows: [sentence()] }, block());
    else if (action === 'add row') chosen.rows.splice(at + 1, 0, sentence());
    else if (action === 'change row') chosen.rows[at] = `${chosen.rows[at]} ${writer}${written++}`;
    else if (action === 'remove row' && chosen.rows.length > 1) chosen.rows.splice(at, 1);
    else parts.splice(parts.indexOf(chosen), 1);
  }
  return parts;
}

function linesOf(part: Part): string[] {
  switch (part.kind) {
    case 'heading':
      return [`## ${part.text}`];
    case 'paragraph':
      return part.rows.map((row) => `${row}.`);
    case 'bullets':
      return part.rows.map((row) => `- ${row}`);
    case 'steps':
      return part.rows.map((row, i) => `${i + 1}. ${row}`);
    case 'nested':
      return ['- Mind these', ...part.rows.map((row) => `  - ${row}`)];
    case 'fence':
      return ['```bash', ...part.rows.map((row) => `$ ${row}`), '```'];
    case 'table':
      return ['| Name | Purpose |', '|---|---|', ...part.rows.map((row) => `| ${row} | yes |`)];
  }
}
