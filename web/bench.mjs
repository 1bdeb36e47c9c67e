// Times the CPU side of the benchmark's scenes in headless Chromium, on both back ends and in PixiJS.

import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { SCENES } from '../benches/peers/web/page/scenes/index.mjs';
import { bind, compile, OUTPUT, ROOT } from './build.mjs';
import { BACKENDS, isGpuError, launch } from './chromium.mjs';
import { serve } from './server.mjs';

const USAGE = 'usage: scripts/compare-web [SCENE:N]... [--frames F] [--warmup W] [--repeat R] [--no-build]';
const ROWS = ['static', 'sparse', 'dynamic', 'churn', 'ysort']
  .map((scene) => `${scene}:100000`)
  .concat('ui:10000', 'tiles:4096');
const SITE = join(OUTPUT, 'scenes');
const PEER = join(ROOT, 'benches/peers/web');

/** Chromium's flag drops only plain draws. wgpu's are instanced, so each is cut to one unseen triangle. */
function shortenInstancedDraws() {
  const gl = WebGL2RenderingContext.prototype;
  const { drawArraysInstanced, drawElementsInstanced } = gl;
  const { getContext } = OffscreenCanvas.prototype;
  OffscreenCanvas.prototype.getContext = function (...args) {
    const context = getContext.apply(this, args);
    context?.enable?.(gl.RASTERIZER_DISCARD);
    return context;
  };
  gl.drawArraysInstanced = function (mode, first, count) {
    drawArraysInstanced.call(this, mode, first, Math.min(count, 3), 1);
  };
  gl.drawElementsInstanced = function (mode, count, type, offset) {
    drawElementsInstanced.call(this, mode, Math.min(count, 3), type, offset, 1);
  };
}

/**
 * @param {import('./chromium.mjs').Backend} backend
 * @param {string} origin
 * @param {string[]} words the benchmark's command line
 * @returns {Promise<string>} its JSON line
 */
async function ours(backend, origin, words) {
  // As for PixiJS, the GPU process drops the draws, so that no rasteriser competes for the cores.
  const browser = await launch(backend, BACKENDS[backend].noDrawing);
  try {
    const [page, errors] = [await browser.newPage(), []];
    page.on('console', (message) => isGpuError(message.text()) && errors.push(message.text()));
    await page.goto(`${origin}/blank.html`);
    await page.evaluate(shortenInstancedDraws);
    const line = await page.evaluate(async (words) => {
      const { default: start, measure } = await import('/scenes.js');
      await start();
      return measure(words);
    }, words);
    if (errors.length > 0) throw new Error(errors[0]);
    if (!line.includes(`(${BACKENDS[backend].name})`)) throw new Error(`not ${backend}: ${line}`);
    return line;
  } finally {
    await browser.close();
  }
}

/** @param {string[]} words */
function pixi(words) {
  const options = { cwd: PEER, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] };
  if (!existsSync(join(PEER, 'node_modules'))) execFileSync('npm', ['install'], options);
  return execFileSync(process.execPath, ['run.mjs', ...words], options);
}

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      frames: { type: 'string', default: '300' },
      warmup: { type: 'string', default: '30' },
      repeat: { type: 'string', default: '3' },
      'no-build': { type: 'boolean' },
    },
  });
  if (!/^[1-9]\d*$/.test(values.repeat)) throw new Error(USAGE);
  if (!values['no-build']) {
    const programs = compile(['--release', '--features', 'jspi', '--bench', 'scenes']);
    programs.forEach((program) => bind(program, SITE));
    writeFileSync(join(SITE, 'blank.html'), '<!doctype html>');
  }
  const { origin, server } = await serve(SITE);
  server.unref();

  console.log('| Scene | N | WebGL2 | WebGPU | PixiJS | Ratio on WebGL2 |\n|---|---|---|---|---|---|');
  for (const row of positionals.length > 0 ? positionals : ROWS) {
    const [scene, n] = row.split(':');
    const words = [scene, n ?? '', '--frames', values.frames, '--warmup', values.warmup];
    const sides = ['webgl2', 'webgpu'].map((backend) => () => ours(backend, origin, words));
    if (SCENES.includes(scene)) sides.push(() => pixi(words));
    // The sides take turns, so that a drift in speed hits all alike.
    const runs = sides.map(() => []);
    for (let round = 0; round < Number(values.repeat); round++) {
      for (const [side, run] of sides.entries()) runs[side].push(JSON.parse(await run()).cpu_ms);
    }
    const [webgl, webgpu, peer] = runs.map((all) => all.sort((a, b) => a - b)[(all.length - 1) >> 1]);
    const times = [webgl, webgpu, peer].map((time) => time?.toPrecision(3) ?? '');
    const ratio = peer ? (peer / webgl).toFixed(2) : '';
    console.log(`| \`${scene}\` | ${Number(n).toLocaleString('en')} | ${times.join(' | ')} | ${ratio} |`);
  }
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
