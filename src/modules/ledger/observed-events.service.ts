import { Injectable } from '@nestjs/common';
import { ChainsService, findAsset, requireEnabled, unsupportedAsset } from '../chains';
import { isFollowed } from '../../platform/config';
import { Database } from '../../platform/database';
import { Problem } from '../../platform/http';
import { parseExactJson, type Report, reportedName, reportSchema } from '../../providers';
import { toBaseUnits } from './amount';
import type { Outcome } from './ingest-plan';
import { Ingestion } from './ingestion';

const bodySchema = reportSchema.extend({ chainId: reportedName }).strict();

@Injectable()
export class ObservedEventsService {
  constructor(
    private readonly db: Database,
    private readonly chains: ChainsService,
    private readonly ingestion: Ingestion,
  ) {}

  observe(json: string): Promise<Outcome> {
    const { chainId, ...report } = parseBody(json);
    return this.db.transaction(async (tx) => {
      const chain = requireEnabled(await this.chains.lock(tx, chainId), chainId);
      if (isFollowed(chain.config)) {
        throw new Problem(
          409,
          'chain_is_followed',
          `${chainId} is read from its nodes. Only push and bridge chains take events.`,
        );
      }
      const asset = findAsset(chain, report.asset);
      if (!asset) throw unsupportedAsset(chain, report.asset);
      if (toBaseUnits(report.amount, asset.decimals) === 0n)
        throw Problem.invalidField('amount', 'must be above zero');

      const [outcome] = await this.ingestion.ingestReports(tx, chain, [report]);
      if (outcome) return outcome;
      if (!asset.enabled) throw unsupportedAsset(chain, report.asset);
      throw new Problem(
        404,
        'address_not_watched',
        `No active address on ${chainId} watches ${asset.symbol} at this address.`,
      );
    });
  }
}

function parseBody(json: string): Report & { chainId: string } {
  let body: unknown;
  try {
    body = parseExactJson(json);
  } catch (error) {
    throw new Problem(400, 'invalid_json', `The body is not valid JSON: ${(error as Error).message}`);
  }
  const parsed = bodySchema.safeParse(body);
  if (parsed.success) return parsed.data;
  throw Problem.invalid(
    parsed.error.issues.flatMap((issue) =>
      issue.code === 'unrecognized_keys'
        ? issue.keys.map((field) => ({ field, message: 'is not a known field' }))
        : { field: issue.path.join('.'), message: issue.message },
    ),
  );
}
