import { until } from '../../../tools/devkit/wait';
import { type ConsoleTab, describeWithChromium, shows } from '../../support/browser';
import { onCleanup, started } from '../../support/cleanup';
import { addCustomer, setUpConsole } from '../../support/console-setup';
import { push } from '../../support/push-chain';
import { Receiver, verifies } from '../../support/receiver';
import type { ServiceProcess } from '../../support/service';

describeWithChromium('the console', () => {
  let service: ServiceProcess;
  let operator: ConsoleTab;
  let admin: ConsoleTab;

  setUpConsole((setup) => ({ service, operator, admin } = setup), {
    env: { ASSET_SYNC_WEBHOOK_RETRY_SCHEDULE: '1h' },
  });

  async function closeDialog(): Promise<void> {
    await admin.button('Close').click();
    await admin.dialog.waitFor({ state: 'detached' });
  }

  describe('webhooks', () => {
    let events = 0;
    const emit = () => push(service, 'hooked', { eventIndex: events++ });
    const registerForOneEvent = () => Receiver.register(service, { eventTypes: ['transfer.confirmed'] });
    beforeAll(() => addCustomer(service, 'hooked', 'pushed', 'hooked'));
    afterEach(async () => {
      for (const { id } of await service.all('webhooks')) await service.request('DELETE', `webhooks/${id}`);
    });

    it('are added, tested, given a new secret, replayed and removed', async () => {
      const receiver = await started(new Receiver().listen());
      const takeSecret = async () => {
        receiver.webhook = { secret: await admin.dialog.getByText(/^whsec_/).innerText() };
        await closeDialog();
      };
      await admin.go('webhooks');
      await admin.act('Add webhook', admin.main, { URL: 'not a URL' });
      await until(async () => (await admin.page.getByLabel('URL').getAttribute('aria-invalid')) === 'true');
      await admin.confirm('Add webhook', { URL: `${receiver.url}/hook`, 'transfer.confirmed': true });
      await takeSecret();
      await admin.row('transfer.confirmed').getByRole('link').click();
      await admin.act('Test');
      await shows(admin.dialog, 'The receiver answered HTTP 204');
      await closeDialog();
      await emit();
      await until(() => receiver.tries.length === 2);

      await admin.act('Rotate secret');
      await takeSecret();
      await admin.act('Replay', admin.main, { 'Since (UTC)': '2020-01-01T00:00' });
      await until(() => receiver.tries.length === 3);
      await closeDialog();
      expect([receiver.badSignatures, verifies(receiver.tries[1]!, receiver.webhook.secret)]).toEqual([
        0,
        false,
      ]);

      await admin.complete('Edit', admin.main, { 'transfer.reverted': true });
      await admin.complete('Disable');
      await shows(admin.main, 'transfer.confirmed, transfer.reverted', 'An admin disabled it');
      await admin.complete('Remove');
      await shows(admin.main, 'No webhooks yet.');
    });

    it("are edited without undoing another admin's change", async () => {
      const { webhook } = await Receiver.register(service, {
        eventTypes: ['transfer.reverted', 'transfer.seen'],
      });
      const path = `webhooks/${webhook.id}`;
      const eventTypes = [...webhook.eventTypes, 'transfer.confirmed'];
      await admin.go(path);
      await admin.button('Edit').click();
      await service.patch(path, { eventTypes });
      await admin.confirm('Edit', { 'chain.gap': true });
      await shows(admin.dialog, 'Someone else has just changed this.');
      await admin.dialog.getByLabel('chain.gap').uncheck();
      await admin.confirm('Edit', { URL: `${webhook.url}/moved` });
      await service.eventually(path, { url: `${webhook.url}/moved`, eventTypes });
    });

    it('need attention from the first event that a receiver refuses', async () => {
      const receiver = await registerForOneEvent();
      receiver.onTry = () => ({ status: 500 });
      await emit();
      await service.eventually('webhook-health', { items: [{ failureStreak: 1 }] });
      await operator.go('');
      await shows(
        operator.card('Needs attention'),
        `The webhook at ${new URL(receiver.url).host} is failing`,
        '1 event in a row failed',
      );
      await operator.rest();
    });

    it('show the pause that a receiver asked for, which Retry lifts', async () => {
      const receiver = await registerForOneEvent();
      receiver.onTry = () => ({ status: 429, headers: { 'retry-after': '3600' } });
      await emit();
      await service.eventually('deliveries', { items: [{ attempts: [{ status: 429 }] }] });
      receiver.onTry = () => undefined;
      await admin.go('deliveries');
      await shows(admin.row('transfer.confirmed'), 'Pending Paused until');
      await admin.complete('Retry');
      await shows(admin.row('transfer.confirmed'), 'Delivered');
      expect(receiver.accepted.size).toBe(1);
    });

    it('call a time that is just ahead so, and not "just now"', async () => {
      const receiver = await registerForOneEvent();
      receiver.onTry = () => ({ status: 500 });
      await emit();
      const { items } = await service.eventually('deliveries', { items: [{ attempts: [{ status: 500 }] }] });
      await operator.page.clock.setFixedTime(Date.parse(items[0].nextAttemptAt) - 3000);
      onCleanup(() => operator.page.clock.setSystemTime(Date.now()));
      await operator.go('deliveries');
      await shows(operator.main, 'Due in 3 sec');
    });
  });

  describe('access', () => {
    it('gives an API key once, and revokes it', async () => {
      await admin.go('access');
      await admin.act('Create key', admin.main, {
        Name: 'payments',
        'transfers:read': true,
        'Last day, if it should expire (UTC)': '2099-12-31',
      });
      const authorization = `Bearer ${await admin.dialog.getByText(/^ask_/).innerText()}`;
      await closeDialog();
      const statusOf = async (path: string) =>
        (await fetch(`${service.url}/api/v1/${path}`, { headers: { authorization } })).status;
      expect([await statusOf('transfers'), await statusOf('accounts')]).toEqual([200, 403]);
      expect(await service.all('api-keys')).toMatchObject([{ expiresAt: '2100-01-01T00:00:00.000Z' }]);
      await admin.complete('Revoke', admin.row('payments'));
      expect(await statusOf('transfers')).toBe(401);
    });

    it('adds, promotes and removes a user, which the audit log shows and exports', async () => {
      const login = { username: 'newcomer', password: ' spaces count here ' };
      await admin.go('access');
      await admin.complete('Add user', admin.main, {
        Username: login.username,
        Password: login.password,
        Role: 'READ',
      });
      await admin.complete('Edit', admin.row('newcomer'), { Role: 'OPERATOR' });
      expect(await service.as(login).get('me')).toMatchObject({ role: 'OPERATOR' });
      await admin.complete('Remove', admin.row('newcomer'));

      await admin.go('audit');
      await admin.page.getByLabel('Target').fill('newcomer');
      await admin.page.keyboard.press('Enter');
      await until(async () => (await admin.main.getByRole('row').count()) === 4);
      await admin.row('user.update').locator('summary').click();
      await shows(admin.row('user.update'), 'admin 127.0.0.1', 'role: "READ" → "OPERATOR"');
      expect((await admin.export()).lines).toHaveLength(3);
    });

    it('is not offered below the Admin role, while the reference is to all', async () => {
      await operator.go('access');
      await shows(operator.main, 'This page takes the Admin role.');
      const tabs = operator.page.getByRole('navigation', { name: 'Sections' });
      expect(await tabs.innerText()).not.toMatch(/Access|Audit/);
      const reference = await tabs.getByRole('link', { name: 'API reference' }).getAttribute('href');
      expect(await (await fetch(new URL(reference!, operator.page.url()))).text()).toContain('swagger');
    });
  });
});
