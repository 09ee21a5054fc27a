import { setTimeout as sleep } from 'node:timers/promises';
import { NETWORKS } from '../../../src/providers/bitcoin/networks';
import { addressOfScript } from '../../../src/providers/bitcoin/spelling/addresses';
import { until } from '../../../tools/devkit/wait';
import { connect } from '../../contract/families';
import { CALL, readEntries, readPages } from '../../contract/reading';
import { CoinChain, segwitAddress } from '../../support/bitcoin/coin-chain';
import { CoinNode } from '../../support/bitcoin/coin-node';
import { lookedAtAgain } from '../../support/bitcoin/held';
import { started } from '../../support/cleanup';
import { describeWithRecordings, recording } from '../../support/recordings';
import { RpcError } from '../../support/rpc-server';
import { Service } from '../../support/service';
import { startWatch } from '../../support/watch-setup';

const W = segwitAddress('customer');

/** Lets `change` alter each whole block that the node sends. */
function bendBlocks(node: CoinNode, change: (block: any) => void): void {
  node.onCall = async ({ method, params }, honest) => {
    const answer = await honest();
    if (method === 'getblock' && params[1] === 3) change(answer);
    return answer;
  };
}

describe('a Bitcoin endpoint', () => {
  let node: CoinNode;
  beforeEach(async () => {
    const chain = new CoinChain();
    chain.mine([
      chain.payment({ address: W, amount: 33n }, { address: segwitAddress('other'), amount: 1000n }),
    ]);
    chain.mineEmpty(2);
    node = await started(new CoinNode(chain).listen());
  });
  const probe = async (more = {}) => (await connect(node.chain(more)).adapter.probe(CALL))[0];
  const paidToW = async () =>
    (await readEntries(connect(node.chain()), { from: 1, to: 1 }))
      .filter(({ address }) => address === W)
      .map(({ amount }) => Number(amount));

  it('is refused while it is syncing or starting', async () => {
    node.isSyncing = true;
    expect(await probe()).toMatchObject({ message: 'Provider is still syncing, and is at block 3.' });
    node.onCall = () => Promise.reject(new RpcError(-28, 'Loading block index…', 500));
    expect(await probe()).toMatchObject({ kind: 'retryable', message: 'Provider is starting up.' });
  });

  it("is refused on a coin that only shares mainnet's genesis block", async () => {
    node.onCall = async ({ method, params }, honest) => {
      if (method === 'getblockchaininfo') return { ...(await honest()), blocks: 900_000 };
      return params[0] === 0 ? NETWORKS.mainnet.genesisHash : 'ab'.repeat(32);
    };
    expect(await probe({ network: 'mainnet' })).toMatchObject({
      reason: 'wrong_network',
      message: expect.stringContaining('739990'),
    });
  });

  it('is refused if it omits prevout, by the probe and by the reader', async () => {
    bendBlocks(node, ({ tx }) => tx.forEach(({ vin }: any) => delete vin[0].prevout));
    const refusal = { reason: 'unfit', message: expect.stringContaining('Bitcoin Core 23') };
    expect(await probe()).toMatchObject(refusal);
    node.model.mineEmpty(10);
    await expect(paidToW()).rejects.toMatchObject(refusal);
  });

  it('gives the same deposit in the old shape, where a bare multisig lists an address that it does not pay', async () => {
    expect(await paidToW()).toEqual([33]);
    const { unspents }: any = node['answer']({ method: 'scantxoutset', params: ['start', [`addr(${W})`]] });
    bendBlocks(node, ({ height, tx }) => {
      if (height !== 1) return;
      const { vout } = tx[1];
      vout[0].scriptPubKey = { addresses: [W], hex: unspents[0].scriptPubKey };
      vout[1].scriptPubKey = { addresses: [W], hex: `5121${'02'.repeat(33)}51ae`, type: 'multisig' };
      vout.push({ n: 2, value: 0, scriptPubKey: { hex: '6a01ff', type: 'nulldata' } });
    });
    expect(await paidToW()).toEqual([33]);
  });

  it.each<[string, (block: any) => void]>([
    ['lacks a transaction', ({ tx }) => tx.splice(1)],
    ['lacks an output', ({ tx }) => tx[1]?.vout.shift()],
    ['has an amount that its fee contradicts', ({ tx }) => tx[1] && (tx[1].vout[0].value = 1e-8)],
    ['has outputs with no script', ({ tx }) => tx[1] && (tx[1].vout[0].scriptPubKey = { addresses: [W] })],
    ['is another block', (block) => (block.hash = 'ab'.repeat(32))],
  ])('is not believed when a block %s', async (_name, change) => {
    bendBlocks(node, change);
    await expect(paidToW()).rejects.toMatchObject({ kind: 'bad_data' });
  });

  it.each([null, ''])(
    'may write %j for an address, and null for all else that it leaves out',
    async (address) => {
      const { unspents }: any = node['answer']({ method: 'scantxoutset', params: ['start', [`addr(${W})`]] });
      bendBlocks(node, (block) => {
        if (block.height !== 1) return;
        const [reward, payment] = block.tx;
        block.nTx = reward.fee = payment.vin[0].coinbase = null;
        Object.assign(reward.vin[0], { txid: null, vout: null, prevout: null });
        payment.vout[0].scriptPubKey = { address, hex: unspents[0].scriptPubKey };
      });
      expect(await paidToW()).toEqual([33]);
    },
  );

  describe('that says it has pruned a block, and still serves it,', () => {
    const claimPruned = (bend: (block: any) => void = () => undefined) => {
      node.onCall = async ({ method, params }, honest) => {
        const answer = await honest();
        if (method === 'getblock' && params[1] === 3) bend(answer);
        return method === 'getblockchaininfo' ? { ...answer, pruneheight: 3 } : answer;
      };
    };
    const inspect = () => {
      const { txid } = node.model.blocks[1]!.transactions[1]!;
      return connect(node.chain()).adapter.inspect(txid, [], CALL, [1]);
    };

    it('is asked for a transaction that is known to be there', async () => {
      claimPruned();
      expect(await inspect()).toMatchObject({ state: 'MINED', blockHeight: 1 });
    });

    it('has a gap there if it no longer knows what the block spent', async () => {
      claimPruned(({ tx }) => tx.forEach(({ vin }: any) => delete vin[0].prevout));
      const [page] = await readPages(connect(node.chain()), { from: 1, to: 1 });
      expect(page!.gaps).toMatchObject([{ fromBlock: 1, toBlock: 1 }]);
    });
  });

  it('makes no gap of new blocks by claiming to have pruned beyond its head', async () => {
    node.pruneHeight = 1000;
    await expect(paidToW()).rejects.toMatchObject({ kind: 'retryable' });
  });

  it('does not call a watched transaction absent if it has pruned blocks of the watch, and finds one above those', async () => {
    const payment = node.model.payment({ address: W, amount: 1n });
    node.model.mine([payment]);
    node.pruneHeight = 3;
    const queries = [
      [payment.txid, 2],
      ['ab'.repeat(32), 2],
      ['ab'.repeat(32), 3],
    ].map(([txHash, sinceHeight]: any) => ({ txHash, sinceHeight, sender: null, block: null }));
    const { results } = await connect(node.chain()).adapter.transactions.lookUp(queries, CALL);
    expect(results.map(({ kind }) => kind)).toEqual(['mined', 'inconclusive', 'absent']);
  });

  it.each<[string, () => unknown, string]>([
    ['is too old to be asked', () => Promise.reject(new RpcError(-32601, 'Method not found', 404)), 'absent'],
    ['fails to say', () => Promise.reject(new RpcError(-32603, 'Internal error')), 'inconclusive'],
    ['answers null', () => null, 'inconclusive'],
    ['leaves the input out', () => [], 'inconclusive'],
  ])(
    'takes no failure for proof that no replacement is pending: a node that %s',
    async (_name, answer, kind) => {
      node.onCall = ({ method }, honest) => (method === 'gettxspendingprevout' ? answer() : honest());
      const inputs = [`${'cd'.repeat(32)}:0`];
      const query = { txHash: 'ab'.repeat(32), sinceHeight: 3, sender: null, block: null, inputs };
      const { results } = await connect(node.chain()).adapter.transactions.lookUp([query], CALL);
      expect(results).toMatchObject([{ kind }]);
    },
  );

  describe('that scans for balances', () => {
    async function balanceOfW(timeout = '10s') {
      const { adapter, chain } = connect(node.chain(), { ASSET_SYNC_PROVIDER_TIMEOUT: timeout });
      const holdings = [{ address: W, asset: { ...chain.assets[0]!, id: 0 } }];
      const [reading] = await adapter.balances.read(
        holdings,
        await adapter.balances.newestBlock!(CALL),
        CALL,
      );
      return [Number(reading!.amount), reading!.height];
    }

    it("waits for another's scan, may take longer than the timeout, and leaves out what was mined meanwhile", async () => {
      let isBusy = true;
      node.onCall = async ({ method, params }, honest) => {
        if (method !== 'scantxoutset') return honest();
        if (params[0] === 'status') return ((isBusy = false), null);
        if (isBusy) throw new RpcError(-8, 'Scan already in progress, use action "abort" or "status"', 500);
        node.model.mine([node.model.payment({ address: W, amount: 100n })]);
        return sleep(1200, await honest());
      };
      expect(await balanceOfW('1s')).toEqual([33, 3]);
    });

    it('asks for fewer addresses at a time if the answer is too large', async () => {
      node.onRequest = ({ body }) =>
        body.split('addr(').length > 2 ? { body: ' '.repeat(65 * 2 ** 20) } : undefined;
      const { adapter, chain } = connect(node.chain());
      const holdings = [W, segwitAddress('other')].map((address) => ({
        address,
        asset: { ...chain.assets[0]!, id: 0 },
      }));
      const readings = await adapter.balances.read(holdings, undefined, CALL);
      expect(readings.map(({ amount }) => Number(amount))).toEqual([33, 1000]);
    });

    it('gives no balance from a scan that was stopped', async () => {
      node.onCall = async ({ method }, honest) =>
        method === 'scantxoutset' ? { ...(await honest()), success: false, unspents: [] } : honest();
      await expect(balanceOfW()).rejects.toThrow('did not finish');
    });
  });

  it('gives no page from blocks that left its chain during the read', async () => {
    const connection = connect(node.chain());
    await connection.adapter.probe(CALL);
    bendBlocks(node, () => {
      node.model.rewind(3);
      node.model.mineEmpty(3);
    });
    await expect(readEntries(connection, { from: 1, to: 1 })).rejects.toThrow('changed while it was read');
  });
});

