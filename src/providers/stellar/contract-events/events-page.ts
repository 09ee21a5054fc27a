import { z } from 'zod';

/** Some nodes and all the documentation write these as strings. */
export const ledgerNumber = z
  .union([z.number(), z.string().regex(/^\d+$/).transform(Number)])
  .pipe(z.int().min(0));

/** The event number in a cursor that stands at the end of a ledger. */
const AFTER_ALL_EVENTS = 2 ** 32 - 1;

const position = z
  .string()
  .regex(/^\d{19}-\d{10}$/)
  .refine((text) => Number(text.slice(20)) <= AFTER_ALL_EVENTS);
const contractId = z.string().regex(/^C[A-Z2-7]{55}$/);

const eventSchema = z.object({
  id: position,
  ledger: ledgerNumber,
  ledgerClosedAt: z.iso.datetime({ offset: true }).transform(Date.parse),
  contractId,
  txHash: z
    .string()
    .regex(/^[0-9a-f]{64}$/i)
    .toLowerCase(),
  inSuccessfulContractCall: z.boolean().default(true),
  topic: z.array(z.string()),
  value: z.string(),
});
export type StellarEvent = z.output<typeof eventSchema>;

/** What can still be told of an event that does not parse. */
const malformedSchema = z
  .object({ ledger: ledgerNumber.nullable().catch(null), contractId: contractId.nullable().catch(null) })
  .catch({ ledger: null, contractId: null });
export type MalformedEvent = z.output<typeof malformedSchema>;

/** An answer of `getEvents`. Each event is parsed by itself, so that a malformed one does not hide the others. */
export const eventsSchema = z
  .object({
    events: z.array(z.unknown()).nullable(),
    cursor: position,
    latestLedger: ledgerNumber,
    oldestLedger: ledgerNumber.nullish(),
  })
  // Null may stand for no events, but not where the cursor is at one.
  .refine(({ events, cursor }) => events !== null || cursor.endsWith(`-${AFTER_ALL_EVENTS}`), {
    path: ['events'],
  })
  .transform((page) => {
    const events: StellarEvent[] = [];
    const malformed: MalformedEvent[] = [];
    for (const each of page.events ?? []) {
      const { data } = eventSchema.safeParse(each);
      if (data && data.ledger === parsePosition(data.id).ledger) events.push(data);
      else malformed.push(data ? { ledger: null, contractId: data.contractId } : malformedSchema.parse(each));
    }
    return { ...page, events, malformed };
  });

export type EventsStart = { startLedger: number; endLedger: number } | { cursor: string; ledger: number };

export type EventsPage = z.output<typeof eventsSchema>;

/** An id is `ledger << 32 | transaction << 12 | operation`, and the event's number within the operation. */
export function parsePosition(text: string): { ledger: number; index: number; endsLedger: boolean } {
  const toid = BigInt(text.slice(0, 19));
  const event = Number(text.slice(20));
  return {
    ledger: Number(toid >> 32n),
    index: Number(toid & 0xfffn) * 2 ** 32 + event,
    endsLedger: event === AFTER_ALL_EVENTS,
  };
}
