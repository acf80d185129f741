import { Fragment, useContext, type ReactNode } from 'react';
import { StatusContext } from '../engine/status.ts';

/** Draws its children anew when something is forgotten, so that no answer which they hold still shows it. */
export function Afresh({ children }: { children: ReactNode }): ReactNode {
  return <Fragment key={useContext(StatusContext).value?.storage.forgettings ?? 0}>{children}</Fragment>;
}
