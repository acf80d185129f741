import fs from 'node:fs';
import path from 'node:path';
import { packageFolder } from '../../bin/runtime.js';

/**
 * `npm install --global GIT_URL` prepares its clone with a second npm, which inherits `--global` and so replaces the
 * install's folder with a link to the clone. The package would be unpacked through that link, and deleted with the clone.
 */
export function undoLinkToClone() {
  const { _PACOTE_NO_PREPARE_: isClone, npm_config_global_prefix: prefix } = process.env;
  if (!isClone || !prefix) return;
  const installed = path.join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/stillkept');
  if (!fs.existsSync(installed) || !fs.lstatSync(installed).isSymbolicLink()) return;
  if (fs.realpathSync(installed) !== fs.realpathSync(packageFolder)) return;
  fs.unlinkSync(installed);
  fs.mkdirSync(installed);
}
