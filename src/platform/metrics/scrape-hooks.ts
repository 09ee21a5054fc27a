import { Injectable } from '@nestjs/common';

/** Sets gauges from memory just before each scrape. */
@Injectable()
export class ScrapeHooks {
  private readonly hooks: (() => void)[] = [];

  add(hook: () => void): void {
    this.hooks.push(hook);
  }

  run(): void {
    for (const hook of this.hooks) hook();
  }
}
