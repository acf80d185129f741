/** The places in which Claude remembers, in plain words. */
import type { Shelf, StoreMap } from '../../src-shared/domain/memory.ts';

export interface StoreFacts {
  readonly name: string;
  readonly holds: string;
  readonly readBy: string;
  readonly needsDesktop?: boolean;
  /** Empty for a store in the cloud. */
  readonly shelves: readonly { readonly shelf: Shelf; readonly scope: string; readonly where: string }[];
}

export interface Region {
  readonly id: 'cloud' | 'cowork' | 'both' | 'code';
  readonly title: string;
  readonly stores: readonly StoreFacts[];
}

export const SHELF_NAMES: Readonly<Record<Shelf, string>> = {
  'cowork-project': 'Cowork project memory',
  'cowork-account': 'Cowork shared memory',
  'auto-memory': 'Claude Code memory',
  'user-instructions': 'Your instructions',
  'project-instructions': 'Project instructions',
  'local-instructions': 'Your private instructions',
  'user-rules': 'Your rules',
  'project-rules': 'Project rules',
  'user-notebooks': 'Subagent notebooks',
  'project-notebooks': 'Subagent notebooks',
  'local-notebooks': 'Private subagent notebooks',
};

const [USER, PROJECT, LOCAL] = ['For all projects', 'Per project', 'Per project, only yours'];

const CLOUD: readonly StoreFacts[] = [
  {
    name: 'The conversation',
    holds: 'What was said in it.',
    readBy: 'Nobody, once it ends',
    shelves: [],
  },
  { name: 'User memory', holds: 'What it knows of you.', readBy: 'All but Claude Code', shelves: [] },
  { name: 'Standing preferences', holds: 'Your account’s settings.', readBy: 'Every session', shelves: [] },
];

function inCowork(desktop: string | null): StoreFacts[] {
  const where = desktop ?? 'the desktop app’s folder';
  return [
    {
      name: 'Project memory',
      holds: 'Notes that Cowork takes in a project.',
      readBy: 'Cowork, in that project',
      needsDesktop: true,
      shelves: [{ shelf: 'cowork-project', scope: PROJECT, where }],
    },
    {
      name: 'Shared memory',
      holds: 'Instructions and notes for every task.',
      readBy: 'Cowork tasks on this computer',
      needsDesktop: true,
      shelves: [{ shelf: 'cowork-account', scope: USER, where }],
    },
  ];
}

const FOR_BOTH: StoreFacts = {
  name: 'Project instructions',
  holds: 'The one place where the two meet.',
  readBy: 'Cowork and Claude Code',
  shelves: [{ shelf: 'project-instructions', scope: PROJECT, where: 'CLAUDE.md' }],
};

function inClaudeCode(config: string): StoreFacts[] {
  return [
    {
      name: 'Claude Code memory',
      holds: 'Notes that it takes by itself: auto memory.',
      readBy: 'Claude Code only',
      shelves: [{ shelf: 'auto-memory', scope: PROJECT, where: `${config}/projects/…/memory` }],
    },
    {
      name: 'Your instructions',
      holds: 'What you tell it once, for every session.',
      readBy: 'Claude Code only',
      shelves: [
        { shelf: 'user-instructions', scope: USER, where: `${config}/CLAUDE.md` },
        { shelf: 'local-instructions', scope: LOCAL, where: 'CLAUDE.local.md' },
      ],
    },
    {
      name: 'Rules',
      holds: 'Instructions by topic or kind of file.',
      readBy: 'Claude Code only',
      shelves: [
        { shelf: 'user-rules', scope: USER, where: `${config}/rules` },
        { shelf: 'project-rules', scope: PROJECT, where: '.claude/rules' },
      ],
    },
    {
      name: 'Subagent notebooks',
      holds: 'Notes that a specialist agent keeps.',
      readBy: 'That subagent only',
      shelves: [
        { shelf: 'user-notebooks', scope: USER, where: `${config}/agent-memory` },
        { shelf: 'project-notebooks', scope: PROJECT, where: '.claude/agent-memory' },
        { shelf: 'local-notebooks', scope: LOCAL, where: '.claude/agent-memory-local' },
      ],
    },
  ];
}

export function regionsOf({ config, desktop }: StoreMap): Region[] {
  return [
    { id: 'cloud', title: 'In the cloud', stores: CLOUD },
    { id: 'cowork', title: 'On this computer, for Cowork', stores: inCowork(desktop) },
    { id: 'both', title: 'In a project’s folder, for both', stores: [FOR_BOTH] },
    { id: 'code', title: 'On this computer, for Claude Code', stores: inClaudeCode(config) },
  ];
}
