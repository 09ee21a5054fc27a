import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { ChainConfig } from '../../domain';
import type { ReportedAdapter, TraitsOf } from '../adapter';
import { ChainFamily, type ChainSettings, type OpenEndpoints } from '../chain-family';
import {
  opaqueSpelling,
  REPORTED_SETTINGS,
  REPORTED_TRAITS,
  reportedAssetSchema,
} from '../reported/reported-chains';
import { type AssetSchema, intervalSetting, REMOTE_SETTINGS } from '../settings/common-settings';
import { BridgeReports, MAX_BRIDGE_ANSWER_BYTES } from './bridge-reports';

const settingsSchema = z.strictObject({
  ...REPORTED_SETTINGS,
  ...REMOTE_SETTINGS,
  syncEvery: intervalSetting.default(60_000),
});

/** Any chain or custodian behind a small HTTP service that lists an address's transfers. */
@Injectable()
export class BridgeFamily extends ChainFamily<ReportedAdapter> {
  readonly name = 'bridge';
  readonly traits: TraitsOf<ReportedAdapter> = { ...REPORTED_TRAITS, source: 'reports' };
  protected readonly spelling = opaqueSpelling;

  settingsSchema(): z.ZodType<ChainSettings> {
    return settingsSchema;
  }

  assetSchema(): AssetSchema {
    return reportedAssetSchema;
  }

  createAdapter({ id }: ChainConfig, openEndpoints: OpenEndpoints): ReportedAdapter {
    const reports = new BridgeReports(id, openEndpoints({ maxAnswerBytes: MAX_BRIDGE_ANSWER_BYTES }));
    return { source: 'reports', reports, lastCalls: () => reports.lastCalls() };
  }
}
