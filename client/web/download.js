// Downloads the game, and shows how far that has come. The page runs this by itself, without waiting for the other scripts.

/** The browser compiles the game while it arrives. */
export const game = download();
// main.js reports a failure, but may not be there yet.
game.catch(() => {});

/** @returns {Promise<WebAssembly.Module>} */
async function download() {
  const cutOff = () => Promise.reject(new Error("The game could not be downloaded. Check your connection."));
  const answer = await fetch(new URL("seedcade.wasm", import.meta.url)).catch(cutOff);
  if (!answer.ok) throw new Error(`The server answered ${answer.status} when asked for the game.`);
  // The page's preload may have it all already, and counting a copy would then only hold the game up.
  const hasArrived = performance.getEntriesByName(answer.url).length > 0;
  const counted = hasArrived ? Promise.resolve(showProgress(Number.MAX_SAFE_INTEGER)) : count(answer.clone()).catch(cutOff);
  const compiled = WebAssembly.compileStreaming(answer);
  // A broken download also fails to compile, and the download's error is the one that helps.
  compiled.catch(() => {});
  return counted.then(() => compiled);
}

/** @param {Response} answer */
async function count({ body }) {
  const reader = body?.getReader();
  for (let bytes = 0, part; (part = (await reader?.read())?.value); ) showProgress((bytes += part.length));
}

/** @param {number} bytes The page has the file's full size, since Content-Length would be its compressed size. */
function showProgress(bytes) {
  document.getElementById("progress")?.setAttribute("value", String(bytes));
}
