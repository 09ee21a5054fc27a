import type { VNode } from 'preact';
import { type Query, withQuery } from '../api/client';
import { useSession } from '../api/session';
import { Notice } from '../ui/states';
import { useTask } from '../ui/task';

/** A plain link could not show why an export failed, so the file is fetched and then handed to the browser. */
export function ExportButton({ filter }: { filter: Query }): VNode {
  const { api } = useSession();
  const { busy, error, start } = useTask();
  const save = async (): Promise<void> => {
    const url = URL.createObjectURL(await api.download(withQuery('transfers.csv', filter)));
    Object.assign(document.createElement('a'), { href: url, download: 'transfers.csv' }).click();
    // Some browsers read the URL only after the click has returned.
    setTimeout(() => URL.revokeObjectURL(url), 60_000);
  };
  return (
    <span class="row">
      {error && <Notice tone="bad">{error}</Notice>}
      <button type="button" aria-disabled={busy} onClick={() => start(save)}>
        {busy ? 'Exporting…' : 'Export CSV'}
      </button>
    </span>
  );
}
