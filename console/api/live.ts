import { useEffect, useState } from 'preact/hooks';
import { Api } from './client';
import { useSession } from './session';

export const FAST_MS = 2000;
export const SLOW_MS = 10_000;
export const ONCE = null;

/** After a failed refresh both are set: old data with a warning serves better than none. */
export interface Live<T> {
  data?: T;
  error?: unknown;
}

const refreshes = new EventTarget();

/** Reads all that is on the screen again now, as after an action. */
export function refreshAll(): void {
  refreshes.dispatchEvent(new Event('refresh'));
}

document.addEventListener('visibilitychange', () => {
  if (!document.hidden) refreshAll();
});

/** Loads, and loads again while the tab is visible. `key` must change whenever `load` would ask for something else. */
export function useLoad<T>(
  key: string,
  load: (api: Api) => Promise<T>,
  everyMs: number | null = FAST_MS,
): Live<T> {
  const { api } = useSession();
  const [state, setState] = useState<Live<T> & { key: string }>({ key });

  useEffect(() => {
    let timer: number | undefined;
    let latest = 0;
    const read = async (): Promise<void> => {
      clearTimeout(timer);
      const turn = ++latest;
      const outcome = await load(api).then(
        (data): Live<T> => ({ data }),
        (error: unknown): Live<T> => ({ error }),
      );
      // A slow answer must not overwrite a newer one.
      if (turn !== latest) return;
      setState((old) => ({ key, data: old.key === key ? old.data : undefined, ...outcome }));
      if (everyMs !== ONCE && !document.hidden) timer = setTimeout(refresh, everyMs);
    };
    const refresh = (): void => void read();

    refresh();
    refreshes.addEventListener('refresh', refresh);
    return () => {
      latest++;
      clearTimeout(timer);
      refreshes.removeEventListener('refresh', refresh);
    };
  }, [api, key, everyMs]);

  return state.key === key ? state : {};
}

export function useLive<T>(path: string, everyMs: number | null = FAST_MS): Live<T> {
  return useLoad(path, (api) => api.get<T>(path), everyMs);
}
