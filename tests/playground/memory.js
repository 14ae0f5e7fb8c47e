// For the benchmark: the most memory that Chromium's renderer takes for a pasted C# script. It fails above 600 MB.
import { readFileSync } from "node:fs";
import { launch, open, settle } from "./browser.js";
import { CSHARP } from "./samples.js";

const LIMIT_MB = 600;
// The browser goes on optimising the program for a while after its first result.
const AFTERMATH_MS = 5000;

async function rendererPeakMb(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const peakOf = ({ id }) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1]) / 1024;
  return Math.max(...processInfo.filter(({ type }) => type === "renderer").map(peakOf));
}

const browser = await launch();
const page = await open(browser);
const before = await rendererPeakMb(browser);
await page.getByRole("tab", { name: "My script" }).click();
await page.getByRole("textbox", { name: "Your script" }).click();
const start = performance.now();
await page.keyboard.insertText(CSHARP);
await page.waitForSelector("#script-diagnosis td");
await settle(page);
const seconds = (performance.now() - start) / 1000;
await page.waitForTimeout(AFTERMATH_MS);
const peak = await rendererPeakMb(browser);
await browser.close();
console.log(
  `A pasted C# script: ${seconds.toFixed(1)} s, and ${peak.toFixed(0)} MB, beside ${before.toFixed(0)} MB for the first screen`,
);
process.exitCode = peak < LIMIT_MB ? 0 : 1;
