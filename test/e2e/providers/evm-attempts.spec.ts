import type { Hex } from 'viem';
import { serializeTransaction as serializeOnCelo } from 'viem/celo';
import { concatHex, fromRlp, keccak256, serializeTransaction, toRlp } from 'viem/utils';
import { serializeTransaction as serializeOnZksync } from 'viem/zksync';
import { ANVIL_CHAIN_ID, callData, FAUCET, randomAddress } from '../../../tools/devkit/anvil';
import { openAdapter } from '../../support/adapter-setup';
import { Devnet } from '../../support/devnet';
import { EvmWallet, type Signed, tokenTransfer } from '../../support/evm-wallet';
import { tellTruth } from '../../support/lies';
import { RpcError } from '../../support/rpc-server';

const PAYEE = randomAddress() as Hex;
const PAYMENT = { to: PAYEE, value: 5n };
const GAS_PRICE = 10n ** 10n;

let net: Devnet;
let wallet: EvmWallet;
beforeAll(async () => {
  net = await Devnet.start();
});
beforeEach(async () => {
  tellTruth(net.proxy);
  wallet = await EvmWallet.funded(net.anvil);
});

function open(more: object = {}) {
  const { adapter, call, assets } = openAdapter(net.chain({ finality: 1, ...more }));
  const { transactions } = adapter;
  return {
    read: (raw: string) => transactions.readSigned(raw, assets, call),
    lookUp: async ({ hash: txHash }: Signed, more: object = {}): Promise<any> => {
      const query = {
        txHash,
        sender: { from: wallet.address, nonce: 0 },
        block: null,
        isKnown: true,
        ...more,
      };
      return (await transactions.lookUp([query], call)).results[0];
    },
    examine: async (inclusion: any) => (await transactions.examine(1, [inclusion], assets, call))[0],
  };
}

async function mine(signed: Signed) {
  await signed.send();
  return net.anvil.receipt(signed.hash);
}

const authorization = (nonce: number) =>
  wallet.account.signAuthorization({ chainId: ANVIL_CHAIN_ID, address: PAYEE, nonce });

