import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

const license = { fileName: 'LICENCES.md' };

// Every library is bundled, so neither the npm package nor the packaged app carries node_modules.
export default defineConfig({
  main: {
    build: {
      license,
      externalizeDeps: false,
      rollupOptions: {
        input: {
          index: 'src-main/index.ts',
          cli: 'src-main/cli/main.ts',
          plugin: 'src-main/plugin/main.ts',
          'look-up': 'src-main/plugin/look-up.ts',
          'engine-thread': 'src-main/engine/thread.ts',
          'backup-thread': 'src-main/engine/backup/backup-thread.ts',
          'watch-thread': 'src-main/watch/thread.ts',
        },
        output: {
          // One flat folder: a thread is started by its name beside whichever chunk starts it.
          chunkFileNames: '[name]-[hash].js',
          // Each thread keeps its source in memory, at two bytes a character if a file has even one beyond Latin-1.
          charset: 'ascii',
          minify: { compress: false, mangle: false, codegen: { removeWhitespace: false } },
          comments: false,
        },
      },
    },
  },
  preload: {
    build: {
      externalizeDeps: false,
      // A sandboxed preload script cannot be an ES module.
      rollupOptions: { input: { index: 'src-main/app/preload.ts' }, output: { format: 'cjs' } },
    },
  },
  renderer: {
    root: 'src-renderer',
    plugins: [react()],
    // The page is read from disk, so its size costs no download.
    build: { license, minify: true, chunkSizeWarningLimit: 2000, rollupOptions: { input: 'src-renderer/index.html' } },
  },
});
