// From a running program to a profile, as a user would go. The scene is `stripes`: a clear, and
// seven stripes 16 pixels wide, of which the fifth is slow.
import assert from "node:assert/strict";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import {
  button,
  colourAt,
  eventually,
  hasColour,
  launchBrowser,
  pickPixel,
  placeOf,
  programs,
  replaceShader,
  scene,
  shows,
  tab,
  withPage,
} from "./harness.mjs";

const background = [51, 102, 153];
const green =
  "#version 450\nlayout(location = 0) out vec4 c;\nvoid main() { c = vec4(0, 1, 0, 1); }\n";

async function scrub(page, draws) {
  const picture = page.locator(".stage canvas");
  const slider = page.getByRole("slider");
  const box = await slider.boundingBox();
  await page.mouse.move(box.x + box.width - 1, box.y + 10);
  await page.mouse.down();
  await page.mouse.move(box.x + 1, box.y + 10, { steps: 20 });
  await hasColour(picture, 8, 100, background);
  await page.mouse.up();
  await slider.press("ArrowRight");
  assert.equal(await slider.getAttribute("aria-valuenow"), draws[0]);
  await eventually(async () => assert.equal((await colourAt(picture, 8, 100))[0], 32));
  assert.deepEqual(await colourAt(picture, 24, 100), background);
}

async function readHistory(page, draws) {
  await pickPixel(page, 24, 100);
  const rows = page.getByRole("list", { name: "Pixel history" }).getByRole("listitem");
  await shows(rows.nth(1), new RegExp(`^${draws[1]} [^]*passed[^]*0.251, `));
  await shows(rows.last(), /Clear\w*\s+scissored/);
  await rows.nth(1).getByRole("link").first().click();
  await eventually(async () =>
    assert.equal((await colourAt(page.locator(".stage canvas"), 24, 100))[0], 64),
  );
  assert.equal(placeOf(page).get("pixel"), "24,100");
}

async function editShader(page) {
  await tab(page, "Shader").click();
  await replaceShader(page, green.replace("vec4(0", "nothing(0"));
  await shows(page.getByRole("alert"), /edited:3/);
  await replaceShader(page, green);
  await hasColour(page.getByRole("img", { name: "After" }), 40, 100, [0, 255, 0]);
  await eventually(async () =>
    assert.equal((await colourAt(page.getByRole("img", { name: "Before" }), 40, 100))[0], 96),
  );
  await tab(page, "Image").click();
  await page.reload();
  await hasColour(page.locator(".stage canvas"), 24, 100, [0, 255, 0]);
  await page.getByText("1 edit").click();
  await button(page, "Undo all").click();
}

async function profile(page, draws) {
  await tab(page, "Profile").click();
  await button(page, "Timing Pass").click();
  const rows = page.getByRole("listbox", { name: "Profile" }).getByRole("option");
  await shows(rows.first(), new RegExp(`^${draws[4]}\\s[^]*Scene/Slow`));
  await rows.first().click();
  assert.equal(placeOf(page).get("event"), draws[4]);
  await button(page, "Markers").click();
  await shows(rows.first(), /^5\s+Scene/);
}

describe("a running program", () => {
  let browser;
  before(async () => (browser = await launchBrowser()));
  after(() => browser.close());

  for (const api of ["opengl", "vulkan"])
    test(`is paused, captured, scrubbed, questioned, edited and profiled in ${api}`, () =>
      withPage(
        browser,
        [
          "run",
          "--",
          ...scene(api, "stripes", "--frames", "1000000", "--sleep-milliseconds", "100"),
        ],
        async (page) => {
          const state = page.locator(".badge.live");
          await shows(state, /Running/);
          await shows(
            page.locator(".process"),
            api === "vulkan" ? /Vulkan[^]*llvmpipe/ : /OpenGL[^]*llvmpipe/,
          );
          await hasColour(page.getByRole("img", { name: "Preview" }), 120, 10, background);
          // The Vulkan program reads its frame back by a copy.
          const actions = api === "vulkan" ? 11 : 10;
          await shows(page.locator(".plot").nth(1), new RegExp(`Actions a frame\\s+${actions}$`));
          await button(page, "Pause").click();
          await shows(state, /Paused/);
          await button(page, "Capture").click();
          await shows(page.locator(".grade"), /exact/);

          // Held, it leaves the processor to the profile.
          await tab(page, "Live").click();
          await page.getByLabel("How to pause").selectOption("replay");
          await eventually(() => assert.equal(placeOf(page).get("capture"), "2"));
          await shows(
            page.locator(".events .status"),
            new RegExp(`${actions} actions[^]*in replay`),
          );
          const draws = await page
            .locator(".events .row:has(.draw) > :first-child")
            .allInnerTexts();
          assert.equal(draws.length, 7);
          await scrub(page, draws);
          await readHistory(page, draws);
          await editShader(page);
          await profile(page, draws);
          await button(page, "Resume").click();
          await shows(state, /Running/);
        },
      ));

  test("that exits is reported, and its capture stays", () =>
    withPage(
      browser,
      [
        "run",
        "--",
        ...scene("opengl", "triangle", "--frames", "1000000", "--sleep-milliseconds", "20"),
      ],
      async (page) => {
        await shows(page.locator(".badge.live"), /Running/);
        const pid = Number(/ (\d+) ·/.exec(await page.locator(".process").innerText())[1]);
        await page.keyboard.press("c");
        await shows(page.locator(".grade"), /exact/);
        process.kill(pid, "SIGTERM");
        await shows(page.locator(".badge.live"), /Ended/);
        await tab(page, "Live").click();
        await shows(page.locator(".banner"), /ended by signal 15/);
        assert.ok(await button(page, "Capture").isDisabled());
        await page.locator(".lists").getByRole("link").click();
        await page.keyboard.press("[");
        await shows(page.locator(".call"), /glDrawArrays/);
        await page.locator(".stage canvas").waitFor();
      },
    ));

  test("that never presents opens as a capture", () =>
    withPage(
      browser,
      ["run", "--", path.join(programs, "../../examples/dispatch-vulkan")],
      async (page) => {
        await shows(page.getByRole("listbox", { name: "Events" }), /vkCmdDispatch/);
        await shows(page.locator(".grade"), /exact/);
        await tab(page, "Resources").click();
        await page.getByRole("option", { name: /result/ }).click();
        await page.locator(".contents .card").waitFor();
      },
    ));

  test("that uses no graphics says so", () =>
    withPage(browser, ["run", "--", "sh", "-c", "exit 3"], (page) =>
      shows(page.locator("main"), /exited with status 3/),
    ));
});
