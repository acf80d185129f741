import { useState, type ReactNode } from 'react';
import type { ProjectFolders } from '../../src-shared/domain/memory.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { isTaskSkill } from '../../src-shared/domain/skills.ts';
import { Button } from '../controls/Button.tsx';
import { DetailPane, ListPane } from '../controls/panes.tsx';
import { Loaded } from '../controls/states.tsx';
import { DraftList } from '../editing/DraftList.tsx';
import { call } from '../engine/call.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { attempt } from '../repair/toast.ts';
import { DayBar } from './DayBar.tsx';
import { MapOfStores } from './MapOfStores.tsx';
import { NotePage } from './NotePage.tsx';
import { PastNotePage } from './PastNotePage.tsx';
import { PlaceList } from './PlaceList.tsx';
import { EverywherePage, EVERYWHERE, ProjectPage } from './ProjectPage.tsx';
import { useMemory } from './store.ts';
import { ChosenFolder } from './WhatLoads.tsx';
import '../detail/detail.css';
import './memory.css';

async function chooseFolder(): Promise<void> {
  const chosen = await call('loadsInChosenFolder', {});
  if (chosen) useMemory.setState({ chosen });
}

interface OpenNoteProps {
  readonly file: Id;
  readonly day: string | undefined;
  readonly project: ProjectFolders | undefined;
}

function OpenNote({ file, day, project }: OpenNoteProps): ReactNode {
  const back = project?.name ?? EVERYWHERE;
  const answer = useAnswer('files', { filter: { file } });
  const hasDraft = useAnswer('filesWithDrafts', {}).value?.some(({ id }) => id === file);
  // A note that is deleted while it is open or has a draft keeps its page, which may hold an edit.
  const [wasPresent, setPresent] = useState(false);
  const isPresent = hasDraft || answer.value?.some((each) => each.sha256 !== null || isTaskSkill(each));
  if (isPresent && !day && !wasPresent) setPresent(true);
  if (day) return <PastNotePage file={file} day={day} back={back} />;
  return (
    <Loaded answer={answer}>
      {() =>
        wasPresent ? <NotePage file={file} from={project} back={back} /> : <PastNotePage file={file} back={back} />
      }
    </Loaded>
  );
}

export function MemoryView(): ReactNode {
  const answer = useAnswer('projectFolders', {});
  const { place, note, chosen, day } = useMemory();
  const project = answer.value?.find(({ id }) => id === place);

  function page(): ReactNode {
    if (chosen) return <ChosenFolder loading={chosen} />;
    if (note !== undefined) return <OpenNote file={note} day={day} project={project} />;
    if (project) return <ProjectPage project={project} />;
    return place === 'everywhere' ? <EverywherePage /> : <MapOfStores />;
  }

  return (
    <div className="memory-view">
      <ListPane
        title="Memory"
        tools={
          <Button look="quiet" onPress={() => attempt(chooseFolder)}>
            Check a folder…
          </Button>
        }
      >
        <Loaded answer={answer}>{(projects) => <PlaceList projects={projects} />}</Loaded>
        <DraftList />
      </ListPane>
      <div className="memory-page">
        {!chosen && (place !== 'map' || note !== undefined) && <DayBar day={day} />}
        <DetailPane key={`${place} ${note}`}>{page()}</DetailPane>
      </div>
    </div>
  );
}
