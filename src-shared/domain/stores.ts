/** Every kind of file that Stillkept keeps. A new store is one entry in `STORES`, plus its tests. */
import { CARDS } from './shelves.ts';
import type { Shelf } from './shelves.ts';
import { isTaskSkillPath } from './skills.ts';

/** The kinds of folder, or single file, below which patterns are matched. `claude/anchors.ts` says where each lies. */
export type AnchorKind =
  | 'config'
  | 'project'
  | 'parent'
  | 'subfolder'
  | 'imported'
  | 'memory'
  | 'cowork'
  | 'scheduled'
  | 'codex'
  | 'gemini'
  | 'opencode'
  | 'chosen'
  | 'state'
  | 'retired';

/** How a file is read, compared and merged. */
export type FileFormat = 'markdown' | 'project-list' | 'json' | 'code';

export interface StoreSpec {
  /** What the window calls the store. */
  readonly label: string;
  readonly product: 'code' | 'cowork';
  /** Globs below each kind of anchor. An empty one is the anchor itself; `<id>` and `<session>` are Cowork's names. */
  readonly patterns: Readonly<Partial<Record<AnchorKind, readonly string[]>>>;
  /** Where its files stand on the Memory map. The first shelf that takes a file has it. Empty for a store that is not shown. */
  readonly shelves: readonly Shelf[];
  /** How its files are read, compared and merged. Ask `formatOf` about one file. */
  readonly format: 'markdown' | 'project-list';
  /** It takes files of any kind, and each one's name decides its format. */
  readonly takesAnyKind?: true;
  /** Its files are not Claude's memory: they import nothing, and the check-up's rules for memory do not apply. */
  readonly isBeyondMemory?: true;
  /**
   * What its files are, which decides how a loss weighs. Deleting `instructions` or a `list` is an alert. `notes` have
   * an index, and it takes three of them. `copies` belong to a task: they come and go, and stay out of lists.
   * `definitions` are skills, agents, commands and prompts, which people install and remove: it takes three of them too.
   * Deleting one of the `files` that the user chose is an alert.
   */
  readonly holds: 'instructions' | 'notes' | 'list' | 'copies' | 'definitions' | 'files';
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

const DEFINITIONS = {
  ...MARKDOWN,
  product: 'code',
  holds: 'definitions',
  isBeyondMemory: true,
  isEditedByHand: true,
} as const;

const OTHER_AGENTS_IN_A_PROJECT = ['AGENTS.override.md', 'GEMINI.md'];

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
  skills: {
    ...DEFINITIONS,
    label: 'Skills',
    shelves: [
      {
        name: 'Skills made in Cowork tasks',
        card: CARDS.taskSkills,
        scope: 'task',
        where: '<desktop>',
        takes: ({ path }) => isTaskSkillPath(path),
      },
      {
        name: 'Project skills',
        card: CARDS.skills,
        scope: 'project',
        where: '.claude/skills',
        takes: ({ isInProject }) => isInProject,
      },
      { name: 'Your skills', card: CARDS.skills, scope: 'user', where: '<config>/skills' },
    ],
    // `claude/skill-files.ts` says what is left out.
    patterns: {
      config: ['skills/**/*'],
      project: ['.claude/skills/**/*'],
      cowork: ['<id>/<id>/<session>/.claude/skills/**/*', '<id>/<id>/agent/local_*/.claude/skills/**/*'],
    },
    takesAnyKind: true,
  },
  agents: {
    ...DEFINITIONS,
    label: 'Subagents',
    shelves: [
      {
        name: 'Project subagents',
        card: CARDS.agents,
        scope: 'project',
        where: '.claude/agents',
        takes: ({ isInProject }) => isInProject,
      },
      { name: 'Your subagents', card: CARDS.agents, scope: 'user', where: '<config>/agents' },
    ],
    patterns: { config: ['agents/**/*.md'], project: ['.claude/agents/**/*.md'] },
  },
  commands: {
    ...DEFINITIONS,
    label: 'Commands and output styles',
    shelves: [
      {
        name: 'Project commands and output styles',
        card: CARDS.commands,
        scope: 'project',
        where: '.claude/commands',
        takes: ({ isInProject }) => isInProject,
      },
      { name: 'Your commands and output styles', card: CARDS.commands, scope: 'user', where: '<config>/commands' },
    ],
    patterns: {
      config: ['commands/**/*.md', 'output-styles/*.md'],
      project: ['.claude/commands/**/*.md', '.claude/output-styles/*.md'],
    },
  },
  'scheduled-tasks': {
    ...DEFINITIONS,
    label: 'Scheduled tasks',
    shelves: [
      {
        name: 'Claude Code’s scheduled tasks',
        card: CARDS.codeSchedule,
        scope: 'user',
        where: '<config>/scheduled-tasks',
        takes: ({ path }) => path.includes('/scheduled-tasks/'),
      },
      {
        name: 'Cowork’s scheduled tasks',
        card: CARDS.coworkSchedule,
        scope: 'user',
        where: '~/Documents/Claude/Scheduled',
      },
    ],
    patterns: { config: ['scheduled-tasks/*/SKILL.md'], scheduled: ['*/SKILL.md'] },
  },
  'other-agents': {
    ...MARKDOWN,
    label: 'Other agents',
    shelves: [
      {
        name: 'Other agents’ project instructions',
        card: CARDS.otherAgents,
        scope: 'project',
        where: 'GEMINI.md, AGENTS.override.md',
        takes: ({ isInProject }) => isInProject,
      },
      {
        name: 'Other agents',
        card: CARDS.otherAgents,
        scope: 'user',
        where: '~/.codex, ~/.gemini, ~/.config/opencode',
      },
    ],
    product: 'code',
    patterns: {
      codex: ['AGENTS.md', 'AGENTS.override.md'],
      gemini: ['GEMINI.md', 'tmp/*/memory/**/*.md'],
      opencode: ['AGENTS.md'],
      project: OTHER_AGENTS_IN_A_PROJECT,
      parent: OTHER_AGENTS_IN_A_PROJECT,
    },
    holds: 'instructions',
    isBeyondMemory: true,
    isEditedByHand: true,
  },
  chosen: {
    ...MARKDOWN,
    label: 'Files that you chose',
    shelves: [{ name: 'Files that you chose', card: CARDS.chosen, scope: 'user', where: 'Anywhere' }],
    product: 'code',
    patterns: { chosen: [''] },
    holds: 'files',
    takesAnyKind: true,
    isBeyondMemory: true,
    isEditedByHand: true,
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

/** All that decides how a file is read. */
export interface StoredPath {
  readonly store: Store;
  readonly path: string;
}

export function formatOf({ store, path }: StoredPath): FileFormat {
  const { format, takesAnyKind } = STORES[store];
  if (!takesAnyKind || /\.(?:md|mdc|mdx|markdown)$/i.test(path)) return format;
  return /\.json$/i.test(path) ? 'json' : 'code';
}

export function isMarkdown(file: StoredPath): boolean {
  return formatOf(file) === 'markdown';
}

export function isProjectList({ store }: { readonly store: Store }): boolean {
  return STORES[store].format === 'project-list';
}

export function hasTaskCopies(file: { readonly store: Store } | null): boolean {
  return file !== null && STORES[file.store].hasTaskCopies === true;
}
