import { hash } from 'node:crypto';
import { StrKey, xdr } from '@stellar/stellar-base';
import { HttpServer, type Reply, type Request } from '../../../tools/devkit/http-server';
import { FakeBridge } from '../../support/fake-bridge';
import { FakeStellar } from '../../support/fake-stellar';
import { ModelChain } from '../../support/model-chain';
import { ModelNode } from '../../support/model-node';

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
  /** The model chain's blocks, with amounts as text. */
  blocks: any[];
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
  readonly bridge = new FakeBridge();
  readonly endpoint = new Endpoint();
  readonly pushedEvents: object[] = [];
  private readonly stellarPayments: StellarPayment[] = [];
  private readonly bridgeReports: { address: string }[] = [];
  private readonly servers = [this.node, this.stellar, this.bridge, this.endpoint];

  static async start(world?: World): Promise<StandIns> {
    const standIns = new StandIns();
    if (world) standIns.load(world);
    await Promise.all(standIns.servers.map((server) => server.listen()));
    return standIns;
  }

  /** What the recorded chains file refers to. */
  get variables(): Record<string, string> {
    return { EVM_URL: this.node.url, STELLAR_URL: this.stellar.url, BRIDGE_URL: this.bridge.url };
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
    const world: World = {
      blocks: this.chain.blocks,
      stellar: { oldestLedger, latestLedger, payments: this.stellarPayments },
      bridgeReports: this.bridgeReports,
      pushedEvents: this.pushedEvents,
    };
    return JSON.parse(
      JSON.stringify(world, (_key, value) => (typeof value === 'bigint' ? String(value) : value)),
    );
  }

  async stop(): Promise<void> {
    await Promise.all(this.servers.map((server) => server.stop()));
  }

  private load({ blocks, stellar: { payments, ...ledgers }, bridgeReports, pushedEvents }: World): void {
    this.chain.blocks = JSON.parse(JSON.stringify(blocks), (key, value) =>
      key === 'amount' ? BigInt(value) : value,
    );
    for (const { to, amount, ...more } of payments) this.payOnStellar(to, amount, more);
    Object.assign(this.stellar, ledgers);
    for (const report of bridgeReports) this.reportOnBridge(report.address, report);
    this.pushedEvents.push(...pushedEvents);
  }
}
