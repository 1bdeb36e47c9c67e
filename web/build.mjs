// Builds examples, tests and benchmarks for the browser, each into a folder that can be served.

import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const OUTPUT = join(process.env.CARGO_TARGET_DIR ?? join(ROOT, 'target'), 'web');

/** The example that is served by default. */
export const SHOWCASE = 'game';

/** @typedef {{name: string, wasm: string}} Program */

/**
 * Runs `cargo build` for wasm32, and returns the programs that it made.
 * @param {string[]} args
 * @returns {Program[]}
 */
export function compile(args) {
  const target = ['--locked', '--target', 'wasm32-unknown-unknown'];
  const lines = execFileSync(
    process.env.CARGO ?? 'cargo',
    ['build', ...target, '--message-format', 'json-render-diagnostics', ...args],
    { cwd: ROOT, encoding: 'utf8', maxBuffer: 1 << 28, stdio: ['ignore', 'pipe', 'inherit'] },
  );
  const messages = lines.trim().split('\n').map((line) => JSON.parse(line));
  return messages
    .filter(({ executable }) => executable)
    .map(({ target, executable }) => ({ name: target.name, wasm: executable }));
}

/**
 * Writes a program's module, its JavaScript and its page to `site`.
 * @param {Program} program
 * @param {string} site
 * @param {string[]} options for wasm-bindgen
 */
export function bind({ name, wasm }, site, options = []) {
  mkdirSync(site, { recursive: true });
  const output = ['--target', 'web', '--no-typescript', '--out-dir', site, '--out-name', name];
  execFileSync('wasm-bindgen', [wasm, ...output, ...options], { stdio: 'inherit' });
  const page = readFileSync(join(ROOT, 'web/index.html'), 'utf8');
  writeFileSync(join(site, 'index.html'), page.replace(/<!--.*-->\n/, '').replaceAll('GAME', name));
}

/**
 * Copies the examples' assets to `site`, with the list that they prefetch.
 * @param {string} site
 */
export function addAssets(site) {
  const source = join(ROOT, 'examples/assets');
  cpSync(source, join(site, 'assets'), { recursive: true });
  const files = readdirSync(source, { recursive: true })
    .filter((path) => statSync(join(source, path)).isFile())
    .map((path) => `assets/${path.replaceAll(sep, '/')}\n`);
  writeFileSync(join(site, 'assets.txt'), files.join(''));
}
