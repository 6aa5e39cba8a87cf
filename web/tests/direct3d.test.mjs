// The page on a Direct3D program.
import { after, before, describe, test } from "node:test";
import {
  button,
  captureOf,
  endWine,
  hasColour,
  launchBrowser,
  pickPixel,
  replaceShader,
  scene,
  shows,
  tab,
  withPage,
} from "./harness.mjs";

describe("Direct3D", () => {
  let browser;
  before(async () => (browser = await launchBrowser()));
  after(() => (endWine(), browser.close()));

  test("a pixel is debugged as HLSL and as bytecode, and its shader is edited", () =>
    withPage(
      browser,
      ["open", captureOf("d3d.dscap", scene("d3d11", "debugged_stages", "--frames", "1"), 1)],
      async (page) => {
        const side = page.locator(".side");
        await pickPixel(page, 103, 111);
        await side.getByRole("link", { name: "Debug" }).last().click();
        await shows(page.locator(".view .status"), /Recompiled\s+Matches the driver/);
        await shows(page.locator(".cm-content"), /float2 scaled/);

        await button(page, "Bytecode").click();
        await shows(page.locator(".cm-content"), /ps_4_0/);
        await page.getByLabel("Add an expression").fill("cb0[0].z");
        await page.keyboard.press("Enter");
        await shows(side, /cb0\[0\]\.z\s+0\.75/);

        await tab(page, "State").click();
        await page.getByRole("link", { name: "Pixel shader (PS)" }).click();
        await shows(page.locator(".cards"), /Constant buffers/i);

        await page.getByRole("link", { name: "See the source" }).click();
        await replaceShader(page, "float4 main() : SV_Target { return float4(1, 0, 1, 1); }");
        await hasColour(page.locator(".outcome canvas").last(), 103, 111, [255, 0, 255]);
      },
    ));
});
