// The replay as one file: every frame drawn beforehand, with the page's styles and a small player.

import { randomKey, unreachable } from "../api.js";
import { base64Of } from "../base64.js";
import { IconButton } from "../ui/icons.js";
import { html, render } from "../view.js";
import { titleOf } from "../words.js";
import { Chart } from "./chart.js";
import { Moment } from "./moment.js";
import { SummaryCards } from "./summary.js";

/** @typedef {{frames: Frame[], summary: Summary, corrected: boolean, rules: Rules}} Replay */

/** @param {Replay} replay */
export async function savedReplay(replay) {
  const [player, font] = await Promise.all([fetched("./saved-player.js"), fetched("../vendor/fraunces.woff2")]);
  const styles = [...document.styleSheets]
    .flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText))
    .join("\n")
    .replace(/url\([^)]*woff2"?\)/, `url(data:font/woff2;base64,${await base64Of(await font.blob())})`);
  const nonce = randomKey();
  const policy = `default-src 'none'; style-src 'unsafe-inline'; font-src data:; script-src 'nonce-${nonce}'`;
  // Users' text passes through the view library and the browser's own serializer. The rest is the page's own.
  const parts = [
    '<!doctype html><html lang="en"><meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
    markup(html`<title>${titleOf(replay.frames[0].state)}</title>`),
    `<style>${styles}</style>`,
    markup(html`<${Page} ...${replay} />`),
    ...replay.frames.map(
      (frame) => `<template>${markup(html`<${Moment} frame=${frame} rules=${replay.rules} />`)}</template>`,
    ),
    `<script type="module" nonce="${nonce}">${await player.text()}</script></html>`,
  ];
  return new Blob(parts, { type: "text/html" });
}

/** @param {string} file */
const fetched = (file) => fetch(new URL(file, import.meta.url)).catch(() => Promise.reject(unreachable()));

/** @param {Children} view */
function markup(view) {
  const holder = document.createElement("div");
  render(view, holder);
  return holder.innerHTML;
}

/** @param {Replay} props */
const Page = ({ frames, summary, corrected, rules }) => html`<header class="bar">
    <div class="bar-row"><div class="bar-title">
      <h1 class="clipped">${titleOf(frames[0].state)}</h1>
      <p class="hint">${rules.title} · ${corrected ? "As corrected" : "As played"} · Refereed by Tussle</p>
    </div></div>
  </header>
  <main class="view-replay">
    <div class="card padded stack player" style=${{ "--frames": frames.length }}>
      <h2 class="display">The struggle</h2>
      <${Chart} frames=${frames} rules=${rules} />
      <div class="transport">
        <input type="range" min="0" max=${frames.length - 1} aria-label="Moment" />
        <${IconButton} name="back" label="Step back" id="back" />
        <${IconButton} name="play" label="Play" id="play" class="round primary" />
        <${IconButton} name="pause" label="Pause" id="pause" class="round primary" hidden />
        <${IconButton} name="on" label="Step on" id="on" />
        <span class="hint" id="count"></span>
      </div>
    </div>
    <div id="stage" aria-live="polite"></div>
    <${SummaryCards} summary=${summary} rules=${rules} />
  </main>`;
