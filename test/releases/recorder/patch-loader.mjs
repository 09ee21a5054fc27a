// Loaded into a replica before its own code. See patches.ts.
import Module from 'node:module';
import { basename } from 'node:path';

const patches = JSON.parse(process.env.RECORDER_PATCHES);
const compile = Module.prototype._compile;

Module.prototype._compile = function (original, path, ...rest) {
  let source = original;
  for (const { file, pattern, replacement } of patches) {
    if (file !== basename(path) || path.includes('node_modules')) continue;
    if (!new RegExp(pattern).test(source))
      throw new Error(`${path} no longer has ${pattern}. See patches.ts.`);
    source = source.replace(new RegExp(pattern, 'g'), replacement);
  }
  return compile.call(this, source, path, ...rest);
};
