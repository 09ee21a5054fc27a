import { render } from 'preact';
import { App } from './shell/app';
import { applyStoredTheme } from './shell/theme';

applyStoredTheme();
render(<App />, document.body);
