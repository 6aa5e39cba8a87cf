// The shader debugger's view.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import {
  button,
  captureOf,
  colourAt,
  eventually,
  folder,
  launchBrowser,
  pickPixel,
  programs,
  scene,
  shows,
  tab,
  withPage,
} from "./harness.mjs";

const bodies = fs.readFileSync(
  new URL("../../tests/programs/stepping/bodies.comp", import.meta.url),
  "utf8",
);
const lineOf = (piece) => bodies.split("\n").findIndex((line) => line.includes(piece)) + 1;

const racing = bodies
  .replace("barrier();", "float glow = lamps[me].power + lamps[me].reach;")
  .replace("shared float", "struct Lamp { float power, reach; }; uniform Lamp lamps[60]; $&")
  .replace("float neighbour = ", "$&glow + ");

async function add(page, label, words) {
  await page.getByLabel(label).fill(words);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
}

function computing(name, source) {
  const shader = path.join(folder, `${name}.comp`);
  fs.writeFileSync(shader, source);
  return [
    "open",
    captureOf(`${name}.dscap`, [path.join(programs, "stepping/stepping_gl"), "opengl", shader], 1),
  ];
}

describe("the shader debugger", () => {
  let browser;
  before(async () => (browser = await launchBrowser()));
  after(() => browser.close());

  for (const api of ["opengl", "vulkan"])
    test(`opens from a pixel's history in ${api}`, () =>
      withPage(
        browser,
        ["open", captureOf(`${api}.dscap`, scene(api, "stripes"))],
        async (page) => {
          const side = page.locator(".side");
          await pickPixel(page, 24, 100);
          await side.getByRole("link", { name: "Debug" }).click();
          await shows(page.locator(".view .status"), /Matches the driver/);
          await button(page, "Step in").click();
          await shows(side, /Call stack\s+work line \d+\s+main/);
          await add(page, "Add an expression", "gl_FragCoord.x * 2.0");
          await button(page, "Step over").click();
          await shows(side, /Locals\s+x\s+\d/);
          await button(page, "Results").click();
          await shows(side, /Outputs[^]*0.25098\s+0.12549\s+1\s+1/i);
          await button(page, "Pixels").click();
          await add(page, "Add an expression", "vec3(1, 0, x > -1.0)");
          await shows(side, /1,536 of 1,536 pixels reach line/);
          await eventually(async () =>
            assert.deepEqual(await colourAt(side.locator("canvas"), 24, 100), [255, 0, 255]),
          );
        },
      ));

  test("steps a thread both ways, and reads its neighbours", () =>
    withPage(browser, computing("bodies", bodies), async (page) => {
      const [side, current] = [page.locator(".side"), page.locator(".cm-line.current")];
      await page.locator(".events .dispatch").click();
      await tab(page, "Debug").click();
      await page.getByRole("link", { name: /^Compute: group \d,0,0, thread \d,0,0$/ }).waitFor();
      await page.getByLabel("thread").fill("2,0,0");
      await button(page, "Debug").click();
      await shows(current, /uint me/);
      for (const key of "nnnj") await page.keyboard.press(key);
      await shows(current, /float sum = 0.0/);
      await add(page, "Add an expression", "b.speed[1]");
      await shows(side, /b.speed\[1\]\s+2.0/);
      await button(page, "Expand b").click();
      await shows(side, /mass\s+2.0\s+speed/);
      await add(page, "Add one, such as", `${lineOf("sum += v")} if axis == 2`);
      await page.keyboard.press("g");
      await shows(side, /sum\s+5.0/);

      await page.keyboard.press("Shift+N");
      await shows(current, /float v = /);
      await button(page, "Threads").click();
      await page.reload();
      await shows(current, /float v = /);
      await shows(side, /thread 0,0,0\s+\d+\s+0.0[^]*thread 3,0,0\s+\d+\s+3.0/);
    }));

  test("finds a race in the frame, goes to it, and folds an array of uniforms", () =>
    withPage(browser, computing("racing", racing), async (page) => {
      await tab(page, "Debug").click();
      await button(page, "Check the frame").click();
      const findings = page.getByRole("list", { name: "Findings" });
      await shows(findings, /race[^]*energies\[me\] = [^]*float neighbour = /);
      await findings.getByRole("link").first().click();
      await shows(page.locator(".cm-line.current"), /energies/);
      await page.locator(".side").getByRole("link", { name: /^line/ }).first().click();
      await shows(page.locator(".cm-line.current"), /energies/);

      await tab(page, "State").click();
      await page.getByText("Compute shader").click();
      await shows(page.locator(".view"), /lamps\[\]\s+▸ 120 values/);
      await page.getByText("120 values").click();
      await shows(page.locator(".view"), /lamps\[23\].reach[^]*72 more/);
    }));
});
