import { TriangleAlert } from 'lucide-react';
import { use, type ReactNode } from 'react';
import { StatusContext } from '../engine/status.ts';
import { shortPath } from '../paths.ts';

export function BrokenSettings(): ReactNode {
  const problem = use(StatusContext).value?.settingsProblem;
  if (!problem) return null;
  return (
    <section className="warning" role="alert">
      <TriangleAlert className="caution" />
      <div>
        <p>{problem.message}</p>
        <code>{shortPath(problem.path)}</code>
      </div>
    </section>
  );
}
