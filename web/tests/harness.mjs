// Starts drawscope and a page on it. It needs DRAWSCOPE, DRAWSCOPE_TEST_PROGRAMS and a display.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

export const { DRAWSCOPE: drawscope, DRAWSCOPE_TEST_PROGRAMS: programs } = process.env;
const patience = 60000;

export const folder = fs.mkdtempSync(path.join(os.tmpdir(), "drawscope-test-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true, force: true }));

// The scenes are written for Mesa's CPU drivers, whatever else the machine has.
const drivers = "/usr/share/vulkan/icd.d";
const env = {
  ...process.env,
  LIBGL_ALWAYS_SOFTWARE: "1",
  GALLIUM_DRIVER: "llvmpipe",
  VK_ICD_FILENAMES: fs
    .readdirSync(drivers)
    .filter((name) => name.startsWith("lvp_icd"))
    .map((name) => path.join(drivers, name))
    .join(":"),
  NODEVICE_SELECT: "1",
  XDG_RUNTIME_DIR: folder,
  MESA_SHADER_CACHE_DIR: process.env.DRAWSCOPE_TEST_SHADER_CACHE ?? folder,
  // An empty prefix, since installing into one takes longer than all the tests.
  WINEPREFIX: folder,
  WINEBOOTSTRAPMODE: "1",
  WINEDLLOVERRIDES: "wineboot.exe,winedbg.exe,winemenubuilder.exe,mscoree,mshtml=",
  WINEDEBUG: "-all",
  // Wine's thread for commands spins while it waits, and may crash as a program ends.
  WINE_D3D_CONFIG: "csmt=0",
  // Debian's Wine looks for its server there.
  TMPDIR: folder,
};

/** Ends the Wine of this file's programs, if it still runs. */
export const endWine = () => spawnSync("wineserver", ["-k"], { env });

export const scene = (api, ...words) =>
  api.startsWith("d3d")
    ? ["wine", path.join(programs, "d3d/d3d_scenes.exe"), ...words, "--api", api]
    : [path.join(programs, api === "vulkan" ? "vulkan/vulkan_scenes" : "scenes"), ...words];

export function ask(...words) {
  return JSON.parse(execFileSync(drawscope, [...words.map(String), "--json"], { env }));
}

export function captureOf(name, program, frame = 2) {
  const file = path.join(folder, name);
  execFileSync(drawscope, ["capture", "--frame", String(frame), "-o", file, "--", ...program], {
    env,
    stdio: "ignore",
  });
  return file;
}

export function launchBrowser() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  // The flag gives WebGL where there is no GPU.
  return chromium.launch({
    executablePath,
    args: ["--enable-unsafe-swiftshader"],
    env: { ...process.env, DISPLAY: "" },
  });
}

/** Waits until a check stops throwing. */
export async function eventually(check) {
  for (const deadline = Date.now() + patience; ; await sleep(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export async function serve(command, ...words) {
  const child = spawn(drawscope, [command, "--no-browser", ...words], {
    env,
    stdio: ["ignore", "ignore", "pipe"],
  });
  const ended = once(child, "exit");
  let log = "";
  child.stderr.on("data", (data) => (log += data));
  await eventually(() => assert.ok(/http:\S+\s/.test(log) || child.exitCode !== null));
  assert.match(log, /http:/);
  return { child, address: /http:\S+/.exec(log)[0], stop: () => (child.kill(), ended) };
}

/** Runs the work on a page of a new server. The console must show no error, and nothing may be loaded from elsewhere. */
export async function withPage(browser, words, work) {
  const server = await serve(...words);
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const problems = [];
  page.setDefaultTimeout(patience);
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("dialog", (dialog) => (problems.push(`a dialog: ${dialog.message()}`), dialog.dismiss()));
  page.on(
    "request",
    (request) =>
      /^blob:/.test(request.url()) ||
      request.url().startsWith(server.address) ||
      problems.push(request.url()),
  );
  try {
    await page.goto(server.address);
    await work(page, server, problems);
    assert.deepEqual(problems, []);
  } finally {
    await page.close();
    await server.stop();
  }
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const tab = (page, name) =>
  page.getByRole("navigation", { name: "Views" }).getByText(name, { exact: true });
export const placeOf = (page) => new URLSearchParams(new URL(page.url()).hash.slice(1));
export const shows = (locator, pattern) =>
  eventually(async () => assert.match(await locator.innerText({ timeout: 1000 }), pattern));

export function colourAt(canvas, x, y) {
  return canvas.evaluate(
    (element, at) => [
      ...element
        .getContext("2d")
        .getImageData(...at, 1, 1)
        .data.slice(0, 3),
    ],
    [x, y],
    { timeout: 1000 },
  );
}

export const hasColour = (canvas, x, y, colour) =>
  eventually(async () => assert.deepEqual(await colourAt(canvas, x, y), colour));

export async function pickPixel(page, x, y) {
  const canvas = page.locator(".stage canvas");
  const box = await canvas.boundingBox();
  const zoom = box.width / (await canvas.evaluate((element) => element.width));
  await page.mouse.click(box.x + (x + 0.5) * zoom, box.y + (y + 0.5) * zoom);
}

export async function replaceShader(page, source) {
  await page.getByLabel("Shader source").click();
  await page.keyboard.press("Control+A");
  await page.keyboard.insertText(source);
  await page.keyboard.press("Control+Enter");
}
