import { fileURLToPath } from 'node:url';

const at = (path) => fileURLToPath(new URL(path, import.meta.url));

export default {
  root: at('.'),
  cacheDir: at('../../node_modules/.vite'),
  resolve: {
    alias: {
      '@app/client': at('../../libs/client/src/index.ts'),
      '@app/duration': at('../../libs/duration/src/index.ts'),
    },
  },
  build: {
    outDir: at('../../dist/console'),
    emptyOutDir: true,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
    license: { fileName: 'assets/licenses.md' },
    // The libraries mark their files "use client", which means nothing without server rendering.
    rolldownOptions: { onwarn: (warning, warn) => warning.code === 'MODULE_LEVEL_DIRECTIVE' || warn(warning) },
  },
  server: { proxy: { '^/(v1|admin|docs|openapi)': process.env.SHOOTKEEPER_URL ?? 'http://127.0.0.1:3000' } },
};
