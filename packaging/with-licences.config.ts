// The app's build, with the licences of the bundled libraries written beside each bundle.
import { mergeConfig } from 'vite';
import config from '../electron.vite.config.ts';

const withLicences = { build: { license: { fileName: 'LICENCES.md' } } };

export default mergeConfig(config, { main: withLicences, renderer: withLicences });
