import { randomUUID } from 'node:crypto';
import { randomAddress } from '../../../tools/devkit/anvil';
import { until } from '../../../tools/devkit/wait';
import { ADMIN } from '../../support/api';
import { type ConsoleTab, describeWithChromium, shows } from '../../support/browser';
import {
  addCustomer,
  type ConsoleSetup,
  makeDeadDelivery,
  READER,
  setUpConsole,
} from '../../support/console-setup';
import type { Devnet } from '../../support/devnet';
import type { FakeBridge } from '../../support/fake-bridge';
import type { ServiceProcess } from '../../support/service';

const HOSTILE = `<img src=x onerror=alert(1)>"'&amp;#/?<script>alert(2)</script>`;

describeWithChromium('the console', () => {
  let devnet: Devnet;
  let bridge: FakeBridge;
  let service: ServiceProcess;
  let openTab: ConsoleSetup['openTab'];
  let reader: ConsoleTab;
  let operator: ConsoleTab;

  setUpConsole((setup) => ({ devnet, bridge, service, openTab, reader, operator } = setup));

  describe('signing in', () => {
    it('refuses a wrong password in its own form, and then opens the link that was followed', async () => {
      const tab = await openTab();
      await tab.page.goto(`${service.url}/#/runs`);
      await tab.submitLogin({ ...READER, password: 'not the password' });
      await shows(tab.page.getByRole('alert'), 'The username or the password is wrong.');
      await tab.signIn(READER);
      await shows(tab.main.getByRole('heading', { level: 1 }), 'Runs');
    });

    it('survives a reload, keeps no password in the browser, and ends in every tab on signing out', async () => {
      const tab = await (await openTab()).signIn(READER);
      await tab.page.reload();
      await shows(tab.page.getByRole('banner'), 'support Read');
      const cookie = {
        name: 'asset_sync_session',
        path: '/api/v1',
        httpOnly: true,
        sameSite: 'Strict',
        expires: -1,
      };
      expect(await tab.page.context().storageState()).toMatchObject({ cookies: [cookie], origins: [] });
      expect(await tab.page.evaluate('sessionStorage.length')).toBe(0);

      const [other] = await Promise.all([
        tab.page.waitForEvent('popup'),
        tab.page.evaluate('void open(location.href)'),
      ]);
      await shows(other.getByRole('banner'), 'support Read');
      await tab.button('Sign out').click();
      for (const page of [tab.page, other]) await tab.button('Sign in', page).waitFor();
      expect(await tab.page.context().cookies()).toEqual([]);
    });

    it('asks again once the password has been changed', async () => {
      const login = { username: 'temporary', password: 'the first password' };
      await service.post('users', { ...login, role: 'READ' });
      const tab = await (await openTab()).signIn(login);
      await service.patch('users/temporary', { password: 'the second password' });
      await shows(tab.main, 'Your session has ended.');
    });
  });

  describe('every screen', () => {
    // Give the lists of runs and watches a row each, so that their width on a phone is tested too.
    beforeAll(async () => {
      bridge.onRequest = ({ address }) => (address === 'unknown-to-partner' ? { status: 404 } : undefined);
      const { id } = await addCustomer(service, 'unknown-to-partner', 'partner', 'unknown-to-partner');
      await service.run(`addresses/${id}/sync`);
      const { address } = await addCustomer(service, 'paid', 'dev', randomAddress());
      const { hash } = await devnet.pay(address, 3_000_000);
      await service.post('watched-transactions', { chainId: 'dev', txHash: hash });
      await devnet.finalize(service);
    });

    it("keeps users' text as text, and fits a phone", async () => {
      const { id, accountId } = await addCustomer(service, HOSTILE, 'pushed', 'w'.repeat(100), {
        label: HOSTILE,
      });
      const { transferId } = await makeDeadDelivery(service, 'w'.repeat(100), HOSTILE);
      const phone = await (await openTab({ viewport: { width: 360, height: 740 } })).signIn(ADMIN);
      const { id: webhookId } = (await service.all('webhooks'))[0];
      await service.post('api-keys', { name: HOSTILE.slice(0, 64), scopes: ['metrics'] });
      const { id: reconciliationId } = await service.post('chains/dev/reconciliations');
      const withoutText = [
        'runs',
        'watches',
        'webhooks',
        'reconciliations',
        `reconciliations/${reconciliationId}`,
        'chains/dev',
        'audit',
      ];
      const lists = ['', 'transfers', 'accounts', 'balances', 'deliveries', 'access'];
      const details = [
        `accounts/${accountId}`,
        `addresses/${id}`,
        `transfers/${transferId}`,
        `webhooks/${webhookId}`,
      ];

      for (const route of [...withoutText, ...lists, ...details, `search?q=${encodeURIComponent(HOSTILE)}`]) {
        await phone.go(route);
        if (/^(deliveries|audit|webhooks\/)/.test(route)) await phone.main.locator('summary').first().click();
        if (!withoutText.includes(route)) await shows(phone.main, HOSTILE);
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
      await addCustomer(service, 'typist', 'partner', 'typist');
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
      const tab = await (await openTab({ colorScheme: 'dark' })).signIn(READER);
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
      await addCustomer(service, 'resilient', 'pushed', 'resilient');
      const tab = await (await openTab()).signIn(READER);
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
