import { toHex } from 'viem';
import { Dialects1798761600037 } from '../../../migrations/1798761600037-dialects';
import { DialectUpgrade1798761600039 } from '../../../migrations/1798761600039-dialect-upgrade';
import { FoundLater1798761600047 } from '../../../migrations/1798761600047-found-later';
import { randomAddress } from '../../../tools/devkit/anvil';
import { until } from '../../../tools/devkit/wait';
import { started } from '../../support/cleanup';
import { gainOver, MODEL_TOKEN, ModelChain } from '../../support/model-chain';
import { modelChainConfig, ModelNode } from '../../support/model-node';
import { confirmedAmounts, differencesOf, rawBalances, reconcile } from '../../support/reconciling';
import { bridgeMintLog } from '../../support/scripted-node';
import { Service } from '../../support/service';

const COIN = { native: true, decimals: 18 };
const CELO_TOKEN = '0x471ece3750da237f93b8e339c536989b8978a438';

async function follow(network: number, assets: object) {
  const chain = new ModelChain(20);
  const node = await started(new ModelNode(chain).listen());
  node.chainId = network;
  const service = await Service.start({ chains: { model: modelChainConfig([node], { network, assets }) } });
  await service.chainWhere('model', { scannedHeight: chain.height });
  const wallet = randomAddress();
  await service.watch('model', wallet);
  const confirm = () => {
    chain.mineEmpty(3);
    return service.chainWhere('model', { confirmedHeight: chain.height - 2 });
  };
  // The schema is up to date already.
  const query = (text: string, values: unknown[]) => text.startsWith('ALTER') || service.sql(text, values);
  const upgrade = async () => {
    for (const Migration of [Dialects1798761600037, DialectUpgrade1798761600039, FoundLater1798761600047])
      await new Migration().up({ query } as any);
  };
  return { chain, node, service, wallet, confirm, upgrade };
}

async function followCelo() {
  const celo = await follow(42_220, { ETH: COIN, T: { contract: CELO_TOKEN, decimals: 6 } });
  const { chain, node, wallet, confirm } = celo;
  const logs = { areHidden: false };
  node.bendLog = (log) => ({ ...log, address: CELO_TOKEN });
  node.onCall = ({ method, params: [first, at] }, honest) => {
    if (method === 'eth_getLogs' && logs.areHidden) return [];
    const isOfBalance = method === 'eth_getBalance' || (method === 'eth_call' && first.data.length > 10);
    if (!isOfBalance) return honest();
    const blocks = chain.blocks.slice(0, chain.blocks.findIndex(({ hash }) => hash === at.blockHash) + 1);
    return toHex(1000n + gainOver(blocks, wallet, 'ETH') + gainOver(blocks, wallet, 'T'), { size: 32 });
  };
  const missTokenPayment = async (amount: number) => {
    logs.areHidden = true;
    chain.mine(chain.payment(wallet, amount));
    await confirm();
    logs.areHidden = false;
  };
  return { ...celo, logs, missTokenPayment };
}

it("keeps Celo's one balance right under two symbols, also where release 0.2.0 opened it twice", async () => {
  const { chain, service, wallet, confirm, upgrade, missTokenPayment } = await followCelo();
  const reconciled = () => reconcile(service, 'model', () => chain.mineEmpty(3));
  const totals = async () =>
    (await service.get('balance-totals')).items.map(({ asset, rawAmount }: any) => [asset, rawAmount]);

  chain.mine(chain.coinPayment(wallet, 200), chain.payment(wallet, 30), {
    ...chain.transaction(),
    sent: { by: wallet, fee: 4n },
  });
  await confirm();
  expect(await reconciled()).toMatchObject({ status: 'MATCHED', checked: 1 });
  const right = [
    ['ETH', '1196'],
    ['T', '30'],
  ];
  expect(await totals()).toEqual(right);

  await service.sql(
    `UPDATE balances SET amount = amount + 1000, unexplained = 1000, opening_amount = 1000 WHERE opening_amount = 0`,
  );
  expect(await totals()).toContainEqual(['T', '1030']);
  await upgrade();
  expect(await totals()).toEqual(right);

  // An address that watched only the token was opened once, and keeps that amount.
  const ofTokenOnly = `FROM balances WHERE address = 'token only'`;
  await service.sql(
    `INSERT INTO balances SELECT (jsonb_populate_record(b, '{"address": "token only", "opening_amount": 30}')).*
     FROM balances b WHERE opening_amount = 0`,
  );
  await upgrade();
  expect(await service.sql(`WITH gone AS (DELETE ${ofTokenOnly}) SELECT amount ${ofTokenOnly}`)).toEqual([
    { amount: '30' },
  ]);

  // Healing finds a payment that was missed under the token's symbol.
  await missTokenPayment(5);
  const healing = await reconciled();
  expect([healing.status, healing.healed, await differencesOf(service, healing)]).toEqual(['MATCHED', 1, []]);
  expect(await rawBalances(service)).toEqual({ [`${wallet} ETH`]: 1196n, [`${wallet} T`]: 35n });
});

