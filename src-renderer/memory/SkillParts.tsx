/** What the page of a skill's file has beyond a note's. */
import { useState, type ReactNode } from 'react';
import { Link } from 'react-aria-components';
import type { SavedSkills, Skill } from '../../src-shared/domain/memory.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { Button } from '../controls/Button.tsx';
import { Warning } from '../controls/Warning.tsx';
import { call } from '../engine/call.ts';
import { shortPath } from '../paths.ts';
import { attempt } from '../repair/toast.ts';
import { CopyToClaudeCode, SaveToFolder } from './SkillCopies.tsx';
import { openNote } from './store.ts';

interface Props {
  readonly skill: Skill;
  /** The file that is open. */
  readonly file: Id;
}

export function SkillFiles({ skill, file }: Props): ReactNode {
  if (skill.files.length < 2) return null;
  return (
    <section className="skill-files" aria-label="Files of the skill">
      {skill.files.map(({ id, name }) =>
        id === file ? (
          <strong key={id} aria-current="page">
            <bdi>{name}</bdi>
          </strong>
        ) : (
          <Link key={id} className="note-link" onPress={() => openNote(id)}>
            <bdi>{name}</bdi>
          </Link>
        ),
      )}
    </section>
  );
}

export function ShareSkill({ skill, file, onClose }: Props & { readonly onClose: () => void }): ReactNode {
  const [saved, setSaved] = useState<SavedSkills | null>(null);

  async function saveZip(): Promise<void> {
    const zip = await call('saveSkillsToChosenFolder', { files: [file], asZip: true });
    if (zip) setSaved(zip);
  }

  return (
    <section className="stack share" aria-label="Share with both">
      {skill.isOfTask && (
        <>
          <h3 className="label">For Claude Code</h3>
          <p className="muted">The skill is copied into Claude Code’s own skills, for all your projects.</p>
          <div className="actions">
            <CopyToClaudeCode files={[file]} look="primary" />
          </div>
        </>
      )}
      <h3 className="label">{skill.isOfTask ? 'For every Cowork task' : 'For Cowork'}</h3>
      <p className="muted">Cowork takes its skills from your Claude account, so you upload this one yourself.</p>
      <ol className="steps">
        <li>{saved ? `Saved as ${saved.paths.map(shortPath).join(', ')}.` : 'Save the skill as a zip file.'}</li>
        <li>In the Claude desktop app, open Customize, then Skills, and upload that file.</li>
        <li>Start a new task. Later changes here do not reach the uploaded copy.</li>
      </ol>
      {saved?.warnings.map((warning) => (
        <Warning key={warning}>{warning}</Warning>
      ))}
      <div className="actions">
        {/* oxlint-disable-next-line jsx-a11y/no-autofocus -- it takes the place of the button that had the focus */}
        <Button autoFocus look={skill.isOfTask || saved ? 'plain' : 'primary'} onPress={() => attempt(saveZip)}>
          Save as a zip…
        </Button>
        {saved && <Button onPress={() => attempt(() => call('openDesktop', {}))}>Open Claude</Button>}
        <Button look="quiet" onPress={onClose}>
          Close
        </Button>
      </div>
    </section>
  );
}

export function TaskSkillOffer({ skill, file }: Props): ReactNode {
  return (
    <section className="stack" aria-label="Keep this skill">
      <p>
        {skill.isGone
          ? 'This skill was made in a Cowork task, and is no longer there. Stillkept has kept its text files.'
          : 'This skill was made in a Cowork task, and goes when that task is deleted. A copy lasts.'}
      </p>
      <div className="actions">
        <CopyToClaudeCode files={[file]} look="primary" />
        <SaveToFolder files={[file]} />
      </div>
    </section>
  );
}
