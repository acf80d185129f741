// A tray app that does nothing: an icon, an empty window at launch, and another when its notification is clicked.
import path from 'node:path';
import { app, BrowserWindow, Menu, Notification, Tray } from 'electron';

const kept = [];

function openWindow() {
  const window = new BrowserWindow({ width: 1180, height: 760, show: false });
  window.once('ready-to-show', () => window.show());
  void window.loadFile(path.join(import.meta.dirname, 'empty.html'));
}

function notify() {
  const notification = new Notification({ title: 'Bare app' }).on('click', openWindow);
  kept.push(notification);
  notification.show();
}

function start() {
  const tray = new Tray(path.join(import.meta.dirname, '../../../assets/tray/watching.png'));
  tray.setContextMenu(Menu.buildFromTemplate([{ role: 'quit' }]));
  kept.push(tray);
  openWindow();
}

// With a listener the app outlives its window.
app.on('window-all-closed', () => process.env.BENCH_NOTIFY && notify());
void app.whenReady().then(start);