it("counts no accepted difference twice under Celo's two symbols", async () => {
  const { chain, service, wallet, confirm, upgrade, logs } = await followCelo();
  const reconciled = () => reconcile(service, 'model', () => chain.mineEmpty(3));
  const total = async (query = '') =>
    Object.values(await rawBalances(service, query)).reduce((sum, each) => sum + each);
  // Release 0.2.0 held each symbol by itself against the whole balance.
  const acceptedBefore = (symbol: string, amount: number, height: number) =>
    service.sql(
      `INSERT INTO adjustments (reconciliation_id, address_id, address, asset_id, amount, block_height, block_time, reason, created_by)
       SELECT a.id, a.id, address, assets.id, $2, $3, now(), '', 'admin' FROM addresses a, assets WHERE symbol = $1`,
      [symbol, amount, height],
    );

  const first = chain.mine(chain.coinPayment(wallet, 200), chain.payment(wallet, 30)).number;
  const second = chain.mine(chain.coinPayment(wallet, 4)).number;
  await confirm();
  expect(await reconciled()).toMatchObject({ status: 'MATCHED' });
  await service.sql(
    `UPDATE balances SET amount = amount + 1000, unexplained = 1000, opening_amount = 1000 WHERE opening_amount = 0`,
  );
  await acceptedBefore('ETH', 30, first);
  await acceptedBefore('T', 200, first);
  await acceptedBefore('T', 4, second);
  await upgrade();
  expect([await total(`atBlock=${first}`), await total()]).toEqual([1230n, 1234n]);

  // The difference is booked under the coin, and its cause is found under the token.
  logs.areHidden = true;
  const missed = chain.mine(chain.payment(wallet, 5)).number;
  await confirm();
  await service.post(`reconciliations/${(await reconciled()).id}/accept`, { reason: 'Credited by hand' });
  logs.areHidden = false;
  await service.run('chains/model/rescans', { fromBlock: missed });
  expect(await service.transfers(`fromBlock=${missed}`)).toMatchObject([{ rawAmount: '5' }]);
  expect(await total()).toBe(1239n);

  // An upgrade after a rollback offsets only what the older release has accepted meanwhile.
  await upgrade();
  expect([await total(`atBlock=${first}`), await total()]).toEqual([1230n, 1239n]);
  await acceptedBefore('ETH', Number((await rawBalances(service))[`${wallet} T`]), chain.height);
  await upgrade();
  expect(await total()).toBe(1239n);
});

it('reverts a beacon withdrawal that release 0.2.0 confirmed on Gnosis, and no other deposit', async () => {
  const { chain, node, service, wallet, confirm, upgrade } = await follow(100, { ETH: COIN });
  const block = chain.mine(chain.coinPayment(wallet, 32e9), chain.coinPayment(wallet, 7));
  await confirm();
  // The first deposit becomes what that release stored, and the block becomes what it was stored from.
  await service.sql(
    `UPDATE transfers SET tx_hash = block_hash, counterparty = NULL, needs_trace = NULL WHERE amount > 7`,
  );
  block.transactions.shift();
  node.onCall = async ({ method }, honest) => {
    const answer = await honest();
    const isTheBlock = method.startsWith('eth_getBlockBy') && answer?.hash === block.hash;
    return isTheBlock ? { ...answer, withdrawals: [{ address: wallet, amount: toHex(32) }] } : answer;
  };

  await upgrade();
  await until(async () => (await service.events('transfer.reverted')).length > 0, 15_000);
  expect(await rawBalances(service)).toEqual({ [`${wallet} ETH`]: 7n });
  expect((await service.events('transfer.reverted')).map(({ data }) => data)).toMatchObject([
    { txHash: block.hash, rawAmount: '32000000000', revertReason: 'NOT_ON_CHAIN' },
  ]);
});

it("watches both of Celo's symbols where one is named, also at an address of release 0.2.0", async () => {
  const assets = { ETH: COIN, T: { contract: CELO_TOKEN, decimals: 6 } };
  const { chain, service, confirm, upgrade } = await follow(42_220, assets);
  const watched = async () => (await service.get('addresses')).items.filter((each: any) => each.assets);
  await service.watch('model', randomAddress(), { assets: ['T'] });
  expect(await watched()).toMatchObject([{ assets: ['ETH', 'T'], assetFromBlocks: {} }]);

  await service.sql(
    `UPDATE addresses SET asset_ids = ARRAY(SELECT id FROM assets WHERE native) WHERE asset_ids IS NOT NULL`,
  );
  await confirm();
  await upgrade();
  expect(await watched()).toMatchObject([{ assets: ['ETH', 'T'], assetFromBlocks: { T: chain.height - 1 } }]);
});

