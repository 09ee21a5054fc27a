import type { VNode } from 'preact';

const PATHS = {
  search: 'M14 14l-3.5-3.5M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0z',
  copy: 'M6 6h7.5v7.5H6zM10 3.5v-1H2.5V10h1',
  check: 'M3 8.5l3.2 3.2L13 4.8',
  warning: 'M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1',
  theme: 'M13.5 9.5A6 6 0 1 1 6.5 2.5a5 5 0 0 0 7 7z',
};

export function Icon({ name }: { name: keyof typeof PATHS }): VNode {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
