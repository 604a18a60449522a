// The page's line to its server. The token is part of the page's own address.

class Refusal extends Error {
  constructor(message, status, body) {
    super(message);
    Object.assign(this, { status, body });
  }
}

/** The status of a request that the app never answered. */
const LOST = 0;

async function ask(action, request = {}) {
  let response;
  let body;
  try {
    response = await fetch(`api/${action}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(request),
      signal: AbortSignal.timeout(30_000),
    });
    // A later start on the same port does not know this page's token, and says so in plain text.
    body = await response.json();
  } catch {
    throw new Refusal("the app did not answer.", LOST);
  }
  if (!response.ok) throw new Refusal(body.message, response.status, body);
  return body;
}
