import type { Type } from '@nestjs/common';
import type { z } from 'zod';
import { type AssetConfig, type ChainConfig, InvalidInputError } from '../domain';
import type {
  Adapter,
  ForkingAdapter,
  ForklessAdapter,
  PushedAdapter,
  ReportedAdapter,
  TraitsOf,
} from './adapter';
import type { AssetSchema } from './settings/common-settings';
import type { Deadline } from './transactions/transaction-reader';
import type { EndpointTarget, HttpEndpoint } from './transport/http-endpoint';

/** A bare on-chain address, and the memo that tells apart the customers who share it. */
export interface Destination {
  address: string;
  memo: string | null;
}

/** Turns what people paste into the one spelling that is stored, or throws `InvalidInputError`. */
export interface Spelling {
  /** May respell the memo, or find one inside the address. A search names no network. */
  destination(address: string, memo: string | null, network?: string | null): Destination;
  txHash(text: string): string;
}

/** A well-known chain as the chains file would spell it, less its provider and its endpoints. */
export interface Preset {
  network: string;
  assets: Record<string, Record<string, string>>;
}

/** A chain's entry in the chains file, parsed. What a family's schema leaves out gets its default. */
export interface ChainSettings extends Partial<
  Pick<
    ChainConfig,
    | 'rpc'
    | 'headers'
    | 'network'
    | 'finality'
    | 'quorum'
    | 'required'
    | 'rateLimit'
    | 'autoWatch'
    | 'coinContract'
    | 'feeAssets'
  >
> {
  assets: AssetConfig[];
  pollInterval?: number;
  stallAfter?: number;
  syncEvery?: number | null;
  reconcileEvery?: number | null;
}

/** The settings, besides a family's own, that decide which assets can be listed. */
export type ListingTerms = Pick<ChainConfig, 'network'>;

export interface EndpointOptions {
  /** A larger answer is refused. */
  maxAnswerBytes?: number;
  /** For a family that fetches many answers of megabytes all day long, so that parsing must leave room for other work. */
  hasHeavyAnswers?: boolean;
  /** Changes where requests go and what they carry. */
  rewrite?: (target: EndpointTarget) => EndpointTarget;
}

/** Gives one endpoint for each of the chain's URLs. They share its rate limit, and their calls are counted. */
export type OpenEndpoints = (options?: EndpointOptions) => HttpEndpoint[];

/** All that is particular to one kind of chain. `A` is its kind of adapter, and `Own` is the settings that only this family has. */
export abstract class ChainFamily<A extends Adapter = Adapter, Own extends object = object> {
  /** Where transactions expire. Static, since the API declares its fields before any family is made. */
  static readonly deadline?: Deadline;

  /** What a chain's `provider` setting says. */
  abstract readonly name: string;
  abstract readonly traits: TraitsOf<A>;
  protected abstract readonly spelling: Spelling;
  /** By chain id. */
  readonly presets: Record<string, Preset> = {};

  /** `raw` is the entry that the schema will parse, for rules that depend on another of its keys. */
  abstract settingsSchema(raw: Record<string, unknown>): z.ZodType<ChainSettings & Own>;

  /** One entry of a chain's `assets`, on this network. Assets that are listed through the API pass it too. */
  abstract assetSchema(network: string | null): AssetSchema;

  /** Why these assets cannot be listed together on a chain with these settings, if they cannot. */
  assetListFault?(assets: AssetConfig[], settings: ListingTerms & Own): string | undefined;

  /** Called once for each chain at start. Must make no call. */
  abstract createAdapter(chain: ChainConfig & Own, openEndpoints: OpenEndpoints): A;

  get deadline(): Deadline | undefined {
    return (this.constructor as typeof ChainFamily).deadline;
  }

  parseDestination(address: string, memo: string | null, network?: string | null): Destination {
    const destination = this.spelling.destination(address, memo, network);
    if (destination.memo !== null && !this.traits.hasMemos)
      throw InvalidInputError.at('memo', 'addresses on this chain take no memo');
    return destination;
  }

  parseTxHash(text: string): string {
    return this.spelling.txHash(text);
  }
}

/** A Nest module that provides and exports one family, which has to settle on one kind of adapter. */
export interface FamilyModule extends Type {
  readonly family: Type<
    | ChainFamily<ForkingAdapter>
    | ChainFamily<ForklessAdapter>
    | ChainFamily<ReportedAdapter>
    | ChainFamily<PushedAdapter>
  > & { deadline?: Deadline };
}
