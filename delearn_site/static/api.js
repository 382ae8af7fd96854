const root = document.getElementById("swagger");
SwaggerUIBundle({
  domNode: root,
  url: root.dataset.schema,
  docExpansion: "none",
  defaultModelsExpandDepth: -1,
  requestInterceptor: (request) => ({ ...request, headers: { ...request.headers, "X-CSRFToken": root.dataset.csrf } }),
});
