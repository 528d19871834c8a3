//! The files of Swagger UI, which lets a person read the OpenAPI document and try its routes. The page that
//! loads them is in `pages/api_reference.rs`.

use axum::{
    Router,
    http::header,
    response::{IntoResponse, Redirect, Response},
    routing::get,
};

use crate::{
    app::AppState,
    http::{ApiError, extract::PathParams},
};

/// The bytes of a file that the build script unpacked from Swagger UI's release.
macro_rules! swagger_file {
    ($name:expr) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/swagger-ui/", $name))
    };
}

pub(super) fn routes() -> Router<AppState> {
    Router::new()
        .route("/api/v1/docs", get(Redirect::permanent("docs/")))
        .route("/api/v1/docs/{file}", get(async |PathParams(file): PathParams| serve(&file)))
}

fn serve(name: &str) -> Result<Response, ApiError> {
    let (content_type, bytes): (_, &'static [u8]) = match name {
        "swagger-ui.css" => ("text/css", swagger_file!("swagger-ui.css")),
        "swagger-ui-bundle.js" => ("text/javascript", swagger_file!("swagger-ui-bundle.js")),
        "swagger-initializer.js" => {
            ("text/javascript", include_bytes!("../../../web/swagger-initializer.js"))
        }
        _ => return Err(ApiError::not_found("There is nothing at this address.")),
    };
    Ok(([(header::CONTENT_TYPE, content_type)], bytes).into_response())
}
