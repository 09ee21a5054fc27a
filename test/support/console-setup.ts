import type { BrowserContextOptions } from 'playwright-core';
import { ADMIN, type Api } from './api';
import { ConsoleTab, launchBrowser } from './browser';
import { onCleanup, started } from './cleanup';
import { Devnet } from './devnet';
import { FakeBridge } from './fake-bridge';
import { push, PUSH_CHAINS } from './push-chain';
import { Receiver } from './receiver';
import { Service, ServiceProcess } from './service';

export const READER = { username: 'support', password: 'pässwörd: ключ ✓' };
const OPERATOR = { username: 'operations', password: 'the password of an operator' };
export const WATCH_CAP = 5;

export interface ConsoleSetup {
  devnet: Devnet;
  bridge: FakeBridge;
  service: ServiceProcess;
  /** Opens the console in a new browser profile, not signed in. */
  openTab: (options?: BrowserContextOptions, url?: string) => Promise<ConsoleTab>;
  reader: ConsoleTab;
  operator: ConsoleTab;
  admin: ConsoleTab;
}

/**
 * Call it in a `describe`. Before the first test, it starts a browser and a service with the chains `dev` (anvil),
 * `partner` (a bridge) and `pushed`, signs in one tab for each role, and passes them all to `onReady`.
 */
export function setUpConsole(
  onReady: (setup: ConsoleSetup) => void,
  { env = {}, hasSecondEndpoint = false, moreChains = () => Promise.resolve({}) } = {},
): void {
  const tabs: ConsoleTab[] = [];

  beforeAll(async () => {
    const [devnet, bridge, browser] = await Promise.all([
      Devnet.start(),
      started(new FakeBridge().listen()),
      launchBrowser(),
    ]);
    await devnet.anvil.mine(20);
    const rpc = [devnet.proxy.url, ...(hasSecondEndpoint ? [devnet.anvil.url] : [])];
    const chains = {
      dev: devnet.chain({ pollInterval: '200ms', rpc }),
      partner: bridge.chain(),
      ...PUSH_CHAINS,
      ...(await moreChains()),
    };

    // The overview shows gaps. Write one for `dev` before the service under test starts.
    const first = await Service.start({ chains });
    await first.sql(
      `INSERT INTO unread_blocks (chain_id, reason, awaits_rescan, blocks) VALUES ('dev', 'UNREADABLE', true, '{[5,10)}')`,
    );
    await first.stop();

    const service = await ServiceProcess.start({
      chains,
      database: first.database,
      env: {
        ASSET_SYNC_WEBHOOK_RETRY_SCHEDULE: '10ms',
        ASSET_SYNC_WORKER_RETRY_BACKOFF_BASE_DELAY: '10m',
        WATCHED_TX_MAX_SIZE: String(WATCH_CAP),
        ...env,
      },
    });
    await service.post('users', { ...READER, role: 'READ' });
    await service.post('users', { ...OPERATOR, role: 'OPERATOR' });
    await service.chainWhere('dev', { status: 'UP' });

    async function openTab(options?: BrowserContextOptions, url = service.url): Promise<ConsoleTab> {
      const tab = await ConsoleTab.open(browser, url, options);
      tabs.push(tab);
      return tab;
    }

    const reader = await (await openTab()).signIn(READER);
    const operator = await (await openTab()).signIn(OPERATOR);
    const admin = await (await openTab()).signIn(ADMIN);
    await Promise.all(tabs.map((tab) => tab.rest()));
    onReady({ devnet, bridge, service, openTab, reader, operator, admin });
  });

  // Every test also checks that no script failed, the content security policy held, and no request left the origin.
  afterEach(() => expect(tabs.flatMap((tab) => tab.faults.splice(0))).toEqual([]));
}

/** Creates an account with one address, and returns the address. */
export async function addCustomer(
  service: Api,
  externalRef: string,
  chainId: string,
  address: string,
  more = {},
): Promise<any> {
  const { id } = await service.post('accounts', { externalRef });
  return service.post(`accounts/${id}/addresses`, { chainId, address, ...more });
}

/** Makes a transfer whose delivery ends as DEAD, because the endpoint answers every try with 500 and this body. */
export async function makeDeadDelivery(
  service: Api,
  address: string,
  body: string,
): Promise<{ receiver: Receiver; transferId: string }> {
  const receiver = await Receiver.register(service, { eventTypes: ['transfer.confirmed'] });
  onCleanup(() => service.request('DELETE', `webhooks/${receiver.webhook.id}`));
  receiver.onTry = () => ({ status: 500, body });
  const { transferId } = await push(service, address);
  await service.eventually(`deliveries?transferId=${transferId}`, { items: [{ status: 'DEAD' }] });
  return { receiver, transferId };
}
