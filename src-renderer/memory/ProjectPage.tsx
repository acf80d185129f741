import { lazy, Suspense, type ReactNode } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import type { ProjectFolders } from '../../src-shared/domain/memory.ts';
import { ProjectNotes } from './ProjectNotes.tsx';
import { useMemory } from './store.ts';
import { WhatLoads } from './WhatLoads.tsx';
import '../detail/text.css';

// The layout library is needed only by those who open the graph.
const LinkGraph = lazy(async () => ({ default: (await import('./LinkGraph.tsx')).LinkGraph }));

export const EVERYWHERE = 'For all projects';

export function EverywherePage(): ReactNode {
  return (
    <article className="detail">
      <header>
        <h2>{EVERYWHERE}</h2>
        <p className="muted">Memory, skills and other files that are not tied to one project.</p>
      </header>
      <ProjectNotes />
    </article>
  );
}

export function ProjectPage({ project }: { project: ProjectFolders }): ReactNode {
  const { tab = 'notes', day } = useMemory();
  const { id, name, product, folders, instructions } = project;
  const [first] = folders;
  const showsLoads = product === 'code' && first !== undefined && !day;
  const nowhere = product === 'cowork' ? 'No folder is attached to it.' : 'Stillkept does not know its folder.';
  return (
    <article className="detail">
      <header>
        <p className="eyebrow">{product === 'cowork' ? 'Cowork project' : 'Claude Code project'}</p>
        <h2 dir="auto">{name}</h2>
        <p className="muted">{first?.shortPath ?? nowhere}</p>
      </header>
      <Tabs
        className="tabs"
        selectedKey={tab === 'loads' && !showsLoads ? 'notes' : tab}
        onSelectionChange={(key) => useMemory.setState({ tab: key === 'loads' || key === 'links' ? key : 'notes' })}
      >
        <TabList aria-label="Ways to see this project">
          <Tab id="notes">Notes</Tab>
          <Tab id="links">Links</Tab>
          {showsLoads && <Tab id="loads">What loads here</Tab>}
        </TabList>
        <TabPanel id="notes">
          <ProjectNotes project={id} instructions={instructions} />
        </TabPanel>
        <TabPanel id="links">
          <Suspense>
            <LinkGraph project={id} />
          </Suspense>
        </TabPanel>
        {showsLoads && (
          <TabPanel id="loads">
            <WhatLoads project={id} folders={folders} first={first} />
          </TabPanel>
        )}
      </Tabs>
    </article>
  );
}
