import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const program = process.env.REFLECTLAB_PROGRAM ?? path.join(import.meta.dirname, "../../build/reflectlab");

/** An unlit cube of one colour above a mirror floor. */
export const sceneWith = (color) => `
  options = { size = "96x54", lights = "file", tonemap = "none", probe.resolution = 16 }
  camera = { position = [0, 1.5, 4], target = [0, 0, 0] }
  [[shape]]
  type = "plane"
  size = 6
  material = { color = [1, 1, 1], metallic = 1, roughness = 0 }
  [[shape]]
  type = "box"
  position = [0, 0.7, 0]
  material = { color = ${JSON.stringify(color)}, unlit = true }`;

/** A scratch folder in which to run the program, and a browser in which to open what it writes. */
export class Lab {
  #folder = mkdtempDisposableSync(path.join(tmpdir(), "reflectlab-"));
  #browser = chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND"],
  });

  write(name, text) {
    writeFileSync(path.join(this.#folder.path, name), text);
  }

  /** Runs a line as a user's shell would, and throws unless it ends with `code`. */
  shell(line, code = 0) {
    const env = { ...process.env, PATH: `${path.dirname(program)}${path.delimiter}${process.env.PATH}` };
    const done = spawnSync("sh", ["-c", line], { cwd: this.#folder.path, env, encoding: "utf8" });
    if (done.status !== code) throw new Error(`${line} ended with ${done.status}: ${done.stdout}${done.stderr}`);
    return done.stdout;
  }

  /** The page closes with the test, which fails if its script threw. */
  async open(test, folder, options = {}) {
    const context = await (await this.#browser).newContext({
      viewport: { width: 1000, height: 600 }, permissions: ["clipboard-read", "clipboard-write"], ...options,
    });
    const page = await context.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    test.after(async () => {
      await context.close();
      if (errors.length) throw errors[0];
    });
    await page.goto(pathToFileURL(path.join(this.#folder.path, folder, "index.html")).href);
    await page.locator("#readout", { hasText: "zoom" }).waitFor();
    return page;
  }

  async close() {
    await (await this.#browser).close();
    this.#folder.remove();
  }
}
