import type { Preset } from '../chain-family';
import { FOLLOWED_ASSET_SETTINGS } from './common-settings';

/** The keys that say how an asset is read, and not which asset it is. */
const READING_KEYS = [...Object.keys(FOLLOWED_ASSET_SETTINGS), 'checkDecimals', 'wrapped'];

export function presetVariable(presetId: string): string {
  return `ASSET_SYNC_RPC_${presetId.toUpperCase().replaceAll('-', '_')}`;
}

/** A chain's own keys win over its preset's. An asset that only sets how it is read keeps the preset's definition. */
export function mergeWithPreset(preset: Preset, chain: Record<string, unknown>): Record<string, unknown> {
  const own = chain.assets ?? {};
  if (!isMapping(own)) return { ...preset, ...chain };
  const assets: Record<string, unknown> = { ...preset.assets };
  for (const [symbol, asset] of Object.entries(own)) {
    const keepsDefinition = isMapping(asset) && Object.keys(asset).every((key) => READING_KEYS.includes(key));
    assets[symbol] = keepsDefinition ? { ...preset.assets[symbol], ...asset } : asset;
  }
  return { ...preset, ...chain, assets };
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
