/** The ways to take a skill to the other side, or out of a Cowork task. */
import type { ReactNode } from 'react';
import type { Id, Incident } from '../../src-shared/domain/model.ts';
import { isTaskSkill } from '../../src-shared/domain/skills.ts';
import { Button } from '../controls/Button.tsx';
import { call } from '../engine/call.ts';
import { shortPath } from '../paths.ts';
import { RepairButton } from '../repair/RepairButton.tsx';
import { attempt, showToast } from '../repair/toast.ts';

const COPY = 'Copy to Claude Code';

interface Props {
  /** Any files of the skills. */
  readonly files: Id[];
}

export function SaveToFolder({ files }: Props): ReactNode {
  async function save(): Promise<void> {
    const saved = await call('saveSkillsToChosenFolder', { files, asZip: false });
    if (saved) showToast({ title: 'Saved', notes: [...saved.paths.map(shortPath), ...saved.warnings] });
  }
  return <Button onPress={() => attempt(save)}>Save to a folder…</Button>;
}

export function CopyToClaudeCode({ files, look }: Props & { readonly look: 'primary' | 'plain' }): ReactNode {
  return <RepairButton look={look} repair={{ kind: 'copy-skills', files }} label={COPY} />;
}

export function isAboutTaskSkills({ kind, files }: Incident): boolean {
  return kind === 'deleted' && files.length > 0 && files.every(({ file }) => isTaskSkill(file));
}

/** What a notice offers for skills that went with their task. */
export function SkillCopies({ incident }: { incident: Incident }): ReactNode {
  const files = incident.files.map(({ file }) => file.id);
  return (
    <>
      <CopyToClaudeCode files={files} look={incident.state === 'open' ? 'primary' : 'plain'} />
      <SaveToFolder files={files} />
    </>
  );
}