describe('a signed EVM transaction', () => {
  const coins = [{ to: PAYEE, contract: null, rawAmount: '5', memo: null }];
  const relay = () => ({ to: PAYEE, data: callData('EntryPoint', 'handleOps', [], FAUCET) });

  it.each<[string, () => object | Promise<object>, () => object]>([
    ['a legacy payment', () => ({ ...PAYMENT, gasPrice: GAS_PRICE }), () => ({ payments: coins })],
    [
      'a payment with an access list',
      () => ({ ...PAYMENT, gasPrice: GAS_PRICE, accessList: [{ address: PAYEE, storageKeys: [] }] }),
      () => ({ payments: coins, request: { paysOnly: [null] } }),
    ],
    [
      "a listed token's transfer",
      () => tokenTransfer(net.token, PAYEE, 5n),
      () => ({ payments: [{ ...coins[0], contract: net.token }], request: { paysOnly: [net.token] } }),
    ],
    ["another contract's transfer", () => tokenTransfer(FAUCET, PAYEE, 5n), () => ({ payments: null })],
    ['a cancellation', () => ({ to: wallet.address }), () => ({ payments: [], request: { paysOnly: [] } })],
    ['a relayed call', relay, () => ({ payments: null, request: { isRelayed: true } })],
    ['a new contract', () => ({ data: '0x00' }), () => ({ payments: null })],
    [
      'a payment with an authorization',
      async () => ({ ...PAYMENT, authorizationList: [await authorization(1)] }),
      () => ({ payments: null, request: { payment: null } }),
    ],
  ])('is read as a node later shows it: %s', async (_name, fields, expected) => {
    const { read, lookUp } = open();
    const signed = await wallet.sign(0, await fields());
    const result = await read(signed.raw);
    expect(result).toMatchObject({
      txHash: await signed.send(),
      from: wallet.address,
      nonce: 0,
      ...expected(),
    });
    await net.anvil.receipt(signed.hash);
    const { from, nonce, request } = result;
    expect((await lookUp(signed, { isKnown: false })).sent).toEqual({ from, nonce, request });
  });

  it('shares its relayed call with a fee bump, and with no other call', async () => {
    const { read } = open();
    const calls = [];
    for (const fields of [relay(), relay(), { ...relay(), to: FAUCET }])
      calls.push((await read((await wallet.sign(0, fields)).raw)).relayedCall);
    expect(calls.map((each) => each === calls[0])).toEqual([true, true, false]);
  });

  it.each([
    ['alone', undefined],
    ['with its blobs', [['0x01'], ['0x02'], ['0x03']]],
    ['with its blobs and their version', ['0x01', ['0x01'], ['0x02'], ['0x03']]],
  ])('has one hash if it has blobs, and comes %s', async (_name, wrapping) => {
    const blobs = { blobVersionedHashes: [`0x01${'ab'.repeat(31)}`], maxFeePerBlobGas: 1n };
    const { raw, hash } = await wallet.sign(3, { ...PAYMENT, ...blobs });
    const given = wrapping
      ? concatHex(['0x03', toRlp([fromRlp(`0x${raw.slice(4)}`), ...wrapping] as any)])
      : raw;
    expect(await open().read(given)).toMatchObject({ txHash: hash, from: wallet.address, nonce: 3 });
  });

  it('is read if it pays its fee in a token on Celo', async () => {
    const fields = {
      ...PAYMENT,
      chainId: 42_220,
      feeCurrency: PAYEE,
      maxFeePerGas: 2n,
      maxPriorityFeePerGas: 1n,
    };
    const raw = await wallet.account.signTransaction(fields, { serializer: serializeOnCelo });
    expect(raw).toMatch(/^0x7b/);
    expect(await open({ network: 42_220 }).read(raw)).toMatchObject({
      txHash: keccak256(raw),
      from: wallet.address,
      nonce: 0,
      payments: coins,
    });
  });

  it("has the hash of its digest and its signature, in zkSync's own type", async () => {
    // The digest is the one behind the example in the docs of zkSync's SDK.
    const digest = '0x8dab5bf770e684d64358f554ad181cf6c4c5b92d54f45b2b70127efd7061042a';
    const customSignature: Hex = `0x${'ab'.repeat(64)}1b`;
    const from = '0x36615cf349d7f6344891b1e7ca7c72883f5dc049';
    const raw = serializeOnZksync({
      type: 'eip712',
      chainId: 270,
      from,
      to: '0xa61464658afeaf65cccaafd3a512b69a83b77618',
      value: 1_000_000n,
      customSignature,
    });
    expect(await open({ network: 270 }).read(raw)).toMatchObject({
      txHash: keccak256(concatHex([digest, keccak256(customSignature)])),
      from,
      nonce: 0,
    });
  });

  const signed = async (fields: object = {}) => (await wallet.sign(0, { ...PAYMENT, ...fields })).raw;
  it.each<[string, () => string | Promise<string>, string]>([
    ['is no hex', () => '{"to":"0x"}', 'in hex'],
    ['is cut short', async () => (await signed()).slice(0, -2), 'cannot be read'],
    ['has a byte too many', async () => `${await signed()}00`, 'cannot be read'],
    ['is not signed', () => serializeTransaction({ ...PAYMENT, chainId: 1, maxFeePerGas: 1n }), 'not signed'],
    [
      'is legacy and not signed',
      () => serializeTransaction({ ...PAYMENT, chainId: 1, gasPrice: 1n }),
      'not signed',
    ],
    ['is for another network', () => signed({ chainId: 1 }), 'another network'],
    ['is for every network', () => signed({ chainId: undefined, gasPrice: 1n }), 'EIP-155'],
    ['is of an unknown type', async () => `0x76${(await signed()).slice(4)}`, 'txHash'],
  ])('is refused with none of its bytes if it %s', async (_name, raw, reason) => {
    const error: any = await open()
      .read(await raw())
      .catch((each: unknown) => each);
    expect(error.message).toMatch(new RegExp(`^rawTransaction.*${reason}`));
    expect([error.cause, /[0-9a-f]{8}/.test(error.message)]).toEqual([undefined, false]);
  });
});

