import type { ReactNode } from 'react';
import { DetailPane, ListPane } from '../controls/panes.tsx';
import { Loaded } from '../controls/states.tsx';
import { useAnswer } from '../engine/useAnswer.ts';
import { MapOfStores } from './MapOfStores.tsx';
import { NotePage } from './NotePage.tsx';
import { PlaceList } from './PlaceList.tsx';
import { EverywherePage, EVERYWHERE, ProjectPage } from './ProjectPage.tsx';
import { useMemory } from './store.ts';
import '../detail/detail.css';
import './memory.css';

export function MemoryView(): ReactNode {
  const answer = useAnswer('projectFolders', {});
  const { place, note } = useMemory();
  const project = answer.value?.find(({ id }) => id === place);

  function page(): ReactNode {
    if (note !== undefined) return <NotePage file={note} from={project} back={project?.name ?? EVERYWHERE} />;
    if (project) return <ProjectPage project={project} />;
    return place === 'everywhere' ? <EverywherePage /> : <MapOfStores />;
  }

  return (
    <div className="memory-view">
      <ListPane title="Memory">
        <Loaded answer={answer}>{(projects) => <PlaceList projects={projects} />}</Loaded>
      </ListPane>
      <DetailPane key={`${place} ${note}`}>{page()}</DetailPane>
    </div>
  );
}
