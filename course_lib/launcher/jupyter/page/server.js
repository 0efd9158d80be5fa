// The course's own addresses on the Jupyter server.

export async function post(app, name, data) {
  const { baseUrl, token, fetch } = app.serviceManager.serverSettings;
  const headers = { "X-XSRFToken": document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "" };
  if (token) headers.Authorization = `token ${token}`;
  const reply = await fetch(`${baseUrl}course-home/${name}`, { method: "POST", headers, body: JSON.stringify(data) });
  if (!reply.ok) throw new Error(`${name}: ${reply.status} ${reply.statusText}`);
  return reply.json();
}

export function connect(app, name) {
  const { wsUrl, token, appendToken } = app.serviceManager.serverSettings;
  const query = appendToken && token ? `?token=${encodeURIComponent(token)}` : "";
  return new WebSocket(`${wsUrl}course-home/${name}${query}`);
}

/** "exercises/en/03_name.ipynb" gives its part and number. Any other file, or a copy, gives undefined. */
export const courseFile = (path) =>
  path?.match(/^(?<part>notebooks|exercises|solutions)\/\w+\/(?<number>\d\d)_(?<name>[a-z0-9_]+)\.ipynb$/)?.groups;
