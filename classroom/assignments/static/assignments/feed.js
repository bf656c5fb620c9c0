/**
 * Keeps a part of the page up to date. The socket only says that something changed; the parts
 * come over HTTP, so a page without a socket does the same thing on a timer.
 */

import { reloadAfterHandover } from "../kit/handover.js";

const POLL_MS = 3000;
const WITH_SOCKET_MS = 15000; // idleness and opening times change with no event
const AS_GUEST_MS = 60000; // a call always comes with an event
const PATIENCE_MS = 10000;
const RECONNECT_MS = 5000;
const REVOKED = 4403;

/** @typedef {{id: string, stamp: string, html: string | null}} Part */
/** @typedef {{slots: Record<string, Part[]>, go?: string | null, here?: number[],
 *   state?: unknown}} News */

/**
 * @param {HTMLElement} root Has `data-feed`, and `data-socket` if there is one.
 * @param {(news: News) => void} [heard]
 * @param {{isGuest?: boolean}} [options] A guest leaves it to the page to notice a sign-out.
 */
export function follow(root, heard, { isGuest = false } = {}) {
  const shutOut = isGuest ? () => {} : reloadAfterHandover;
  let timer = 0;
  let connected = false;
  let busy = false;
  let wanted = false;

  async function refresh() {
    wanted = busy;
    if (busy) return;
    busy = true;
    clearTimeout(timer);
    const news = await fetchNews(root, shutOut);
    root.querySelector("[data-offline]")?.toggleAttribute("hidden", news !== null);
    if (news) {
      await pointerLifted;
      for (const [slot, parts] of Object.entries(news.slots)) arrange(root, slot, parts);
      heard?.(news);
    }
    busy = false;
    const pause = connected && news ? (isGuest ? AS_GUEST_MS : WITH_SOCKET_MS) : POLL_MS;
    timer = setTimeout(refresh, wanted ? 0 : pause);
  }

  /** @param {string} path */
  function connect(path) {
    const socket = new WebSocket(location.origin.replace("http", "ws") + path);
    socket.onmessage = () => {
      connected = true;
      refresh();
    };
    socket.onclose = ({ code }) => {
      if (code === REVOKED && !isGuest) return reloadAfterHandover();
      if (connected) refresh();
      connected = false;
      setTimeout(connect, RECONNECT_MS * (1 + Math.random()), path);
    };
  }

  timer = setTimeout(refresh, POLL_MS);
  if (root.dataset.socket) connect(root.dataset.socket);
  addEventListener("online", refresh);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
}

/**
 * @param {HTMLElement} root
 * @param {() => void} shutOut
 * @returns {Promise<News | null>} Null when the server cannot be reached.
 */
async function fetchNews(root, shutOut) {
  const url = new URL(root.dataset.feed ?? "", location.href);
  const held = [...root.querySelectorAll("[data-stamp]")];
  url.searchParams.set("held", held.map((part) => part.getAttribute("data-stamp")).join("."));
  const patience = new AbortController();
  const timeout = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const response = await fetch(url, { signal: patience.signal });
    // Signed out, removed or revoked: let the server say what this visitor may see now.
    if (response.redirected || response.status === 404) shutOut();
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timeout);
  }
}

/**
 * Leaves unchanged parts alone, and the focus where it was.
 * @param {HTMLElement} root
 * @param {string} name
 * @param {Part[]} parts
 */
function arrange(root, name, parts) {
  const slot = root.querySelector(`[data-slot="${name}"]`);
  if (!slot) return;
  const focused = document.activeElement?.id;
  const kept = new Set(parts.filter((part) => part.html === null).map((part) => part.id));
  for (const child of [...slot.children]) if (!kept.has(child.id)) child.remove();
  parts.forEach((part, place) => {
    if (part.html === null) return;
    const template = document.createElement("template");
    template.innerHTML = part.html.trim();
    slot.insertBefore(template.content, slot.children[place] ?? null);
  });
  if (focused && document.activeElement?.id !== focused) {
    document.getElementById(focused)?.focus({ preventScroll: true });
  }
}

// A button that is replaced between press and release would lose its click.
let pointerLifted = Promise.resolve();
addEventListener("pointerdown", () => {
  pointerLifted = new Promise((resolve) => {
    addEventListener("click", () => setTimeout(resolve), { once: true });
    setTimeout(resolve, 1000);
  });
});
