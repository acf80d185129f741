import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import './controls.css';

export function Warning({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="warning">
      <TriangleAlert className="caution" />
      {children}
    </p>
  );
}
