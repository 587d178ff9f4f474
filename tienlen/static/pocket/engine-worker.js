// Runs the core under Pyodide. It is no module, because older browsers have no module workers.

let handle;

async function fetched(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${response.status}: ${address}`);
  return response;
}

/** Pyodide needs a host that knows WebAssembly's content type, and waits for ever if compiling fails. */
function compileFromAnyHost(onFailure) {
  const streaming = WebAssembly.instantiateStreaming?.bind(WebAssembly);
  WebAssembly.instantiateStreaming = async (source, imports) => {
    try {
      const response = await source;
      const canStream = streaming && response.headers.get("Content-Type") === "application/wasm";
      return await (canStream ? streaming(response, imports) : WebAssembly.instantiate(await response.arrayBuffer(), imports));
    } catch (error) {
      onFailure(error);
      throw error;
    }
  };
}

async function start({ python, core }) {
  const failed = new Promise((_, reject) => compileFromAnyHost(reject));
  self.importScripts(`${python}pyodide.js`);
  const loading = Promise.all([self.loadPyodide({ indexURL: python }), fetched(core).then((response) => response.arrayBuffer())]);
  const [pyodide, archive] = await Promise.race([loading, failed]);
  pyodide.unpackArchive(archive, "zip");
  handle = pyodide.pyimport("start").handle;
}

const lastLine = (error) => String(error?.message ?? error).trim().split("\n").pop();

self.onmessage = async ({ data }) => {
  const { number } = data;
  try {
    self.postMessage({ number, answer: data.start ? await start(data.start) : handle(data.request) });
  } catch (error) {
    console.error(error);
    self.postMessage({ number, error: lastLine(error), fatal: Boolean(data.start || error?.pyodide_fatal_error) });
  }
};
