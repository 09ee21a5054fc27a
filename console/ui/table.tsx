import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { withQuery } from '../api/client';
import { useLive } from '../api/live';
import type { Page } from '../api/types';
import { Empty, Loaded } from './states';

export interface Column<Item> {
  name: string;
  cell: (item: Item) => ComponentChildren;
  /** `prose` takes a line of its own on a phone. */
  kind?: 'number' | 'prose' | 'actions';
}

interface TableProps<Item> {
  items: Item[];
  columns: Column<Item>[];
  keyOf: (item: Item) => string;
}

export function byId({ id }: { id: string }): string {
  return id;
}

export function Table<Item>({ items, columns, keyOf }: TableProps<Item>): VNode {
  return (
    <div class="table">
      <table>
        <thead>
          <tr>
            {columns.map(({ name, kind }) => (
              <th key={name} scope="col" class={kind}>
                <span class={kind === 'actions' ? 'unseen' : undefined}>{name}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {items.map((item) => (
            <tr key={keyOf(item)}>
              {columns.map(({ name, kind, cell }) => (
                <td key={name} class={kind} data-name={name}>
                  {cell(item)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface ListProps<Item> extends Omit<TableProps<Item>, 'items'> {
  path: string;
  empty: ComponentChildren;
  /** Shows only this many of the first items, with no way to page on. */
  first?: number;
}

const PAGE_SIZE = 25;

/** One of the API's lists, a page at a time, kept up to date. */
export function List<Item>(props: ListProps<Item>): VNode {
  // The key takes a changed filter back to its first page.
  return <Pages key={props.path} {...props} />;
}

function Pages<Item>({ path, empty, first, ...table }: ListProps<Item>): VNode {
  const [cursors, setCursors] = useState<string[]>([]);
  const live = useLive<Page<Item>>(withQuery(path, { limit: first ?? PAGE_SIZE, cursor: cursors.at(-1) }));
  const next = live.data?.nextCursor;
  return (
    <>
      <Loaded live={live}>
        {({ items }) => (items.length > 0 ? <Table items={items} {...table} /> : <Empty>{empty}</Empty>)}
      </Loaded>
      {first === undefined && (next || cursors.length > 0) && (
        // `disabled` would drop the keyboard's focus while the next page loads.
        <nav class="pager" aria-label="Pages">
          <span class="muted">Page {cursors.length + 1}</span>
          <button
            type="button"
            aria-disabled={cursors.length === 0}
            onClick={() => setCursors(cursors.slice(0, -1))}
          >
            Previous
          </button>
          <button
            type="button"
            aria-disabled={!next}
            onClick={() => setCursors(next ? [...cursors, next] : cursors)}
          >
            Next
          </button>
        </nav>
      )}
    </>
  );
}
