import { randomBytes, randomUUID } from 'node:crypto';
import { nativeToScVal } from '@stellar/stellar-base';
import { callData, FAUCET, randomAddress } from '../../../tools/devkit/anvil';
import { type ConsoleTab, describeWithChromium, shows } from '../../support/browser';
import { onCleanup, started } from '../../support/cleanup';
import { addCustomer, setUpConsole } from '../../support/console-setup';
import type { Devnet } from '../../support/devnet';
import { FakeStellar, stellarAccount } from '../../support/fake-stellar';
import { push } from '../../support/push-chain';
import type { ServiceProcess } from '../../support/service';

const WHOSE = 'Account’s reference or id';
const NEW_ACCOUNT = { 'Create it if it is new': true } as const;
const NOT_CREDITED = { 'It has not been credited some other way': true } as const;

describeWithChromium('the console', () => {
  let devnet: Devnet;
  let service: ServiceProcess;
  let reader: ConsoleTab;
  let operator: ConsoleTab;
  let admin: ConsoleTab;

  let stellar: FakeStellar;

  setUpConsole((setup) => ({ devnet, service, reader, operator, admin } = setup), {
    moreChains: async () => {
      stellar = await started(new FakeStellar().listen());
      return { stellar: stellar.chain({ pollInterval: '200ms' }) };
    },
  });

  describe('search', () => {
    it('leads from an externalRef to the account, its addresses and its transfers', async () => {
      const { accountId } = await addCustomer(service, 'customer 42/a&b', 'pushed', 'first-wallet', {
        label: 'Savings',
      });
      await service.post(`accounts/${accountId}/addresses`, { chainId: 'pushed', address: 'second-wallet' });
      await push(service, 'second-wallet', { amount: '7.25' });
      await reader.search('customer 42/a&b');
      await reader.card('Accounts').getByRole('link').click();
      await shows(reader.card('Addresses'), 'first-wallet Active pushed All Savings', 'second-wallet');
      await shows(reader.card('Transfers'), '+7.25 USDC Confirmed');
    });

    it('finds an address in any case, a transfer and its watch by hash, and a transfer by id', async () => {
      const address = randomAddress();
      await addCustomer(service, 'searched', 'dev', address);
      const { hash } = await devnet.pay(address, 3_000_000);
      await service.post('watched-transactions', {
        chainId: 'dev',
        txHash: hash,
        reference: 'w-9',
        expect: { to: address, asset: 'T', amount: '3' },
      });
      await devnet.finalize(service);
      const [transfer] = await service.transfers(`txHash=${hash}`);

      await reader.search(` 0x${address.slice(2).toUpperCase()} `);
      await shows(reader.card('Addresses'), 'searched Active dev');
      await reader.search(hash);
      await shows(reader.card('Transfers'), '+3 T Confirmed searched');
      await shows(
        reader.card('Watched transactions'),
        hash.slice(0, 8),
        'Confirmed dev Paid w-9',
        'Expected 3 T to',
        'Fee 0.0',
      );
      await reader.search(transfer.id);
      await shows(reader.card('Transfers'), '+3 T Confirmed searched');
    });

    it('finds what was pasted in another form', async () => {
      const address = randomAddress();
      await addCustomer(service, 'Customer-43', 'dev', address);
      await addCustomer(service, 'Customer-44', 'pushed', 'MixedCaseWallet');
      const txHash = randomBytes(32).toString('hex').toUpperCase();
      await push(service, 'MixedCaseWallet', { txHash });
      const pasted = [
        ['customer-43', 'Accounts', 'Customer-43'],
        ['Customer-43\u200b', 'Accounts', 'Customer-43'],
        [address.slice(2), 'Addresses', 'Customer-43'],
        [`https://explorer.example.com/token/${devnet.token}?a=${address}`, 'Addresses', 'Customer-43'],
        [`${txHash.toLowerCase()}\u200b`, 'Transfers', 'Customer-44'],
        [`https://explorer.example.com/#/tx/0x${txHash}?ref=${'x'.repeat(300)}`, 'Transfers', 'Customer-44'],
        [`${txHash} to ${address}`, 'Transfers', 'Customer-44'],
        ['mixedcasewallet', 'Addresses', 'Customer-44'],
      ] as const;
      for (const [text, card, owner] of pasted) {
        await reader.rest();
        await reader.search(text);
        await shows(reader.card(card), owner);
      }
      await shows(reader.main, 'registered in another letter case');
    });

    it('says so when nothing matches, and tells that from a hash that no chain knows', async () => {
      await reader.search(randomUUID());
      await shows(reader.main, 'Nothing matches');
      await reader.search(`0x${randomBytes(32).toString('hex')}`);
      await shows(reader.card('On dev'), 'Unknown', 'it was sent on another chain');
    });

    it('explains a deposit that was never stored, and offers each step until it is credited', async () => {
      const [address, token] = [randomAddress(), await devnet.anvil.deploy('Token', 2)];
      await service.post('accounts', { externalRef: 'Ticket-1' });
      const { hash } = await devnet.pay(address, 250_000_000);
      const unlisted = await devnet.pay(address, 700, { to: token });
      await devnet.finalize(service);

      await reader.search(hash);
      await shows(reader.card('On dev'), '250 T', 'Address not registered', 'That takes the Operator role.');
      await operator.search(hash);
      await operator.act('Register address', operator.main, { [WHOSE]: 'ticket-1' });
      await shows(operator.dialog, 'Did you mean Ticket-1?');
      await operator.confirm('Register address', { [WHOSE]: 'Ticket-1' });
      await shows(operator.card('On dev'), 'It came before its address');
      await operator.complete('Recover', operator.main, NOT_CREDITED);
      await shows(operator.main, '+250 T Confirmed Ticket-1', 'Announced');

      await admin.search(unlisted.hash);
      await shows(admin.card('On dev'), `700 base units of ${token}`, 'Asset not listed');
      await admin.complete('List asset', admin.main, { Symbol: 'NEW' });
      await admin.complete('Recover', admin.main, NOT_CREDITED);
      const credited = (await service.events('transfer.confirmed')).filter(
        ({ data }) => data.address === address,
      );
      expect(credited).toMatchObject([
        { data: { amount: '250', externalRef: 'Ticket-1' } },
        { data: { amount: '7', asset: 'NEW' } },
      ]);
    });

    it('names the owner of a deposit on the wrong chain, and the account that a recovery credits', async () => {
      const { address } = await addCustomer(service, 'true-owner', 'pushed', randomAddress());
      const claimant = await service.post('accounts', { externalRef: 'claimant' });
      const { hash } = await devnet.pay(address, 8_000_000);
      await devnet.finalize(service);
      await operator.search(hash);
      await operator.act('Register address', operator.main, { [WHOSE]: 'claimant' });
      await shows(operator.dialog, 'On pushed this address belongs to true-owner.');
      await operator.confirm('Register address', { [WHOSE]: 'true-owner' });
      await operator.dialog.waitFor({ state: 'detached' });

      const [{ id }] = await service.all(`addresses?chainId=dev&address=${address}`);
      await service.patch(`addresses/${id}`, { accountId: claimant.id });
      await operator.go(`search?q=${hash}`);
      await operator.button('Recover').click();
      await shows(operator.dialog, '8 T', 'announced for the account true-owner');
      await operator.confirm('Recover', NOT_CREDITED);
      await service.transfersBecome([{ externalRef: 'true-owner' }], `txHash=${hash}`);
    });

    it("keeps a shared address from one customer, and has a payment's memo registered before it is recovered", async () => {
      const shared = stellarAccount();
      await service.chainWhere('stellar', { status: 'UP' });
      const hash = stellar.pay(shared, 10_0000000, { memo: nativeToScVal(42, { type: 'u64' }) });
      await service.chainWhere('stellar', { confirmedHeight: stellar.latestLedger });
      await operator.search(hash);
      await shows(operator.card('On stellar'), 'Register it without a memo for an account of your own');
      await operator.complete('Register address', operator.main, {
        [WHOSE]: 'house',
        ...NEW_ACCOUNT,
        'This account should get those payments': true,
      });
      await shows(operator.card('On stellar'), 'house', 'Its memo is not registered');
      await operator.complete('Register memo', operator.main, { [WHOSE]: 'alice', ...NEW_ACCOUNT });
      await shows(operator.card('On stellar'), 'alice');
      await operator.complete('Recover', operator.main, NOT_CREDITED);
      await service.transfersBecome([{ externalRef: 'alice', amount: '10' }], 'chainId=stellar');
    });

    it('shows what the replacement of a watched transaction paid', async () => {
      const { anvil, token } = devnet;
      await devnet.pay(FAUCET, 9_000_000);
      await anvil.rpc('evm_setAutomine', false);
      onCleanup(() => anvil.rpc('evm_setAutomine', true));
      const nonce = Number(await anvil.rpc('eth_getTransactionCount', FAUCET, 'latest'));
      const send = (to: string, gwei: bigint) =>
        anvil.submit({
          to: token,
          data: callData('Token', 'transfer', to, 4_000_000n),
          nonce,
          gasPrice: gwei * 10n ** 9n,
        });
      const [meant, other] = [randomAddress(), randomAddress()];
      const terms = {
        txHash: await send(meant, 10n),
        reference: 'w-10',
        expect: { to: meant, asset: 'T', amount: '4' },
      };
      const { id } = await service.post('watched-transactions', { chainId: 'dev', ...terms });
      await service.eventually(`watched-transactions/${id}`, { nonce });
      const replacement = await send(other, 100n);
      await anvil.mine(3);
      await service.eventually(`watched-transactions/${id}`, { status: 'REPLACED' });

      await reader.go('watches');
      await reader
        .row('w-10')
        .getByRole('link', { name: replacement.slice(0, 8) })
        .click();
      await shows(
        reader.card('What this replacement paid'),
        terms.txHash,
        'w-10',
        'Not paid',
        `4 T ${other}`,
      );
    });
  });
});
