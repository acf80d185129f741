import type { ComponentType, ReactNode } from 'react';
import { Fold } from '../controls/Fold.tsx';
import { MovingSection } from '../moving/offers.tsx';
import { AdvancedSection } from './AdvancedSection.tsx';
import { AppearanceSection } from './AppearanceSection.tsx';
import { BackupSection } from './BackupSection.tsx';
import { BrokenSettings } from './BrokenSettings.tsx';
import { ClaudeCodeSection } from './ClaudeCodeSection.tsx';
import { DesktopSection } from './DesktopSection.tsx';
import { FilesSection } from './FilesSection.tsx';
import { GeneralSection } from './GeneralSection.tsx';
import { NotificationsSection } from './NotificationsSection.tsx';
import { ProjectsSection } from './ProjectsSection.tsx';
import { StorageSection } from './StorageSection.tsx';
import './settings.css';

const SECTIONS: readonly { readonly title: string; readonly Content: ComponentType }[] = [
  { title: 'General', Content: GeneralSection },
  { title: 'Notifications', Content: NotificationsSection },
  { title: 'When the Claude app is closed', Content: DesktopSection },
  { title: 'Claude Code', Content: ClaudeCodeSection },
  { title: 'Projects', Content: ProjectsSection },
  { title: 'Other files', Content: FilesSection },
  { title: 'Appearance', Content: AppearanceSection },
  { title: 'Storage', Content: StorageSection },
  { title: 'Backup', Content: BackupSection },
  { title: 'From another computer', Content: MovingSection },
];

export function SettingsView(): ReactNode {
  return (
    <div className="settings">
      <h1>Settings</h1>
      <BrokenSettings />
      {SECTIONS.map(({ title, Content }) => (
        <section key={title} aria-label={title}>
          <h2 className="label">{title}</h2>
          <div className="settings-group">
            <Content />
          </div>
        </section>
      ))}
      <section aria-label="Advanced">
        <Fold title="Advanced">
          <div className="settings-group">
            <AdvancedSection />
          </div>
        </Fold>
      </section>
    </div>
  );
}
