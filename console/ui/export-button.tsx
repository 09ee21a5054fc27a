import type { VNode } from 'preact';
import { messageOf, type Query, withQuery } from '../api/client';
import { useSession } from '../api/session';
import { Notice } from './states';
import { useTask } from './task';

/**
 * A plain link could not show why an export failed, so the file is fetched and then handed to the browser.
 * `filter` is null while it has a mistake.
 */
export function ExportButton({ path, filter }: { path: string; filter: Query | null }): VNode {
  const { api } = useSession();
  const { busy, error, start } = useTask();
  const save = async (query: Query): Promise<void> => {
    const url = URL.createObjectURL(await api.download(withQuery(path, query)));
    Object.assign(document.createElement('a'), { href: url, download: path.split('/').at(-1) }).click();
    // Some browsers read the URL only after the click has returned.
    setTimeout(() => URL.revokeObjectURL(url), 60_000);
  };
  return (
    <span class="row">
      {error !== undefined && <Notice tone="bad">{messageOf(error)} No file was saved.</Notice>}
      {/* A typed filter applies when it loses the focus, and a touch does not always take that away. */}
      <button
        type="button"
        onPointerDown={({ currentTarget }) => currentTarget.focus()}
        aria-disabled={busy || !filter}
        onClick={() => filter && start(() => save(filter))}
      >
        {busy ? 'Exporting…' : 'Export CSV'}
      </button>
    </span>
  );
}
