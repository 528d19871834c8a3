/* global window, SwaggerUIBundle */

window.onload = () => {
  window.ui = SwaggerUIBundle({
    url: "../openapi.json",
    dom_id: "#swagger-ui",
    deepLinking: true,
    tryItOutEnabled: true,
    // By default, Swagger UI sends the document's address to a validator on another host.
    validatorUrl: "none",
  });
};
