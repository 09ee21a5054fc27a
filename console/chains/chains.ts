import { type Live, useLoad } from '../api/live';
import type { Chain, Page } from '../api/types';

export function useChains(everyMs?: number | null): Live<Chain[]> {
  return useLoad(
    'chains',
    async (api) => (await api.get<Page<Chain>>('chains', { limit: 1000 })).items,
    everyMs,
  );
}

export function chainPath(id: string): string {
  return `chains/${encodeURIComponent(id)}`;
}

/** Whether the service reads its blocks, as opposed to being told of its transfers. */
export function isFollowed({ source }: Chain): boolean {
  return source === 'blocks';
}
