// Writes the console's API types from the OpenAPI document that the built service serves.
// With --check it writes nothing, and fails if the file is stale. Either way, Redocly lints the document.
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { format, resolveConfig } from 'prettier';
import { generateApi } from 'swagger-typescript-api';
import { listeningUrl, runProgram, scratchDirectory, writeChains } from '../devkit/service-process';

const FILE = 'console/api/generated.ts';
const PATH = join(__dirname, '..', '..', FILE);
const COMMAND = 'npm run generate:api-types';

async function fetchDocument(): Promise<object> {
  const directory = scratchDirectory();
  writeChains(directory, {});
  const service = runProgram(['serve'], directory, { HOST: '127.0.0.1', PORT: '0' });
  try {
    const url = `${await listeningUrl(service)}/openapi.json`;
    const response = await fetch(url, { signal: AbortSignal.timeout(30_000) });
    if (!response.ok) throw new Error(`${url} answered HTTP ${response.status}.`);
    return (await response.json()) as object;
  } finally {
    await service.stop();
    rmSync(directory, { recursive: true });
  }
}

async function typesOf(document: object): Promise<string> {
  const { files } = await generateApi({
    spec: document,
    output: false,
    silent: true,
    generateClient: false,
    // An enum becomes a value as well as a type, because the console's filters list its members.
    extractEnums: true,
    enumStyle: 'const',
    codeGenConstructs: () => ({ Keyword: { Any: 'unknown' } }),
  });
  const types = files.map(({ fileContent }) => fileContent).join('\n');
  const source = `// Generated from the service's OpenAPI document. Do not edit: run \`${COMMAND}\`.\n\n${types}`;
  return format(source, { ...(await resolveConfig(PATH)), filepath: PATH });
}

/** Its strict rules make every warning an error. */
function lint(document: object): void {
  const directory = scratchDirectory();
  try {
    writeFileSync(join(directory, 'openapi.json'), JSON.stringify(document, null, 2));
    execFileSync(
      process.execPath,
      [require.resolve('@redocly/cli/bin/cli.js'), 'lint', 'openapi.json', '--extends', 'recommended-strict'],
      {
        cwd: directory,
        env: { REDOCLY_TELEMETRY: 'off', REDOCLY_SUPPRESS_UPDATE_NOTICE: 'true' },
        stdio: 'inherit',
      },
    );
  } finally {
    rmSync(directory, { recursive: true });
  }
}

async function main(): Promise<void> {
  const { check } = parseArgs({ options: { check: { type: 'boolean' } } }).values;
  const document = await fetchDocument();
  lint(document);
  const types = await typesOf(document);
  if (!check) {
    writeFileSync(PATH, types);
  } else if (types !== readFileSync(PATH, 'utf8')) {
    console.error(`${FILE} is stale. Run \`${COMMAND}\`, and commit it.`);
    process.exitCode = 1;
  }
}

void main();
