import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const here = dirname(fileURLToPath(import.meta.url));

// The service serves exactly these four files, by name.
await build({
  absWorkingDir: here,
  entryPoints: ['index.html', 'icon.svg', 'main.tsx', 'main.css'],
  outdir: join(here, '..', 'dist', 'console'),
  loader: { '.html': 'copy', '.svg': 'copy' },
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
  logLevel: 'warning',
});
