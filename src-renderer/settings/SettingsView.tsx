import type { ComponentType, ReactNode } from 'react';
import { StorageSection } from './StorageSection.tsx';
import './settings.css';

const SECTIONS: readonly { readonly title: string; readonly Content: ComponentType }[] = [
  { title: 'Storage', Content: StorageSection },
];

export function SettingsView(): ReactNode {
  return (
    <div className="settings">
      <h1>Settings</h1>
      {SECTIONS.map(({ title, Content }) => (
        <section key={title} aria-label={title}>
          <h2 className="label">{title}</h2>
          <div className="settings-group">
            <Content />
          </div>
        </section>
      ))}
    </div>
  );
}
