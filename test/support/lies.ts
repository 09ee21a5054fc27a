import { pad, toHex } from 'viem';
import { randomAddress } from '../../tools/devkit/anvil';
import type { Api } from './api';
import { started } from './cleanup';
import { Devnet } from './devnet';
import { RpcProxy, type RpcServer } from './rpc-server';

export const MILLION = 10n ** 12n;

/** A service that follows anvil as `dev` through several proxies, and watches `wallet`. */
export async function followThrough(endpoints: number, more: (net: Devnet) => object = () => ({})) {
  const net = await Devnet.start();
  const others = await Promise.all(
    Array.from({ length: endpoints - 1 }, () => started(new RpcProxy(net.anvil.url).listen())),
  );
  const proxies = [net.proxy, ...others] as [RpcProxy, RpcProxy, RpcProxy];
  const chainWith = (some: RpcProxy[]) => ({ ...more(net), rpc: some.map(({ url }) => url) });
  const service = await net.serve(chainWith(proxies));
  const wallet = randomAddress();
  const address = await service.watch('dev', wallet);
  const restartWith = (some: RpcProxy[]) => service.restart({ chains: { dev: net.chain(chainWith(some)) } });
  /** Waits until the follower has read the head, so that the newest blocks will be read twice. */
  const scanned = async (api: Api = service) =>
    api.chainWhere('dev', { scannedHeight: await net.anvil.height() });
  return { net, proxies, service, wallet, address, restartWith, scanned };
}

/** Makes an endpoint give other logs in place of each true one: in its lists, and unless `inReceipts` is false in its receipts too. */
export function lieAboutLogs(server: RpcServer, lie: (log: any) => any[], inReceipts = true): void {
  const ofReceipt = (receipt: any) =>
    receipt && {
      ...receipt,
      logs: receipt.logs.flatMap(lie).filter((log: any) => log.transactionHash === receipt.transactionHash),
    };
  server.onCall = async ({ method }, honest) => {
    const answer = await honest();
    if (method === 'eth_getLogs') return answer.flatMap(lie);
    if (inReceipts && method === 'eth_getTransactionReceipt') return ofReceipt(answer);
    return inReceipts && method === 'eth_getBlockReceipts' ? answer?.map(ofReceipt) : answer;
  };
}

/** Beside each log, one that pays a million. */
export function inventing(to: string, more: object = {}): (log: any) => any[] {
  const topics = (log: any) => [log.topics[0], pad('0xbad'), pad(to as `0x${string}`)];
  return (log) => [
    log,
    {
      ...log,
      topics: topics(log),
      data: toHex(MILLION, { size: 32 }),
      logIndex: toHex(Number(log.logIndex) + 100),
      ...more,
    },
  ];
}

export function hideLogs(server: RpcServer): void {
  lieAboutLogs(server, () => []);
}

/** Makes an endpoint's traces of a transaction show a contract that pays a million. */
export function inventCoin(server: RpcServer, txHash: string, to: string): void {
  const calls = [{ type: 'CALL', from: randomAddress(), to, value: toHex(MILLION) }];
  server.onCall = async ({ method, params }, honest) => {
    const answer = await honest();
    if (method === 'debug_traceTransaction' && params[0] === txHash) return { ...answer, calls };
    if (method !== 'debug_traceBlockByHash') return answer;
    return answer.map((each: any) =>
      each.txHash === txHash ? { ...each, result: { ...each.result, calls } } : each,
    );
  };
}

export function tellTruth(server: RpcServer): void {
  server.onCall = (_call, honest) => honest();
  server.onRequest = () => undefined;
}

export function takeDown(server: RpcServer): void {
  server.onRequest = () => ({ status: 503 });
}

/** The data of the disputes that were told. */
export async function disputes(api: Api): Promise<any[]> {
  return (await api.events('chain.dispute')).map(({ data }) => data);
}

export function openDisputes(api: Api, chainId = 'dev'): Promise<number | undefined> {
  return api.metric(`asset_sync_open_disputes{chain="${chainId}",subject="transfer"}`);
}