describe('two Bitcoin endpoints', () => {
  let chain: CoinChain;
  let first: CoinNode;
  let second: CoinNode;
  let service: Service;

  beforeAll(async () => {
    chain = new CoinChain();
    chain.mineEmpty(3);
    [first, second] = [
      await started(new CoinNode(chain).listen()),
      await started(new CoinNode(chain).listen()),
    ];
    service = await Service.start({
      chains: { btc: first.chain({ rpc: [first.url, second.url] }) },
    });
  });
  afterEach(() => {
    for (const node of [first, second]) bendBlocks(node, () => undefined);
  });

  /** Mines a block, lets the service read it at the head, and then makes it final. */
  async function mineFinal(...block: Parameters<CoinChain['mine']>) {
    const mined = chain.mine(...block);
    await service.chainWhere('btc', { scannedHeight: mined.height });
    chain.mine();
    await service.chainWhere('btc', { confirmedHeight: mined.height });
    return mined;
  }

  it('each send a block once, and both vouch for its deposit', async () => {
    const { id, address } = await service.watch('btc', segwitAddress('agreed'));
    const { hash } = await mineFinal([chain.payment({ address, amount: 5n })]);
    await service.transfersBecome([{ status: 'CONFIRMED', verifiedBy: 2 }], `addressId=${id}`);
    const fetches = (node: CoinNode) => node.callsTo('getblock').filter(([asked]) => asked === hash).length;
    expect([first, second].map(fetches)).toEqual([1, 1]);
  });

  it('give early notice of a deposit to an address that is registered while its block is read', async () => {
    const address = segwitAddress('just in time');
    let registering: Promise<any> | undefined;
    first.onCall = async ({ method }, honest) => {
      if (method === 'getblock') await (registering ??= service.watch('btc', address));
      return honest();
    };
    const { height } = chain.mine([chain.payment({ address, amount: 5n })]);
    await service.chainWhere('btc', { scannedHeight: height });
    expect(await service.transfers(`addressId=${(await registering).id}`)).toMatchObject([
      { status: 'SEEN' },
    ]);
    await mineFinal();
  });

  it('hold a deposit that one of them invents, and revert it when that one gives in', async () => {
    const { id, address } = await service.watch('btc', segwitAddress('invented'));
    bendBlocks(first, ({ tx }) => tx[1] && (tx[1].vout[0].scriptPubKey.address = address));
    await mineFinal([chain.payment({ address: segwitAddress('other'), amount: 5n })]);
    await service.transfersBecome([{ status: 'SEEN', hold: 'DISPUTED' }], `addressId=${id}`);

    bendBlocks(first, () => undefined);
    await service.transfersBecome([{ status: 'REVERTED', revertReason: 'NOT_ON_CHAIN' }], `addressId=${id}`);
  });

  it('confirm no reward early that one of them passes off as a payment', async () => {
    const { id, address } = await service.watch('btc', segwitAddress('pool'));
    const disguise = ({ height, tx }: any) => {
      if (tx[0].vout[0].scriptPubKey.address !== address) return;
      const prevout = { value: 50, scriptPubKey: { hex: '51' } };
      tx[1] = { ...tx[0], vin: [{ txid: 'cd'.repeat(32), vout: height, prevout }] };
      tx[0] = { ...tx[0], txid: 'ef'.repeat(32), vout: [{ n: 0, ...prevout }] };
    };
    for (const node of [first, second]) bendBlocks(node, node === first ? disguise : () => undefined);
    await mineFinal([chain.payment({ address: segwitAddress('other'), amount: 5n })], address);
    await until(async () => (await service.transfers(`addressId=${id}&hold=DISPUTED`)).length > 0);

    bendBlocks(first, () => undefined);
    await until(
      async () => (await service.transfers(`addressId=${id}&hold=AWAITING_CONFIRMATIONS`)).length === 1,
    );
    expect(await service.transfers(`addressId=${id}&status=CONFIRMED`)).toEqual([]);
  });

  it('end no watch while they differ on whom its transaction paid', async () => {
    const [payee, other] = [segwitAddress('payee'), segwitAddress('other')];
    const payment = chain.payment({ address: payee, amount: 9n });
    bendBlocks(second, ({ tx }) => tx[1] && (tx[1].vout[0].scriptPubKey.address = other));
    await mineFinal([payment]);
    const watch = await startWatch(service, payment.txid, {}, 'btc');
    await watch.becomes({ status: 'INCLUDED', disputed: true });

    bendBlocks(second, () => undefined);
    await watch.becomes({ status: 'CONFIRMED', disputed: false, paid: true, payments: [{ to: payee }] });
  });

  it('are followed on past what they have pruned during a break, which becomes a gap', async () => {
    const { id, address } = await service.watch('btc', segwitAddress('after a break'));
    await service.patch('chains/btc', { enabled: false });
    const lost = chain.mine([chain.payment({ address, amount: 1n })]);
    for (const node of [first, second]) node.pruneHeight = lost.height + 1;
    chain.mine([chain.payment({ address, amount: 2n })]);
    chain.mine();
    await service.patch('chains/btc', { enabled: true });
    await service.transfersBecome([{ rawAmount: '2', status: 'CONFIRMED' }], `addressId=${id}`);
    await service.chainWhere('btc', { status: 'UP', gaps: [{ toBlock: lost.height }] });

    for (const node of [first, second]) node.pruneHeight = 0;
    await service.transfersBecome(
      [{ rawAmount: '1', status: 'CONFIRMED' }, { rawAmount: '2' }],
      `addressId=${id}`,
    );
    await service.chainWhere('btc', { gaps: [] });
  });

  it('leave a gap only where both have pruned, and fill it when one has the blocks again', async () => {
    const address = segwitAddress('late');
    const { height } = await mineFinal([chain.payment({ address, amount: 7n })]);
    await mineFinal();
    for (const node of [first, second]) node.pruneHeight = height + 1;
    const { id } = await service.watch('btc', address, { fromBlock: height });
    await service.chainWhere('btc', { gaps: [{ fromBlock: height, toBlock: height }] });

    second.pruneHeight = 0;
    await service.run('chains/btc/rescans', { fromBlock: height });
    await service.transfersBecome([{ rawAmount: '7', status: 'CONFIRMED' }], `addressId=${id}`);
    await service.chainWhere('btc', { gaps: [] });
    first.pruneHeight = 0;
  });
});

