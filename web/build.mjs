// @ts-check
// Bundles the client into a C file. Usage: node build.mjs OUT.c OUT.d
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const folder = path.dirname(fileURLToPath(import.meta.url));
const [output = "", dependencies = ""] = process.argv.slice(2);
const types = new Map([
  [".html", "text/html; charset=utf-8"],
  [".js", "text/javascript; charset=utf-8"],
  [".css", "text/css; charset=utf-8"],
  [".svg", "image/svg+xml"],
  [".txt", "text/plain; charset=utf-8"],
]);

/** @param {string} name */
const read = (name) => fs.readFileSync(path.join(folder, name));

function install() {
  const stamp = "node_modules/.installed";
  const lock = read("package-lock.json");
  if (fs.existsSync(path.join(folder, stamp)) && read(stamp).equals(lock)) return;
  const words = [
    "ci",
    "--include=dev",
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
    "--loglevel=error",
  ];
  execFileSync("npm", words, { cwd: folder, stdio: "inherit" });
  fs.writeFileSync(path.join(folder, stamp), lock);
}

/** @param {string[]} inputs */
function licences(inputs) {
  const homes = inputs.map((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0]);
  const texts = [...new Set(homes)]
    .filter((home) => home !== undefined)
    .sort()
    .map(
      (home) => `${home.replace(/.*node_modules\//, "")}\n\n${read(`${home}/LICENSE`).toString()}`,
    );
  return Buffer.from(texts.join("\n\n"));
}

/** @param {Uint8Array} data */
function literal(data) {
  const escaped = Buffer.from(data)
    .toString("latin1")
    .replace(
      /[^ -~]|["\\?]/g,
      (letter) => `\\${letter.charCodeAt(0).toString(8).padStart(3, "0")}`,
    );
  return `"${escaped}"`;
}

install();
const { build } = await import("esbuild");
const bundle = await build({
  absWorkingDir: folder,
  entryPoints: ["src/main.tsx"],
  outdir: "bundle",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  metafile: true,
  write: false,
});
const inputs = Object.keys(bundle.metafile.inputs);
const plain = ["src/index.html", "src/icon.svg"];
const files = [
  ...bundle.outputFiles,
  ...plain.map((name) => ({ path: name, contents: read(name) })),
  { path: "licences.txt", contents: licences(inputs) },
];
const rows = files.map(
  (file) =>
    `{"${path.basename(file.path)}", "${types.get(path.extname(file.path)) ?? ""}", ` +
    `${literal(file.contents)}, ${file.contents.length}},\n`,
);
fs.writeFileSync(
  output,
  `#include "app/http/page.h"\nconst struct page_file page_files[] = {\n${rows.join("")}{0}};\n`,
);
const needed = [...inputs, ...plain, "package-lock.json", "tsconfig.json"].map((name) =>
  path.resolve(folder, name).replaceAll(" ", "\\ "),
);
fs.writeFileSync(dependencies, `${output}: ${needed.join(" ")}\n`);
