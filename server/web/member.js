// Runs on the page that a stranger is shown. A browser that has a player but no cookie for the pages, as when the arcade
// has only just been closed, gets the cookie here. client/web/token.js keeps the token, and does the same at each start.

const root = new URL(document.baseURI).pathname;
const route = `remember/${location.protocol.replace(":", "")}-${location.port || "default"}/token`;
const headers = { "Seedcade-Same-Origin": "1" };

async function letMemberIn() {
  const token = localStorage.getItem(`seedcade.token:${root}`) || (await (await fetch(route, { headers })).text());
  if (!token) return;
  await fetch(route, { method: "PUT", headers: { ...headers, Authorization: `Bearer ${token}` } });
  // Without this look, a token that the server does not take would reload the page for ever.
  if ((await fetch(location.href, { method: "HEAD", cache: "no-store" })).status !== 401) location.reload();
}

// If storage is blocked or the server is away, the page already says all that there is to say.
letMemberIn().catch(() => {});
