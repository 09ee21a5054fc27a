import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join, resolve } from 'node:path';
import { StartupError } from '../../config';
import type { StartReport } from './messages';

interface EmbeddedDatabase {
  socketDirectory: string;
  /** Rejects if the process ends before `stop` is called. */
  crashed: Promise<never>;
  stop(): Promise<void>;
}

/** PGlite gets a process of its own, because its statements would block our event loop. */
export async function startEmbeddedDatabase(dataDir: string): Promise<EmbeddedDatabase> {
  const child = fork(join(__dirname, 'server.js'), [resolve(dataDir)], { execArgv: [] });
  const exited = once(child, 'exit');
  let stopping = false;
  const crashed = new Promise<never>((_resolve, reject) => {
    child.once('exit', () => {
      if (!stopping) reject(new StartupError('The embedded database stopped unexpectedly.'));
    });
  });
  const stop = async (): Promise<void> => {
    stopping = true;
    if (child.connected) child.disconnect();
    await exited;
  };

  const [report] = (await Promise.race([once(child, 'message'), crashed])) as [StartReport];
  if ('failure' in report) {
    await stop();
    throw new StartupError(report.failure);
  }
  return { socketDirectory: report.socketDirectory, crashed, stop };
}
