// What differs for a service or a command that runs inside a worker. A process of its own has none of this.
import childProcess, { type ForkOptions } from 'node:child_process';
import { dirname, join } from 'node:path';
import argon2 from '@node-rs/argon2';
import { PROGRAM } from '../../../tools/devkit/service-process';
import { UNOPTIMIZED_WASM } from '../node-options';

const EMBEDDED_SERVER = join(dirname(PROGRAM), 'platform', 'database', 'embedded', 'server.js');

const { fork } = childProcess;
// The embedded database forks a file that only the build has.
Object.assign(childProcess, {
  fork(path: string, args: string[], options: ForkOptions) {
    if (!path.endsWith(join('embedded', 'server.js'))) return fork(path, args, options);
    const server = fork(EMBEDDED_SERVER, args, { ...options, env: { NODE_OPTIONS: UNOPTIMIZED_WASM } });
    // A kept database must not keep the worker alive. It ends by itself when the worker does.
    for (const handle of [server, server.channel!]) handle.unref();
    return server;
  },
});

// A start hashes three passwords, which at the real cost takes a third of its time.
const { hash } = argon2;
Object.assign(argon2, { hash: (password: string) => hash(password, { memoryCost: 64, timeCost: 1 }) });
