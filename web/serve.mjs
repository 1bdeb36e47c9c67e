// Builds an example for the browser and serves it. `scripts/serve` runs this.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import { addAssets, bind, compile, OUTPUT, SHOWCASE } from './build.mjs';
import { serve } from './server.mjs';

const USAGE = 'usage: scripts/serve [EXAMPLE] [--port PORT] [--dev]';

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { port: { type: 'string', default: '8000' }, dev: { type: 'boolean' } },
  });
  if (positionals.length > 1 || !/^\d+$/.test(values.port)) throw new Error('bad arguments');
  const name = positionals[0] ?? SHOWCASE;
  const site = join(OUTPUT, name);
  const [program] = compile(['--example', name, ...(values.dev ? [] : ['--release'])]);
  bind(program, site, values.dev ? [] : ['--remove-name-section']);
  addAssets(site);

  const wasm = readFileSync(join(site, `${name}_bg.wasm`));
  const [size, packed] = [wasm, gzipSync(wasm)].map(({ length }) => (length / 1e6).toFixed(2));
  console.log(`Built ${site}: the module is ${size} MB, or ${packed} MB with gzip.`);
  const { origin } = await serve(site, Number(values.port));
  console.log(`Open ${origin}/, or ${origin}/?webgl for WebGL2. Ctrl+C stops the server.`);
}

main().catch((error) => {
  console.error(`${error.message}\n${USAGE}`);
  process.exitCode = 1;
});
