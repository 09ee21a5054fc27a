// A rule against files that import each other in a circle. It counts imports of types too, which `import-x/no-cycle` ignores.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import ts from 'typescript';

const ENDINGS = ['.ts', '.tsx', '/index.ts', '/index.tsx'];
/** An editor keeps the linter running while files change. */
const CACHE_MS = 30_000;

const importsByFile = new Map();
let cachedAt = 0;

/** The project's own files that this text imports or re-exports, each with the position of its name. */
function importsIn(file, text) {
  return ts.preProcessFile(text).importedFiles.flatMap(({ fileName, pos }) => {
    if (!fileName.startsWith('.')) return [];
    const base = resolve(dirname(file), fileName.replace(/\.(js|tsx?)$/, ''));
    const target = ENDINGS.map((ending) => resolve(base + ending)).find(existsSync);
    return target ? { target, pos } : [];
  });
}

/** The files along a chain of imports from `file` to `goal`, if there is one that avoids those in `seen`. */
function chainOfImports(file, goal, seen) {
  if (file === goal) return [file];
  if (seen.has(file)) return undefined;
  seen.add(file);
  if (!importsByFile.has(file)) importsByFile.set(file, importsIn(file, readFileSync(file, 'utf8')));
  for (const { target } of importsByFile.get(file)) {
    const rest = chainOfImports(target, goal, seen);
    if (rest) return [file, ...rest];
  }
  return undefined;
}

const noCycle = {
  create: ({ filename, cwd, sourceCode, report }) => ({
    Program() {
      if (Date.now() - cachedAt > CACHE_MS) {
        importsByFile.clear();
        cachedAt = Date.now();
      }
      const file = resolve(cwd, filename);
      const seen = new Set();
      for (const { target, pos } of importsIn(file, sourceCode.text)) {
        const cycle = chainOfImports(target, file, seen)?.map((each) => relative(dirname(file), each));
        if (cycle)
          report({
            loc: sourceCode.getLocFromIndex(pos),
            message: `This import comes back: ${cycle.join(' > ')}`,
          });
      }
    },
  }),
};

export const noCycles = {
  files: ['{src,migrations,console}/**/*.{ts,tsx}'],
  plugins: { local: { rules: { 'no-cycle': noCycle } } },
  rules: { 'local/no-cycle': 'error' },
};
