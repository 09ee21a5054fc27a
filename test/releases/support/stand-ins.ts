import { hash } from 'node:crypto';
import { StrKey, xdr } from '@stellar/stellar-base';
import { pad, toEventSelector } from 'viem/utils';
import { HttpServer, type Reply, type Request } from '../../../tools/devkit/http-server';
import { CoinChain } from '../../support/bitcoin/coin-chain';
import { CoinNode } from '../../support/bitcoin/coin-node';
import { FakeBridge } from '../../support/fake-bridge';
import { FakeStellar } from '../../support/fake-stellar';
import { ModelChain } from '../../support/model-chain';
import { ModelNode } from '../../support/model-node';
import { VmChain } from '../../support/solana/vm-chain';
import { VmNode } from '../../support/solana/vm-node';
import { TronChain } from '../../support/tron/tron-chain';
import { TronNode } from '../../support/tron/tron-node';
import {
  loadBlocks,
  loadCoinChain,
  loadModelChain,
  loadVmChain,
  saveBlocks,
  type SavedVmChain,
  saveVmChain,
} from './saved-chains';

/** The model chain shows a payment of tokens from here as its recipient's wrap. */
export const WRAPPER = `0x${'00'.repeat(20)}` as const;
/** Earlier than the clock of a program that is being recorded. */
const TRON_START_MS = Date.UTC(2020, 0);
const STELLAR_PAYER = StrKey.encodeEd25519PublicKey(Buffer.alloc(32, 2));

interface StellarPayment {
  to: string;
  amount: number;
  memo?: string;
  ledger: number;
  txHash: string;
}

/** All that the providers know, as JSON. */
export interface World {
  /** The model chain's blocks. */
  blocks: object[];
  /** The chains of the families that 0.1.0 lacked. */
  bitcoin?: object[];
  tron?: object[];
  solana?: SavedVmChain;
  stellar: { oldestLedger: number; latestLedger: number; payments: StellarPayment[] };
  bridgeReports: { address: string }[];
  /** What the source of the push chain has sent, or is about to. */
  pushedEvents: object[];
}

/** A webhook endpoint that keeps the requests which it accepts. */
class Endpoint extends HttpServer {
  readonly accepted: { event: any; body: string; headers: Record<string, string> }[] = [];
  /** Answers in place of the endpoint, unless it gives undefined. */
  onEvent: (event: any, path: string) => Reply | undefined = () => undefined;

  protected handle({ url, body, headers }: Request): Reply {
    const event = JSON.parse(body);
    const refusal = this.onEvent(event, url.pathname);
    if (refusal) return refusal;
    this.accepted.push({ event, body, headers: headers as Record<string, string> });
    return { status: 204 };
  }
}

/** The providers and the webhook receiver of a recording. The recorder saves their state, and tests load it. */
export class StandIns {
  readonly chain = new ModelChain();
  readonly node = new ModelNode(this.chain);
  readonly stellar = new FakeStellar();
  readonly bitcoin = new CoinNode(new CoinChain());
  readonly tron = new TronNode(new TronChain(TRON_START_MS));
  readonly solana = new VmNode(new VmChain());
  readonly bridge = new FakeBridge();
  readonly endpoint = new Endpoint();
  readonly pushedEvents: object[] = [];
  private readonly stellarPayments: StellarPayment[] = [];
  private readonly bridgeReports: { address: string }[] = [];
  private readonly servers = [
    this.node,
    this.stellar,
    this.bitcoin,
    this.tron,
    this.solana,
    this.bridge,
    this.endpoint,
  ];

  static async start(world?: World): Promise<StandIns> {
    const standIns = new StandIns();
    standIns.node.bendLog = showWrap;
    if (world) standIns.load(world);
    await Promise.all(standIns.servers.map((server) => server.listen()));
    return standIns;
  }

  /** What the recorded chains file refers to. */
  get variables(): Record<string, string> {
    return {
      EVM_URL: this.node.url,
      STELLAR_URL: this.stellar.url,
      BITCOIN_URL: this.bitcoin.url,
      TRON_URL: this.tron.url,
      SOLANA_URL: this.solana.url,
      BRIDGE_URL: this.bridge.url,
      // A loaded world stands still, so the first poll finds all that there is.
      POLL_INTERVAL: '1s',
    };
  }

  /** The height that a follower reaches, by the chain's id. */
  get heads(): Record<string, number> {
    return {
      model: this.chain.height,
      stellar: this.stellar.latestLedger,
      bitcoin: this.bitcoin.model.height,
      tron: this.tron.model.height,
      solana: this.solana.model.slot,
    };
  }

  payOnStellar(to: string, amount: number, more: Partial<StellarPayment> = {}): string {
    const {
      memo,
      ledger = this.stellar.latestLedger + 1,
      txHash = hash('sha256', `ledger ${ledger}`),
    } = more;
    this.stellarPayments.push({ to, amount, memo, ledger, txHash });
    const operation = {
      parties: [STELLAR_PAYER, to],
      amount,
      memo: memo ? xdr.ScVal.scvString(memo) : undefined,
    };
    return this.stellar.submit([operation], { ledger, txHash });
  }

  reportOnBridge(address: string, more: object = {}): void {
    this.bridgeReports.push({ address, ...more });
    this.bridge.report(address, more);
  }

  save(): World {
    const { oldestLedger, latestLedger } = this.stellar;
    return {
      blocks: saveBlocks(this.chain.blocks),
      bitcoin: saveBlocks(this.bitcoin.model.blocks),
      tron: saveBlocks(this.tron.model.blocks),
      solana: saveVmChain(this.solana.model),
      stellar: { oldestLedger, latestLedger, payments: this.stellarPayments },
      bridgeReports: this.bridgeReports,
      pushedEvents: this.pushedEvents,
    };
  }

  async stop(): Promise<void> {
    await Promise.all(this.servers.map((server) => server.stop()));
  }

  private load({ blocks, bitcoin, tron, solana, stellar, bridgeReports, pushedEvents }: World): void {
    loadModelChain(this.chain, blocks);
    if (bitcoin) loadCoinChain(this.bitcoin.model, bitcoin);
    if (tron) this.tron.model.blocks = loadBlocks(tron);
    if (solana) loadVmChain(this.solana.model, solana);
    const { payments, ...ledgers } = stellar;
    for (const { to, amount, ...more } of payments) this.payOnStellar(to, amount, more);
    Object.assign(this.stellar, ledgers);
    for (const report of bridgeReports) this.reportOnBridge(report.address, report);
    this.pushedEvents.push(...pushedEvents);
  }
}

function showWrap(log: any): object {
  const [, from, to] = log.topics;
  return from === pad(WRAPPER) ? { ...log, topics: [toEventSelector('Deposit(address,uint256)'), to] } : log;
}
