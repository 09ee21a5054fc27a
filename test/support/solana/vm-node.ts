import { setTimeout as sleep } from 'node:timers/promises';
import { base58 } from '@scure/base';
import { getMintDecoder } from '@solana-program/token-2022';
import { unwrapOption } from '@solana/kit';
import { stringify } from 'lossless-json';
import type { Reply, Request } from '../../../tools/devkit/http-server';
import { type RpcCall, RpcError, RpcServer } from '../rpc-server';
import { type RanTransaction, TOKEN, TOKEN_2022, type VmBlock, type VmChain } from './vm-chain';

export const GENESIS_HASH = 'EtWTRABZaYq6iMfeYKouRu166VU2xqa1wcaWoxPkrZBG';
const RECENT_BLOCKHASHES = 'SysvarRecentB1ockHashes11111111111111111111';

/** Serves a chain on litesvm as a Solana node does, with its limits, its error codes and its bare integers. */
export class VmNode extends RpcServer {
  latencyMs = 1;
  oldestKept = 0;
  mostSignatures = 1000;
  /** The finalized blocks as this node has them. */
  view: () => VmBlock[];

  constructor(readonly model: VmChain) {
    super();
    this.view = () => model.blocks;
  }

  /** Its entry in the chains file. */
  chain(more: object = {}): object {
    return {
      provider: 'solana',
      network: GENESIS_HASH,
      rpc: [this.url],
      pollInterval: '100ms',
      assets: { SOL: { native: true } },
      ...more,
    };
  }

  protected override async handle(request: Request): Promise<Reply> {
    await sleep(this.latencyMs);
    const reply = await super.handle(request);
    return typeof reply === 'object' && typeof reply.body === 'object'
      ? { ...reply, body: stringify(reply.body) }
      : reply;
  }

  protected answer({ method, params: [first, second] }: RpcCall): unknown {
    const blocks = this.view().filter(({ slot }) => slot >= this.oldestKept);
    const context = { slot: blocks.at(-1)!.slot };
    const mined = (among: VmBlock[]) =>
      among.flatMap((block) => block.transactions.map((transaction) => ({ block, transaction })));
    const find = (signature: string, among = blocks) =>
      mined(among).find(({ transaction }) => transaction.signatures[0] === signature);

    switch (method) {
      case 'getGenesisHash':
        return GENESIS_HASH;
      case 'getSlot':
        return context.slot;
      case 'getFirstAvailableBlock':
        return blocks[0]!.slot;
      case 'getBlocks':
        if (second - first > 500_000) throw new RpcError(-32602, 'Slot range too large; max 500000');
        return blocks.map(({ slot }) => slot).filter((slot) => slot >= first && slot <= second);
      case 'getBlock':
        return this.block(first, second, blocks);
      case 'getTransaction': {
        const found = find(first);
        return found
          ? {
              slot: found.block.slot,
              blockTime: found.block.blockTime,
              ...asJson(readable(found.transaction, second)),
            }
          : null;
      }
      case 'getSignatureStatuses': {
        if (first.length > 256) throw new RpcError(-32602, 'Too many inputs provided; max 256');
        const known = this.model.blocks.filter(
          ({ slot }) => slot >= this.oldestKept && second?.searchTransactionHistory,
        );
        const statusOf = ({ slot }: VmBlock) => ({
          slot,
          confirmationStatus: slot <= context.slot ? 'finalized' : 'confirmed',
        });
        return {
          context,
          value: first.map((each: string) => (find(each, known) ? statusOf(find(each, known)!.block) : null)),
        };
      }
      case 'getSignaturesForAddress': {
        if (second.minContextSlot > context.slot)
          throw new RpcError(-32016, 'Minimum context slot has not been reached');
        const all = mined(blocks)
          .filter(({ transaction }) => transaction.keys.includes(first))
          .map(({ block, transaction }) => ({
            signature: transaction.signatures[0],
            slot: block.slot,
            err: transaction.meta.err,
          }))
          .reverse();
        const start = all.findIndex(({ signature }) => signature === second.before) + 1;
        return second.before && start === 0
          ? []
          : all.slice(start, start + Math.min(second.limit, this.mostSignatures));
      }
      case 'isBlockhashValid':
        return { context, value: blocks.slice(-151).some(({ blockhash }) => blockhash === first) };
      case 'getAccountInfo':
        return { context, value: this.parsedAccount(first) };
      case 'getMultipleAccounts':
        if (first.length > 100) throw new RpcError(-32602, 'Too many inputs provided; max 100');
        return { context, value: first.map((address: any) => this.slicedAccount(address, second.dataSlice)) };
      default:
        throw new RpcError(-32601, 'Method not found');
    }
  }

