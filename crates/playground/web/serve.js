// Serves a folder on loopback: `node serve.js FOLDER [PORT]`. Without a port, any free one.

import { context } from "esbuild";

const [servedir, port = "0"] = process.argv.slice(2);
if (!servedir) throw new Error("usage: node serve.js FOLDER [PORT]");

try {
  const server = await (await context({})).serve({
    servedir,
    host: "127.0.0.1",
    port: Number(port),
  });
  console.log(`Serving http://127.0.0.1:${server.port}/ until you press Ctrl-C`);
} catch (error) {
  console.error(`error: cannot serve on port ${port}; choose another with PORT=. ${error}`);
  process.exit(1);
}
