import { text } from 'node:stream/consumers';
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from 'playwright-core';
import type { Login } from '../../tools/devkit/api-client';
import { findProgram } from '../../tools/devkit/postgres-cluster';
import { until } from '../../tools/devkit/wait';
import { onCleanup } from './cleanup';

const executablePath = findProgram('chromium');
const TIMEOUT_MS = 20_000;

export const describeWithChromium = executablePath ? describe : describe.skip;

export async function launchBrowser(): Promise<Browser> {
  const browser = await chromium.launch({
    executablePath,
    args: ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--no-pings'],
  });
  onCleanup(() => browser.close());
  return browser;
}

/** Waits until an element's text, with its white space collapsed, holds each of these. */
export async function shows(element: Locator, ...texts: string[]): Promise<void> {
  await until(async () => {
    const shown = (await element.innerText()).replace(/\s+/g, ' ');
    for (const text of texts) expect(shown).toContain(text);
    return true;
  }, TIMEOUT_MS);
}

/** The console in a browser profile of its own. */
export class ConsoleTab {
  /** Uncaught errors, violations of the content security policy, script dialogs and requests to other origins. */
  readonly faults: string[] = [];

  private constructor(
    readonly page: Page,
    private readonly url: string,
  ) {
    page.setDefaultTimeout(TIMEOUT_MS);
    page.on('pageerror', (error) => this.faults.push(error.message));
    page.on('console', (message) => {
      if (/Content.Security.Policy/i.test(message.text())) this.faults.push(message.text());
    });
    page.on('dialog', (dialog) => {
      this.faults.push(`A dialog opened: ${dialog.message()}`);
      void dialog.dismiss();
    });
    page.on('request', (request) => {
      if (new URL(request.url()).origin !== url) this.faults.push(`A request left for ${request.url()}`);
    });
  }

  static async open(browser: Browser, url: string, options: BrowserContextOptions = {}): Promise<ConsoleTab> {
    const page = await browser.newPage({ timezoneId: 'UTC', ...options });
    onCleanup(() => page.context().close());
    const tab = new ConsoleTab(page, url);
    await page.goto(url);
    return tab;
  }

  get main(): Locator {
    return this.page.getByRole('main');
  }

  async submitLogin({ username, password }: Login): Promise<void> {
    await this.page.getByLabel('Username').fill(username);
    await this.page.getByLabel('Password').fill(password);
    await this.page.keyboard.press('Enter');
  }

  async signIn(login: Login): Promise<this> {
    await this.submitLogin(login);
    await this.button('Sign out').waitFor();
    return this;
  }

  /** Leaves the current screen for one that asks the service for nothing. */
  async rest(): Promise<void> {
    await this.page.goto(`${this.url}/#/blank`);
    await this.page.getByRole('heading', { name: 'Not found' }).waitFor();
  }

  /** Opens a screen afresh, so that nothing of the one before can satisfy a check, and waits for its data. */
  async go(route: string): Promise<void> {
    await this.rest();
    await this.page.goto(`${this.url}/#/${route}`);
    await until(
      async () => (await this.page.locator('h1:text-is("Not found"), .loading').count()) === 0,
      TIMEOUT_MS,
    );
  }

  async search(text: string): Promise<void> {
    await this.page.getByRole('searchbox').fill(text);
    await this.page.keyboard.press('Enter');
    await this.page.getByRole('heading', { name: text.trim(), exact: true }).waitFor();
  }

  card(name: string): Locator {
    return this.page.getByRole('region', { name, exact: true });
  }

  row(text: string, within = this.main): Locator {
    return within.getByRole('row').filter({ hasText: text });
  }

  button(name: string, within: Page | Locator = this.page): Locator {
    return within.getByRole('button', { name, exact: true });
  }

  /** The names of the actions on offer. */
  actions(within = this.main): Promise<string[]> {
    return within.locator('button[aria-haspopup]').allInnerTexts();
  }

  /** Presses an action's button, fills in its dialog and confirms. */
  async act(
    name: string,
    within = this.main,
    fields: Record<string, string | number | true> = {},
  ): Promise<void> {
    await this.button(name, within).press('Enter');
    await this.confirm(name, fields);
  }

  get dialog(): Locator {
    return this.page.getByRole('dialog');
  }

  /** Fills in the open dialog and confirms it. `true` ticks a box. */
  async confirm(name: string, fields: Record<string, string | number | true> = {}): Promise<void> {
    for (const [label, value] of Object.entries(fields)) {
      const field = this.dialog.getByLabel(label, { exact: true });
      if (value === true) await field.check();
      else if (await field.evaluate((element) => element.tagName === 'SELECT'))
        await field.selectOption(String(value));
      else await field.fill(String(value));
    }
    await this.button(name, this.dialog).click();
  }

  /** Like `act`, and waits until the service has agreed. */
  async complete(...args: Parameters<ConsoleTab['act']>): Promise<void> {
    await this.act(...args);
    await this.dialog.waitFor({ state: 'detached' });
  }

  /** Presses "Export CSV", and gives the file's name and its lines below the header. */
  async export(within = this.main): Promise<{ name: string; lines: string[] }> {
    const [download] = await Promise.all([
      this.page.waitForEvent('download'),
      this.button('Export CSV', within).click(),
    ]);
    const csv = await text(await download.createReadStream());
    return { name: download.suggestedFilename(), lines: csv.trim().split('\n').slice(1) };
  }
}
