import { until } from '../../../tools/devkit/wait';
import { openAdapter } from '../../support/adapter-setup';
import { lookedAtAgain } from '../../support/bitcoin/held';
import { describeWithBitcoind, Regtest } from '../../support/bitcoin/regtest';
import { sumOfCredits, watchAs } from '../../support/deposits';
import { differencesOf, rawBalances, reconcile } from '../../support/reconciling';
import { Service } from '../../support/service';
import { register as requestWatch, startWatch } from '../../support/watch-setup';

const FINALITY = 6;

// The tests share one node and one service, and each has addresses of its own.
describeWithBitcoind('a real Bitcoin node', () => {
  let net: Regtest;
  let service: Service;

  beforeAll(async () => {
    net = await Regtest.start('-prune=1', '-fastprune');
    service = await Service.start({
      chains: { btc: net.chain() },
      env: { WATCHED_TX_TTL_SECS: '1' },
    });
    await service.chainWhere('btc', { status: 'UP' });
  });

  const register = async (type?: string) => service.watch('btc', await net.address(type));
  const at = ({ id }: { id: string }) => `addressId=${id}`;
  const mine = async (blocks = 1) => {
    const head = await net.mine(blocks);
    await service.chainWhere('btc', { scannedHeight: head });
    return head;
  };
  /** Mines what is pending, and waits until it has been read as final. Gives its height. */
  const settle = async () => {
    const height = (await net.mine(FINALITY)) - FINALITY + 1;
    await service.chainWhere('btc', { confirmedHeight: height });
    return height;
  };

  describe('deposits', () => {
    it('are exact at every type of address, numbered by output, and never taken from the mempool', async () => {
      const owners = [];
      for (const type of ['legacy', 'p2sh-segwit', 'bech32']) owners.push(await register(type));
      const taproot = await net.address('bech32m');
      owners.push(await service.watch('btc', taproot.toUpperCase()));
      const amounts = ['0.29', '0.00015743', '1.1', '0.00001'];
      const [{ txid }]: any = await net.pay(
        ['data', 'c0ffee'],
        ...owners.map(({ address }, index): any => [address, amounts[index]]),
      );

      await net.rpc('generateblock', await net.address(), []);
      await service.chainWhere('btc', { scannedHeight: await net.rpc('getblockcount') });
      expect(await service.transfers(`txHash=${txid}`)).toEqual([]);

      await mine(FINALITY - 1);
      const deposits = ['29000000', '15743', '110000000', '1000'].map((rawAmount, index) => ({
        address: owners[index].address,
        direction: 'INBOUND',
        eventIndex: index + 1,
        rawAmount,
        requiredConfirmations: FINALITY,
        initiator: null,
      }));
      await service.transfersBecome(
        deposits.map((each) => ({ ...each, status: 'SEEN', confirmations: 5 })),
        `txHash=${txid}`,
      );
      await mine();
      await service.transfersBecome(
        deposits.map((each) => ({ ...each, status: 'CONFIRMED' })),
        `txHash=${txid}`,
      );
      expect(owners[3].address).toBe(taproot);
    });

    it('cannot be asked for at an address of another network', async () => {
      const { id } = await service.post('accounts');
      const address = '1FueivsE338W2LgifJ25HhTcVJ7CRT8kte';
      const { status, body } = await service.request('POST', `accounts/${id}/addresses`, {
        chainId: 'btc',
        address,
      });
      expect(status).toBe(400);
      expect(JSON.stringify(body)).toContain('belongs to mainnet, and this chain is regtest');
    });

    it('are reverted by a reorg, and announced anew when they are mined again', async () => {
      const owner = await register();
      await net.pay([owner.address, '0.5']);
      const height = await settle();
      expect(await service.transfers(at(owner))).toMatchObject([{ status: 'CONFIRMED' }]);
      await net.reorganise(height);
      const [first] = await service.transfersBecome(
        [{ status: 'REVERTED', revertReason: 'REORG' }],
        at(owner),
      );

      await settle();
      await service.transfersBecome(
        [{ id: first.id }, { status: 'CONFIRMED', replaces: first.id }],
        at(owner),
      );
    });

    it('are found in the past, and a rescan doubles none', async () => {
      const address = await net.address();
      await net.pay([address, '0.25']);
      const fromBlock = await settle();
      const owner = await service.watch('btc', address, { fromBlock });
      const expected = [{ amount: '0.25', status: 'CONFIRMED', historical: false }];
      await service.transfersBecome(expected, at(owner));

      const before = await service.transfers();
      expect(await service.run('chains/btc/rescans', { fromBlock: 100 })).toMatchObject({
        status: 'SUCCEEDED',
      });
      expect((await service.transfers()).map(({ id }) => id).sort()).toEqual(
        before.map(({ id }) => id).sort(),
      );
    });
  });

  describe('spending', () => {
    it('records each fee once, and credits deposits and no change', async () => {
      const [ann, bob] = [await register(), await register()];
      const hot = await watchAs(service, 'HOUSE', 'btc', await net.address());
      const stranger = await net.address();
      const [ann1, bob1, hot1] = await net.pay([ann.address, '1'], [bob.address, '2'], [hot.address, '10']);
      const [ann2, bob2] = await net.pay([ann.address, '0.1'], [bob.address, '3']);
      const [ann3] = await net.pay([ann.address, '4']);
      await mine();

      const sweep = await net.spend([ann1!, bob1!], [hot.address, '2.9999']);
      // Ann's address gets more back than it put in, and the rest is Bob's coin.
      const mixed = await net.spend([bob2!, ann2!], [stranger, '1'], [ann.address, '2.0998']);
      const toHouse = await net.spend([ann3!], [stranger, '1'], [hot.address, '2.9997']);
      const withdrawal = await net.spend([hot1!], [bob.address, '0.7'], [hot.address, '9.2996']);
      await settle();

      const names = new Map(
        [ann, bob, hot].map(({ address }, index) => [address, ['ann', 'bob', 'hot'][index]]),
      );
      const linesOf = async (txid: string) =>
        (await service.transfers(`txHash=${txid}`))
          .map((each) => `${names.get(each.address)} ${each.direction} ${each.amount} ${each.purpose}`)
          .sort();
      expect(await linesOf(sweep)).toEqual([
        'ann OUTBOUND 1 SWEEP',
        'bob OUTBOUND 1.9999 SWEEP',
        'hot INBOUND 2.9999 SWEEP',
      ]);
      expect(await linesOf(mixed)).toEqual([
        'ann INBOUND 1.9998 DEPOSIT',
        'ann SELF 0.1 INTERNAL',
        'bob OUTBOUND 2.9998 OTHER',
      ]);
      expect(await linesOf(toHouse)).toEqual(['ann OUTBOUND 3.9997 OTHER', 'hot INBOUND 2.9997 SWEEP']);
      expect(await linesOf(withdrawal)).toEqual([
        'bob INBOUND 0.7 DEPOSIT',
        'hot OUTBOUND 0.7 WITHDRAWAL',
        'hot SELF 9.2996 INTERNAL',
      ]);
      expect(await service.transfers(`txHash=${withdrawal}&${at(bob)}`)).toMatchObject([
        { counterparty: hot.address, initiator: hot.address, initiatorAccountId: hot.accountId },
      ]);

      const fees = (await service.all('fees')).map(({ txHash, amount }) => [txHash, amount]);
      expect(fees.sort()).toEqual(
        [
          [sweep, '0.0001'],
          [mixed, '0.0002'],
          [toHouse, '0.0003'],
          [withdrawal, '0.0004'],
        ].sort(),
      );

      const events = await service.events('deposit.');
      expect([ann, bob, hot].map(({ accountId }) => sumOfCredits(events, accountId))).toEqual([
        510_000_000n,
        570_000_000n,
        0n,
      ]);
      expect(await service.all('deposits?status=NEEDS_REVIEW')).toMatchObject([
        { txHash: mixed, amount: '1.9998', reason: 'OWN_FUNDS' },
      ]);
      const balances = await rawBalances(service);
      expect([ann, bob, hot].map(({ address }) => String(balances[`${address} BTC`]))).toEqual([
        '209980000',
        '70000000',
        '1529920000',
      ]);
    });
  });

  describe('a watch', () => {
    const follow = (txid: string, more: object = {}) => startWatch(service, txid, more, 'btc');
    /** A stranger's coin of 1 BTC, mined. */
    const coin = async () => {
      const address = await net.address();
      const inputs = await net.pay([address, '1']);
      await mine();
      return { address, inputs };
    };
    const knowsInputs = ({ id }: { id: string }) =>
      until(
        async () =>
          (await service.sql('SELECT FROM watched_transactions WHERE id = $1 AND request IS NOT NULL', [id]))
            .length > 0,
      );

    it('outlasts its term in the mempool, goes back there in a reorg, and ends with what was paid', async () => {
      const [{ address, inputs }, payee] = [await coin(), await net.address()];
      const watch = await follow(await net.spend(inputs, [payee, '0.4'], [address, '0.5999']), {
        expect: { to: payee, asset: 'BTC', amount: '0.4' },
      });
      const { expiresAt } = await watch.becomes({ status: 'PENDING' });
      await until(async () => (await watch.becomes({ status: 'PENDING' })).expiresAt > expiresAt);

      const blockHeight = await mine();
      await watch.becomes({ status: 'INCLUDED', blockHeight });
      await net.reorganise(blockHeight);
      await watch.becomes({ status: 'PENDING', blockHeight: null });

      await watch.becomes({
        status: 'CONFIRMED',
        blockHeight: await settle(),
        from: address,
        paid: true,
        fee: { asset: 'BTC', amount: '0.0001' },
        payments: [
          { to: payee, amount: '0.4' },
          { to: address, amount: '0.5999' },
        ],
      });
      expect((await watch.story()).slice(0, 2)).toEqual(['INCLUDED', 'PENDING']);
    });

    it.each([
      ['a fee bump, and the deposit comes once, under the new id', true],
      ['a double spend, and no deposit comes', false],
    ])('ends as replaced by %s', async (_name, paid) => {
      const [{ address, inputs }, owner] = [await coin(), await register()];
      const watch = await follow(await net.spend(inputs, [owner.address, '0.1'], [address, '0.8999']), {
        expect: { to: owner.address, asset: 'BTC', amount: '0.1' },
      });
      await knowsInputs(watch);
      const replacedBy = await net.spend(
        inputs,
        [paid ? owner.address : await net.address(), '0.1'],
        [address, '0.899'],
      );
      const { expiresAt } = await watch.becomes({ status: 'PENDING' });
      await until(async () => (await watch.becomes({ status: 'PENDING' })).expiresAt > expiresAt);

      await settle();
      await watch.becomes({ status: 'REPLACED', replacedBy, paid, fee: { amount: '0.001' } });
      await service.transfersBecome(paid ? [{ txHash: replacedBy, status: 'CONFIRMED' }] : [], at(owner));
    });

    it('says nobody is to pay again where a second replacement has paid, or where the payee is a guess', async () => {
      const [first, second, third, payee] = [await coin(), await coin(), await coin(), await net.address()];
      const split = await follow(
        await net.spend([...first.inputs, ...second.inputs], [payee, '0.5'], [first.address, '1.4999']),
        { expect: { to: payee, asset: 'BTC', amount: '0.5' } },
      );
      // The payee is the input's own address, and the change goes to a new one each time.
      const guessed = await follow(
        await net.spend(third.inputs, [third.address, '0.3'], [await net.address(), '0.6999']),
      );
      for (const watch of [split, guessed]) await knowsInputs(watch);

      const replacedBy = await net.spend(first.inputs, [await net.address(), '0.999']);
      await net.spend(second.inputs, [payee, '0.5'], [second.address, '0.4999']);
      await net.spend(third.inputs, [third.address, '0.3'], [await net.address(), '0.699']);
      await settle();
      await split.becomes({ status: 'REPLACED', replacedBy, paid: null });
      await guessed.becomes({ status: 'REPLACED', paid: null });
    });

    it('finds the replacement of a transaction that the node never had by the inputs that it is given', async () => {
      const [{ inputs }, payee] = [await coin(), await net.address()];
      const { txid } = await net.sign(inputs, [payee, '0.9999']);
      const replacedBy = await net.spend(inputs, [await net.address(), '0.999']);
      await settle();

      const expected = { to: payee, asset: 'BTC', amount: '0.9999' };
      const watch = await follow(txid, { inputs: [`${inputs[0]!.txid.toUpperCase()}:0`], expect: expected });
      // The inputs may be mistyped, so nobody is told to pay again.
      await watch.becomes({ status: 'REPLACED', replacedBy, paid: null });
      const { status, body } = await requestWatch(service, txid, 'btc', { inputs: [txid] });
      expect([status, body.errors]).toMatchObject([400, [{ field: 'inputs' }]]);
    });

    it('finds a transaction that was mined before it began, though the node has no index', async () => {
      const payee = await net.address();
      const [{ txid }]: any = await net.pay([payee, '0.3']);
      const blockHeight = await settle();
      await mine(30);
      const watch = await follow(txid, { expect: { to: payee, asset: 'BTC', amount: '0.3' } });
      await watch.becomes({ status: 'CONFIRMED', blockHeight, paid: true });
    });

    it('expires if its transaction is never seen, and goes on if that is mined after all', async () => {
      const [{ inputs }, owner] = [await coin(), await register()];
      const { txid, hex } = await net.sign(inputs, [owner.address, '0.9999']);
      const watch = await follow(txid);
      await watch.becomes({ status: 'EXPIRED', paid: null });

      await net.rpc('sendrawtransaction', hex);
      await watch.becomes({ status: 'CONFIRMED', blockHeight: await settle(), paid: true });
    });
  });

  describe('a transaction', () => {
    it('is explained while pending, by a search of recent blocks, and by its block when old, and is recovered', async () => {
      const address = await net.address();
      const [{ txid }]: any = await net.pay([address, '0.6']);
      const explain = async (more = '') =>
        (await service.get(`transactions/${txid}?chainId=btc${more}`)).items[0];
      const recover = (more = {}) =>
        service.request('POST', `transactions/${txid}/recover`, { chainId: 'btc', ...more });
      expect(await explain()).toMatchObject({ state: 'PENDING' });

      const blockHeight = await settle();
      const movementsAre = (verdict: string) =>
        expect.arrayContaining([expect.objectContaining({ to: address, amount: '0.6', verdict })]);
      expect(await explain()).toMatchObject({
        state: 'MINED',
        blockHeight,
        movements: movementsAre('ADDRESS_NOT_REGISTERED'),
      });

      await mine(150);
      const owner = await service.watch('btc', address);
      const advice = expect.stringContaining('has no txindex');
      expect(await explain()).toMatchObject({ state: 'UNKNOWN', note: advice });
      expect(await recover()).toMatchObject({ status: 409, body: { detail: advice } });
      expect(await explain(`&blockHeight=${blockHeight}`)).toMatchObject({
        movements: movementsAre('BEFORE_FROM_BLOCK'),
      });

      expect(await recover({ blockHeight })).toMatchObject({ status: 200 });
      await service.transfersBecome([{ amount: '0.6', status: 'CONFIRMED', historical: false }], at(owner));
      expect(await explain()).toMatchObject({ note: null, movements: movementsAre('ANNOUNCED') });

      // A watch too finds it by its transfer, though it lies below the blocks that are searched.
      const watch = await startWatch(service, txid, {}, 'btc');
      await watch.becomes({ status: 'CONFIRMED', blockHeight });
    });
  });

  describe('a reconciliation', () => {
    const differences = async () => {
      const result = await reconcile(service, 'btc', settle);
      expect(result).toMatchObject({ lastError: null, checked: (await service.all('addresses')).length });
      return (await differencesOf(service, result)).map(({ address, difference }) => [address, difference]);
    };

    it('matches all of the above, and learns what an address held before it was registered', async () => {
      const address = await net.address('legacy');
      const [spentSince] = await net.pay([address, '2']);
      await net.pay([address, '0.5']);
      await settle();
      await service.watch('btc', address);
      await net.spend([spentSince!], [await net.address(), '1.9999']);
      await settle();

      expect(await differences()).toEqual([]);
      expect(String((await rawBalances(service))[`${address} BTC`])).toBe('50000000');
    });

    it('shows as a difference what an address held too long ago for the node to tell', async () => {
      const address = await net.address();
      await net.pay([address, '0.8']);
      await settle();
      await service.watch('btc', address);
      await mine(150);
      expect(await differences()).toEqual([[address, '0.8']]);
    });
  });

  describe('that is pruned', () => {
    it('leaves a gap where it has dropped blocks, and is read from there on', async () => {
      // A node keeps its newest 288 blocks, and prunes whole files.
      await net.mine(Math.max(0, 560 - (await net.rpc('getblockcount'))));
      const owner = await register();
      await net.pay([owner.address, '0.2']);
      await settle();
      await net.rpc('pruneblockchain', (await net.rpc('getblockcount')) - 288);
      const { pruneheight } = await net.rpc('getblockchaininfo');
      expect(pruneheight).toBeGreaterThan(100);

      await service.patch(`addresses/${owner.id}`, { fromBlock: 50 });
      const reason = expect.stringContaining(`keeps no blocks before ${pruneheight}`);
      await service.chainWhere('btc', {
        status: 'UP',
        unread: [],
        gaps: [{ fromBlock: 50, toBlock: pruneheight - 1, reason }],
      });
      await service.transfersBecome([{ amount: '0.2', status: 'CONFIRMED' }], at(owner));
    });
  });

  // Last, since the service that it starts ends with it.
  describe('a block reward', () => {
    it('is held until it matures, across a restart of the node and the service, and holds nothing else up', async () => {
      const [miner, customer] = [await register(), await register()];
      await net.pay([customer.address, '0.3']);
      await net.mine(1, miner.address);
      await mine(FINALITY - 1);
      await service.transfersBecome([{ status: 'CONFIRMED', confirmations: FINALITY }], at(customer));
      const held = {
        status: 'SEEN',
        hold: 'AWAITING_CONFIRMATIONS',
        requiredConfirmations: 100,
        counterparty: null,
      };
      await service.transfersBecome([held], at(miner));

      await net.restart();
      service = await service.restart();
      await mine(99 - FINALITY);
      await service.transfersBecome([{ ...held, confirmations: 99 }], at(miner));
      await lookedAtAgain(service);
      await service.transfersBecome([held], at(miner));

      await mine();
      await service.transfersBecome([{ status: 'CONFIRMED', confirmations: 100 }], at(miner));
    });
  });
});

describeWithBitcoind('a real Bitcoin node with txindex, and its login in the URL', () => {
  it('shows a transaction of any age, and is sure that another is in no block', async () => {
    const net = await Regtest.start('-txindex');
    const [{ txid }]: any = await net.pay([await net.address(), '1']);
    const blockHeight = await net.mine();
    await net.mine(150);
    await until(async () => (await net.rpc('getindexinfo')).txindex.best_block_height === blockHeight + 150);

    const rpc = [net.node.url.replace('//', `//${net.node.login}@`)];
    const { adapter, call } = openAdapter(net.chain({ rpc, cookieFile: undefined }));
    expect(await adapter.inspect(txid, [], call)).toMatchObject({ state: 'MINED', blockHeight });
    expect(await adapter.inspect('ab'.repeat(32), [], call)).toEqual({ state: 'UNKNOWN', caveat: null });
  });
});
