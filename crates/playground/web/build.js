// Bundles the page, with the bindings in generated/, into a folder: `node build.js FOLDER`.

import { build } from "esbuild";

const [outdir] = process.argv.slice(2);
if (!outdir) throw new Error("usage: node build.js FOLDER");

await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: {
    index: "index.html",
    icon: "icon.svg",
    main: "src/main.ts",
    worker: "src/checker/worker.ts",
    style: "src/style.css",
    checker: "generated/checker_bg.wasm",
  },
  loader: { ".html": "copy", ".svg": "copy", ".wasm": "copy" },
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome121", "firefox121", "safari17"],
});
