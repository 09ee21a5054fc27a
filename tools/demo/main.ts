import { setStage, type Stage } from './stage';
import { Story } from './story';

const once = process.argv.includes('--once');

function invite({ api: { url, login }, anvil }: Stage): void {
  const credentials = `${login?.username ?? ''}:${login?.password ?? ''}`;
  console.log(`
Payments keep coming until you press Ctrl-C. Sign in as ${credentials.replace(':', ' with the password ')}

  Console    ${url}/
  API docs   ${url}/docs
  Deposits   curl -u ${credentials} ${url}/api/v1/deposits
  Metrics    curl -u ${credentials} ${url}/metrics
  The node   ${anvil.url}
`);
}

async function play(cleanups: (() => unknown)[]): Promise<number> {
  console.log('Starting an EVM node, asset-sync on its embedded database, and a webhook receiver…');
  const stage = await setStage(cleanups);
  const story = new Story(stage);
  await story.play();

  const discrepancies = [...(await story.reconcile()), ...(await story.discrepancies())];
  console.log(
    `\n${discrepancies.join('\n') || 'Each customer was credited exactly what they sent, every event arrived with a valid signature, and every balance matches the chain.'}`,
  );
  if (once || discrepancies.length > 0) return Math.min(discrepancies.length, 1);
  invite(stage);
  return story.keepPaying();
}

async function main(): Promise<void> {
  const cleanups: (() => unknown)[] = [];
  const interrupted = new Promise<number>((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve(once ? 1 : 0));
  });
  const exitCode = await Promise.race([play(cleanups), interrupted]).catch((error: unknown) => {
    console.error(error);
    return 1;
  });
  for (const cleanup of cleanups.reverse()) await cleanup();
  process.exit(exitCode);
}

void main();
