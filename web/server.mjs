// Serves a folder on loopback.

import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, normalize } from 'node:path';

const HOST = '127.0.0.1';
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' };

/**
 * @param {string} folder
 * @param {number} port 0 for any free one
 * @returns {Promise<{origin: string, server: import('node:http').Server}>}
 */
export async function serve(folder, port = 0) {
  const server = createServer(async (request, response) => {
    try {
      // A path that starts at the root has no `..` once it is normalised.
      const path = normalize(decodeURIComponent(new URL(request.url, `http://${HOST}`).pathname));
      const file = join(folder, path, /[/\\]$/.test(path) ? 'index.html' : '');
      const body = await readFile(file);
      response.writeHead(200, {
        'Content-Type': TYPES[extname(file)] ?? 'application/octet-stream',
        'Cache-Control': 'no-store',
        // Only an isolated page has timers fine enough for a frame's statistics.
        'Cross-Origin-Opener-Policy': 'same-origin',
        'Cross-Origin-Embedder-Policy': 'require-corp',
      });
      response.end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(port, HOST), 'listening');
  return { origin: `http://${HOST}:${server.address().port}`, server };
}
