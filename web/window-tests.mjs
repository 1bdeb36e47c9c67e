// Plays games in a page, and looks at screenshots: the game of `tests/window`, and the showcase.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { PNG } from 'pngjs';
import { OUTPUT } from './build.mjs';
import { BACKENDS, isGpuError } from './chromium.mjs';

const SCALE = 2;
/** A real device pixel ratio: one that is emulated does not reach a canvas's size in pixels. */
export const SCREEN_FLAGS = [
  `--force-device-scale-factor=${SCALE}`,
  '--screen-info={1600x1200}',
  '--window-size=720,560',
];

const [RED, BLUE, GREY, CLEAR] = ['255,0,0', '0,0,255', '100,100,100', '200,200,200'];
/** The game's first picture, in device pixels: a red square, then a half-clear black one. */
const START = [[0, 0, RED], [39, 39, RED], [40, 39, GREY], [79, 0, GREY], [39, 40, CLEAR]];

/**
 * Polls until `check` does not throw.
 * @param {() => Promise<void>} check
 */
async function eventually(check) {
  for (const end = Date.now() + 30_000; ; await setTimeout(100)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** A game's page, and the errors that it has shown. */
class Game {
  /** @type {string[]} */
  errors = [];

  /** @param {import('playwright-core').Page} page */
  constructor(page) {
    this.page = page;
    page.on('pageerror', (error) => this.errors.push(error.message));
    page.on('console', (message) => {
      if (message.type() === 'error' || isGpuError(message.text())) this.errors.push(message.text());
    });
  }

  async picture() {
    const { width, height, data } = PNG.sync.read(await this.page.screenshot());
    const at = (x, y) => data.subarray((y * width + x) * 4).subarray(0, 3).join();
    return { width, height, at };
  }

  /** @param {[number, number, string][]} pixels Waits until these have these colours. */
  shows(pixels) {
    return eventually(async () => {
      const { at } = await this.picture();
      for (const [x, y, color] of pixels) {
        assert.equal(at(x, y), color, `(${x}, ${y}) is ${at(x, y)}, not ${color} ${this.errors}`);
      }
    });
  }

  /** @param {string} css */
  style(css) {
    return this.page.evaluate((css) => (document.querySelector('canvas').style = css), css);
  }

  /** @returns {Promise<number[]>} The canvas's size in pixels. */
  size() {
    return this.page.evaluate(() => ['width', 'height'].map((it) => document.querySelector('canvas')[it]));
  }

  /** @returns {Promise<string[]>} The last frame's number, back end and scale factor. */
  async lastFrame() {
    return (await this.page.evaluate('lastFrame')).split(' ');
  }

  /** Waits until no frame is drawn for a while, even with `stir` going on. */
  sleeps(stir = async () => {}) {
    return eventually(async () => {
      const before = await this.lastFrame();
      await stir();
      await setTimeout(500);
      assert.deepEqual(await this.lastFrame(), before);
    });
  }
}

/**
 * Runs one test on a new page. It fails if the page has errors left at the end.
 * @param {import('./test.mjs').Run} run
 * @param {string} name
 * @param {(game: Game) => Promise<string | void>} body
 * @param {{query?: string, before?: () => void, edit?: (html: string) => string}} options
 */
function play(run, name, body, { query = '', before, edit } = {}) {
  return run.test(name, async () => {
    const game = new Game(await run.browser.newPage({ viewport: null, hasTouch: true }));
    game.page.setDefaultTimeout(240_000);
    const url = `${run.origin}/${name.split('::')[0]}/${query}`;
    try {
      if (before) await game.page.addInitScript(before);
      if (edit) {
        const html = edit(await (await fetch(url)).text());
        await game.page.route(url, (route) => route.fulfill({ contentType: 'text/html', body: html }));
      }
      await game.page.goto(url);
      await body(game);
      assert.deepEqual([game.errors, await game.page.textContent('pre')], [[], '']);
    } finally {
      await game.page.close();
    }
  });
}

/**
 * Waits for an error, which the page must show too.
 * @param {Game} game
 * @param {RegExp} pattern
 */
async function reports(game, pattern) {
  await eventually(async () => assert.match(await game.page.textContent('pre'), pattern));
  assert.match(game.errors.join(), pattern);
  await game.page.evaluate(() => document.querySelector('pre').replaceChildren());
  game.errors.length = 0;
}

/** @param {import('./test.mjs').Run} run */
export async function windowTests(run) {
  const test = (name, body, options) => play(run, `window::${name}`, body, options);

  await test('fills_its_canvas_at_the_device_pixel_ratio', async (game) => {
    await game.shows(START);
    const { width, height, at } = await game.picture();
    assert.deepEqual([await game.size(), at(width - 1, height - 1)], [[width, height], CLEAR]);
    assert.deepEqual((await game.lastFrame()).slice(1), [BACKENDS[run.backend].name, `${SCALE}`]);
    await game.sleeps();
  });

  await test('uses_webgl2_where_there_is_no_webgpu_api', async (game) => {
    await game.shows(START);
    assert.equal((await game.lastFrame())[1], 'Gl');
  }, { query: '?webgl' });

  await test('says_so_where_there_is_no_gpu_at_all', (game) => reports(game, /neither WebGPU nor WebGL2/), {
    query: '?webgl',
    before: () => (HTMLCanvasElement.prototype.getContext = () => null),
  });

  for (const [name, cut] of [['adds_a_canvas_to_a_page_with_none', /<canvas.*|canvas {.*/g],
    ['keeps_its_own_size_in_a_canvas_that_has_none', /canvas {.*/]]) {
    await test(name, async (game) => {
      await game.shows([[10, 10, RED], [390, 190, CLEAR], [410, 190, '0,0,0']]);
      await game.sleeps();
      assert.deepEqual(await game.size(), [200 * SCALE, 100 * SCALE]);
    }, { edit: (html) => html.replace(cut, '') });
  }

  await test('rests_while_it_has_no_size_or_is_hidden', async (game) => {
    const size = 'width: 300px; height: 200px;';
    for (const css of ['width: 0; height: 0', 'width: 300px; height: 0', 'display: none', 'top: -900px']) {
      await game.style(size + css);
      await game.shows([[10, 10, '0,0,0']]);
      await game.style(size);
      await game.shows([...START, [599, 399, CLEAR], [600, 399, '0,0,0']]);
      assert.deepEqual(await game.size(), [600, 400]);
    }
    // An animation would keep it drawing.
    await game.page.focus('canvas');
    await game.page.keyboard.press('a');
    await game.shows([[10, 50, BLUE]]);
    await game.style('display: none');
    await game.sleeps(() => setTimeout(700));
    await game.style(size);
    for (const color of [RED, BLUE, RED]) await game.shows([[10, 50, color]]);
  });

  await test('replaces_a_lost_device_twice', async (game) => {
    await game.shows(START);
    for (const x of [100, 140]) {
      await game.page.keyboard.press('l');
      await game.shows([...START, [x, 10, RED]]);
    }
  });

  const loseWebgl = async (game) => {
    await game.shows(START);
    for (const pause of [0, 500]) {
      const restored = await game.page.evaluate(async (pause) => {
        const canvas = document.querySelector('canvas');
        const switches = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
        const lost = new Promise((resolve) => canvas.addEventListener('webglcontextlost', resolve));
        switches.loseContext();
        // A browser restores a context only if the game has asked for that.
        const { defaultPrevented } = await lost;
        await new Promise((resolve) => setTimeout(resolve, pause));
        switches.restoreContext();
        return defaultPrevented;
      }, pause);
      assert.ok(restored);
      await game.shows(START);
    }
  };
  const loseSurface = async (game) => {
    await game.shows(START);
    await game.page.evaluate(() => {
      const { getCurrentTexture } = GPUCanvasContext.prototype;
      globalThis.refusals = 5;
      GPUCanvasContext.prototype.getCurrentTexture = function () {
        if (refusals-- > 0) throw new Error('lost');
        return getCurrentTexture.call(this);
      };
    });
    await game.page.mouse.click(100, 100);
    await game.shows([...START, [210, 210, RED]]);
    assert.ok((await game.page.evaluate('refusals')) < 0);
  };
  if (run.backend === 'webgl2') await test('outlives_its_webgl_context_twice', loseWebgl);
  else await test('outlives_its_surface', loseSurface);

  await test('takes_clicks_and_taps', async (game) => {
    await game.shows(START);
    await game.page.mouse.click(100, 100);
    await game.shows([[199, 199, CLEAR], [200, 200, RED]]);
    await game.page.touchscreen.tap(150, 50);
    await game.shows([[299, 99, CLEAR], [300, 100, RED]]);
  });

  await test('gives_the_page_an_error_from_the_game_and_stops', async (game) => {
    await game.shows(START);
    await game.page.keyboard.press('e');
    await reports(game, /the root cannot be removed/);
    await game.sleeps(() => game.page.keyboard.press('a'));
  });
}

/**
 * @param {import('./test.mjs').Run} run
 * @param {string} name
 */
export async function showcaseTests(run, name) {
  // In software, frames would queue up faster than they are drawn, and a screenshot waits for them.
  const stopAfterThreeFrames = () => {
    const request = requestAnimationFrame;
    globalThis.framesLeft = 3;
    globalThis.requestAnimationFrame = (callback) => {
      // Until its first frame, the canvas has the default width.
      if (document.querySelector('canvas').width !== 300) framesLeft--;
      return request(framesLeft > 0 ? callback : () => {});
    };
  };
  const draws = async (game) => {
    await game.page.waitForFunction('framesLeft <= 0 || document.querySelector("pre").textContent', null, {
      polling: 100,
    });
    assert.deepEqual(game.errors, []);
    await game.page.screenshot({ path: join(OUTPUT, `${name}.${run.backend}.png`) });
    const { width, height, at } = await game.picture();
    const colors = new Set();
    for (let y = 0; y < height; y += 5) for (let x = 0; x < width; x += 5) colors.add(at(x, y));
    assert.ok(colors.size > 100, `it shows only ${colors.size} colours`);
  };
  await play(run, `${name}::draws_what_it_downloads`, draws, { before: stopAfterThreeFrames });
}
