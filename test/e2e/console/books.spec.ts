import { randomAddress } from '../../../tools/devkit/anvil';
import { until } from '../../../tools/devkit/wait';
import { type ConsoleTab, describeWithChromium, shows } from '../../support/browser';
import { onCleanup } from '../../support/cleanup';
import { addCustomer, setUpConsole } from '../../support/console-setup';
import type { Devnet } from '../../support/devnet';
import { inventing, lieAboutLogs, tellTruth } from '../../support/lies';
import { push } from '../../support/push-chain';
import type { ServiceProcess } from '../../support/service';

describeWithChromium('the console', () => {
  let devnet: Devnet;
  let service: ServiceProcess;
  let reader: ConsoleTab;
  let operator: ConsoleTab;
  let admin: ConsoleTab;

  setUpConsole((setup) => ({ devnet, service, reader, operator, admin } = setup), {
    hasSecondEndpoint: true,
  });

  describe('addresses', () => {
    it('are registered under a new account only on request, and then corrected', async () => {
      const fields = { 'Account’s reference or id': 'walk-in', Chain: 'dev', Address: '0x123' };
      await operator.go('accounts');
      await operator.act('Register address', operator.main, fields);
      await shows(operator.dialog, 'No account has this reference or id.');
      await operator.confirm('Register address', { 'Create it if it is new': true });
      await shows(operator.dialog.getByRole('alert'), 'Must be 0x and 40 hex digits.');
      expect(await service.all('accounts')).toEqual([]);
      await operator.confirm('Register address', { Chain: 'pushed', Address: ' counter\u200b' });
      expect(await operator.dialog.locator('input:invalid').getAttribute('name')).toBe('fromBlock');
      await operator.confirm('Register address', { 'From block': 200 });
      await shows(operator.main, 'Address counter Account walk-in');

      const { transferId } = await push(service, 'counter');
      await operator.go(`transfers/${transferId}`);
      await operator.page.getByRole('link', { name: 'the address' }).click();
      await operator.complete('Edit', operator.main, { 'From block': 100, Label: 'Desk' });
      await service.eventually(`transfers/${transferId}`, { historical: false });

      const { id: accountId } = await service.post('accounts', { externalRef: 'rightful' });
      await operator.complete('Choose assets', operator.main, { USDC: true });
      await operator.complete('Move', operator.main, { 'New account’s reference or id': 'rightful' });
      await operator.complete('Disable');
      await operator.button('Enable').click();
      await shows(operator.dialog, 'Their source must push them again.');
      expect(await service.all('addresses')).toMatchObject([
        { accountId, label: 'Desk', assets: ['USDC'], status: 'DISABLED' },
      ]);

      await admin.go(`accounts/${accountId}`);
      await admin.complete('Rename', admin.main, { Reference: 'renamed' });
      await shows(admin.main, 'Account renamed');
      await admin.complete('Erase', admin.main, { 'I know that this cannot be undone': true });
      await shows(admin.main, 'Erased');
    });
  });

  describe('balances', () => {
    it('are added up, and those worth sweeping come largest first', async () => {
      for (const [name, amount] of [
        ['small', '2'],
        ['large', '1200.5'],
        ['middle', '700'],
      ] as const) {
        await addCustomer(service, name, 'pushed', name);
        await push(service, name, { asset: 'ETH', amount });
      }
      await reader.go('balances');
      await shows(reader.row('ETH').first(), 'pushed 1,902.5 ETH');
      await reader.row('ETH').getByRole('link', { name: 'What to sweep' }).click();
      await reader.card('What to sweep').waitFor();
      const atLeast = async (amount: string) => {
        await reader.page.getByLabel('Holding at least').fill(amount);
        await reader.page.keyboard.press('Enter');
      };
      await atLeast('1,000');
      await shows(reader.main.getByRole('alert'), 'Write it like 1500 or 0.25.');
      await atLeast('500');
      await shows(reader.main, '1,900.5 ETH', 'large large pushed 1,200.5 ETH — 100 middle');
      await reader.page.getByLabel('Holding at least').fill('1000');
      expect((await reader.export()).lines).toHaveLength(1);
      await reader.page.getByLabel('At the end of').fill('2020-01-01');
      await shows(reader.main, 'No address has such a balance.');
    });
  });

  describe('a chain', () => {
    it('shows its gaps and unread blocks, which an operator rescans and an admin dismisses', async () => {
      const addresses = [
        { chainId: 'dev', address: randomAddress(), externalRef: 'imported', fromBlock: 12 },
      ];
      await service.post('addresses/bulk?catchUp=false', { addresses });
      await operator.go('');
      await operator.page.getByRole('link', { name: /unread blocks to rescan/ }).click();
      await shows(operator.card('Unread blocks'), '12–', 'They wait until you rescan them.');
      expect(await operator.actions(operator.card('Gaps'))).toEqual(['Rescan']);
      await operator.complete('Rescan', operator.card('Unread blocks'));
      await service.chainWhere('dev', { unread: [] });

      await admin.go('chains/dev');
      await shows(admin.card('Gaps'), '5–9');
      await admin.complete('Dismiss', admin.card('Gaps'), { Reason: 'From before our first address' });
      expect(await service.get('chains/dev')).toMatchObject({ gaps: [] });
    });

    it('takes a new asset, and changes it', async () => {
      await admin.go('chains/pushed');
      await admin.complete('List asset', admin.main, { Symbol: 'EUR', Decimals: 2 });
      await admin.complete('Edit', admin.row('EUR'), { 'Minimum to announce': '5' });
      await admin.complete('Disable', admin.row('EUR'));
      expect((await service.get('chains/pushed')).assets).toContainEqual(
        expect.objectContaining({ symbol: 'EUR', decimals: 2, minAmount: '5', enabled: false }),
      );
    });

    it('is reconciled, and its difference needs attention until an admin accepts it', async () => {
      const { address } = await addCustomer(service, 'seized', 'dev', randomAddress());
      await devnet.pay(address, 1_000_000_000);
      await devnet.call('confiscate', [address, 100_000_000n]);
      await devnet.finalize(service);
      await operator.go('reconciliations');
      await operator.complete('Reconcile');
      await until(async () => {
        await devnet.anvil.mine();
        return (await service.all('reconciliations?status=DIFFERS')).length > 0;
      });
      await shows(operator.card('Differences'), 'T 1,000 900 −100');
      expect(await operator.actions(operator.card('Differences'))).toEqual([]);

      await admin.go('');
      await admin.page.getByRole('link', { name: 'dev has 1 balance that differs from the books' }).click();
      await admin.complete('Accept', admin.main, { Reason: 'Seized by the issuer' });
      await admin.go('reconciliations');
      await shows(admin.card('Adjustments'), '−100 T Seized by the issuer admin');
      await admin.go('');
      await shows(admin.card('Needs attention'), 'Nothing needs attention');
    });

    it('shows the transfers that its endpoints disagree about', async () => {
      const { address } = await addCustomer(service, 'lied about', 'dev', randomAddress());
      lieAboutLogs(devnet.proxy, inventing(address));
      onCleanup(() => tellTruth(devnet.proxy));
      const { blockHeight } = await devnet.pay(address, 5);
      await service.chainWhere('dev', { scannedHeight: blockHeight });
      await devnet.finalize(service);
      await service.transfersBecome([{}], 'hold=DISPUTED');
      await reader.go('');
      await shows(reader.card('Needs attention'), '1 disputed transfer');
      await reader.go('chains/dev');
      await reader.row('+1,000,000 T', reader.card('Disputed transfers')).getByRole('link').first().click();
      await shows(reader.card('Timeline'), 'Do not credit it.');
    });
  });
});
