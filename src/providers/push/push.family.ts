import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { PushedAdapter, TraitsOf } from '../adapter';
import { ChainFamily, type ChainSettings } from '../chain-family';
import {
  opaqueSpelling,
  REPORTED_SETTINGS,
  REPORTED_TRAITS,
  reportedAssetSchema,
} from '../reported/reported-chains';
import type { AssetSchema } from '../settings/common-settings';

/** A chain whose transfers another system posts to `/observed-events`. There is nobody to call. */
@Injectable()
export class PushFamily extends ChainFamily<PushedAdapter> {
  readonly name = 'push';
  readonly traits: TraitsOf<PushedAdapter> = { ...REPORTED_TRAITS, source: 'pushed' };
  protected readonly spelling = opaqueSpelling;

  settingsSchema(): z.ZodType<ChainSettings> {
    return z.strictObject(REPORTED_SETTINGS);
  }

  assetSchema(): AssetSchema {
    return reportedAssetSchema;
  }

  createAdapter(): PushedAdapter {
    return { source: 'pushed' };
  }
}
