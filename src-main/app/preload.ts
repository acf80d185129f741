import { contextBridge, ipcRenderer } from 'electron';
import type { Bridge, WindowEvent } from '../../src-shared/api/methods.ts';
import { CHANNEL } from './channel.ts';

const bridge: Bridge = {
  call: (name, input) => ipcRenderer.invoke(CHANNEL, name, input),
  // The IPC event stays here: it would hand `ipcRenderer` to the page.
  onEvent: (listener) => void ipcRenderer.on(CHANNEL, (_ipc, event: WindowEvent) => listener(event)),
};

contextBridge.exposeInMainWorld('stillkept', bridge);
