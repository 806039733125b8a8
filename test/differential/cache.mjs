// Remembers what a worker replied to a job, by the hash of both. The reference side never changes, and after most
// edits to the translator most of its output does not either.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';
import { deflateRawSync, inflateRawSync } from 'node:zlib';

import { decode, encode } from './message.mjs';
import { digest } from './workers.mjs';

// A job's own inputs need not be stored again.
function withoutUnchanged(job, reply) {
  if (reply.error) return reply;
  return {
    ...reply,
    buffers: reply.buffers.map((data, index) => (data?.equals(job.buffers[index].data) ? null : data)),
  };
}

function withUnchanged(job, reply) {
  if (reply.error) return reply;
  return { ...reply, buffers: reply.buffers.map((data, index) => data ?? job.buffers[index].data) };
}

/** Gives `worker.run` with a cache in `folder`. `identity` must change whenever the worker or its driver does. */
export function cachedRunner(worker, identity, folder) {
  mkdirSync(folder, { recursive: true });
  return async (job, limit) => {
    const file = join(folder, digest(encode({ identity, job, limit })));
    if (existsSync(file)) return withUnchanged(job, decode(inflateRawSync(readFileSync(file))));
    const reply = await worker.run(job, limit);
    // A crash may be the doing of an earlier shader that wrote out of bounds.
    if (reply.died && !reply.timedOut) return worker.run(job, limit);
    const temporary = `${file}.${process.pid}`;
    writeFileSync(temporary, deflateRawSync(encode(withoutUnchanged(job, reply)), { level: 1 }));
    renameSync(temporary, file);
    return reply;
  };
}
