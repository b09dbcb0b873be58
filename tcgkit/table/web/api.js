// The lobby's requests. The host's key is in the address's fragment, which a browser sends nowhere by itself.

export class Refusal extends Error {}

export async function request(path, body) {
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    headers: { "Authorization": `Bearer ${location.hash.slice(1)}`, "Content-Type": "application/json" },
    body: body && JSON.stringify(body),
  });
  if (!response.ok) throw new Refusal(await response.text());
  return response.json();
}
