// Writes the library, and the licences of all that is in it, into the folder that is given.
import { readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const [folder] = process.argv.slice(2);
const { metafile } = buildSync({
  entryPoints: ["exports.js"],
  outfile: `${folder}/editor-library.js`,
  bundle: true,
  minify: true,
  metafile: true,
  format: "iife",
  globalName: "CodeMirror",
  target: "es2022",
  banner: { js: "// CodeMirror 6, under the MIT licence: see editor-licences.txt. Made by tools/editor-library/build." },
});

const inputs = Object.entries(Object.values(metafile.outputs)[0].inputs).filter(([, each]) => each.bytesInOutput);
const packages = new Set(inputs.flatMap(([path]) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
const holders = new Map();
for (const path of [...packages].sort()) {
  const { name, version } = JSON.parse(readFileSync(`${path}/package.json`));
  const licence = readFileSync(`${path}/LICENSE`, "utf8").trim();
  holders.set(licence, [...(holders.get(licence) ?? []), `${name} ${version}`]);
}
const sections = [...holders].map(([licence, names]) => `${names.join("\n")}\n\n${licence}\n`);
writeFileSync(`${folder}/editor-licences.txt`, sections.join(`\n${"-".repeat(78)}\n\n`));
