import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { labelDataset } from "../../src/dataset/label.js";
import { folderWith, RECORDS, toJsonLines } from "../dataset/folder.js";

const MARKUP = `</script><img src="x.png"> <b>bold</b> & "quoted"`;

test("the report draws every chart from one file, keeps text as text, and follows the theme", async () => {
  const { path } = folderWith({ "in.jsonl": toJsonLines([RECORDS[0], { document: MARKUP, summary: MARKUP }]) });
  await labelDataset({ input: path("in.jsonl"), output: path("out.jsonl"), report: path("report.html") });

  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ colorScheme: "light", offline: true });
  const events: string[] = [];
  page.on("console", (message) => events.push(message.text()));
  page.on("pageerror", (error) => events.push(error.message));
  page.on("request", (request) => events.push(request.url()));
  const address = pathToFileURL(path("report.html")).href;
  await page.goto(address);

  // For each chart, whether it has white pixels and whether it has black ones: only its lettering does.
  const lettering = () =>
    page.$$eval("canvas", (canvases) =>
      canvases.map((canvas) => {
        const pixels = new Uint32Array(
          canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer,
        );
        return [pixels.includes(0xffffffff), pixels.includes(0xff000000)];
      }),
    );
  expect(await lettering()).toEqual(Array(11).fill([false, true]));
  await page.evaluate(() => document.body.classList.add("vscode-dark"));
  expect(await lettering()).toEqual(Array(11).fill([true, false]));

  expect(await page.locator("main").innerText()).toContain(MARKUP);
  expect(await page.locator("img, article b").count()).toBe(0);
  expect(events.filter((event) => !event.includes("willReadFrequently"))).toEqual([address]);
});
