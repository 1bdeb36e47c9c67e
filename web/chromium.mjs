// Starts headless Chromium on its software GPU.

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const FLAGS = [
  '--use-angle=swiftshader',
  // A frame that is drawn in software can take long enough to look like a hang.
  '--disable-gpu-watchdog',
  // No traffic but the page's own.
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  '--disable-sync',
  '--no-first-run',
];

/** @typedef {'webgpu' | 'webgl2'} Backend */

/**
 * wgpu's name for each back end, and the flags that give it. Without WebGPU's flags the browser has
 * the API but no adapter, so WebGL2 is reached by the fallback that players get.
 */
export const BACKENDS = {
  webgpu: {
    name: 'BrowserWebGpu',
    flags: ['--enable-unsafe-webgpu', '--enable-features=Vulkan', '--use-vulkan=swiftshader'],
    noDrawing: ['--enable-dawn-features=vulkan_skip_draw'],
  },
  webgl2: { name: 'Gl', flags: [], noDrawing: ['--disable-gl-drawing-for-tests'] },
};

/**
 * @param {Backend} backend
 * @param {string[]} flags
 * @returns {Promise<import('playwright-core').Browser>}
 */
export function launch(backend, flags = []) {
  const onPath = (process.env.PATH ?? '').split(delimiter).map((dir) => join(dir, 'chromium'));
  const executablePath = process.env.CHROMIUM || onPath.find(existsSync);
  if (!executablePath) throw new Error('chromium is not on PATH; set CHROMIUM to its location');
  // Chromium's sandbox does not start as root.
  const chromiumSandbox = process.getuid?.() !== 0;
  const args = [...FLAGS, ...BACKENDS[backend].flags, ...flags];
  return chromium.launch({ executablePath, chromiumSandbox, args });
}

/**
 * Whether a console message tells of a mistake in the use of WebGL or WebGPU. Neither throws.
 * @param {string} text
 */
export function isGpuError(text) {
  return /INVALID_(ENUM|VALUE|OPERATION|FRAMEBUFFER)|OUT_OF_MEMORY|While (validating|calling)/.test(text);
}
