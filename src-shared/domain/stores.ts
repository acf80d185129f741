/** Every kind of file that Stillkept keeps. A new store is one entry in `STORES`, plus its tests. */
import { CARDS } from './shelves.ts';
import type { Shelf } from './shelves.ts';

/** The kinds of folder, or single file, below which patterns are matched. `claude/anchors.ts` says where each lies. */
export type AnchorKind =
  | 'config'
  | 'project'
  | 'parent'
  | 'subfolder'
  | 'imported'
  | 'memory'
  | 'cowork'
  | 'state'
  | 'retired';

export interface StoreSpec {
  /** What the window calls the store. */
  readonly label: string;
  readonly product: 'code' | 'cowork';
  /** Globs below each kind of anchor. An empty one is the anchor itself; `<id>` and `<session>` are Cowork's names. */
  readonly patterns: Readonly<Partial<Record<AnchorKind, readonly string[]>>>;
  /** Where its files stand on the Memory map. The first shelf that takes a file has it. Empty for a store that is not shown. */
  readonly shelves: readonly Shelf[];
  /** How its files are read, compared and merged. */
  readonly format: 'markdown' | 'project-list';
  /**
   * What its files are, which decides how a loss weighs. Deleting `instructions` or a `list` is an alert. `notes` have
   * an index, and it takes three of them. `copies` belong to a task: they come and go, and stay out of lists.
   */
  readonly holds: 'instructions' | 'notes' | 'list' | 'copies';
  /** Its changes get verdicts, and its files can be guarded and muted. */
  readonly detectsLosses: boolean;
  /** Stillkept may write to its files when told to. */
  readonly mayRepair: boolean;
  /** The name of the store's one file in an account. */
  readonly fileName?: string;
  /** People edit it themselves, so a quick return to earlier text is their own undo. */
  readonly isEditedByHand?: true;
  /** Each Cowork task holds a copy and may write it back. That needs no more evidence, so the verdict does not wait. */
  readonly hasTaskCopies?: true;
  /** Which of Claude Code's cuts applies to its `MEMORY.md`. What Cowork loads of its own is not known. */
  readonly indexCut?: 'auto' | 'agent';
  /** All worktrees of a repository read the same files. */
  readonly isSharedByWorktrees?: true;
}

const MARKDOWN = { format: 'markdown', detectsLosses: true, mayRepair: true } as const;

const PROJECT_INSTRUCTIONS = [
  'CLAUDE.md',
  'CLAUDE.local.md',
  'AGENTS.md',
  '.claude/CLAUDE.md',
  '.claude/AGENTS.md',
  '.claude/rules/**/*.md',
];

const COWORK_ACCOUNT: Shelf = {
  name: 'Cowork shared memory',
  card: CARDS.sharedMemory,
  scope: 'user',
  where: '<desktop>',
};

