import type { Entry } from '../../../domain';
import type { Owners } from './owners';

interface SplitEntry extends Entry {
  /** On the customer's half of a payment from an address to itself: the `eventIndex` of the other half. */
  selfIndex?: number;
}

/** An address that pays itself with a customer's memo pays that customer, so its `SELF` entry becomes two. */
export function splitSelfPayments(entries: Entry[], owners: Owners): SplitEntry[] {
  if (entries.every(({ inboundIndex }) => inboundIndex === undefined)) return entries;
  return entries.flatMap((entry): SplitEntry[] => {
    const { eventIndex, inboundIndex } = entry;
    if (inboundIndex === undefined) return [entry];
    const inbound: SplitEntry = {
      ...entry,
      direction: 'INBOUND',
      eventIndex: inboundIndex,
      selfIndex: eventIndex,
    };
    return owners.of(inbound) === owners.of(entry) ? [entry] : [{ ...entry, direction: 'OUTBOUND' }, inbound];
  });
}
