// `drawscope dap`, driven by the client that VS Code's own adapters are tested with.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { DebugClient } from "@vscode/debugadapter-testsupport";

const { DRAWSCOPE: drawscope, DRAWSCOPE_TEST_PROGRAMS: programs } = process.env;
const path = fileURLToPath(new URL("../../tests/programs/stepping/bodies.comp", import.meta.url));
const text = readFileSync(path, "utf8");
const lineOf = (piece) => text.split("\n").findIndex((line) => line.includes(piece)) + 1;

const folder = mkdtempSync(join(tmpdir(), "drawscope-dap-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
const capture = join(folder, "bodies.dscap");
const program = [join(programs, "stepping/stepping_gl"), "opengl", path];
execFileSync(drawscope, ["capture", "-o", capture, "--", ...program], { stdio: "ignore" });
const [dispatch] = JSON.parse(execFileSync(drawscope, ["events", capture, "--json"])).events;
const launch = { capture, event: dispatch.id, group: [1, 0, 0], thread: "1,0,0" };

async function withClient(use) {
  const adapter = spawn(drawscope, ["dap"], { stdio: ["pipe", "pipe", "inherit"] });
  const exit = once(adapter, "exit");
  const client = new DebugClient("", "", "drawscope");
  client.defaultTimeout = 60_000;
  client.connect(adapter.stdout, adapter.stdin);
  try {
    const [{ body }] = await Promise.all([client.initializeRequest(), once(client, "initialized")]);
    assert.ok(body.supportsStepBack);
    await use(client);
    await client.disconnectRequest();
    assert.deepEqual(await exit, [0, null]);
  } finally {
    adapter.kill();
  }
}

// Makes a request that moves a thread, and gives its stack where it stops.
async function move(client, command, threadId) {
  const [[{ body }]] = await Promise.all([
    once(client, "stopped"),
    client.send(command, { threadId }),
  ]);
  const { stackFrames } = (await client.stackTraceRequest({ threadId: body.threadId })).body;
  return { ...body, frames: stackFrames, line: stackFrames[0].line };
}

async function childrenOf(client, { variablesReference }, page = {}) {
  const { variables } = (await client.variablesRequest({ variablesReference, ...page })).body;
  return Object.fromEntries(variables.map((variable) => [variable.name, variable]));
}

const evaluate = async (client, expression, frame) =>
  (await client.evaluateRequest({ expression, frameId: frame.id })).body;

test("an editor steps through a compute shader, both ways and in any thread", () =>
  withClient(async (client) => {
    await client.launchRequest(launch);
    const add = lineOf("sum += ");
    const set = await client.setBreakpointsRequest({
      source: { path },
      breakpoints: [{ line: add, condition: "axis == 2" }, { line: 2 }],
    });
    assert.deepEqual(
      set.body.breakpoints.map((breakpoint) => breakpoint.verified),
      [true, false],
    );

    const stop = await move(client, "configurationDone");
    const [inner, outer] = stop.frames;
    assert.deepEqual([stop.reason, stop.threadId, stop.line], ["breakpoint", 2, add]);
    assert.deepEqual([inner.name, outer.name, inner.source.path], ["kinetic", "main", path]);
    const [locals] = (await client.scopesRequest({ frameId: inner.id })).body.scopes;
    const { speed } = await childrenOf(client, (await childrenOf(client, locals)).b);
    const last = (await childrenOf(client, speed))["[2]"];
    assert.deepEqual([last.value, last.evaluateName], ["5.0", "b.speed[2]"]);
    assert.equal((await evaluate(client, "body.mass * 2.0", outer)).result, "4.0");
    const results = await evaluate(client, "results", outer);
    const page = await childrenOf(client, results, { start: 62, count: 10 });
    assert.deepEqual([results.indexedVariables, ...Object.keys(page)], [64, "[62]", "[63]"]);

    assert.equal((await client.threadsRequest()).body.threads.length, 4);
    const back = await move(client, "stepBack", 4);
    assert.equal(back.line, add - 1);
    assert.equal((await evaluate(client, "sum", back.frames[0])).result, "10.0");
    await client.setBreakpointsRequest({ source: { path }, breakpoints: [] });
    assert.equal((await move(client, "stepOut", 4)).line, lineOf("= kinetic(body)"));
    assert.equal((await move(client, "next", 4)).line, lineOf("barrier()"));

    const [[output]] = await Promise.all([
      once(client, "output"),
      once(client, "terminated"),
      client.continueRequest({ threadId: 4 }),
    ]);
    assert.match(output.body.output, /matches the driver/);
  }));

test("a request that fails says why, and the source comes from the capture", () =>
  withClient(async (client) => {
    await assert.rejects(client.nextRequest({ threadId: 1 }), /No shader has been launched/);
    await assert.rejects(client.launchRequest({ ...launch, capture: "/absent" }), /Cannot open/);
    await assert.rejects(client.launchRequest({ ...launch, thread: "x" }), /--thread takes/);
    await client.launchRequest(launch);
    const { reason, frames } = await move(client, "configurationDone");
    assert.equal(reason, "entry");
    assert.equal((await client.sourceRequest(frames[0].source)).body.content, text);
    await assert.rejects(evaluate(client, "sum", frames[0]), /not in scope/);
    await assert.rejects(client.stackTraceRequest({ threadId: 5 }), /no thread 5/);
    await assert.rejects(client.variablesRequest({ variablesReference: 77 }), /before the last/);
    await client.setFunctionBreakpointsRequest({ breakpoints: [{ name: "kinetic" }] });
    assert.equal((await move(client, "continue", 2)).line, lineOf("float sum"));
  }));

test("breakpoints may be set before the launch", () =>
  withClient(async (client) => {
    const line = lineOf("return HALF");
    const set = await client.setBreakpointsRequest({ source: { path }, breakpoints: [{ line }] });
    await client.configurationDoneRequest();
    const [[changed], [stopped]] = await Promise.all([
      once(client, "breakpoint"),
      once(client, "stopped"),
      client.launchRequest(launch),
    ]);
    const { id, verified, line: found } = changed.body.breakpoint;
    assert.deepEqual([id, verified, found], [set.body.breakpoints[0].id, true, line]);
    assert.deepEqual(stopped.body.hitBreakpointIds, [id]);
  }));
