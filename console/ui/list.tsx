import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { withQuery } from '../api/client';
import { useLive } from '../api/live';
import type { Page } from '../api/types';
import { useKeptCursors } from '../place';
import { Empty, Loaded } from './states';
import { Table, type TableProps } from './table';

interface ListProps<Item> extends Omit<TableProps<Item>, 'items'> {
  path: string;
  empty: ComponentChildren;
  /** Shows only this many of the first items, with no way to page on. */
  first?: number;
  everyMs?: number;
}

const PAGE_SIZE = 25;

/** One of the API's lists, a page at a time, kept up to date. */
export function List<Item>(props: ListProps<Item>): VNode {
  // The key takes a changed filter back to its first page.
  return <Pages key={props.path} {...props} />;
}

function Pages<Item>({ path, empty, first, everyMs, ...table }: ListProps<Item>): VNode {
  const [cursors, setCursors] = useKeptCursors(path);
  const live = useLive<Page<Item>>(
    withQuery(path, { limit: first ?? PAGE_SIZE, cursor: cursors.at(-1) }),
    everyMs,
  );
  const next = live.data?.nextCursor;
  const turnBack = (): void => setCursors(cursors.slice(0, -1));

  // Only an empty first page means that the list is empty.
  const isPastTheEnd = live.data?.items.length === 0 && cursors.length > 0;
  useLayoutEffect(() => {
    if (isPastTheEnd) turnBack();
  }, [isPastTheEnd, cursors]);

  return (
    <>
      <Loaded live={isPastTheEnd ? {} : live}>
        {({ items }) => (items.length > 0 ? <Table items={items} {...table} /> : <Empty>{empty}</Empty>)}
      </Loaded>
      {first === undefined && (next || cursors.length > 0) && (
        // `disabled` would drop the keyboard's focus while the next page loads.
        <nav class="pager" aria-label="Pages">
          <span class="muted">Page {cursors.length + 1}</span>
          <button type="button" aria-disabled={cursors.length === 0} onClick={turnBack}>
            Previous
          </button>
          <button type="button" aria-disabled={!next} onClick={() => next && setCursors([...cursors, next])}>
            Next
          </button>
        </nav>
      )}
    </>
  );
}
