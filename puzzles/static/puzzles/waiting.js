// Looks again every few seconds, quietly, and reloads once the wait is over.
const PAUSE_MS = 3000;

async function look() {
  try {
    const response = await fetch(location.href);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (response.status < 500 && !page.getElementById("waiting")) return location.reload();
  } catch {
    // Offline: the next look may get through.
  }
  setTimeout(look, PAUSE_MS);
}

setTimeout(look, PAUSE_MS);
