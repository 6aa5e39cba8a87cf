// The views of a capture that is open, and what the page does when things go wrong.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { after, before, describe, test } from "node:test";
import {
  ask,
  button,
  captureOf,
  colourAt,
  eventually,
  hasColour,
  launchBrowser,
  placeOf,
  scene,
  serve,
  shows,
  tab,
  withPage,
} from "./harness.mjs";

const markup = "<img src=x onerror=alert(1)></span><b id=injected>";

function workersOf(pid) {
  const threads = `/proc/${pid}/task`;
  return fs
    .readdirSync(threads)
    .flatMap((thread) =>
      fs.readFileSync(`${threads}/${thread}/children`, "utf8").split(" ").filter(Boolean),
    );
}

describe("the page", () => {
  let browser, stripes, draws;
  const open = (work) => withPage(browser, ["open", stripes], work);
  before(async () => {
    browser = await launchBrowser();
    stripes = captureOf("stripes.dscap", scene("opengl", "stripes"));
    draws = ask("events", stripes)
      .events.filter(({ kind }) => kind === "draw")
      .map(({ id }) => String(id));
  });
  after(() => browser.close());

  test("keeps one selection through keys, Back, Forward and Reload", () =>
    open(async (page) => {
      const selected = page.locator('.events [aria-selected="true"]');
      await shows(selected, /SwapBuffers/);
      for (const key of ["[", "[", "7"]) await page.keyboard.press(key);
      await shows(
        page.getByRole("listbox", { name: "Calls" }).getByRole("option", { selected: true }),
        new RegExp(`^${draws[5]}\\s[^]*glDrawArrays`),
      );
      await page.goBack();
      await page.goBack();
      await shows(selected, new RegExp(`^${draws[6]}\\s`));
      await page.goForward();
      await page.reload();
      await shows(selected, new RegExp(`^${draws[5]}\\s`));
      await hasColour(page.locator(".stage canvas"), 104, 100, [51, 102, 153]);
      for (const key of ["i", "ArrowLeft", "Shift+ArrowUp"]) await page.keyboard.press(key);
      assert.equal(placeOf(page).get("pixel"), "63,54");
      for (const key of ["e", "Home", "ArrowDown", "ArrowLeft"]) await page.keyboard.press(key);
      await eventually(async () => assert.equal(await page.locator(".events .draw").count(), 2));
      await page.keyboard.press("/");
      await page.keyboard.type("slow");
      await shows(
        page.getByRole("listbox", { name: "Events" }),
        new RegExp(`^Scene[^]*Slow[^]*${draws[4]}\\s+glDrawArrays[^g]*$`),
      );
    }));

  test("shows channels and overlays, tries changes, and explains a hidden draw", () =>
    open(async (page, { address }) => {
      const picture = page.locator(".stage canvas");
      await page.goto(`${address}#event=${draws[1]}`);
      await hasColour(picture, 24, 100, [64, 32, 255]);
      await button(page, "R").click({ modifiers: ["Shift"] });
      await hasColour(picture, 24, 100, [64, 64, 64]);
      await page.getByLabel("White").fill("0.5");
      await page.keyboard.press("Enter");
      await hasColour(picture, 24, 100, [128, 128, 128]);
      await page.getByLabel("Overlay", { exact: true }).selectOption("highlight");
      await shows(page.locator(".overlay-legend"), /1,536 pixels/);
      const [red, greenness, blue] = await colourAt(picture, 24, 100);
      assert.ok(red > 200 && blue > 200 && greenness < 100);

      await page.goto(`${address}#event=${draws[1]}&view=state&stage=fragment`);
      await page.getByLabel("Change tint").click();
      await page.getByLabel("New value of tint").fill("1, 0, 0, 1");
      await page.keyboard.press("Enter");
      await tab(page, "Image").click();
      await hasColour(page.locator(".stage canvas"), 24, 100, [255, 0, 0]);
      await tab(page, "State").click();
      await page.getByText("Rasteriser").click();
      await page.getByLabel("Change cull").selectOption("both");
      await tab(page, "Image").click();
      await button(page, "Why not visible?").click();
      await shows(page.locator(".side"), /Not visible: culled/);
      await button(page, "Try cull=none").click();
      await shows(page.locator(".side"), /is visible/);

      const undo = button(page, "Undo all");
      for (const leave of [() => page.keyboard.press("Escape"), () => page.locator("h1").click()]) {
        await page.getByText("2 edits").click();
        await undo.waitFor();
        await leave();
        await undo.waitFor({ state: "hidden" });
      }
    }));

  test("keeps to what fits of an address that was typed or is old", () =>
    open(async (page, { address }) => {
      const picture = page.locator(".stage canvas");
      const nonsense = "view=none&event=99999&pixel=-1,0.5&range=1,1&channels=x&panel=x";
      await page.goto(`${address}#${nonsense}&edit=shader@${draws[1]}:fragment=gone`);
      await hasColour(picture, 24, 100, [64, 32, 255]);
      await shows(page.locator(".top"), /0 edits, 1 lost/);
      await shows(page.locator(".side"), /Pick a pixel/);

      await page.goto(`${address}#event=${draws[1]}&resource=9999`);
      await shows(page.getByRole("alert"), /Here, Resources lists them/);
      await page.getByRole("link", { name: "Show the event's own image" }).first().click();
      await hasColour(picture, 24, 100, [64, 32, 255]);

      await page.goto(`${address}#event=${draws[1]}&vertex=2&instance=0`);
      await shows(page.locator(".call"), new RegExp(`Event ${draws[1]} `));
      await page.keyboard.press("]");
      assert.equal(placeOf(page).toString(), `event=${draws[2]}`);

      await page.goto(`${address}#capture=2&event=${draws[1]}`);
      await shows(page.locator(".view"), /That capture is not open[^]*Go to stripes.dscap/);
    }));

  test("shows a mesh, messages, a difference, counts and advice", () =>
    open(async (page, { address }) => {
      await page.goto(`${address}#event=${draws[0]}&view=mesh`);
      const [first] = ask("mesh", stripes, "--event", draws[0]).outputs;
      await shows(
        page.getByRole("listbox", { name: "Vertices" }),
        new RegExp(first.position.join("\\s*")),
      );
      await page.getByRole("img", { name: "Mesh" }).waitFor();

      await tab(page, "Messages").click();
      await shows(page.locator(".view"), /No messages/);

      await tab(page, "Diff").click();
      const chooser = page.waitForEvent("filechooser");
      await button(page, "A file…").click();
      await (await chooser).setFiles(captureOf("later.dscap", scene("opengl", "stripes"), 3));
      await shows(
        page.locator(".view"),
        new RegExp(`event ${draws[0]} here[^]*1,536 of 16,384 pixels[^]*uniforms.tint`),
      );

      await tab(page, "Profile").click();
      await button(page, "Full Profile").click();
      await button(page, "Cancel").click();
      await shows(page.getByRole("alert"), /Cancelled/);
      await button(page, "Custom").click();
      for (const name of ["GPUTime", "SamplesPassed"])
        await page.getByLabel(name, { exact: true }).click();
      await button(page, "Measure 1 counter").click();
      await shows(page.locator(".view .status"), /SamplesPassed in all: 10,752/);
      const saving = page.waitForEvent("download");
      await button(page, "CSV").click();
      assert.match(fs.readFileSync(await (await saving).path(), "utf8"), /Scene\/Slow",1536/);
      await button(page, "Analyze").click();
      await shows(
        page.getByRole("region", { name: "Bottlenecks" }),
        new RegExp(`Fragment-bound\\s+event ${draws[4]}`),
      );
    }));

  test("outlives a killed worker, and says when the server has gone", () =>
    open(async (page, server, problems) => {
      await shows(page.locator(".events .status"), /in replay/);
      await tab(page, "Profile").click();
      await button(page, "Full Profile").click();
      await eventually(async () => {
        for (const worker of workersOf(server.child.pid)) process.kill(Number(worker), "SIGKILL");
        assert.match(
          await page.locator(".view").innerText(),
          /The replay crashed[^]*signal 9[^]*Try again/,
        );
      });
      await button(page, "Timing Pass").click();
      await shows(page.locator(".view .status"), /GPUTime in all/);
      for (const key of ["[", "1"]) await page.keyboard.press(key);
      await hasColour(page.locator(".stage canvas"), 104, 100, [224, 32, 255]);
      assert.deepEqual(problems, []);
      await server.stop();
      await shows(page.locator(".notice"), /does not answer/);
      await page.close();
      problems.length = 0;
    }));

  test("shows markup in labels and shaders as text", () =>
    withPage(
      browser,
      ["open", captureOf("<i id=injected>.dscap", scene("opengl", "markup"))],
      async (page) => {
        await page.getByRole("listbox", { name: "Events" }).getByText(markup).click();
        for (const [view, step] of [
          ["State", () => page.getByText("Fragment shader").click()],
          ["Shader"],
          ["Resources"],
          ["Trace"],
          ["Profile", () => button(page, "Timing Pass").click()],
        ]) {
          await tab(page, view).click();
          await step?.();
          await page.locator(".view").getByText(markup).first().waitFor();
          assert.equal(await page.locator("#injected, img[src=x]").count(), 0);
        }
      },
    ));

  test("is refused without its token, and to a foreign page", async (context) => {
    const server = await serve("open", stripes);
    const foreign = http
      .createServer((_, response) => response.end("<title>Another site</title>"))
      .listen(0, "127.0.0.1");
    const page = await browser.newPage();
    context.after(() => Promise.all([page.close(), server.stop(), foreign.close()]));
    await eventually(() => foreign.listening || once(foreign, "listening"));
    assert.equal((await page.goto(new URL("/", server.address).href)).status(), 403);
    assert.match(await page.content(), /token is missing/);

    await page.goto(`http://127.0.0.1:${foreign.address().port}/`);
    const outcome = await page.evaluate(
      async ([address, bytes]) => {
        const upload = { method: "POST", mode: "no-cors", body: new Uint8Array(bytes) };
        await fetch(`${address}api/captures`, upload).catch(() => undefined);
        return fetch(`${address}api/captures`).then(
          () => "read",
          () => "refused",
        );
      },
      [server.address, [...fs.readFileSync(stripes)]],
    );
    assert.equal(outcome, "refused");
    assert.equal((await (await fetch(`${server.address}api/captures`)).json()).captures.length, 1);
  });
});
