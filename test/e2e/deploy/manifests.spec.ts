import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import ms from 'ms';
import { parse, parseAllDocuments } from 'yaml';
import { Anvil, callData, randomAddress } from '../../../tools/devkit/anvil';
import { HttpServer, type Reply } from '../../../tools/devkit/http-server';
import { listeningUrl, runProgram, type Variables } from '../../../tools/devkit/service-process';
import { until } from '../../../tools/devkit/wait';
import { newKey } from '../../support/auth-setup';
import { loadConfig, PRESETS } from '../../support/families';
import { ADMIN, Api } from '../../support/api';
import { onCleanup, started } from '../../support/cleanup';
import { createPostgresDatabase, describeOnPostgres, testDirectory } from '../../support/database';
import { read } from '../../support/repository-files';

const readManifest = (name: string): string => read(`deploy/kubernetes/${name}`);

/** How long `serve` may take to close after it has waited for running work. */
const CLOSING_MS = 8000;

const dockerfile = read('Dockerfile');
const image = {
  env: parseEnv([...dockerfile.matchAll(/^ENV (.*)$/gm)].map(([, pair]) => pair).join('\n')),
  entrypoint: JSON.parse(/^ENTRYPOINT (.*)$/m.exec(dockerfile)![1]!) as string[],
  args: JSON.parse(/^CMD (.*)$/m.exec(dockerfile)![1]!) as string[],
};
const kustomization = parse(readManifest('kustomization.yaml'));
const resources: any[] = kustomization.resources.flatMap((name: string) =>
  parseAllDocuments(readManifest(name)).map((document) => document.toJS()),
);
const ofKind = (kind: string): any[] => resources.filter((resource) => resource.kind === kind);
const configMap = (name: string): any => kustomization.configMapGenerator.find((m: any) => m.name === name);

class FailingProvider extends HttpServer {
  protected handle(): Reply {
    return { status: 502 };
  }
}

/** A Deployment's pod as a kubelet would set it up, with a directory for its file system. */
function podOf(role: string, secret: Variables) {
  const { spec } = ofKind('Deployment').find(({ metadata }) => metadata.name === `asset-sync-${role}`).spec
    .template;
  const [container] = spec.containers;
  const root = testDirectory();
  for (const { name, mountPath } of container.volumeMounts) {
    mkdirSync(join(root, mountPath), { recursive: true });
    const source = spec.volumes.find((each: any) => each.name === name).configMap;
    for (const file of source.optional ? [] : configMap(source.name).files)
      writeFileSync(join(root, mountPath, file), readManifest(file));
  }

  const env: Variables = { ...image.env };
  for (const { configMapRef } of container.envFrom)
    Object.assign(env, configMapRef ? parseEnv(configMap(configMapRef.name).literals.join('\n')) : secret);
  for (const { name, value } of container.env) env[name] = value;
  env.ASSET_SYNC_CONFIG = join(root, env.ASSET_SYNC_CONFIG!);
  const command: string[] = [...(container.command ?? image.entrypoint), ...(container.args ?? image.args)];
  return { spec, container, env, command };
}

function secretOf(databaseUrl: string, ethereumUrl: string, otherUrl: string): Variables {
  return {
    DATABASE_URL: databaseUrl,
    ASSET_SYNC_ADMIN_PASSWORD: ADMIN.password,
    ASSET_SYNC_ENCRYPTION_KEYS: 'k'.repeat(32),
    ETH_RPC_URLS: ethereumUrl,
    BASE_RPC_URLS: otherUrl,
    STELLAR_RPC_URLS: otherUrl,
  };
}

async function boot([program, ...args]: string[], env: Variables) {
  expect(program).toBe('asset-sync');
  // Check that every endpoint is on loopback, so that a change to a manifest cannot make this test call a real provider.
  for (const { rpc } of loadConfig(env).chains.values())
    expect(rpc).toEqual([expect.stringMatching(/^http:\/\/127\.0\.0\.1:/)]);

  const directory = testDirectory();
  const place = { HOST: '127.0.0.1', PORT: '0', HOME: directory, TMPDIR: directory };
  const child = runProgram(args, directory, { ...env, ...place });
  onCleanup(() => child.stop('SIGKILL'));
  return { child, directory, api: new Api(await listeningUrl(child)) };
}

/** Starts anvil with Ethereum's chain id, and puts the test token at each token address of the `eth-mainnet` preset. */
async function startEthereum(): Promise<{ anvil: Anvil; usdc: string }> {
  const anvil = await started(Anvil.start('--chain-id', '1', '--slots-in-an-epoch', '1'));
  const code = await anvil.rpc('eth_getCode', await anvil.deploy('Token', 6), 'latest');
  const { assets } = PRESETS.get('eth-mainnet')!;
  for (const { contract } of Object.values(assets)) await anvil.rpc('anvil_setCode', contract, code);
  await anvil.mine(4);
  return { anvil, usdc: assets.USDC!.contract! };
}