  private block(wanted: number, terms: any, blocks: VmBlock[]): object {
    if (wanted < this.oldestKept)
      throw new RpcError(-32001, `Block ${wanted} cleaned up, does not exist on node.`);
    if (wanted > blocks.at(-1)!.slot) throw new RpcError(-32004, `Block not available for slot ${wanted}`);
    const block = blocks.find(({ slot }) => slot === wanted);
    if (!block)
      throw new RpcError(
        -32007,
        `Slot ${wanted} was skipped, or missing due to ledger jump to recent snapshot`,
      );
    if (terms.transactionDetails === 'signatures')
      return {
        ...block,
        slot: undefined,
        transactions: undefined,
        signatures: block.transactions.map(({ signatures }) => signatures[0]),
      };
    const format = terms.transactionDetails === 'full' ? asJson : asAccounts;
    const transactions =
      terms.transactionDetails === 'none'
        ? undefined
        : block.transactions.map((each) => format(readable(each, terms)));
    return { ...block, slot: undefined, transactions };
  }

  private slicedAccount(address: any, { offset, length }: { offset: number; length: number }): object | null {
    const account =
      address === RECENT_BLOCKHASHES ? this.recentBlockhashes() : this.model.vm.getAccount(address);
    if (!account.exists) return null;
    const data = [Buffer.from(account.data.subarray(offset, offset + length)).toString('base64'), 'base64'];
    return { lamports: account.lamports, owner: account.programAddress, data, rentEpoch: 2n ** 64n - 1n };
  }

  /** A count, and then each hash with its fee. */
  private recentBlockhashes() {
    const hashes = this.view()
      .slice(-150)
      .map(({ blockhash }) => base58.decode(blockhash))
      .reverse();
    const data = Buffer.alloc(8 + 150 * 40);
    data.writeUInt32LE(hashes.length);
    for (const [index, bytes] of hashes.entries()) data.set(bytes, 8 + index * 40);
    return {
      exists: true,
      lamports: 42_706_560n,
      programAddress: 'Sysvar1111111111111111111111111111111111111',
      data,
    };
  }

  private parsedAccount(address: any): object | null {
    const account = this.model.vm.getAccount(address);
    if (!account.exists) return null;
    const { lamports, programAddress: owner, data } = account;
    const isMint = [TOKEN, TOKEN_2022].includes(owner as any) && (data.length === 82 || data[165] === 1);
    if (!isMint) return { lamports, owner, data: ['', 'base64'] };
    const mint = getMintDecoder().decode(data);
    const extensions = unwrapOption(mint.extensions)?.map(({ __kind }) => ({
      extension: __kind.replace(/^./, (letter) => letter.toLowerCase()),
    }));
    return {
      lamports,
      owner,
      data: { parsed: { type: 'mint', info: { decimals: mint.decimals, extensions } } },
    };
  }
}

/** A copy, so that a test may bend it. */
function readable(transaction: RanTransaction, { maxSupportedTransactionVersion = -1 }: any): RanTransaction {
  const { version } = transaction;
  if (version !== 'legacy' && version > maxSupportedTransactionVersion)
    throw new RpcError(-32015, `Transaction version (${version}) is not supported by the requesting client.`);
  return structuredClone(transaction);
}

function asJson({ signatures, keys, version, meta, message }: RanTransaction): object {
  const { loaded = { readonly: [], writable: [] }, ...rest } = message ?? {};
  const accountKeys = keys.slice(0, keys.length - loaded.readonly.length - loaded.writable.length);
  return {
    meta: { ...meta, loadedAddresses: loaded },
    transaction: { message: { accountKeys, ...rest }, signatures },
    version,
  };
}

function asAccounts({ signatures, keys, version, meta }: RanTransaction): object {
  const accountKeys = keys.map((pubkey, index) => ({
    pubkey,
    signer: index < signatures.length,
    source: 'transaction',
    writable: true,
  }));
  return { meta, transaction: { accountKeys, signatures }, version };
}
