import type { ReactNode } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import type { ProjectFolders } from '../../src-shared/domain/memory.ts';
import { NoteList } from './NoteList.tsx';
import { useMemory } from './store.ts';
import { WhatLoads } from './WhatLoads.tsx';
import '../detail/text.css';

export const EVERYWHERE = 'For all projects';

export function EverywherePage(): ReactNode {
  return (
    <article className="detail">
      <header>
        <h2>{EVERYWHERE}</h2>
        <p className="muted">Memory, skills and other files that are not tied to one project.</p>
      </header>
      <NoteList />
    </article>
  );
}

export function ProjectPage({ project }: { project: ProjectFolders }): ReactNode {
  const tab = useMemory((state) => state.tab) ?? 'notes';
  const { id, name, product, folders, instructions } = project;
  const [first] = folders;
  const nowhere = product === 'cowork' ? 'No folder is attached to it.' : 'Its folder was not found on this computer.';
  return (
    <article className="detail">
      <header>
        <p className="eyebrow">{product === 'cowork' ? 'Cowork project' : 'Claude Code project'}</p>
        <h2 dir="auto">{name}</h2>
        <p className="muted">{first?.shortPath ?? nowhere}</p>
      </header>
      {instructions.trim() && (
        <section className="stack" aria-label="Instructions">
          <h3 className="label">Instructions</h3>
          <div className="sheet">
            <div className="memory-text full-text" dir="auto">
              {instructions}
            </div>
          </div>
        </section>
      )}
      {product === 'code' && first ? (
        <Tabs
          className="tabs"
          selectedKey={tab}
          onSelectionChange={(key) => useMemory.setState({ tab: key === 'loads' ? key : 'notes' })}
        >
          <TabList aria-label="Ways to see this project">
            <Tab id="notes">Notes</Tab>
            <Tab id="loads">What loads here</Tab>
          </TabList>
          <TabPanel id="notes">
            <NoteList project={id} />
          </TabPanel>
          <TabPanel id="loads">
            <WhatLoads project={id} folders={folders} first={first} />
          </TabPanel>
        </Tabs>
      ) : (
        <NoteList project={id} />
      )}
    </article>
  );
}
