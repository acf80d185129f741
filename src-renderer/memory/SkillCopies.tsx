/** The ways to take a skill to the other side, or out of a Cowork task. */
import type { ReactNode } from 'react';
import type { Id, Incident } from '../../src-shared/domain/model.ts';
import { COPY_TO_CLAUDE_CODE, isOfTaskSkills } from '../../src-shared/wording/incidents.ts';
import { Button } from '../controls/Button.tsx';
import { call } from '../engine/call.ts';
import { shortPath } from '../paths.ts';
import { RepairButton } from '../repair/RepairButton.tsx';
import { attempt, showToast } from '../repair/toast.ts';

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
  return <RepairButton look={look} repair={{ kind: 'copy-skills', files }} label={COPY_TO_CLAUDE_CODE} />;
}

export function isAboutTaskSkills(incident: Incident): boolean {
  return incident.kind === 'deleted' && isOfTaskSkills(incident);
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
