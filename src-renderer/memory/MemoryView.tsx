import type { ReactNode } from 'react';
import { Button } from '../controls/Button.tsx';
import { DetailPane, ListPane } from '../controls/panes.tsx';
import { Loaded } from '../controls/states.tsx';
import { DraftList } from '../editing/DraftList.tsx';
import { call } from '../engine/call.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { attempt } from '../repair/toast.ts';
import { MapOfStores } from './MapOfStores.tsx';
import { NotePage } from './NotePage.tsx';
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

export function MemoryView(): ReactNode {
  const answer = useAnswer('projectFolders', {});
  const { place, note, chosen } = useMemory();
  const project = answer.value?.find(({ id }) => id === place);

  function page(): ReactNode {
    if (chosen) return <ChosenFolder loading={chosen} />;
    if (note !== undefined) return <NotePage file={note} from={project} back={project?.name ?? EVERYWHERE} />;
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
      <DetailPane key={`${place} ${note}`}>{page()}</DetailPane>
    </div>
  );
}
