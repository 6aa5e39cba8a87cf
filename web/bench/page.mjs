// @ts-check
// Times the page in Chromium, for bench/speed/page.py, and prints seconds as JSON.
// Usage: node page.mjs scroll|scrub CHROMIUM DRAWSCOPE CAPTURE
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const [task, executablePath, drawscope = "", capture = ""] = process.argv.slice(2);
const now = () => performance.now() / 1000;

/** @param {number[]} values @param {number} share */
const quantile = (values, share) =>
  values.sort((a, b) => a - b)[Math.floor(share * (values.length - 1))] ?? NaN;

/** @param {Page} page */
function pictureIsCurrent(page) {
  return page.waitForFunction(
    () =>
      document.querySelector(".stage canvas") && !document.querySelector(".split > .column .busy"),
  );
}

/**
 * The time between the browser's frames while the list moves by so many pixels in each.
 * @param {import("playwright-core").Locator} list @param {number} step
 */
async function frameTime(list, step) {
  const times = await list.evaluate(async (element, pixels) => {
    const stamps = [];
    for (let frame = 0; frame <= 240; frame++) {
      element.scrollTop -= pixels;
      stamps.push(await new Promise(requestAnimationFrame));
    }
    return stamps.map(Number);
  }, step);
  return quantile(
    times.slice(1).map((time, index) => (time - (times[index] ?? 0)) / 1000),
    0.95,
  );
}

/** @param {Page} page @param {number} start */
async function scroll(page, start) {
  const events = page.getByRole("listbox", { name: "Events" });
  await page.locator(".events .row").first().waitFor();
  await pictureIsCurrent(page);
  const open = now() - start;
  await page.locator(".grade.good").waitFor();
  await page.keyboard.press("7");
  const calls = page.getByRole("listbox", { name: "Calls" });
  await page.locator("main .row .name").first().waitFor();
  const [still, inEvents, inCalls] = [
    await frameTime(calls, 0),
    await frameTime(events, 60),
    await frameTime(calls, 60),
  ];
  const jumps = [];
  for (let jump = 1; jump <= 15; jump++)
    jumps.push(
      await calls.evaluate(
        async (element, share) => {
          const [before, began] = [element.querySelector(".row:has(.name)")?.id, performance.now()];
          element.scrollTop = share * element.scrollHeight;
          while ([before, undefined].includes(element.querySelector(".row:has(.name)")?.id))
            await new Promise(requestAnimationFrame);
          return (performance.now() - began) / 1000;
        },
        (jump * 0.618) % 1,
      ),
    );
  return { open, still, events: inEvents, calls: inCalls, jump: quantile(jumps, 0.5) };
}

/** Backward, since each step then costs a replay from the start. @param {Page} page */
async function scrub(page) {
  await page.getByText("in replay").waitFor();
  await page.locator(".grade.good").waitFor();
  const box = await page.getByRole("slider").boundingBox();
  if (!box) throw new Error("There is no slider.");
  /** @type {number[]} */
  const replays = [];
  page.on("requestfinished", (request) => {
    if (/\/image\?(?!.*fit=)/.test(request.url()))
      replays.push(request.timing().responseEnd / 1000);
  });
  const moves = 120;
  await page.mouse.move(box.x + 0.95 * box.width, box.y + 10);
  await page.mouse.down();
  await page.mouse.move(box.x + 0.5 * box.width, box.y + 10, { steps: moves });
  const stopped = now();
  await pictureIsCurrent(page);
  return { lag: now() - stopped, moves, requests: replays.length, replay: quantile(replays, 0.5) };
}

const browser = await chromium.launch({ executablePath });
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
page.setDefaultTimeout(300000);
const start = now();
const server = spawn(drawscope, ["open", "--no-browser", capture], {
  stdio: ["ignore", "ignore", "pipe"],
});
try {
  const first = await createInterface(server.stderr)[Symbol.asyncIterator]().next();
  await page.goto(/http:\S+/.exec(String(first.value))?.[0] ?? String(first.value));
  console.log(JSON.stringify(await (task === "scroll" ? scroll(page, start) : scrub(page))));
} finally {
  await browser.close();
  server.kill();
}