describe('two Bitcoin endpoints that must both agree', () => {
  it("release no reward on one's word that it has matured", async () => {
    const chain = new CoinChain();
    chain.mineEmpty(3);
    const [ahead, behind] = [
      await started(new CoinNode(chain).listen()),
      await started(new CoinNode(chain).listen()),
    ];
    const service = await Service.start({
      chains: { btc: ahead.chain({ rpc: [ahead.url, behind.url], quorum: 2 }) },
    });
    const { address } = await service.watch('btc', segwitAddress('pool'));
    const { height } = chain.mine([], address);
    chain.mineEmpty(98);
    const held = [{ status: 'SEEN', hold: 'AWAITING_CONFIRMATIONS' }];
    await service.transfersBecome(held);

    behind.view = () => chain.blocks.slice(0, height + 99);
    chain.mine();
    await service.transfersBecome([{ confirmations: 100 }]);
    await lookedAtAgain(service);
    expect(await service.transfers()).toMatchObject(held);

    behind.view = () => chain.blocks;
    await service.transfersBecome([{ status: 'CONFIRMED' }]);
  });
});

describeWithRecordings("Bitcoin's mainnet, as recorded", () => {
  it('has the addresses that its scripts give', () => {
    for (const { file, n, address } of recording('bitcoin/zeta-node/expected.json')) {
      const { hex } = recording('bitcoin/zeta-node', file).vout[n].scriptPubKey;
      expect(addressOfScript(hex, NETWORKS.mainnet)).toBe(address);
    }
  });

  it("is stored so that it adds up to a whole block's outputs, inputs and fees", async () => {
    const block = recording('bitcoin/mainnet-observer/block-739990.json');
    const published = recording('bitcoin/mainnet-observer/expected-739990.json');
    const outputs = block.tx.flatMap(({ vout }: any) => vout);
    const inputs = block.tx.flatMap(({ vin }: any) => vin.flatMap(({ prevout }: any) => prevout ?? []));
    const net = new Map<string, number>();
    for (const [coins, sign] of [
      [outputs, 1],
      [inputs, -1],
    ]) {
      for (const {
        value,
        scriptPubKey: { address, hex },
      } of coins) {
        expect(addressOfScript(hex, NETWORKS.mainnet)).toBe(address ?? null);
        if (address) net.set(address, (net.get(address) ?? 0) + sign * Math.round(value * 1e8));
      }
    }

    const node = await started(new CoinNode(new CoinChain()).listen());
    const parent = {
      ...block,
      height: block.height - 1,
      hash: block.previousblockhash,
      nTx: 2,
      tx: block.tx.slice(0, 2),
    };
    let head = parent;
    const hashes = new Map([
      [0, NETWORKS.mainnet.genesisHash],
      [parent.height, parent.hash],
      [block.height, block.hash],
    ]);
    node.onCall = ({ method, params: [key] }) => {
      if (method === 'getblockchaininfo') return { blocks: head.height, bestblockhash: head.hash };
      if (method === 'getblock') return key === block.hash ? block : parent;
      return hashes.get(key) ?? String(key).padStart(64, '0');
    };
    const service = await Service.start({
      chains: { 'btc-mainnet': { rpc: [node.url], finality: 1, pollInterval: '50ms' } },
    });
    await service.chainWhere('btc-mainnet', { status: 'UP' });
    await service.watchAll('btc-mainnet', [...net.keys()]);
    head = block;
    await service.chainWhere('btc-mainnet', { confirmedHeight: block.height });

    const [transfers, fees] = [await service.transfers(), await service.all('fees')];
    const sum = (rows: any[]) => rows.reduce<number>((total, { rawAmount }) => total + Number(rawAmount), 0);
    const going = (...directions: string[]) =>
      transfers.filter(({ direction }) => directions.includes(direction));
    const [reward, subsidy] = [published.coinbase_output_amount, 625_000_000];
    expect(sum(going('INBOUND', 'SELF'))).toBe(published.tx_output_amount);
    expect(sum(fees)).toBe(reward - subsidy);
    expect(fees).toHaveLength(published.transactions - 1);
    expect(sum(going('OUTBOUND', 'SELF')) + sum(fees)).toBe(published.tx_output_amount - subsidy);
    expect(transfers.filter(({ status }) => status !== 'CONFIRMED')).toMatchObject([
      { rawAmount: String(reward) },
    ]);

    const stored = (await service.all('balances')).map(({ address, rawAmount, pendingAmount }) => [
      address,
      Number(rawAmount) + Math.round(pendingAmount * 1e8),
    ]);
    const changed = (entries: any[]) => new Map(entries.filter(([, amount]) => amount !== 0));
    expect(changed(stored)).toEqual(changed([...net]));
  });
});
