// Starts Swagger UI, whose own script has already put this function on the window.
const { SwaggerUIBundle: startSwaggerUi } = /** @type {Window & { SwaggerUIBundle?: (options: object) => unknown }} */ (window);

window.onload = () => {
  startSwaggerUi?.({
    url: "../openapi.json",
    dom_id: "#swagger-ui",
    deepLinking: true,
    tryItOutEnabled: true,
    // By default, Swagger UI sends the document's address to a validator on another host.
    validatorUrl: "none",
  });
};
