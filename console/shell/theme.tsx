import type { VNode } from 'preact';
import { Icon } from '../ui/icon';

const KEY = 'asset-sync.theme';
const root = document.documentElement;

export function applyStoredTheme(): void {
  const stored = localStorage.getItem(KEY);
  if (stored) root.dataset.theme = stored;
  else delete root.dataset.theme;
}

/** Switching back to the system's theme forgets the choice, so that the console follows the system again. */
function switchTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const next = (root.dataset.theme ?? system) === 'dark' ? 'light' : 'dark';
  if (next === system) localStorage.removeItem(KEY);
  else localStorage.setItem(KEY, next);
  applyStoredTheme();
}

export function ThemeSwitch(): VNode {
  const name = 'Switch between light and dark';
  return (
    <button type="button" class="quiet" aria-label={name} title={name} onClick={switchTheme}>
      <Icon name="theme" />
    </button>
  );
}
