// Asking the server, if the page has one.

const embedded = JSON.parse(get("run").textContent);
const isServed = !embedded;
let token = isServed && (sessionStorage.getItem(`token${location.search}`) ?? new URLSearchParams(location.search).get("token"));

async function ask(path, options = {}) {
  const headers = { ...options.headers, Holding: holding(), ...(token && { Authorization: `Bearer ${token.replace(/[^ -~]/g, "?")}` }) };
  const sentToken = token, response = await fetch(`v1/run${path}`, { ...options, headers });
  if (response.ok) return response;
  const { error } = await response.json();
  if (response.status === 401 && sentToken === token) askForToken();
  throw Object.assign(new Error(), error, { status: response.status });
}

const askJson = async (path, options) => (await ask(path, options)).json();

function askForToken() {
  get("wrong-token").textContent = token ? "That token is wrong. A server that has started again may have a new one." : "";
  if (!get("login").open) get("login").showModal();
}

get("token").onkeydown = ({ key, target }) => {
  if (key !== "Enter") return;
  token = target.value.trim().replace(/^http.*\?token=([\w-]+).*/, "$1"); // the whole address will do
  sessionStorage.setItem(`token${location.search}`, token);
  askJson("").then(() => get("login").close(), () => target.select());
};
