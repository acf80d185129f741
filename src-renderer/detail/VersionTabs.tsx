import type { ReactNode } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { create } from 'zustand';
import type { VersionText } from '../../src-shared/api/views.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { Changes } from './Changes.tsx';
import { Compare } from './Compare.tsx';
import './detail.css';

/** The tab stays as the user steps from one version to the next. */
const useTab = create<{ readonly tab: string | number }>(() => ({ tab: 'changes' }));

export function VersionTabs({ shown, from }: { shown: VersionText; from?: Id }): ReactNode {
  const selected = useTab((state) => state.tab);
  return (
    <Tabs className="tabs" selectedKey={selected} onSelectionChange={(tab) => useTab.setState({ tab })}>
      <TabList aria-label="Ways to read this version">
        <Tab id="changes">Changes</Tab>
        <Tab id="text">Full text</Tab>
        <Tab id="compare">Compare</Tab>
      </TabList>
      <TabPanel id="changes">
        <Changes from={from} to={shown.version.id} />
      </TabPanel>
      <TabPanel id="text">
        <FullText {...shown} />
      </TabPanel>
      <TabPanel id="compare">
        <Compare shown={shown} />
      </TabPanel>
    </Tabs>
  );
}

function FullText({ version, text, truncated }: VersionText): ReactNode {
  if (version.sha256 === null)
    return <p className="muted">The file was deleted here. Its earlier versions are kept.</p>;
  if (text === '') return <p className="muted">The file is empty.</p>;
  return (
    <div className="sheet">
      <div className="memory-text full-text" dir="auto">
        {text}
      </div>
      {truncated && (
        <p className="sheet-note">This file is very long, so only its start is shown. All of it is kept.</p>
      )}
    </div>
  );
}
