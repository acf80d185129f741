import type { ReactNode } from 'react';
import { ListBox, ListBoxItem } from 'react-aria-components';
import type { Id, IncidentFile } from '../../src-shared/domain/model.ts';
import { fileTitle } from '../../src-shared/wording/phrases.ts';
import { LineCounts } from '../detail/LineCounts.tsx';

interface Props {
  readonly files: readonly IncidentFile[];
  readonly chosen: IncidentFile;
  readonly onChoose: (after: Id) => void;
}

export function IncidentFiles({ files, chosen, onChoose }: Props): ReactNode {
  return (
    <ListBox
      className="boxed-list incident-files"
      aria-label="Affected files"
      items={files}
      selectionMode="single"
      selectionBehavior="replace"
      disallowEmptySelection
      selectedKeys={[chosen.after]}
      onSelectionChange={([key]) => onChoose(Number(key))}
    >
      {({ after, file, lostCount, linesBack, returnedLines }) => (
        <ListBoxItem id={after} textValue={fileTitle(file)}>
          <span className="clip" dir="auto">
            {fileTitle(file)}
          </span>
          <span className="row-figure">
            <LineCounts added={returnedLines.length} removed={lostCount - linesBack.length} isLoss />
          </span>
        </ListBoxItem>
      )}
    </ListBox>
  );
}
