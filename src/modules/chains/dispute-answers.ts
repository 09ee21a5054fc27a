import { type ChainConfig, endpointId, UNKNOWN_ENDPOINT } from '../../domain';

/** What a dispute is about: what the transaction did, or whether the address's balance bears a payment out. */
export const EVIDENCE = ['TRANSACTION', 'BALANCE'] as const;
export type Evidence = (typeof EVIDENCE)[number];

export const ANSWERS = ['AGREES', 'CONTRADICTS', 'NONE'] as const;

interface Said {
  answer: (typeof ANSWERS)[number];
  rawAmount: string | null;
}

/** What each endpoint said in a dispute, by its `endpointId`. */
export type StoredAnswers = Record<number, Said>;

export function storedAnswers(
  config: ChainConfig,
  { agreeing, contradicting }: { agreeing: number[]; contradicting: number[] },
  amounts?: Map<number, bigint>,
): StoredAnswers {
  const answers: StoredAnswers = {};
  for (const endpoint of [...agreeing, ...contradicting].filter((each) => each !== UNKNOWN_ENDPOINT)) {
    answers[endpointId(config, endpoint)] = {
      answer: contradicting.includes(endpoint) ? 'CONTRADICTS' : 'AGREES',
      rawAmount: amounts?.get(endpoint)?.toString() ?? null,
    };
  }
  return answers;
}

/** One item for each of today's endpoints. */
export function answersByNumber(
  config: ChainConfig,
  stored: StoredAnswers | null,
): (Said & { number: number })[] {
  return config.rpc.map((_url, index) => ({
    number: index + 1,
    ...(stored?.[endpointId(config, index + 1)] ?? { answer: 'NONE', rawAmount: null }),
  }));
}
