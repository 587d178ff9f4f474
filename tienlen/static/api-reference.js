const domNode = document.getElementById("reference");
// With a validator, the page would send the site's address to the internet.
window.SwaggerUIBundle({ domNode, url: domNode.dataset.schema, validatorUrl: null, deepLinking: true, docExpansion: "none" });
