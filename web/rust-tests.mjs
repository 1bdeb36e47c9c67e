// Runs the `#[test]` functions that `browser-test` has exported from a module.

import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { OUTPUT } from './build.mjs';
import { BACKENDS, isGpuError } from './chromium.mjs';

/**
 * A page with the module loaded. `fault` rejects at its first panic or GPU error.
 * @param {import('./test.mjs').Run} run
 * @param {string} suite
 */
async function open({ browser, backend, origin }, suite) {
  const page = await browser.newPage();
  const state = { page, notRun: undefined };
  let fail;
  state.fault = new Promise((_, reject) => (fail = (message) => reject(new Error(message))));
  state.fault.catch(() => {});
  page.on('pageerror', (error) => fail(error.stack));
  page.on('crash', () => fail('the page crashed'));
  page.on('console', (message) => {
    const text = message.text();
    const isOtherBackend = text.startsWith('adapter: ') && text.slice(9) !== BACKENDS[backend].name;
    if (text.startsWith('FAIL: ')) fail(text.slice(6));
    else if (isOtherBackend || isGpuError(text)) fail(text);
    else if (text.startsWith('NOT RUN: ')) state.notRun = text.slice(9);
    else if (text.startsWith('PNG: ')) savePicture(...JSON.parse(text.slice(5)));
  });
  await page.goto(`${origin}/blank.html`);
  state.exports = await page.evaluate(async (suite) => {
    // The console is the one channel that keeps its order and needs no answer.
    globalThis.runner = {
      fail: (message) => console.log(`FAIL: ${message}`),
      pause: () => new Promise((resolve) => setTimeout(resolve)),
      save(suffix, png) {
        const path = `${runner.picture}.${suffix}.png`;
        console.log(`PNG: ${JSON.stringify([path, png.toBase64()])}`);
        return path;
      },
    };
    runner.module = await import(`/${suite}/${suite}.js`);
    await runner.module.default();
    return Object.keys(runner.module);
  }, suite);
  return state;
}

/**
 * @param {string} path
 * @param {string} base64
 */
function savePicture(path, base64) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, Buffer.from(base64, 'base64'));
}

/**
 * Tests share a page, and so its compiled shaders, until one fails: a panic spoils the module.
 * @param {import('./test.mjs').Run} run
 * @param {string} suite
 */
export async function rustTests(run, suite) {
  let state = await open(run, suite);
  const tests = state.exports.filter((name) => /^(test|ignored)__/.test(name));
  if (tests.length === 0) throw new Error(`${suite} exports no tests`);
  for (const exported of tests) {
    const [kind, ...path] = exported.split('__');
    const name = [suite, ...path].join('::');
    const passed = await run.test(name, async () => {
      if (kind === 'ignored') return 'it is ignored in a browser';
      state.notRun = undefined;
      const picture = join(OUTPUT, 'pictures', run.backend, name.replaceAll('::', '.'));
      const call = ([exported, picture]) => {
        runner.picture = picture;
        return runner.module[exported]();
      };
      await Promise.race([state.fault, state.page.evaluate(call, [exported, picture])]);
      return state.notRun;
    });
    if (!passed) {
      await state.page.close();
      state = await open(run, suite);
    }
  }
  await state.page.close();
}
