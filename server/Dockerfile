# Build it from the repository's root: docker build -f server/Dockerfile -t seedcade .

FROM rust:1-bookworm AS build
RUN rustup target add wasm32-unknown-unknown
WORKDIR /source
COPY . .
# The caches keep the dependencies, downloaded and compiled, from one build to the next.
RUN --mount=type=cache,id=seedcade-registry,target=/usr/local/cargo/registry \
    --mount=type=cache,id=seedcade-target,target=/source/target \
    SEEDCADE_REQUIRE_WEB=1 cargo build --release --locked --package seedcade-server \
    && cp target/release/seedcade-server /

FROM debian:bookworm-slim
RUN useradd --uid 10001 --no-create-home seedcade && install --directory --owner seedcade /data
COPY --from=build /seedcade-server /usr/local/bin/
USER 10001
# A phone cannot reach a container's own address, so the server must not put it in invites.
ENV SEEDCADE_DATA_DIR=/data SEEDCADE_GUESS_ADDRESS=off
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=6s --start-period=60s CMD ["seedcade-server", "health"]
ENTRYPOINT ["seedcade-server"]
