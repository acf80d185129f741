// Loaded into the main process before the app. It times a notification's click to the paint, and closes each window.
const events = require('node:events');
const { setTimeout: sleep } = require('node:timers/promises');
const { app, Notification } = require('electron');

const FIRST_WINDOW_OPEN_MS = 4000;
const say = (event) => console.log(JSON.stringify(event));
let clickedAt = null;

const show = Reflect.get(Notification.prototype, 'show');
Notification.prototype.show = function () {
  this.prependListener('click', () => (clickedAt = performance.now()));
  show.call(this);
};

/** Runs in the page. A frame has been drawn when the one after it begins. */
async function untilPainted(selector) {
  const frame = () => new Promise((resolve) => requestAnimationFrame(resolve));
  do await frame();
  while (!document.querySelector(selector));
  await frame();
}

async function follow(window) {
  const isOpenedByClick = clickedAt !== null;
  const shown = events.once(window, 'show');
  await events.once(window.webContents, 'dom-ready');
  // What a window paints before the click, while it is hidden, does not count.
  if (!isOpenedByClick) await shown;
  const selector = clickedAt === null ? 'body' : process.env.BENCH_SELECTOR;
  await window.webContents.executeJavaScript(`(${untilPainted.toString()})(${JSON.stringify(selector)})`);
  await shown;
  if (clickedAt === null) await sleep(FIRST_WINDOW_OPEN_MS);
  else say({ event: 'painted', ms: performance.now() - clickedAt });
  clickedAt = null;
  window.once('closed', () => say({ event: 'closed' }));
  window.close();
}

app.on('browser-window-created', (_event, window) => void follow(window));
