// Renders assets/source/*.svg to the files that each system wants. Runs as an Electron app: `npm run icons`.
import fs from 'node:fs';
import path from 'node:path';
import { app, BrowserWindow } from 'electron';

const ASSETS = path.join(import.meta.dirname, '../assets');
const ICO_SIZES = [16, 20, 24, 32, 48];

/** Mid-tones, since Windows and Linux do not tell an icon whether its panel is light or dark. */
const TRAY_COLOURS = {
  watching: '#6b7cf5',
  attention: '#e5484d',
  'desktop-closed': '#c27c0e',
  'not-watching': '#85888f',
};

/** Runs in the page. */
async function rasterise(svg, size) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = Object.assign(document.createElement('canvas'), { width: size, height: size });
  canvas.getContext('2d').drawImage(image, 0, 0, size, size);
  return canvas.toDataURL().split(',')[1];
}

/** An ICO file is a header, a 16-byte entry for each size, and then the PNGs. */
function ico(pngs) {
  const directory = Buffer.alloc(6 + 16 * pngs.length);
  directory.writeUInt16LE(1, 2);
  directory.writeUInt16LE(pngs.length, 4);
  let offset = directory.length;
  pngs.forEach((png, index) => {
    const entry = directory.subarray(6 + 16 * index);
    entry.fill(ICO_SIZES[index], 0, 2);
    entry.writeUInt16LE(1, 4);
    entry.writeUInt16LE(32, 6);
    entry.writeUInt32LE(png.length, 8);
    entry.writeUInt32LE(offset, 12);
    offset += png.length;
  });
  return Buffer.concat([directory, ...pngs]);
}

async function renderAll() {
  const page = new BrowserWindow({ show: false, webPreferences: { offscreen: true } });
  await page.loadURL('about:blank');

  async function png(name, size, colour = '#000') {
    const svg = fs.readFileSync(path.join(ASSETS, 'source', `${name}.svg`), 'utf8').replaceAll('currentColor', colour);
    const call = `(${rasterise.toString()})(${JSON.stringify(svg)}, ${size})`;
    return Buffer.from(await page.webContents.executeJavaScript(call), 'base64');
  }
  const save = (name, bytes) => fs.writeFileSync(path.join(ASSETS, name), bytes);

  fs.mkdirSync(path.join(ASSETS, 'tray'), { recursive: true });
  save('icon.png', await png('app', 512));
  for (const [state, colour] of Object.entries(TRAY_COLOURS)) {
    save(`tray/${state}Template.png`, await png(state, 16));
    save(`tray/${state}Template@2x.png`, await png(state, 32));
    save(`tray/${state}.png`, await png(state, 48, colour));
    save(`tray/${state}.ico`, ico(await Promise.all(ICO_SIZES.map((size) => png(state, size, colour)))));
  }
}

app.disableHardwareAcceleration();
app
  .whenReady()
  .then(renderAll)
  .then(() => app.exit(0))
  .catch((error) => {
    console.error(error);
    app.exit(1);
  });