describe('the look-up of an EVM transaction', () => {
  /** The node has the state of its head alone, and no index of transactions. */
  function prune(): void {
    net.proxy.onCall = async ({ method, params }, honest) => {
      if (method === 'eth_getTransactionCount' && Number(params[1]) < (await net.anvil.height()))
        throw new RpcError(-32000, 'missing trie node');
      return /^eth_getTransaction(Receipt|ByHash)$/.test(method) ? null : honest();
    };
  }
  const wholeBlocksRead = () =>
    net.proxy.callsTo('eth_getBlockByNumber').filter(([, isWhole]) => isWhole).length;

  it('needs no old state and no block to see that its nonce is free', async () => {
    prune();
    const before = wholeBlocksRead();
    const result = await open().lookUp(await wallet.sign(0, PAYMENT), { sinceHeight: 0 });
    expect(result).toEqual({ kind: 'absent', sent: null, searchedTo: await net.anvil.height() });
    expect(wholeBlocksRead()).toBe(before);
  });

  it('finds it mined at a node that has pruned its index', async () => {
    const signed = await wallet.sign(0, PAYMENT);
    const { blockHeight, blockHash } = await mine(signed);
    await net.anvil.mine(3);
    prune();
    const { lookUp, examine } = open();
    const mined = { kind: 'mined', blockHeight, blockHash, final: true };
    expect(await lookUp(signed, { sinceHeight: blockHeight - 1 })).toMatchObject(mined);
    expect(
      await lookUp(signed, { sender: null, block: { height: blockHeight, hash: blockHash } }),
    ).toMatchObject(mined);
    expect(await examine({ txHash: signed.hash, blockHeight, blockHash, replaces: null })).toMatchObject({
      basic: { from: wallet.address, failure: null },
    });
  });

  it('finds a replacement whose state is gone, in bounded steps that another process goes on with', async () => {
    const [signed, sinceHeight] = [await wallet.sign(0, PAYMENT), await net.anvil.height()];
    await net.anvil.mine(205);
    const { hash, blockHeight } = await mine(await wallet.cancel(0));
    await net.anvil.mine(3);
    prune();
    const before = wholeBlocksRead();
    const { searchedTo, ...first } = await open().lookUp(signed, { sinceHeight });
    expect(first).toEqual({ kind: 'absent', sent: null, isWaiting: true });
    expect(wholeBlocksRead() - before).toBe(201);
    expect(await open().lookUp(signed, { sinceHeight: searchedTo })).toMatchObject({
      kind: 'displaced',
      by: hash,
      block: { height: blockHeight },
      final: true,
    });
  });

  it('stops reading blocks, and proves nothing, if the nonce was used long before the watch', async () => {
    const signed = await wallet.sign(0, PAYMENT);
    await mine(await wallet.cancel(0));
    await net.anvil.mine(20);
    prune();
    const [{ lookUp }, sinceHeight] = [open(), await net.anvil.height()];
    expect(await lookUp(signed, { sinceHeight })).toEqual({ kind: 'absent', sent: null });
    await net.anvil.mine(5);
    const before = wholeBlocksRead();
    expect(await lookUp(signed, { sinceHeight })).toEqual({ kind: 'absent', sent: null });
    expect(wholeBlocksRead() - before).toBe(1);
  });

  it('takes an authorization for its replacement only where that used the nonce', async () => {
    const [signed, sponsor] = [await wallet.sign(0, PAYMENT), await EvmWallet.funded(net.anvil)];
    const fields = { to: FAUCET, authorizationList: [await authorization(0)] };
    const [used, stale] = [
      await mine(await sponsor.sign(0, fields)),
      await mine(await sponsor.sign(1, fields)),
    ];
    const { lookUp, examine } = open();
    expect(await lookUp(signed)).toMatchObject({ kind: 'displaced', by: used.hash });

    const replaces = { from: wallet.address, nonce: 0, txHash: signed.hash };
    expect(await examine({ ...used, txHash: used.hash, replaces })).toMatchObject({ kind: 'executed' });
    expect(await examine({ ...stale, txHash: stale.hash, replaces })).toBeNull();
    prune();
    expect(await open().lookUp(signed, { sinceHeight: used.blockHeight })).toEqual({
      kind: 'absent',
      sent: null,
    });
  });
});