async function confirmsDeposit(api: Api, anvil: Anvil, usdc: string): Promise<void> {
  const { address } = await api.watch('eth-mainnet', randomAddress());
  await anvil.send({ to: usdc, data: callData('Token', 'mint', address, 2_500_000n) });
  await anvil.mine(4);
  await api.transfersBecome([{ asset: 'USDC', amount: '2.5', status: 'CONFIRMED' }]);
}

describe('the Kubernetes manifests', () => {
  const secret = secretOf('postgres://127.0.0.1/unused', 'http://127.0.0.1:1', 'http://127.0.0.1:1');

  it('come with an example of every key that the Secret needs', () => {
    expect(Object.keys(parseEnv(readManifest('secret.example.env'))).sort()).toEqual(
      Object.keys(secret).sort(),
    );
  });

  it.each(['api', 'worker'])('give the %s its role, its port, and time to shut down', (role) => {
    const { spec, container, env } = podOf(role, secret);
    const { http, worker, ...config } = loadConfig(env);

    expect(config).toMatchObject({ role, production: true });
    expect(http.host).toBe('0.0.0.0');
    expect(container.ports).toEqual([{ name: 'http', containerPort: http.port }]);
    expect(spec.terminationGracePeriodSeconds * 1000).toBeGreaterThan(
      Math.max(worker.shutdownTimeoutMs, http.shutdownDelayMs) + CLOSING_MS,
    );
  });

  it('send requests to the api alone, and scrape and protect both roles', () => {
    const selectedBy = (selector: object): string[] =>
      ofKind('Deployment')
        .filter(({ spec }) =>
          Object.entries(selector).every(([key, value]) => spec.template.metadata.labels[key] === value),
        )
        .map(({ metadata }) => metadata.name);
    const monitor = parse(readManifest('monitoring/pod-monitor.yaml'));

    expect(selectedBy(ofKind('Service')[0].spec.selector)).toEqual(['asset-sync-api']);
    expect(selectedBy(monitor.spec.selector.matchLabels)).toEqual(['asset-sync-api', 'asset-sync-worker']);
    for (const { metadata, spec } of [...ofKind('Deployment'), ...ofKind('PodDisruptionBudget')])
      expect(selectedBy(spec.selector.matchLabels)).toEqual([metadata.name]);
  });
});

describeOnPostgres('the service on an empty database', () => {
  it('works as the pods of the manifests, though two of their three providers are down', async () => {
    const { anvil, usdc } = await startEthereum();
    const failing = await started(new FailingProvider().listen());
    const secret = secretOf((await createPostgresDatabase()).DATABASE_URL, anvil.url, failing.url);
    const start = async (role: string) => {
      const pod = podOf(role, secret);
      return { ...pod, ...(await boot(pod.command, pod.env)) };
    };
    const pods = await Promise.all([start('api'), start('worker')]);
    const [{ api, child, container }] = pods;

    const key = await newKey(api, 'metrics');
    const [{ path, authorization }] = parse(readManifest('monitoring/pod-monitor.yaml')).spec
      .podMetricsEndpoints;
    expect(authorization).toEqual({ credentials: { name: 'asset-sync-metrics', key: 'key' } });
    for (const pod of pods) {
      for (const probe of ['startupProbe', 'livenessProbe', 'readinessProbe'])
        await pod.api.as(null).get(pod.container[probe].httpGet.path);
      expect(await pod.api.as(key).get(path)).toContain('asset_sync_provider_up{chain="stellar-pubnet"} 0');
    }
    await confirmsDeposit(api, anvil, usdc);

    const exits = Promise.all(pods.map((pod) => pod.child.stop('SIGTERM')));
    await until(async () => (await api.request('GET', container.readinessProbe.httpGet.path)).status === 503);
    await api.get('transfers');
    expect(await exits).toEqual([0, 0]);
    expect(child.output).not.toContain('Leaving with connections still open');
    // This was the working, home and temporary directory. All are read-only in a pod, so it must still be empty.
    for (const { directory } of pods) expect(readdirSync(directory)).toEqual([]);
  });

  it('works as the container of compose.yaml, with a preset turned on in .env', async () => {
    const { anvil, usdc } = await startEthereum();
    const { environment, stop_grace_period } = parse(read('compose.yaml')).services['asset-sync'];
    const dotEnv: Variables = {
      POSTGRES_PASSWORD: 'unused',
      ASSET_SYNC_ADMIN_PASSWORD: ADMIN.password,
      ASSET_SYNC_RPC_ETH_MAINNET: anvil.url,
    };
    const env: Variables = { ...image.env, ...dotEnv };
    for (const [name, value] of Object.entries<string>(environment))
      env[name] = value.replace(/\$\{(\w+)[^}]*\}/g, (_reference, key: string) => dotEnv[key]!);

    expect(ms(stop_grace_period as ms.StringValue)).toBeGreaterThan(
      loadConfig(env).worker.shutdownTimeoutMs + CLOSING_MS,
    );
    const { api } = await boot([...image.entrypoint, ...image.args], {
      ...env,
      ...(await createPostgresDatabase()),
    });
    await confirmsDeposit(api, anvil, usdc);
  });
});
