import type { ComponentChildren, VNode } from 'preact';

export interface Column<Item> {
  name: string;
  cell: (item: Item) => ComponentChildren;
  /** `prose` takes a line of its own on a phone, and so does a `number` that is too long for half of one. */
  kind?: 'number' | 'prose' | 'actions';
}

export interface TableProps<Item> {
  items: Item[];
  columns: Column<Item>[];
  keyOf: (item: Item, index: number) => string | number;
}

export function byId({ id }: { id: string }): string {
  return id;
}

/** For rows that have no identity, and hold no state. */
export function byPosition(_item: unknown, index: number): number {
  return index;
}

export function without<Item>(columns: Column<Item>[], ...names: string[]): Column<Item>[] {
  return columns.filter(({ name }) => !names.includes(name));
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
          {items.map((item, index) => (
            <tr key={keyOf(item, index)}>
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
