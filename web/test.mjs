// Builds the browser tests and runs them on each back end. `scripts/test-web` runs this.

import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { addAssets, bind, compile, OUTPUT, ROOT, SHOWCASE } from './build.mjs';
import { BACKENDS, launch } from './chromium.mjs';
import { rustTests } from './rust-tests.mjs';
import { serve } from './server.mjs';
import { SCREEN_FLAGS, showcaseTests, windowTests } from './window-tests.mjs';

const USAGE = 'usage: scripts/test-web [FILTER] [--test NAME]... [--backend webgpu|webgl2] [--no-build]';
const SITE = join(OUTPUT, 'tests');
const TEST_SECONDS = 300;

/**
 * @typedef {object} Run
 * @property {import('playwright-core').Browser} browser
 * @property {import('./chromium.mjs').Backend} backend
 * @property {string} origin
 * @property {(name: string, body: () => Promise<string | void>) => Promise<boolean>} test Runs
 *   `body`, which throws if it fails, or returns why it did not run. Gives false for a failure.
 */

/** @returns {string[]} The test programs that opt in to the browser. */
function rustSuites() {
  return readdirSync(join(ROOT, 'tests')).filter((name) => {
    const main = join(ROOT, 'tests', name, 'main.rs');
    return existsSync(main) && readFileSync(main, 'utf8').includes('extern crate browser_test;');
  });
}

/** @param {string[]} suites */
function build(suites) {
  const targets = suites.flatMap((name) => [name === SHOWCASE ? '--example' : '--test', name]);
  // With 32 bits, its sums of a damaged font's offsets overflow. They wrap in a release build.
  const wraps = ['--config', 'profile.dev.package.read-fonts.overflow-checks=false'];
  for (const program of compile(['--features', 'jspi', ...wraps, ...targets])) {
    bind(program, join(SITE, program.name));
  }
  addAssets(join(SITE, SHOWCASE));
  writeFileSync(join(SITE, 'blank.html'), '<!doctype html><link rel="icon" href="data:,">');
  rmSync(join(SITE, 'tests'), { force: true });
  symlinkSync(join(ROOT, 'tests'), join(SITE, 'tests'), 'junction');
}

/**
 * @param {import('./chromium.mjs').Backend} backend
 * @param {string} origin
 * @param {string[]} suites
 * @param {string} filter
 * @returns {Promise<boolean>} whether some test passed, and none failed
 */
async function runAll(backend, origin, suites, filter) {
  const browser = await launch(backend, SCREEN_FLAGS);
  const counts = { passed: 0, failed: 0, 'not run': 0 };
  async function test(name, body) {
    if (!name.includes(filter)) return true;
    const [start, timer] = [performance.now(), new AbortController()];
    const overdue = setTimeout(TEST_SECONDS * 1000, undefined, timer).then(() => {
      throw new Error(`it did not end in ${TEST_SECONDS} s`);
    });
    const [outcome, detail] = await Promise.race([body(), overdue]).then(
      (reason) => (reason ? ['not run', `: ${reason}`] : ['passed', '']),
      (error) => ['failed', `\n${error.message}`],
    );
    timer.abort();
    counts[outcome]++;
    const seconds = ((performance.now() - start) / 1000).toFixed(1);
    const shown = outcome === 'passed' ? 'ok' : outcome.toUpperCase();
    console.log(`${backend} ${name} (${seconds} s) ... ${shown}${detail}`);
    return outcome !== 'failed';
  }
  try {
    for (const suite of suites) {
      const tests = { window: windowTests, [SHOWCASE]: showcaseTests }[suite] ?? rustTests;
      await tests({ browser, backend, origin, test }, suite);
    }
  } finally {
    await browser.close();
  }
  const summary = Object.entries(counts).map(([outcome, count]) => `${count} ${outcome}`);
  console.log(`${backend}: ${summary.join(', ')}\n`);
  return counts.failed === 0 && counts.passed > 0;
}

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      test: { type: 'string', multiple: true, default: [...rustSuites(), 'window', SHOWCASE] },
      backend: { type: 'string', multiple: true, default: Object.keys(BACKENDS) },
      'no-build': { type: 'boolean' },
    },
  });
  if (positionals.length > 1 || values.backend.some((name) => !BACKENDS[name])) {
    throw new Error(USAGE);
  }
  if (!values['no-build']) build(values.test);
  const { origin, server } = await serve(SITE);
  server.unref();
  for (const backend of values.backend) {
    if (!(await runAll(backend, origin, values.test, positionals[0] ?? ''))) process.exitCode = 1;
  }
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
