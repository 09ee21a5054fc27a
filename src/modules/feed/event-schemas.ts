import { EXAMPLE, type Schema, schemaNamed } from '../../platform/http';
import { EVENT_TYPES } from '../events';

const text = { type: 'string' };
const integer = { type: 'integer' };
const idOrNull = { type: 'string', format: 'uuid', nullable: true };
const endpoints = { type: 'array', items: integer, description: 'By their places in `rpc`, from 1.' };

function objectOf(properties: Record<string, Schema>): Schema {
  return { type: 'object', required: Object.keys(properties), properties };
}

function eventOf(types: string[], data: Schema): Schema {
  return objectOf({
    id: { type: 'string', format: 'uuid', example: EXAMPLE.id },
    type: { type: 'string', enum: types },
    timestamp: { type: 'string', format: 'date-time', example: EXAMPLE.time },
    data,
  });
}

/**
 * For each event schema: its types or their prefix, and the schema of its `data`. Resources are referred to by name, since
 * most are in modules that this one may not import.
 */
const KINDS: Record<string, [types: string | string[], data: Schema]> = {
  TransferEventDto: ['transfer.', schemaNamed('TransferDto')],
  DepositEventDto: [
    ['deposit.pending', 'deposit.needs_review', 'deposit.rejected', 'deposit.dropped'],
    schemaNamed('DepositDto'),
  ],
  CreditEventDto: [
    ['deposit.credited', 'deposit.reversed'],
    {
      allOf: [
        schemaNamed('DepositDto'),
        objectOf({
          rawCredit: {
            ...text,
            example: '12500000',
            description:
              "Add it to the account's balance, once for each event id. In base units, and below zero for a reversal.",
          },
        }),
      ],
    },
  ],
  TransactionEventDto: ['transaction.', schemaNamed('WatchDto')],
  WithdrawalEventDto: ['withdrawal.', schemaNamed('WithdrawalDto')],
  SyncRunEventDto: ['sync_run.', schemaNamed('RunDto')],
  ReconciliationEventDto: ['reconciliation.', schemaNamed('ReconciliationDto')],
  ChainHaltedEventDto: ['chain.halted', schemaNamed('ChainDto')],
  ChainGapEventDto: [
    'chain.gap',
    {
      allOf: [
        schemaNamed('ChainDto'),
        objectOf({ fromBlock: integer, toBlock: integer, asset: { ...text, nullable: true }, reason: text }),
      ],
    },
  ],
  ChainDisputeEventDto: [
    'chain.dispute',
    objectOf({
      chainId: text,
      txHash: text,
      transferId: idOrNull,
      watchId: idOrNull,
      agreeing: endpoints,
      contradicting: endpoints,
    }),
  ],
};

const kinds = Object.entries(KINDS).map(([name, [types, data]]) => ({
  name,
  data,
  types: Array.isArray(types) ? types : EVENT_TYPES.filter((type) => type.startsWith(types)),
}));

/** The events' schemas for the OpenAPI document. Nest cannot derive a union from classes. */
export const EVENT_SCHEMAS: Record<string, Schema> = {
  ...Object.fromEntries(kinds.map(({ name, types, data }) => [name, eventOf(types, data)])),
  EventDto: {
    description: 'Its `data` is the resource as it was then, and its `type` says which.',
    oneOf: kinds.map(({ name }) => schemaNamed(name)),
    discriminator: {
      propertyName: 'type',
      mapping: Object.fromEntries(
        kinds.flatMap(({ name, types }) => types.map((type) => [type, schemaNamed(name).$ref])),
      ),
    },
  },
  WebhookTestEventDto: eventOf(['webhook.test'], objectOf({ webhookId: { type: 'string', format: 'uuid' } })),
};
