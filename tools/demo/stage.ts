import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { Anvil, ANVIL_CHAIN_ID } from '../devkit/anvil';
import { ApiClient } from '../devkit/api-client';
import { listeningUrl, runProgram, scratchDirectory, writeChains } from '../devkit/service-process';
import { until } from '../devkit/wait';
import { describeEvent, Receiver } from './receiver';

export const CHAIN = 'devnet';
export const FINALITY = 3;

export interface Stage {
  anvil: Anvil;
  token: string;
  api: ApiClient;
  receiver: Receiver;
}

/** Starts a node, the service and a receiver. How to stop each goes into `cleanups` as soon as it has started. */
export async function setStage(cleanups: (() => unknown)[]): Promise<Stage> {
  const directory = scratchDirectory();
  cleanups.push(() => rmSync(directory, { recursive: true, force: true }));
  const anvil = await Anvil.start();
  cleanups.push(() => anvil.stop());
  const receiver = await new Receiver((event) => console.log(describeEvent(event))).listen();
  cleanups.push(() => receiver.stop());

  const token = await anvil.deploy('Token', 6);
  const assets = { USDC: { contract: token, decimals: 6 }, ETH: { native: true, decimals: 18 } };
  writeChains(directory, {
    [CHAIN]: {
      provider: 'evm',
      rpc: [anvil.url],
      network: ANVIL_CHAIN_ID,
      finality: FINALITY,
      pollInterval: '200ms',
      assets,
    },
  });
  const login = { username: 'admin', password: randomBytes(9).toString('hex') };
  const service = runProgram(['serve'], directory, {
    PORT: process.env.PORT ?? '0',
    ASSET_SYNC_ADMIN_PASSWORD: login.password,
    ASSET_SYNC_WEBHOOK_ALLOWED_NETWORKS: '127.0.0.1/32',
  });
  cleanups.push(() => service.stop());

  const api = new ApiClient(await listeningUrl(service), login);
  const webhook = { url: receiver.url, eventTypes: ['deposit.*', 'transaction.*'] };
  receiver.secret = (await api.post<{ secret: string }>('webhooks', webhook)).secret;
  await until(async () => (await api.get<{ status: string }>(`chains/${CHAIN}`)).status === 'UP');
  return { anvil, token, api, receiver };
}
