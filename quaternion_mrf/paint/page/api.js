// Requests to the server. Addresses are relative to the page, so each one carries the token.

/** The server did not answer, or a new one runs in its place. */
export class Stopped extends Error {}

async function request(path, options) {
  const response = await fetch(path, options).catch(() => null);
  if (!response || response.status === 403) throw new Stopped();
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

export async function get(path) {
  return (await request(path)).json();
}

export async function post(path, body = {}) {
  const headers = { "Content-Type": "application/json" };
  return (await request(path, { method: "POST", headers, body: JSON.stringify(body) })).json();
}

export async function getBitmap(path) {
  return createImageBitmap(await (await request(path)).blob());
}
