// chokidar as it comes, on whole folders.
import { watch } from 'chokidar';

watch(process.argv.slice(2), { ignoreInitial: true }).on('ready', () =>
  console.log(JSON.stringify({ event: 'ready' })),
);
