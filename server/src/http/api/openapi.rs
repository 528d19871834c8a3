//! The OpenAPI document. This file completes it, serves it, and refuses query parameters that it does not
//! list.

use std::{collections::BTreeMap, sync::Arc};

use axum::{
    Json, Router,
    extract::{MatchedPath, Request, State},
    http::Method,
    middleware::{self, Next},
    response::Response,
    routing::get,
};
use utoipa::{
    OpenApi as _,
    openapi::{
        self, Content, ObjectBuilder, OpenApi, Ref, RefOr, Schema, Server,
        path::{Operation, ParameterIn},
        security::{Http, HttpAuthScheme, SecurityRequirement, SecurityScheme},
    },
};
use utoipa_axum::router::OpenApiRouter;

use super::docs;
use crate::{
    access::Access,
    app::AppState,
    branding,
    http::{ApiError, error, extract::Links},
};

#[derive(utoipa::OpenApi)]
#[openapi(
    info(
        description = "Leaderboards in which every entry can be watched and checked, and rooms for programs to \
                       play in. Reads allow any origin. They are public, unless the server is members only: then they \
                       need a player's token or a read key. Later releases add fields, so ignore \
                       those that you do not know. Matches are played over the WebSocket at `/ws?format=json`.",
    ),
    components(schemas(ApiError)),
    tags((name = "Leaderboards"), (name = "Seasons"), (name = "Matches"), (name = "Events"),
         (name = "Players"), (name = "Account"), (name = "Rooms")),
)]
struct BaseDocument;

/// Turns the API into a router that also serves its document.
pub(super) fn publish(api: OpenApiRouter<AppState>, access: &Access) -> Router<AppState> {
    let (router, mut document) =
        OpenApiRouter::with_openapi(BaseDocument::openapi()).merge(api).split_for_parts();
    document.info.title = branding::name().into();
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    for name in ["token", "admin_token"] {
        document.components.get_or_insert_default().add_security_scheme(name, bearer.clone());
    }
    for path in document.paths.paths.values_mut() {
        if let Some(read) = path.get.as_mut().filter(|_| access.is_members_only()) {
            read.security.get_or_insert_with(|| vec![SecurityRequirement::new("token", [""; 0])]);
        }
        [&mut path.get, &mut path.post, &mut path.put, &mut path.patch, &mut path.delete]
            .into_iter()
            .flatten()
            .for_each(add_error_responses);
    }
    // These three were released as plain objects, and tools that read the document may count on that.
    for name in ["Leaderboard", "Entry", "Position"] {
        merge_parts(&mut document.components.get_or_insert_default().schemas, name);
    }
    let document = Arc::new(document);
    router
        .route_layer(middleware::from_fn_with_state(document.clone(), refuse_unknown_parameters))
        .route("/api/v1/openapi.json", get(async move |links| Json(with_server_url(links, &document))))
        .merge(docs::routes())
}

/// Adds the error responses that come from extractors and middleware, which no handler lists. Also gives
/// every error response its body.
fn add_error_responses(operation: &mut Operation) {
    let may_be_refused = operation.request_body.is_some() || operation.security.is_some();
    let common = [
        ("400", true, "A parameter or the body is malformed or unknown"),
        ("401", may_be_refused, "The token or the invite is missing, or the token is unknown"),
        (
            "403",
            may_be_refused,
            "The player is banned, their name is locked, or the invite or the key will not do",
        ),
        ("413", operation.request_body.is_some(), "The body is too large"),
        ("429", true, "This address has reached a limit; see Retry-After"),
        ("503", true, "The server cannot do this now; try again"),
    ];
    let responses = &mut operation.responses.responses;
    for (status, _, description) in common.into_iter().filter(|&(_, applies, _)| applies) {
        responses.insert(status.into(), openapi::Response::new(description).into());
    }
    for (_, response) in responses.range_mut("400".to_owned()..) {
        if let RefOr::T(response) = response {
            let body = Content::new(Some(Ref::from_schema_name("Problem")));
            response.content.insert(error::MEDIA_TYPE.into(), body.into());
        }
    }
}

/// Turns the schema of a struct that has a flattened field, which is an `allOf`, into one object.
fn merge_parts(schemas: &mut BTreeMap<String, RefOr<Schema>>, name: &str) {
    let Some(RefOr::T(Schema::AllOf(whole))) = schemas.get(name) else { return };
    let mut merged = ObjectBuilder::new().description(whole.description.clone()).build();
    for part in &whole.items {
        let part = match part {
            RefOr::Ref(link) => link.ref_location.rsplit('/').next().and_then(|name| schemas.get(name)),
            RefOr::T(_) => Some(part),
        };
        if let Some(RefOr::T(Schema::Object(part))) = part {
            merged.properties.extend(part.properties.clone());
            merged.required.extend(part.required.clone());
        }
    }
    schemas.insert(name.into(), Schema::Object(merged).into());
}

fn with_server_url(Links(root): Links, document: &OpenApi) -> OpenApi {
    let mut document = document.clone();
    document.servers = Some(vec![Server::new(root.trim_end_matches('/'))]);
    document
}

/// Without this, a misspelt parameter would be ignored, and the client would get the answer to another
/// question.
async fn refuse_unknown_parameters(
    State(document): State<Arc<OpenApi>>,
    route: MatchedPath,
    request: Request,
    next: Next,
) -> Result<Response, ApiError> {
    let operation = document.paths.paths.get(route.as_str()).and_then(|path| match *request.method() {
        Method::GET | Method::HEAD => path.get.as_ref(),
        Method::POST => path.post.as_ref(),
        Method::PUT => path.put.as_ref(),
        Method::PATCH => path.patch.as_ref(),
        Method::DELETE => path.delete.as_ref(),
        _ => None,
    });
    if let Some((operation, query)) = operation.zip(request.uri().query()) {
        let known = query_parameters(operation);
        let mut given = url::form_urlencoded::parse(query.as_bytes());
        if let Some((name, _)) = given.find(|(name, _)| !known.contains(&name.as_ref())) {
            let known = if known.is_empty() { "none".into() } else { known.join(", ") };
            return Err(ApiError::bad_request(format!(
                "This address has no parameter {name:?}. It has: {known}."
            )));
        }
    }
    Ok(next.run(request).await)
}

fn query_parameters(operation: &Operation) -> Vec<&str> {
    let parameters = operation.parameters.iter().flatten();
    parameters
        .filter_map(|parameter| match parameter {
            RefOr::T(parameter) if parameter.parameter_in == ParameterIn::Query => {
                Some(parameter.name.as_str())
            }
            _ => None,
        })
        .collect()
}
