import { join } from 'node:path';

/** For `NODE_OPTIONS` of a process that may start an embedded database. */
export const UNOPTIMIZED_WASM = `--require ${JSON.stringify(join(__dirname, 'unoptimized-wasm.js'))}`;
