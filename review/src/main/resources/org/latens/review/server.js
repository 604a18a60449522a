// The page's line to its server. The token is part of the page's own address.

class Refusal extends Error {
  constructor(message, status, body) {
    super(message);
    Object.assign(this, { status, body });
  }
}

const LOST =
  "This page has lost its server. Every verdict shown as saved is in the folder. Run latens labels review again, and open the new address that it prints.";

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
    body = await response.json();
  } catch {
    throw new Refusal(LOST, 0);
  }
  // Another server on the same port does not know this page's token.
  if (response.status === 403) throw new Refusal(LOST, 0);
  if (!response.ok) throw new Refusal(body.message, response.status, body);
  return body;
}
