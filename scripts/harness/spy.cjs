// Loaded into the main process before the app. Electron has no way to read a tray or a notification back, so
// this notes what it is given and passes it on. Only what would open another program is held back.
const { dialog, Notification, shell, Tray } = require('electron');

const seen = { icon: '', menu: null, notifications: new Set(), everShown: 0, opened: [], dialogs: [] };
globalThis.seen = seen;

function before(prototype, method, note) {
  const original = prototype[method];
  prototype[method] = function (...args) {
    note(this, ...args);
    return original.apply(this, args);
  };
}

before(Tray.prototype, 'setImage', (_tray, icon) => (seen.icon = icon));
before(Tray.prototype, 'setContextMenu', (_tray, menu) => (seen.menu = menu));
before(Notification.prototype, 'close', (notification) => seen.notifications.delete(notification));
before(Notification.prototype, 'show', (notification) => {
  seen.notifications.add(notification);
  seen.everShown++;
});

// While `isDown`, each engine thread is ended as it starts, so that a test can look at the app without one.
const engine = { thread: null, isDown: false };
globalThis.engine = engine;
process.on('worker', (thread) => {
  engine.thread = thread;
  if (engine.isDown) void thread.terminate();
});

shell.openExternal = async (url) => void seen.opened.push(url);
shell.openPath = async (file) => (seen.opened.push(file), '');
shell.showItemInFolder = (file) => void seen.opened.push(file);
dialog.showMessageBox = async ({ detail }) => void seen.dialogs.push(detail);
