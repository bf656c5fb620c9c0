/** For a page whose visitor has been signed out or removed. */

const HANDOVER_MS = 1500;
const SLOWEST_PAGE_MS = 15000;

// Safari on an iPad does not say that it is leaving, and there the short wait has to do.
let leavingSince = -Infinity;
addEventListener("beforeunload", () => (leavingSince = performance.now()));

/** The next child's card may be the cause, and a reload now would cancel its page. */
export function reloadAfterHandover() {
  const isLeaving = performance.now() - leavingSince < SLOWEST_PAGE_MS;
  setTimeout(() => location.reload(), isLeaving ? SLOWEST_PAGE_MS : HANDOVER_MS);
}
