// Jest loads every module anew in a sandbox for each test file, and the service takes seconds to load and to warm up.
// This runtime runs them outside the sandbox, so that a worker loads the service and its libraries once.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath, URL } from 'node:url';
import { expect } from 'expect';
import Runtime from 'jest-runtime';
import { addHook } from 'pirates';

const TESTS = fileURLToPath(new URL('..', import.meta.url));
const KEPT = fileURLToPath(new URL('kept/', import.meta.url));
const GLOBALS = ['describe', 'it', 'beforeAll', 'beforeEach', 'afterEach', 'afterAll', 'jest'];
const require = createRequire(import.meta.url);

/**
 * Jest tells concurrent tests apart by an async context, and ours run one at a time. Each file would leave one more
 * context behind, which every promise of the worker then pays for.
 */
class LatestContext {
  #store;
  run = (store, work) => ((this.#store = store), work());
  getStore = () => this.#store;
}

export default class LoadOnce extends Runtime {
  #transformer;
  #testPath;
  #unhook;
  #staysInSandbox;

  constructor(...parameters) {
    super(...parameters);
    [, , , this.#transformer, , , this.#testPath] = parameters;
    // Jest fakes only the sandbox's timers.
    this.#staysInSandbox = readFileSync(this.#testPath, 'utf8').includes('useFakeTimers');
  }

  requireInternalModule(from, name) {
    return name === 'node:async_hooks'
      ? { AsyncLocalStorage: LatestContext }
      : super.requireInternalModule(from, name);
  }

  requireModule(from, name, ...rest) {
    const isEntry = name === undefined && from.endsWith('.ts');
    if (!isEntry || this.#staysInSandbox) return super.requireModule(from, name, ...rest);
    this.#unhook ??= this.#leaveSandbox();
    return require(from);
  }

  teardown() {
    this.#unhook?.();
    super.teardown();
  }

  #leaveSandbox() {
    const jestGlobals = this.requireModuleOrMock(this.#testPath, '@jest/globals');
    for (const name of GLOBALS) globalThis[name] = jestGlobals[name];
    // The sandbox's own `expect` would take our strings and errors for those of another realm.
    globalThis.expect = expect;
    // The tests' own files are loaded anew, since they register hooks and have state. Only `kept/` lasts.
    for (const path of Object.keys(require.cache))
      if (path.startsWith(TESTS) && !path.startsWith(KEPT)) delete require.cache[path];
    return addHook((source, path) => this.#compile(source, path), { exts: ['.ts'] });
  }

  #compile(source, path) {
    const { code, sourceMapPath } = this.#transformer.transformSource(path, source, { instrument: false });
    this.getSourceMaps().set(path, sourceMapPath);
    return code;
  }
}
