import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { onTestFinished, vi } from 'vitest';

async function knock(port) {
  const socket = connect(port, '127.0.0.1');
  await once(socket, 'connect');
  socket.destroy();
}

/** Starts a real server, waits until it listens on the port, and ends it with the test. */
export async function serveUntilEnd(program, args, port, options = {}) {
  const child = spawn(program, args, { stdio: ['ignore', 'ignore', 'inherit'], ...options });
  const ended = once(child, 'close');
  onTestFinished(async () => {
    child.kill();
    await ended;
  });
  await Promise.race([
    vi.waitFor(() => knock(port), { timeout: 20_000, interval: 20 }),
    ended.then(([status]) => status && Promise.reject(new Error(`${program} ended with status ${status}.`))),
  ]);
  return child;
}
