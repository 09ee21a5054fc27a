// Jest's Node environment, with each module compiled once for each worker and not once for each test file.
// That saves most of a second for each file that loads the service. Every file still runs its own copy of each module.
import vm from 'node:vm';

export { default } from 'jest-environment-node';

const { compileFunction } = vm;
const compiled = new Map();

// Jest has no option for this. A function belongs to one context, while a script can run in many.
vm.compileFunction = (source, parameters, options) => {
  if (!options?.parsingContext || source.startsWith('#!'))
    return compileFunction(source, parameters, options);
  const { filename, parsingContext } = options;
  if (compiled.get(filename)?.source !== source) {
    const wrapped = `(function (${parameters.join()}) {\n${source}\n})`;
    compiled.set(filename, { source, script: new vm.Script(wrapped, { filename, lineOffset: -1 }) });
  }
  return compiled.get(filename).script.runInContext(parsingContext);
};
