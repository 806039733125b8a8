// Long-lived processes that run jobs (job.mjs): one on Vulkan, one on Dawn. A worker that crashes, or spends too long
// on one request, is replaced, and that request's reply is {error, died: true}.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import process from 'node:process';

import { ROOT } from '../harness/environment.mjs';
import { HEADER_BYTES, decode, encode, messageSize } from './message.mjs';

const FOLDER = join(ROOT, 'test/differential');
export const WEBGPU_WORKER = join(FOLDER, 'webgpu_worker.mjs');
const POLL_MS = 250;
const TICKS_PER_SECOND = 100;
const DEFAULT_CPU_SECONDS = 30;
const WALL_SECONDS_PER_CPU_SECOND = 20;
// Drivers keep compiled code for good.
const REQUESTS_PER_PROCESS = 1000;

export const digest = (bytes) => createHash('sha1').update(bytes).digest('hex');

// Time limits count processor time where the system tells it, so that a busy machine changes no verdict.
function cpuSeconds(pid) {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ');
    return (Number(fields[11]) + Number(fields[12])) / TICKS_PER_SECOND;
  } catch {
    return 0;
  }
}

class Worker {
  #command;
  #child = null;
  #served = 0;
  #queue = Promise.resolve();

  constructor(command) {
    this.#command = command;
  }

  /** Runs a job. Calls may overlap; they are served in turn. */
  run(job, limit) {
    const passes = job.passes.map((pass) => ({ ...pass, key: digest(encode(pass.pipeline)) }));
    return this.request({ ...job, passes, command: 'run' }, limit);
  }

  request(value, limit = DEFAULT_CPU_SECONDS) {
    this.#queue = this.#queue.then(() => this.#exchange(encode(value), limit));
    return this.#queue;
  }

  close() {
    this.#child?.kill('SIGKILL');
    this.#child = null;
  }

  #start() {
    // For lavapipe: the runs are tiny, so threads and optimisation only cost.
    const env = { LP_NUM_THREADS: '1', GALLIVM_PERF: 'nopt', ...process.env };
    const [program, ...args] = this.#command;
    const child = spawn(program, args, { cwd: FOLDER, env, stdio: ['pipe', 'ignore', 'pipe', 'pipe'] });
    child.log = '';
    child.stderr.on('data', (text) => (child.log = (child.log + text).slice(-400)));
    child.on('error', (error) => (child.log = error.message));
    child.stdin.on('error', () => {}); // The 'close' event reports it.
    child.on('close', () => this.#child === child && this.close());
    this.#child = child;
    this.#served = 0;
  }

  #exchange(message, limit) {
    if (this.#served >= REQUESTS_PER_PROCESS) this.close();
    if (!this.#child) this.#start();
    this.#served++;
    const child = this.#child;
    const replies = child.stdio[3];
    const started = { cpu: cpuSeconds(child.pid), wall: Date.now() };
    return new Promise((settle) => {
      const chunks = [];
      let received = 0;
      const finish = (reply) => {
        clearInterval(watchdog);
        replies.off('data', onData);
        child.off('close', onClose);
        if (reply.died) this.close();
        settle(reply);
      };
      const onData = (chunk) => {
        chunks.push(chunk);
        received += chunk.length;
        if (received < HEADER_BYTES || received < messageSize(Buffer.concat(chunks, HEADER_BYTES))) return;
        finish(decode(Buffer.concat(chunks)));
      };
      const onClose = (code, signal) =>
        finish({ error: `crashed (${signal ?? code}) ${child.log.trim()}`, died: true });
      const watchdog = setInterval(() => {
        const waited = (Date.now() - started.wall) / 1000 / WALL_SECONDS_PER_CPU_SECOND;
        if (Math.max(cpuSeconds(child.pid) - started.cpu, waited) > limit) {
          finish({ error: `no result in ${limit} s`, died: true, timedOut: true });
        }
      }, POLL_MS);
      replies.on('data', onData);
      child.on('close', onClose);
      child.stdin.write(message);
    });
  }
}

/** Each worker starts on its first request. `build` is the folder that holds tincture_vulkan_worker. */
export function openWorkers(build) {
  const vulkan = new Worker([resolve(build, 'tincture_vulkan_worker')]);
  const webgpu = new Worker([process.execPath, WEBGPU_WORKER]);
  return {
    vulkan,
    webgpu,
    close() {
      vulkan.close();
      webgpu.close();
    },
  };
}
