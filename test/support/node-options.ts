import { join } from 'node:path';

/** For `NODE_OPTIONS` of a process whose embedded database lives for seconds. */
export const UNOPTIMIZED_WASM = `--require ${JSON.stringify(join(__dirname, 'unoptimized-wasm.js'))}`;
