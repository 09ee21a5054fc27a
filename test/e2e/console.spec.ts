import { randomBytes, randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import type { Browser, BrowserContextOptions } from 'playwright-core';
import { Anvil, randomAddress } from '../../tools/devkit/anvil';
import { until } from '../../tools/devkit/wait';
import { ADMIN } from '../support/api';
import { ConsoleTab, describeWithChromium, launchBrowser, shows } from '../support/browser';
import { onCleanup, started } from '../support/cleanup';
import { Devnet } from '../support/devnet';
import { FakeBridge } from '../support/fake-bridge';
import { push, PUSH_CHAINS } from '../support/push-chain';
import { Receiver } from '../support/receiver';
import { Service, ServiceProcess } from '../support/service';

const READER = { username: 'support', password: 'pässwörd: ключ ✓' };
const OPERATOR = { username: 'operations', password: 'the password of an operator' };
const HOSTILE = `<img src=x onerror=alert(1)>"'&amp;#/?<script>alert(2)</script>`;
const WATCH_CAP = 5;

describeWithChromium('the console', () => {
  let devnet: Devnet;
  let bridge: FakeBridge;
  let service: ServiceProcess;
  let browser: Browser;
  let reader: ConsoleTab;
  let operator: ConsoleTab;
  let admin: ConsoleTab;
  const tabs: ConsoleTab[] = [];

  async function open(options?: BrowserContextOptions): Promise<ConsoleTab> {
    const tab = await ConsoleTab.open(browser, service.url, options);
    tabs.push(tab);
    return tab;
  }

  async function customer(externalRef: string, chainId: string, address: string, more = {}): Promise<any> {
    const { id } = await service.post('accounts', { externalRef });
    return service.post(`accounts/${id}/addresses`, { chainId, address, ...more });
  }

  /** Makes a transfer whose delivery dies, at an endpoint that answers with this body. */
  async function deadDelivery(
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

  beforeAll(async () => {
    [devnet, bridge, browser] = await Promise.all([
      Devnet.start(),
      started(new FakeBridge().listen()),
      launchBrowser(),
    ]);
    await devnet.anvil.mine(20);
    const chains = { dev: devnet.chain({ pollInterval: '200ms' }), partner: bridge.chain(), ...PUSH_CHAINS };

    // Only a Stellar node's retention makes gaps, so one is written before the service starts.
    const first = await Service.start({ chains });
    await first.sql(`UPDATE chains SET gaps = '{[5,10)}' WHERE id = 'dev'`);
    await first.stop();

    service = await ServiceProcess.start({
      chains,
      database: first.database,
      env: {
        ASSET_SYNC_WEBHOOK_RETRY_SCHEDULE: '10ms',
        ASSET_SYNC_WORKER_RETRY_BACKOFF_BASE_DELAY: '10m',
        WATCHED_TX_MAX_SIZE: String(WATCH_CAP),
      },
    });
    await service.post('users', { ...READER, role: 'READ' });
    await service.post('users', { ...OPERATOR, role: 'OPERATOR' });
    await service.chainWhere('dev', { status: 'UP' });
    reader = await (await open()).signIn(READER);
    operator = await (await open()).signIn(OPERATOR);
    admin = await (await open()).signIn(ADMIN);
  });

  // So every test also shows that no script failed, the policy held, and no request left the origin.
  afterEach(() => expect(tabs.flatMap((tab) => tab.faults.splice(0))).toEqual([]));

  describe('signing in', () => {
    it('refuses a wrong password in its own form, and then opens the link that was followed', async () => {
      const tab = await open();
      await tab.page.goto(`${service.url}/#/runs`);
      await tab.submitLogin({ ...READER, password: 'not the password' });
      await shows(tab.page.getByRole('alert'), 'The username or the password is wrong.');
      await tab.signIn(READER);
      await shows(tab.main.getByRole('heading', { level: 1 }), 'Runs');
    });

    it('survives a reload, keeps nothing beyond the tab, and forgets the password on signing out', async () => {
      const tab = await (await open()).signIn(READER);
      await tab.page.reload();
      await shows(tab.page.getByRole('banner'), 'support Read');
      expect(await tab.page.context().storageState()).toEqual({ cookies: [], origins: [] });
      await tab.button('Sign out').click();
      await tab.button('Sign in').waitFor();
      expect(await tab.page.evaluate('sessionStorage.length')).toBe(0);
    });

    it('asks again once the password has been changed', async () => {
      const login = { username: 'temporary', password: 'the first password' };
      await service.post('users', { ...login, role: 'READ' });
      const tab = await (await open()).signIn(login);
      await service.patch('users/temporary', { password: 'the second password' });
      await shows(tab.main, 'Your password is no longer accepted.');
    });
  });

  describe('the overview', () => {
    it("shows each chain's status, heights, lag and gaps", async () => {
      const head = await devnet.anvil.height();
      await service.chainWhere('dev', { scannedHeight: head, confirmedHeight: head - 2 });
      await reader.go('');
      await shows(
        reader.row('evm', reader.card('Chains')),
        `dev evm · T Up ${head} ${head - 2} 0 blocks 5–9`,
      );
      await shows(reader.card('Needs attention'), 'dev has 5 unread blocks');
    });

    it('charts transfers over the chosen period', async () => {
      await customer('charted', 'pushed', 'charted');
      for (const eventIndex of [0, 1]) await push(service, 'charted', { eventIndex });
      const { buckets } = await service.get('transfer-activity');
      const total = buckets.reduce((sum: number, bucket: any) => sum + Number(bucket.transfers), 0);
      await reader.go('');
      await shows(reader.card('Activity'), `${total} transfers in the last 24 hours`);
      expect(await reader.card('Activity').locator('rect').count()).toBe(24);
      await reader.button('24 days').click();
      await shows(reader.card('Activity'), `${total} transfers in the last 24 days`);
    });

    it('calls attention to failed runs, dead deliveries and watches near the cap', async () => {
      bridge.onRequest = () => ({ status: 404 });
      const { id } = await customer('unknown-to-partner', 'partner', 'unknown-to-partner');
      await service.run(`addresses/${id}/sync`);
      await customer('unheard', 'pushed', 'unheard');
      await deadDelivery('unheard', 'Out of order');
      for (let count = 1; count < WATCH_CAP; count++) {
        const txHash = `0x${randomBytes(32).toString('hex')}`;
        const watch = await service.post('watched-transactions', { chainId: 'dev', txHash });
        onCleanup(() => service.request('DELETE', `watched-transactions/${watch.id}`));
      }

      await reader.go('');
      await shows(
        reader.card('Needs attention'),
        '1 dead delivery',
        '1 run failed',
        'Watches are near the cap 4 of 5',
      );
      await reader.page.getByRole('link', { name: '1 run failed' }).click();
      await shows(reader.row('Address sync'), 'unknown-to-partner Failed', 'Provider returned HTTP 404.');
    });
  });

  describe('search', () => {
    it('leads from an externalRef to the account, its addresses and its transfers', async () => {
      const { accountId } = await customer('customer 42/a&b', 'pushed', 'first-wallet', { label: 'Savings' });
      await service.post(`accounts/${accountId}/addresses`, { chainId: 'pushed', address: 'second-wallet' });
      await push(service, 'second-wallet', { amount: '7.25' });
      await reader.search('customer 42/a&b');
      await reader.card('Accounts').getByRole('link').click();
      await shows(reader.card('Addresses'), 'first-wallet Active pushed All Savings', 'second-wallet');
      await shows(reader.card('Transfers'), '+7.25 USDC Confirmed');
    });

    it('finds an address in any case, a transfer and its watch by hash, and a transfer by id', async () => {
      const address = randomAddress();
      await customer('searched', 'dev', address);
      const { hash } = await devnet.pay(address, 3_000_000);
      await service.post('watched-transactions', { chainId: 'dev', txHash: hash });
      await devnet.finalize(service);
      const [transfer] = await service.transfers(`txHash=${hash}`);

      await reader.search(` 0x${address.slice(2).toUpperCase()} `);
      await shows(reader.card('Addresses'), 'searched Active dev');
      await reader.search(hash);
      await shows(reader.card('Transfers'), '+3 T Confirmed searched');
      await shows(reader.card('Watched transactions'), hash.slice(0, 8), 'Confirmed dev');
      await reader.search(transfer.id);
      await shows(reader.card('Transfers'), '+3 T Confirmed searched');
    });

    it('says so when nothing matches', async () => {
      await reader.search(randomUUID());
      await shows(reader.main, 'Nothing matches');
    });
  });

  describe('transfers', () => {
    it('arrive without a reload, with every digit of their amounts', async () => {
      const { accountId } = await customer('whale', 'pushed', 'whale');
      await reader.go(`accounts/${accountId}`);
      await shows(reader.card('Transfers'), 'No transfers yet.');
      await push(service, 'whale', { asset: 'ETH', amount: '9007199254740993.000000000000000001' });
      await shows(reader.card('Transfers'), '+9,007,199,254,740,993.000000000000000001 ETH');
    });

    it('show their confirmations, their timeline and what they replaced in a reorg', async () => {
      const address = randomAddress();
      const { id } = await customer('reorganised', 'dev', address);
      const reorganise = await devnet.anvil.forkPoint();
      await devnet.pay(address, 40_000_000);
      await service.transfersBecome([{ status: 'SEEN' }], `addressId=${id}`);
      await reorganise();
      await devnet.anvil.mine();
      await devnet.pay(address, 40_000_000);
      const [old, again] = await service.transfersBecome(
        [{ status: 'REVERTED' }, { status: 'SEEN' }],
        `addressId=${id}`,
      );

      await reader.go(`transfers/${again.id}`);
      await shows(reader.card('Details'), 'Confirmations 1 Account reorganised', again.txHash);
      await shows(
        reader.card('Timeline'),
        `In block ${again.blockHeight}`,
        'First seen',
        '2 more blocks must become final',
      );
      await devnet.finalize(service);
      await shows(reader.card('Details'), 'Confirmations 3');
      await shows(reader.card('Timeline'), 'Confirmed');
      await shows(reader.card('Replaces'), `Reverted ${old.blockHeight}`);

      await reader.card('Replaces').getByRole('link').first().click();
      await shows(reader.card('Replaced by'), `Confirmed ${again.blockHeight}`);
      await shows(reader.card('Timeline'), 'Reverted');
    });

    it('are paged and filtered, and the export holds all that pass the filter', async () => {
      const { accountId } = await customer('busy', 'pushed', 'busy');
      for (let eventIndex = 0; eventIndex < 27; eventIndex++)
        await push(service, 'busy', { eventIndex, direction: eventIndex === 0 ? 'OUTBOUND' : 'INBOUND' });
      const rowsBecome = (count: number) => until(async () => (await reader.row('busy').count()) === count);

      await reader.go(`transfers?accountId=${accountId}`);
      await rowsBecome(25);
      await reader.button('Next').click();
      await rowsBecome(2);
      await reader.page.getByLabel('Direction').selectOption('INBOUND');
      await rowsBecome(25);

      const [download] = await Promise.all([
        reader.page.waitForEvent('download'),
        reader.button('Export CSV').click(),
      ]);
      const csv = await text(await download.createReadStream());
      expect(download.suggestedFilename()).toBe('transfers.csv');
      expect(csv.trim().split('\n').slice(1)).toEqual(Array(26).fill(expect.stringMatching(/busy.*INBOUND/)));
    });

    it('are filtered by days, the last day included', async () => {
      await customer('dated', 'pushed', 'dated');
      const { blockTime, accountId } = await service.get(
        `transfers/${(await push(service, 'dated')).transferId}`,
      );
      const day = blockTime.slice(0, 10);
      await reader.go(`transfers?accountId=${accountId}&from=${day}&to=${day}`);
      await shows(reader.main, 'tx-dated');
      await reader.page.getByLabel('Last day').fill('2020-01-01');
      await shows(reader.main, 'No transfer passes these filters.');
    });
  });

  describe('actions', () => {
    it('let an operator, and no reader, start a run, see why its addresses wait or fail, and cancel it', async () => {
      const statuses: Record<string, number> = { refused: 404, flaky: 500 };
      bridge.onRequest = ({ address }) => (address in statuses ? { status: statuses[address] } : undefined);
      const [{ id, accountId }] = await service.watchAll('partner', ['sound', 'refused', 'flaky']);
      for (const route of [`addresses/${id}`, `accounts/${accountId}`]) {
        await Promise.all([reader.go(route), operator.go(route)]);
        await operator.button('Sync').waitFor();
        expect(await reader.actions()).toEqual([]);
      }

      await operator.act('Sync');
      await shows(operator.main, '1 of 3 addresses, 1 waiting, 1 failed');
      expect(await operator.page.getByRole('progressbar').getAttribute('aria-valuenow')).toBe('1');
      await shows(operator.card('Failed addresses'), 'refused', 'Provider returned HTTP 404.');
      await shows(operator.card('Waiting addresses'), 'flaky', 'min.', 'Provider returned HTTP 500.');

      const [run] = await service.all(`sync-runs?targetId=${accountId}`);
      await reader.go(`runs/${run.id}`);
      expect(await reader.actions()).toEqual([]);
      await operator.act('Cancel run');
      await shows(operator.main, 'Account sync Cancelled');
      expect(await service.get(`sync-runs/${run.id}`)).toMatchObject({ status: 'CANCELLED' });
    });

    it("let an operator, and no reader, rescan a chain, and show the service's reason for refusing", async () => {
      await Promise.all([reader.go(''), operator.go('')]);
      expect(await reader.actions()).toEqual([]);
      await operator.act('Rescan', operator.main, { 'From block': 15, 'To block': 12 });
      await shows(operator.page.getByRole('dialog').getByRole('alert'), 'must not be below fromBlock');
      await operator.page.getByLabel('To block').fill('17');
      await operator.page.keyboard.press('Enter');
      await shows(operator.main, 'Rescan Succeeded', '3 of 3 blocks');
    });

    it('let only an admin retry a delivery, from the page of its transfer', async () => {
      await customer('retried', 'pushed', 'retried');
      const { receiver, transferId } = await deadDelivery('retried', 'Out of order');
      for (const tab of [reader, operator, admin]) {
        await tab.go(`transfers/${transferId}`);
        await shows(
          tab.card('Webhook deliveries'),
          'transfer.confirmed',
          'Dead',
          receiver.url,
          'HTTP 500 · 2 attempts',
        );
        expect(await tab.actions()).toEqual(tab === admin ? ['Retry', 'Dismiss'] : []);
      }
      receiver.onTry = () => undefined;
      await admin.act('Retry');
      await shows(admin.card('Webhook deliveries'), 'Delivered', 'HTTP 204 · 3 attempts');
      expect(receiver.accepted.size).toBe(1);
    });

    it('let an admin dismiss a dead delivery', async () => {
      await customer('dismissed', 'pushed', 'dismissed');
      await deadDelivery('dismissed', 'Out of order');
      await admin.go('deliveries?status=DEAD');
      await admin.act('Dismiss');
      await shows(admin.main, 'No delivery has this status.');
    });

    it('let only an admin disable and enable a chain', async () => {
      const row = (tab: ConsoleTab) => tab.row('push · ', tab.card('Chains'));
      for (const tab of [reader, operator, admin]) {
        await tab.go('');
        await shows(row(tab), 'pushed');
        expect(await tab.actions(row(tab))).toEqual(tab === admin ? ['Disable'] : []);
      }
      await admin.act('Disable', row(admin));
      await shows(row(admin), 'Disabled');
      expect(await service.get('chains/pushed')).toMatchObject({ enabled: false });
      await admin.act('Enable', row(admin));
      await service.chainWhere('pushed', { enabled: true });
    });

    it('let only an admin resume a halted chain, whose reason the overview gives', async () => {
      // A node with another genesis shares no block with the first.
      const other = await started(Anvil.start('--timestamp', '1700000000'));
      await other.mine((await devnet.anvil.height()) + 1);
      devnet.proxy.upstream = other.url;
      onCleanup(() => (devnet.proxy.upstream = devnet.anvil.url));
      const { lastError, confirmedHeight } = await service.chainWhere('dev', { status: 'HALTED' });
      devnet.proxy.upstream = devnet.anvil.url;

      const row = (tab: ConsoleTab) => tab.row('evm', tab.card('Chains'));
      for (const tab of [reader, operator, admin]) {
        await tab.go('');
        await shows(tab.card('Needs attention'), `dev is halted ${lastError}`);
        await shows(row(tab), 'Halted', lastError);
        expect(await tab.actions(row(tab))).toEqual(tab === admin ? ['Resume', 'Disable'] : []);
      }
      await admin.act('Resume', row(admin), { 'From block': confirmedHeight });
      await service.chainWhere('dev', { status: 'UP' });
    });
  });

  describe('every screen', () => {
    it("keeps users' text as text, and fits a phone", async () => {
      const { id, accountId } = await customer(HOSTILE, 'pushed', 'w'.repeat(100), { label: HOSTILE });
      const { transferId } = await deadDelivery('w'.repeat(100), HOSTILE);
      const phone = await (await open({ viewport: { width: 360, height: 740 } })).signIn(ADMIN);
      const lists = ['', 'transfers', 'accounts', 'runs', 'watches', 'deliveries'];
      const details = [`accounts/${accountId}`, `addresses/${id}`, `transfers/${transferId}`];

      for (const route of [...lists, ...details, `search?q=${encodeURIComponent(HOSTILE)}`]) {
        await phone.go(route);
        if (route === 'deliveries') await phone.main.locator('summary').click();
        if (route !== 'runs' && route !== 'watches') await shows(phone.main, HOSTILE);
        expect(await phone.main.locator('img, script').count()).toBe(0);
        expect([route, await phone.page.evaluate('document.documentElement.scrollWidth')]).toEqual([
          route,
          360,
        ]);
      }
    });

    it('is served under a policy that stops inline scripts', async () => {
      await reader.page.evaluate(
        `document.head.append(Object.assign(document.createElement('script'), { text: 'window.ran = 1' }))`,
      );
      await until(() => reader.faults.length > 0);
      expect(reader.faults.splice(0)).toEqual([expect.stringContaining("script-src 'self'")]);
      expect(await reader.page.evaluate('window.ran')).toBeUndefined();
    });

    it('works by keyboard alone', async () => {
      await customer('typist', 'partner', 'typist');
      const { keyboard } = operator.page;
      const focused = operator.page.locator(':focus');
      await operator.go('');
      await keyboard.press('/');
      await keyboard.type('typist\n');
      await operator.card('Accounts').waitFor();
      await keyboard.press('Tab');
      await keyboard.press('Enter');
      await operator.button('Sync').waitFor();
      await keyboard.press('Tab');
      await keyboard.press('Enter');
      await shows(operator.page.getByRole('dialog'), 'Sync this account?');
      expect(await focused.getAttribute('name')).toBe('fromBlock');
      await keyboard.press('Escape');
      await operator.page.getByRole('dialog').waitFor({ state: 'detached' });
      expect(await focused.innerText()).toBe('Sync');
    });

    it("follows the system's theme until the user switches, and remembers the switch", async () => {
      const tab = await (await open({ colorScheme: 'dark' })).signIn(READER);
      const brightness = async () =>
        Number(
          /\d+/.exec(await tab.page.evaluate<string>('getComputedStyle(document.body).backgroundColor')),
        );
      expect(await brightness()).toBeLessThan(50);
      await tab.button('Switch between light and dark').click();
      await tab.page.reload();
      expect(await brightness()).toBeGreaterThan(200);
    });

    it('shows that it is loading, then a failure, and keeps old data through a later one', async () => {
      await customer('resilient', 'pushed', 'resilient');
      const tab = await (await open()).signIn(READER);
      let answer: 'fail' | 'pass' | undefined;
      await tab.page.route('**/api/v1/accounts?*', async (route) =>
        (await until(() => answer)) === 'fail' ? route.abort() : route.continue(),
      );

      await tab.page.getByRole('link', { name: 'Accounts' }).click();
      await tab.page.getByRole('heading', { name: 'Accounts' }).waitFor();
      await tab.page.getByRole('status', { name: 'Loading' }).waitFor();
      answer = 'fail';
      await shows(tab.page.getByRole('alert'), 'The service did not answer.');
      answer = undefined;
      await tab.button('Try again').click();
      answer = 'pass';
      await shows(tab.main, 'resilient');
      answer = 'fail';
      await shows(tab.main, 'What you see may be out of date.', 'resilient');
    });

    it('answers a link to nothing with "Not found"', async () => {
      for (const route of [`transfers/${randomUUID()}`, 'accounts/../users', 'constructor']) {
        await reader.go('runs');
        await reader.page.goto(`${service.url}/#/${route}`);
        await shows(reader.main, 'Not found');
      }
    });
  });
});