/** Where two stores match one path, the first wins. */
const TABLE = {
  'user-instructions': {
    ...MARKDOWN,
    label: 'Your Claude Code instructions',
    shelves: [
      {
        name: 'Your rules',
        card: CARDS.rules,
        scope: 'user',
        where: '<config>/rules',
        takes: ({ name }) => `/${name}`.includes('/rules/'),
      },
      { name: 'Your instructions', card: CARDS.yourInstructions, scope: 'user', where: '<config>/CLAUDE.md' },
    ],
    product: 'code',
    patterns: { config: ['CLAUDE.md', 'rules/**/*.md'] },
    holds: 'instructions',
    isEditedByHand: true,
  },
  'project-instructions': {
    ...MARKDOWN,
    label: 'Project instructions',
    shelves: [
      {
        name: 'Project rules',
        card: CARDS.rules,
        scope: 'project',
        where: '.claude/rules',
        takes: ({ path }) => path.includes('/.claude/rules/'),
      },
      {
        name: 'Your private instructions',
        card: CARDS.yourInstructions,
        scope: 'local',
        where: 'CLAUDE.local.md',
        takes: ({ path }) => path.endsWith('/CLAUDE.local.md'),
      },
      { name: 'Project instructions', card: CARDS.projectInstructions, scope: 'project', where: 'CLAUDE.md' },
    ],
    product: 'code',
    patterns: { project: PROJECT_INSTRUCTIONS, parent: PROJECT_INSTRUCTIONS, subfolder: [''] },
    holds: 'instructions',
    isEditedByHand: true,
  },
  'auto-memory': {
    ...MARKDOWN,
    label: 'Claude Code memory',
    shelves: [
      { name: 'Claude Code memory', card: CARDS.codeMemory, scope: 'project', where: '<config>/projects/…/memory' },
    ],
    product: 'code',
    patterns: { config: ['projects/*/memory/**/*.md'], memory: ['**/*.md'] },
    holds: 'notes',
    indexCut: 'auto',
    isSharedByWorktrees: true,
  },
  'agent-memory': {
    ...MARKDOWN,
    label: 'Subagent notebooks',
    shelves: [
      {
        name: 'Subagent notebooks',
        card: CARDS.notebooks,
        scope: 'user',
        where: '<config>/agent-memory',
        takes: ({ isInProject }) => !isInProject,
      },
      {
        name: 'Private subagent notebooks',
        card: CARDS.notebooks,
        scope: 'local',
        where: '.claude/agent-memory-local',
        takes: ({ name }) => `/${name}`.includes('/agent-memory-local/'),
      },
      { name: 'Subagent notebooks', card: CARDS.notebooks, scope: 'project', where: '.claude/agent-memory' },
    ],
    product: 'code',
    patterns: {
      config: ['agent-memory/**/*.md'],
      project: ['.claude/agent-memory/**/*.md', '.claude/agent-memory-local/**/*.md'],
    },
    holds: 'notes',
    indexCut: 'agent',
  },
  'cowork-instructions': {
    ...MARKDOWN,
    label: 'Cowork shared memory',
    shelves: [COWORK_ACCOUNT],
    product: 'cowork',
    patterns: { cowork: ['<id>/<id>/memory/CLAUDE.md'] },
    holds: 'instructions',
    fileName: 'Cowork shared memory',
    hasTaskCopies: true,
  },
  'cowork-copy': {
    ...MARKDOWN,
    label: 'Cowork task copies',
    shelves: [],
    product: 'cowork',
    patterns: { cowork: ['<id>/<id>/<session>/.claude/CLAUDE.md', '<id>/<id>/agent/local_*/.claude/CLAUDE.md'] },
    holds: 'copies',
    detectsLosses: false,
  },
  'cowork-memory': {
    ...MARKDOWN,
    label: 'Cowork notes',
    shelves: [
      {
        name: 'Cowork project memory',
        card: CARDS.projectMemory,
        scope: 'project',
        where: '<desktop>',
        takes: ({ isInProject }) => isInProject,
      },
      COWORK_ACCOUNT,
    ],
    product: 'cowork',
    patterns: {
      cowork: [
        '<id>/<id>/spaces/*/memory/**/*.md',
        '<id>/<id>/memory/memory/**/*.md',
        '<id>/<id>/agent/memory/**/*.md',
      ],
    },
    holds: 'notes',
  },
  'cowork-projects': {
    label: 'Cowork project list',
    shelves: [],
    product: 'cowork',
    patterns: { cowork: ['<id>/<id>/spaces.json'] },
    format: 'project-list',
    holds: 'list',
    detectsLosses: true,
    mayRepair: true,
    fileName: 'Cowork project list',
  },
  imported: {
    ...MARKDOWN,
    label: 'Imported files',
    shelves: [],
    product: 'code',
    patterns: { imported: [''] },
    holds: 'instructions',
  },
} as const satisfies Record<string, StoreSpec>;

export type Store = keyof typeof TABLE;
export const STORES: Readonly<Record<Store, StoreSpec>> = TABLE;
export const STORE_IDS = Object.keys(TABLE) as Store[];

export function storesWhere(test: (spec: StoreSpec) => boolean | undefined): Store[] {
  return STORE_IDS.filter((store) => test(STORES[store]));
}

export function shelfOf(file: {
  readonly store: Store;
  readonly path: string;
  readonly name: string;
  readonly project: object | null;
}): Shelf | undefined {
  const facts = {
    path: file.path.replaceAll('\\', '/'),
    name: file.name.replaceAll('\\', '/'),
    isInProject: file.project !== null,
  };
  return STORES[file.store].shelves.find(({ takes }) => takes?.(facts) ?? true);
}

export function isTaskCopy({ store }: { readonly store: Store }): boolean {
  return STORES[store].holds === 'copies';
}

export function isMarkdown({ store }: { readonly store: Store }): boolean {
  return STORES[store].format === 'markdown';
}

export function hasTaskCopies(file: { readonly store: Store } | null): boolean {
  return file !== null && STORES[file.store].hasTaskCopies === true;
}