it("heals a deposit that was missed before the upgrade gave an address Celo's second symbol", async () => {
  const { chain, service, wallet, upgrade, missTokenPayment } = await followCelo();
  await service.sql(`UPDATE addresses SET asset_ids = ARRAY(SELECT id FROM assets WHERE NOT native)`);
  chain.mine(chain.coinPayment(wallet, 200));
  await missTokenPayment(5);
  await upgrade();
  expect(await reconcile(service, 'model', () => chain.mineEmpty(3))).toMatchObject({ status: 'MATCHED' });
  expect((await service.events('transfer.confirmed')).map(({ data }) => data.rawAmount)).toEqual(['5']);
});

it('heals an import that release 0.2.0 passed over in silence, and announces one that was missed since', async () => {
  const { chain, node, service, wallet, confirm, upgrade } = await follow(43_114, { ETH: COIN });
  const AVAX = '21e67317cbc4be2aeb00677ad6462778a8f52274b9d605df2591b23027a87dff';
  // An import with no inputs and no signatures, whose one output pays 5 nanoAVAX.
  const blockExtraData = `0x${'00'.repeat(78)}00000001${wallet.slice(2)}0000000000000005${AVAX}00000000`;
  const importing: number[] = [];
  let showsImports = false;
  node.onCall = async ({ method, params: [, at] }, honest) => {
    if (method === 'eth_getBalance') {
      const height = chain.blocks.findIndex(({ hash }) => hash === at.blockHash);
      return toHex(5e9 * importing.filter((each) => each <= height).length);
    }
    const answer = await honest();
    const imports = method.startsWith('eth_getBlockBy') && importing.includes(Number(answer?.number));
    return imports && showsImports ? { ...answer, blockExtraData } : answer;
  };
  const missImport = () => {
    importing.push(chain.height + 1);
    chain.mineEmpty(1);
    return confirm();
  };

  await missImport();
  await upgrade();
  await missImport();
  showsImports = true;
  expect(await reconcile(service, 'model', () => chain.mineEmpty(3))).toMatchObject({ status: 'MATCHED' });
  expect(await rawBalances(service)).toEqual({ [`${wallet} ETH`]: 10n ** 10n });
  expect((await service.events('transfer.confirmed')).map(({ data }) => data.blockHeight)).toEqual([
    importing[1],
  ]);
});

it("confirms a mint of Gnosis's bridge by the balance, and heals one from before the upgrade in silence", async () => {
  const { chain, node, service, wallet, confirm, upgrade } = await follow(100, { ETH: COIN });
  const mints = new Map<string, { amount: number; height: number; isPaid: boolean }>();
  let showsMints = false;
  const withMint = (receipt: any) => {
    const { transactionHash, blockHash, blockNumber } = receipt ?? {};
    const mint = showsMints && mints.get(transactionHash);
    const place = { transactionHash, blockHash, blockNumber, transactionIndex: '0x0', logIndex: '0x0' };
    return mint ? { ...receipt, logs: [{ ...bridgeMintLog(wallet, mint.amount), ...place }] } : receipt;
  };
  node.onCall = async ({ method, params: [, at] }, honest) => {
    if (method === 'eth_getBalance') {
      const height = chain.blocks.findIndex(({ hash }) => hash === at.blockHash);
      const paid = [...mints.values()].filter((mint) => mint.isPaid && mint.height <= height);
      return toHex(paid.reduce((sum, { amount }) => sum + amount, 0));
    }
    const answer = await honest();
    if (method === 'eth_getBlockReceipts') return answer.map(withMint);
    return method === 'eth_getTransactionReceipt' ? withMint(answer) : answer;
  };
  const bridge = (amount: number, isPaid = true) => {
    const transaction = chain.coinPayment(randomAddress(), 1);
    mints.set(transaction.hash, { amount, height: chain.height + 1, isPaid });
    chain.mine(transaction);
    return service.chainWhere('model', { scannedHeight: chain.height });
  };

  await bridge(5);
  await confirm();
  // The older release has decoded this block at the head, and the upgrade comes before it is final.
  await bridge(7);
  await upgrade();
  showsMints = true;
  await confirm();
  expect(await confirmedAmounts(service)).toEqual(['7']);
  expect(await reconcile(service, 'model', () => chain.mineEmpty(3))).toMatchObject({ status: 'MATCHED' });
  await bridge(9, false);
  await confirm();
  await service.transfersBecome([
    { rawAmount: '5', status: 'CONFIRMED', historical: true },
    { rawAmount: '7', status: 'CONFIRMED', historical: false, counterparty: null },
    { rawAmount: '9', status: 'SEEN', hold: 'DISPUTED' },
  ]);
});

it('refuses a mirror of the coin that is listed through the API, and says what to list', async () => {
  const { service } = await follow(324, { T: { contract: MODEL_TOKEN, decimals: 6 } });
  const mirror = {
    symbol: 'ETH',
    contract: `0x${'800a'.padStart(40, '0')}`,
    decimals: 18,
    checkDecimals: false,
  };
  const { status, body } = await service.request('POST', 'chains/model/assets', mirror);
  expect([status, JSON.stringify(body)]).toEqual([409, expect.stringContaining('with native: true')]);
});
