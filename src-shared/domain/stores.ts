/** Every kind of file that Stillkept keeps. A new store is one entry in `STORES`, plus its tests. */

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

/** Where two stores match one path, the first wins. */
const TABLE = {
  'user-instructions': {
    ...MARKDOWN,
    label: 'Your Claude Code instructions',
    product: 'code',
    patterns: { config: ['CLAUDE.md', 'rules/**/*.md'] },
    holds: 'instructions',
    isEditedByHand: true,
  },
  'project-instructions': {
    ...MARKDOWN,
    label: 'Project instructions',
    product: 'code',
    patterns: { project: PROJECT_INSTRUCTIONS, parent: PROJECT_INSTRUCTIONS, subfolder: [''] },
    holds: 'instructions',
    isEditedByHand: true,
  },
  'auto-memory': {
    ...MARKDOWN,
    label: 'Claude Code memory',
    product: 'code',
    patterns: { config: ['projects/*/memory/**/*.md'], memory: ['**/*.md'] },
    holds: 'notes',
    indexCut: 'auto',
    isSharedByWorktrees: true,
  },
  'agent-memory': {
    ...MARKDOWN,
    label: 'Subagent notebooks',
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
    product: 'cowork',
    patterns: { cowork: ['<id>/<id>/memory/CLAUDE.md'] },
    holds: 'instructions',
    fileName: 'Cowork shared memory',
    hasTaskCopies: true,
  },
  'cowork-copy': {
    ...MARKDOWN,
    label: 'Cowork task copies',
    product: 'cowork',
    patterns: { cowork: ['<id>/<id>/<session>/.claude/CLAUDE.md', '<id>/<id>/agent/local_*/.claude/CLAUDE.md'] },
    holds: 'copies',
    detectsLosses: false,
  },
  'cowork-memory': {
    ...MARKDOWN,
    label: 'Cowork notes',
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

export function isTaskCopy({ store }: { readonly store: Store }): boolean {
  return STORES[store].holds === 'copies';
}

export function isMarkdown({ store }: { readonly store: Store }): boolean {
  return STORES[store].format === 'markdown';
}

export function hasTaskCopies(file: { readonly store: Store } | null): boolean {
  return file !== null && STORES[file.store].hasTaskCopies === true;
}
