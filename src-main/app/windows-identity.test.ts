import { expect, test, vi } from 'vitest';
import { identifyToWindows } from './windows-identity.ts';

function identify(isPackaged: boolean) {
  const app = {
    isPackaged,
    getPath: () => 'C:\\Roaming',
    getAppPath: () => 'C:\\my apps\\stillkept',
    setAppUserModelId: vi.fn<(id: string) => void>(),
    setToastActivatorCLSID: vi.fn<(id: string) => void>(),
  };
  const shell = { writeShortcutLink: vi.fn<() => boolean>() };
  identifyToWindows({ app, shell, executable: 'C:\\electron.exe', icon: 'C:\\icon.ico' });
  return { ...app, ...shell };
}

test('from npm, the Start Menu link starts Stillkept, and has the ids for which Electron keeps it', () => {
  const { writeShortcutLink, setAppUserModelId, setToastActivatorCLSID } = identify(false);
  expect(writeShortcutLink).toHaveBeenCalledWith(
    'C:\\Roaming\\Microsoft\\Windows\\Start Menu\\Programs\\Stillkept.lnk',
    'create',
    expect.objectContaining({
      target: 'C:\\electron.exe',
      args: '"C:\\my apps\\stillkept"',
      appUserModelId: setAppUserModelId.mock.calls[0][0],
      toastActivatorClsid: setToastActivatorCLSID.mock.calls[0][0],
    }),
  );
});

test('the installer’s link is left alone', () => {
  const { writeShortcutLink, setAppUserModelId } = identify(true);
  expect(setAppUserModelId).toHaveBeenCalledWith('app.stillkept');
  expect(writeShortcutLink).not.toHaveBeenCalled();
});
