import type { ReactNode } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import type { FilePreview } from '../../src-shared/api/views.ts';
import { Fold } from '../controls/Fold.tsx';
import { DiffSheet } from '../detail/DiffSheet.tsx';
import { Lines } from '../detail/Lines.tsx';
import { shortPath } from '../paths.ts';
import '../detail/detail.css';

const FILE_ACTIONS: Readonly<Record<FilePreview['action'], string>> = {
  create: 'will be created',
  replace: 'will change',
  delete: 'will be deleted',
};

/** What a repair would do to one file. */
export function FileChange({ file, isFolded }: { file: FilePreview; isFolded: boolean }): ReactNode {
  if (isFolded) {
    return (
      <Fold title={`${file.name} ${FILE_ACTIONS[file.action]}`}>
        <NewText file={file} />
      </Fold>
    );
  }
  return (
    <div className="stack file-change">
      <p title={file.path}>
        <strong dir="auto">{file.name}</strong> <span className="muted">{FILE_ACTIONS[file.action]}</span>
      </p>
      {file.realPath && (
        <p className="muted">
          Through a link, the file that is written is <code>{shortPath(file.realPath)}</code>
        </p>
      )}
      <Lines title="Newer text that would be discarded" kind="lost" lines={file.discards} />
      <NewText file={file} />
    </div>
  );
}

function NewText({ file: { action, diff, text } }: { file: FilePreview }): ReactNode {
  if (action !== 'replace') return <DiffSheet diff={diff} />;
  return (
    <Tabs className="tabs">
      <TabList aria-label="Ways to read the result">
        <Tab id="changes">Changes</Tab>
        <Tab id="text">The file afterwards</Tab>
      </TabList>
      <TabPanel id="changes">
        <DiffSheet diff={diff} />
      </TabPanel>
      <TabPanel id="text">
        <div className="sheet memory-text full-text" dir="auto">
          {text}
        </div>
      </TabPanel>
    </Tabs>
  );
}
